"""Why one play beats another, and why some cards are no play, in a referee's words."""

from collections.abc import Sequence

from games.cards import JOKERS, RANKS, Card, rank_of, show_card
from games.checking import Checker, higher_kind, higher_within, level_within
from games.jiaxing_atom.combinations import Combination, Kind, beats, classify
from games.jiaxing_atom.pack import DECK, DECKS, PACK, parse_card
from games.jiaxing_atom.rules import DEFAULT_RULES, Rules
from games.translation import gettext as _
from games.translation import show_sentences

_ATOMS = (Kind.THREE_ATOM, Kind.FOUR_ATOM, Kind.FIVE_ATOM)


def explain(play: Combination, other: Combination, rules: Rules) -> str:
    """Why one of the two wins, or neither."""
    if beats(play, other, rules):
        reason = _why_higher(play, other, rules)
    elif beats(other, play, rules):
        reason = _why_higher(other, play, rules)
    elif are_level(play, other):
        reason = level_within(_plural(play.kind), _decider(play))
    else:
        return _why_apart(play, other)
    if play.kind == other.kind and (_are_plain_jokers(play) or _are_plain_jokers(other)):
        return show_sentences(reason, _("Jokers alone count as plain 3s."))
    return reason


def are_level(play: Combination, other: Combination) -> bool:
    one, two = ((p.kind, len(p.cards), p.height, p.suit_height) for p in (play, other))
    return one == two


def explain_no_combination(cards: Sequence[Card]) -> str:
    if len({rank_of(card) for card in cards if card not in JOKERS}) == 1:
        return _("A joker is wild with any rank but the knife.")
    return _("A play is cards of one rank, with or without jokers.")


def _why_higher(high: Combination, low: Combination, rules: Rules) -> str:
    if high.kind != low.kind:
        return higher_kind(high, low)
    if high.kind is Kind.BOMB and high.of_knives and rules.knife_bombs == "top":
        return _("Both are bombs, and a bomb of knives beats every other.")
    if len(high.cards) != len(low.cards):
        counts = {"high": len(high.cards), "low": len(low.cards)}
        return _("Both are bombs, and %(high)s cards beat %(low)s.") % counts
    if high.height == low.height:
        return higher_within(_plural(high.kind), show_card(high.cards[0]), show_card(low.cards[0]))
    return higher_within(_plural(high.kind), _rank(high), _rank(low))


def _why_apart(play: Combination, other: Combination) -> str:
    if max(play.kind, other.kind) < Kind.BOMB:
        return _("A single, a pair or a triple beats only its own kind.")
    rule = _("A single, pair, triple or bomb of knives falls only to a three-atom or higher.")
    if play.kind == other.kind and play.of_knives != other.of_knives:
        return show_sentences(
            rule, _("Under these rules, a bomb of knives does not beat a longer bomb.")
        )
    return rule


def _plural(kind: Kind) -> str:
    return {
        Kind.SINGLE: _("singles"),
        Kind.PAIR: _("pairs"),
        Kind.TRIPLE: _("triples"),
        Kind.BOMB: _("bombs"),
        Kind.THREE_ATOM: _("three-atoms"),
        Kind.FOUR_ATOM: _("four-atoms"),
        Kind.HYDROGEN: _("hydrogens"),
        Kind.FIVE_ATOM: _("five-atoms"),
        Kind.BIG_HYDROGEN: _("big hydrogens"),
    }[kind]


def _are_plain_jokers(play: Combination) -> bool:
    return play.cards[0] in JOKERS and play.kind not in _ATOMS


def _decider(play: Combination) -> str:
    return show_card(play.cards[0]) if play.kind in _ATOMS else _rank(play)


def _rank(play: Combination) -> str:
    lowest = play.cards[0]
    if lowest in JOKERS:
        return RANKS[0] if _are_plain_jokers(play) else show_card(lowest)
    rank = rank_of(lowest)
    return _("the knife (%(rank)s)") % {"rank": rank} if play.of_knives else rank


class AtomChecker(Checker[Combination, Rules]):
    deck = DECK
    copies = DECKS
    longest_play = sum(card in JOKERS or rank_of(card) == RANKS[0] for card in PACK)
    usual_rules = DEFAULT_RULES
    knives = RANKS
    parse_card = staticmethod(parse_card)
    beats = staticmethod(beats)
    are_level = staticmethod(are_level)
    explain = staticmethod(explain)
    explain_no_combination = staticmethod(explain_no_combination)

    @property
    def title(self) -> str:
        return _("Jiaxing Atom")

    def classify(self, cards: Sequence[Card], rules: Rules, knife: str) -> Combination | None:
        return classify(cards, knife)
