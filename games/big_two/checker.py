"""Why one play beats another, and why some cards are no play, in a referee's words."""

from collections import Counter
from collections.abc import Sequence

from games.big_two.combinations import SIZES, Combination, Kind, beats, classify
from games.big_two.points import HAND_SIZE
from games.big_two.redeal import check_redeal
from games.big_two.rules import DEFAULT_RULES, Rules
from games.cards import PACK, SUIT_SYMBOLS, Card, parse_card, rank_of, show_card, suit_of
from games.checking import Checker, Redeal, higher_kind, higher_within, level_within
from games.translation import gettext as _
from games.translation import show_sentences

_ROUND_THE_CORNER = ("J Q K A 2", "Q K A 2 3", "K A 2 3 4")


def explain(play: Combination, other: Combination, rules: Rules) -> str:
    """Why one of the two wins, or neither."""
    if play.size != other.size:
        return _(
            "A play beats only a play of as many cards, and these have %(one)s and %(other)s."
        ) % {"one": play.size, "other": other.size}
    high, low = (play, other) if beats(play, other) else (other, play)
    if high.kind != low.kind:
        return higher_kind(high, low)
    kinds, above, below = _plural(high.kind), _decider(high), _decider(low)
    if not beats(high, low):
        return level_within(kinds, above)
    if high.kind in (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH) and _run(high) != _run(low):
        return higher_within(kinds, _run(high), _run(low))
    suits = [SUIT_SYMBOLS[suit_of(each.cards[-1])] for each in (high, low)]
    if high.kind is Kind.FLUSH and rules.flush_order == "suit_first" and suits[0] != suits[1]:
        rule = _("Under these rules, the suit comes first.")
        return show_sentences(higher_within(kinds, *suits), rule)
    return higher_within(kinds, above, below)


def explain_no_combination(cards: Sequence[Card]) -> str:
    if len(set(cards)) < len(cards):
        return _("The pack has only one of each card.")
    if len(cards) not in SIZES:
        return _("A play has 1, 2, 3 or 5 cards, and not %(count)s.") % {"count": len(cards)}
    if len(cards) < 5:
        return _("Two or three cards must be of one rank.")
    for run in map(str.split, _ROUND_THE_CORNER):
        if set(run) == set(map(rank_of, cards)):
            message = _("%(run)s is not a straight. The 2 runs only in A-2-3-4-5 and 2-3-4-5-6.")
            return message % {"run": "-".join(run)}
    return _("Five cards must be a straight, a flush, a full house or four of a kind.")


def _plural(kind: Kind) -> str:
    return {
        Kind.SINGLE: _("singles"),
        Kind.PAIR: _("pairs"),
        Kind.TRIPLE: _("triples"),
        Kind.STRAIGHT: _("straights"),
        Kind.FLUSH: _("flushes"),
        Kind.FULL_HOUSE: _("full houses"),
        Kind.FOUR_OF_A_KIND: _("fours of a kind"),
        Kind.STRAIGHT_FLUSH: _("straight flushes"),
    }[kind]


def _decider(play: Combination) -> str:
    """Its three or four of a rank, or else its highest card."""
    [(rank, count)] = Counter(map(rank_of, play.cards)).most_common(1)
    return "-".join([rank] * count) if count > 2 else show_card(play.cards[-1])


def _run(straight: Combination) -> str:
    """Its ranks as they are said: the A and the 2, which sort last, come first."""
    ranks = [rank_of(card) for card in straight.cards]
    if "2" in ranks:
        ranks.sort(key=lambda rank: rank not in ("A", "2"))
    return "-".join(ranks)


class BigTwoChecker(Checker[Combination, Rules]):
    deck = PACK
    copies = 1
    longest_play = max(SIZES)
    usual_rules = DEFAULT_RULES
    redeal = Redeal(HAND_SIZE, check_redeal)
    parse_card = staticmethod(parse_card)
    explain = staticmethod(explain)
    explain_no_combination = staticmethod(explain_no_combination)

    @property
    def title(self) -> str:
        return _("Big Two")

    def classify(self, cards: Sequence[Card], rules: Rules, knife: str) -> Combination | None:
        return classify(cards, rules)

    def beats(self, play: Combination, other: Combination, rules: Rules) -> bool:
        return beats(play, other)

    def are_level(self, play: Combination, other: Combination) -> bool:
        return play.kind == other.kind
