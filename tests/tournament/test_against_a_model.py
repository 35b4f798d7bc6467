"""Random actions on a real event, held to a model that shares no code with it."""

from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scoring.deals import read_hand
from scoring.refusals import ConflictError, RefusalError
from tests.builders import (
    ADMIN,
    attach,
    enter,
    fresh,
    recorded_hand,
    report,
    report_after_round_trip,
    seat,
    set_up,
    stage,
    substitute,
    table,
)
from tournament.changes.dealing import DeskVersion, shuffle_deal
from tournament.changes.endings import close_table, record_draw, reopen_table
from tournament.changes.hands import void_hand
from tournament.changes.moves import log_moves
from tournament.changes.penalties import penalise_team, withdraw_penalty
from tournament.changes.publishing import publish_standings
from tournament.changes.seating import keep_seating
from tournament.standings.public import PublicView
from tournament.standings.reading import read_names, read_standings

PLAYED, COUNTED = 3, 2
HEATS = ["H1", "H2"]
DRAWN = ["4D", "2S", "KH", "KC"]
LUCKIEST_FIRST = [2, 3, 4, 1]
SEATS = st.integers(1, 4)
# Few different counts and names, so that ties, retries and clashes are common.
HANDS = st.tuples(*[st.sampled_from([1, 2, 10, 13])] * 3).flatmap(
    lambda losers: st.permutations([0, *losers]).map(tuple)
)
TEAM_MATES = st.integers(1, 3)


def team_of(player):
    return player.split()[0]


class Sheet:
    def __init__(self, players):
        self.first, self.players = list(players), list(players)
        self.teams = [team_of(player) for player in players]
        self.substituted_at = [0] * 4
        self.hands, self.versions = [], Counter()
        self.is_closed = False
        self.drawn_for = ()
        self.clear_the_cards()

    def clear_the_cards(self):
        self.is_dealt, self.moves = False, []

    def add(self, cards):
        self.hands.append(cards)
        self.versions[len(self.hands)] += 1
        self.clear_the_cards()

    def void(self):
        self.versions[len(self.hands)] += 1
        self.substituted_at = [min(hand, len(self.hands)) for hand in self.substituted_at]
        self.hands.pop()
        self.drawn_for = ()
        self.clear_the_cards()

    def review_the_draw(self):
        if not self.is_over or self.tie not in ((), self.drawn_for):
            self.drawn_for = ()

    @property
    def next_hand(self):
        return len(self.hands) + 1

    @property
    def is_over(self):
        return self.is_closed or len(self.hands) == PLAYED

    @property
    def totals(self):
        points = [[n * (3 if n == 13 else 2 if n >= 10 else 1) for n in h] for h in self.hands]
        return [sum(sorted(hand[index] for hand in points)[:COUNTED]) for index in range(4)]

    @property
    def order(self):
        contenders = [seat for seat in LUCKIEST_FIRST if self.teams[seat - 1]]
        return sorted(contenders, key=lambda seat: self.totals[seat - 1])

    @property
    def tie(self):
        totals = {seat: self.totals[seat - 1] for seat in self.order}
        line = list(totals.values())[1:3]
        if not self.is_over or len(line) < 2 or line[0] != line[1]:
            return ()
        return tuple(sorted(seat for seat, total in totals.items() if total == line[0]))

    @property
    def through(self):
        is_settled = self.is_over and self.tie in ((), self.drawn_for)
        return sorted(self.order[:2]) if is_settled else None

    @property
    def hopes(self):
        """The teams that have a berth from here, or that may yet."""
        seats = self.order if self.through is None else self.through
        return [self.teams[seat - 1] for seat in seats]


class Competition(RuleBasedStateMachine):
    """Two heats and a final."""

    def __init__(self):
        super().__init__()
        self.reached = Counter()
        self.start = transaction.savepoint()
        self.event = set_up(heats=2, semis=0, squad=4, hands=PLAYED, counted=COUNTED)
        self.teams = [team.name for team in self.event.teams.all()]
        seat(self.event, "heats")
        self.sheets = {f"H{n}": Sheet([f"{team} {n}" for team in self.teams]) for n in (1, 2)}
        self.penalties = []
        self.overridden = Counter()

    def teardown(self):
        try:
            assert report_after_round_trip(self.event) == report(self.event)
        finally:
            transaction.savepoint_rollback(self.start)

    def choose(self, data):
        name = data.draw(st.sampled_from(list(self.sheets)))
        return name, self.sheets[name]

    def attempt(self, change, *, is_allowed):
        revision = fresh(self.event).revision
        if is_allowed:
            change()
        else:
            with pytest.raises(RefusalError):
                change()
            assert fresh(self.event).revision == revision
        return is_allowed

    @rule(data=st.data(), hands=st.lists(HANDS, min_size=1, max_size=PLAYED))
    def play_on(self, data, hands):
        self.play(*self.choose(data), hands)

    def play(self, name, sheet, hands):
        for cards in [] if sheet.is_closed else hands[: PLAYED - len(sheet.hands)]:
            voided = sheet.versions[sheet.next_hand] or None
            enter(self.event, name, sheet.next_hand, *cards, replaces=voided, reason="Dealt again")
            sheet.add(cards)

    @rule(data=st.data(), cards=HANDS, behind=st.integers(0, 1))
    def retry_rival_or_correct(self, data, cards, behind):
        name, sheet = self.choose(data)
        if not sheet.hands:
            return
        number = data.draw(st.integers(1, len(sheet.hands)))
        assert not enter(self.event, name, number, *sheet.hands[number - 1]).is_new
        self.correct(name, number, cards, behind)

    def correct(self, name, number, cards, behind=0):
        sheet = self.sheets[name]
        replaces = sheet.versions[number] - behind or None
        if cards != sheet.hands[number - 1] and self.attempt(
            lambda: enter(self.event, name, number, *cards, replaces=replaces, reason="Misread"),
            is_allowed=not behind,
        ):
            sheet.hands[number - 1] = cards
            sheet.versions[number] += 1
            sheet.review_the_draw()

    @rule(data=st.data(), replay=st.booleans())
    def void(self, data, replay):
        name, sheet = self.choose(data)
        if not sheet.hands or sheet.is_closed:
            return
        number = len(sheet.hands) if replay else data.draw(st.integers(1, len(sheet.hands)))
        self.void_hand(name, number, replay=replay)

    def void_hand(self, name, number, *, replay):
        sheet = self.sheets[name]
        cards = sheet.hands[number - 1]
        which = {"number": number, "replaces": sheet.versions[number]}
        if self.attempt(
            lambda: void_hand(table=table(self.event, name), reason="Misdeal", by=ADMIN, **which),
            is_allowed=number == len(sheet.hands) and self.are_all_free(name),
        ):
            self.reached["a void after a draw"] += bool(sheet.drawn_for)
            self.reached["a void after a deal or a move"] += bool(sheet.is_dealt or sheet.moves)
            sheet.void()
            self.play(name, sheet, [cards] * replay)

    @rule(data=st.data(), cards=HANDS)
    def void_with_the_next_hand_dealt(self, data, cards):
        name, sheet = self.choose(data)
        self.play(name, sheet, [] if sheet.hands else [cards])
        if not sheet.is_over:
            self.deal_at(name)
            self.void_hand(name, len(sheet.hands), replay=True)

    @rule(data=st.data())
    def deal(self, data):
        self.deal_at(self.choose(data)[0])

    def deal_at(self, name):
        at, sheet = table(self.event, name), self.sheets[name]
        seen = DeskVersion(sheet.next_hand, at.sheet.deals.filter(number=sheet.next_hand).count())
        sheet.is_dealt |= self.attempt(
            lambda: shuffle_deal(table=at, seen=seen, by=ADMIN),
            is_allowed=not (sheet.is_over or sheet.is_dealt or sheet.moves),
        )

    @rule(data=st.data(), to_the_end=st.booleans())
    def record(self, data, to_the_end):
        name, sheet = self.choose(data)
        if sheet.is_over or sheet.moves:
            return
        at, number = table(self.event, name), sheet.next_hand
        leader = sheet.hands[-1].index(0) + 1 if sheet.hands else None
        record, result = recorded_hand(number, leader)
        if to_the_end and not result.failed_to_block:
            attach(self.event, name, number, record, fill_in=True)
            sheet.add(result.cards_left)
        else:
            sheet.moves = record["moves"][:4]
            version = read_hand(at.sheet, number).log.version
            log_moves(table=at, number=number, moves=sheet.moves, replaces=version, by=ADMIN)

    @rule(data=st.data())
    def close_or_reopen(self, data):
        name, sheet = self.choose(data)
        change = reopen_table if sheet.is_closed else close_table
        plays_on = sheet.is_closed and len(sheet.hands) < PLAYED
        if self.attempt(
            lambda: change(table=table(self.event, name), reason="The bell", by=ADMIN),
            is_allowed=not plays_on or self.are_all_free(name),
        ):
            sheet.is_closed = not sheet.is_closed
            sheet.review_the_draw()

    @rule(name=st.sampled_from(HEATS))
    def draw(self, name):
        sheet = self.sheets[name]
        if sheet.tie:
            cards = [card if seat in sheet.tie else None for seat, card in enumerate(DRAWN, 1)]
            record_draw(table=table(self.event, name), cards=cards, by=ADMIN)
            sheet.drawn_for = sheet.tie

    def beside(self, name):
        """The other tables of its stage."""
        return [each for key, each in self.sheets.items() if key[0] == name[0] and key != name]

    def are_all_free(self, name):
        busy = {player for each in self.beside(name) if not each.is_over for player in each.players}
        is_free = busy.isdisjoint(self.sheets[name].players)
        self.reached["a player who is busy elsewhere"] += not is_free
        return is_free

    @rule(number=SEATS, hands=st.lists(HANDS, min_size=PLAYED, max_size=PLAYED))
    def finish_then_substitute_then_void(self, number, hands):
        first = self.sheets["H1"]
        self.play("H1", first, hands)
        self.substitute_at("H2", number, first.players[number - 1], stands_in=True)
        if not first.is_closed:
            self.void_hand("H1", PLAYED, replay=False)

    @rule(data=st.data(), number=SEATS, mate=TEAM_MATES, stands_in=st.booleans())
    def seat_a_substitute(self, data, number, mate, stands_in):
        name, sheet = self.choose(data)
        self.substitute_at(name, number, f"{team_of(sheet.first[number - 1])} {mate}", stands_in)

    def substitute_at(self, name, number, player, stands_in):
        sheet, index = self.sheets[name], number - 1
        team = None if stands_in else sheet.teams[index]
        teams = [*sheet.teams[:index], team, *sheet.teams[number:]]
        hand = max(sheet.next_hand - sheet.is_over, 1)
        busy = [sheet, *(other for other in self.beside(name) if not other.is_over)]
        where = {"at": name, "number": number, "from_hand": hand}
        if self.attempt(
            lambda: substitute(self.event, team, name=player, **where),
            is_allowed=all(player not in each.players for each in busy)
            and hand > sheet.substituted_at[index]
            and (name in HEATS or any(teams)),
        ):
            sheet.players[index], sheet.teams, sheet.substituted_at[index] = player, teams, hand
            sheet.review_the_draw()
            self.reached["a substitute"] += 1

    @rule(name=st.sampled_from(HEATS), number=SEATS, mate=TEAM_MATES)
    def reseat_a_heat(self, name, number, mate):
        sheet, [other] = self.sheets[name], self.beside(name)
        four = list(sheet.first)
        four[number - 1] = player = f"{self.teams[number - 1]} {mate}"
        if player in (sheet.first[number - 1], sheet.players[number - 1]):
            return
        tables = [four if each == name else other.first for each in HEATS]
        version = stage(self.event, "heats").seating_version
        if self.attempt(
            lambda: seat(self.event, "heats", *tables, replaces=version),
            is_allowed=not set(four) & set(other.players),
        ):
            self.sheets[name] = Sheet(four)

    @rule(hands=st.lists(HANDS, min_size=PLAYED, max_size=PLAYED))
    def hurry_on(self, hands):
        """Single steps seldom get as far as the end of the final."""
        for name, sheet in self.sheets.items():
            hands = [cards[1:] + cards[:1] for cards in hands]
            self.play(name, sheet, hands)
        if "F1" not in self.sheets:
            for name in HEATS:
                self.draw(name)
            self.seat_the_final(override="")

    @rule(name=st.sampled_from(HEATS), then=st.sampled_from(["keep", "void", "wait"]))
    def correct_into_a_tie(self, name, then):
        """What rests on a draw is seldom reached by single steps either."""
        sheet, level = self.sheets[name], (0, 2, 2, 13)
        self.play(name, sheet, [level] * PLAYED)
        for number in range(1, sheet.next_hand):
            self.correct(name, number, level)
        if then == "keep" and "F1" in self.sheets:
            self.keep_the_seating()
        self.draw(name)
        if then == "void" and not sheet.is_closed:
            self.void_hand(name, PLAYED, replay=True)

    @property
    def are_heats_settled(self):
        return all(self.sheets[name].through is not None for name in HEATS)

    @property
    def hopes(self):
        return [team for name in HEATS for team in self.sheets[name].hopes]

    @property
    def seats_not_won(self):
        return Counter(map(team_of, self.sheets["F1"].first)) - Counter(self.hopes)

    @precondition(lambda self: "F1" not in self.sheets)
    @rule(override=st.sampled_from(["", "No time to wait"]))
    def seat_the_final(self, override):
        teams = [*self.hopes, *self.teams][:4]
        players = [f"{team} {number}" for number, team in enumerate(teams, 1)]
        if self.attempt(
            lambda: seat(self.event, "final", players, override=override),
            is_allowed=bool(override) or (self.are_heats_settled and teams == self.hopes),
        ):
            self.sheets["F1"] = Sheet(players)
            self.overridden = self.seats_not_won

    @precondition(lambda self: "F1" in self.sheets)
    @rule()
    def keep_the_seating(self):
        keep_seating(stage=stage(self.event, "final"), reason="They have begun", by=ADMIN)
        self.overridden = self.seats_not_won
        self.reached["a kept seating"] += 1

    @rule(data=st.data(), withdraw=st.booleans())
    def penalise(self, data, withdraw):
        if withdraw and self.penalties:
            withdraw_penalty(penalty=self.penalties.pop(), reason="Misheard", by=ADMIN)
        else:
            team = self.event.teams.get(name=data.draw(st.sampled_from(self.teams)))
            self.penalties.append(penalise_team(team=team, reason="A hint", by=ADMIN))

    @precondition(lambda self: not self.is_finished)
    @rule()
    def publish_too_early(self):
        self.attempt(lambda: publish_standings(event=self.event, by=ADMIN), is_allowed=False)

    @property
    def is_finished(self):
        final = self.sheets.get("F1")
        return bool(final) and (final.is_over or len(set(map(team_of, final.first))) == 1)

    def place(self, team):
        final = self.sheets["F1"]
        best = {final.teams[seat - 1]: final.totals[seat - 1] for seat in reversed(final.order)}
        return 1 + sum(total < best.get(team, 999) for total in best.values())

    @precondition(lambda self: self.is_finished and self.are_heats_settled)
    @invariant()
    def nobody_is_published_in_a_seat_that_was_not_won_or_overridden(self):
        with suppress(ConflictError):
            publish_standings(event=self.event, by=ADMIN)
            assert self.seats_not_won <= self.overridden
            self.reached["a publication"] += 1

    @invariant()
    def nobody_plays_at_two_tables_at_once(self):
        names = read_names(self.event)
        for each in read_standings(fresh(self.event)).stages:
            sitting = [[names[seat.player] for seat in at.seats] for at in each.tables]
            assert sitting == [self.sheets[at.name].players for at in each.tables]
            assert all(len(set(four)) == 4 for four in sitting)
            playing = [seat.player for at in each.tables if not at.complete for seat in at.seats]
            assert len(playing) == len(set(playing))

    @invariant()
    def the_next_hand_has_no_cards_but_its_own(self):
        for name, sheet in self.sheets.items():
            if not sheet.is_over:
                hand = read_hand(table(self.event, name).sheet, sheet.next_hand)
                assert (bool(hand.deal), len(hand.log.moves)) == (sheet.is_dealt, len(sheet.moves))

    @invariant()
    def the_board_keeps_nothing_that_has_changed(self):
        assert PublicView(fresh(self.event)).whole == read_standings(fresh(self.event))

    @invariant()
    def the_standings_are_the_models(self):
        standings = report(self.event)
        tables = {each["table"]: each for stage in standings["stages"] for each in stage["tables"]}
        assert {name: (each["totals"], each["through"]) for name, each in tables.items()} == {
            name: (sheet.totals, None if name == "F1" else sheet.through)
            for name, sheet in self.sheets.items()
        }
        assert standings["finished"] == self.is_finished
        for team in standings["teams"]:
            penalties = sum(each.team.name == team["team"] for each in self.penalties)
            place = self.place(team["team"]) if self.is_finished else None
            total = place and [5, 3, 2, 1][place - 1] - penalties
            assert (team["penalties"], team["place"], team["total"]) == (penalties, place, total)


@pytest.mark.thorough
def test_any_run_of_actions_gives_the_models_standings(db):
    run_state_machine_as_test(
        Competition, settings=settings(max_examples=15, stateful_step_count=25)
    )


def test_one_run_through_all_that_a_random_one_may_miss(db):
    """Hypothesis draws on the constants of whatever is imported, so its runs differ with that."""
    run, hands = Competition(), [(0, 1, 2, 10)] * PLAYED
    steps = [
        lambda: run.play("H1", run.sheets["H1"], hands[:1]),
        lambda: run.deal_at("H1"),
        lambda: run.void_hand("H1", 1, replay=True),
        lambda: run.finish_then_substitute_then_void(4, hands),
        lambda: run.hurry_on(hands),
        lambda: run.correct_into_a_tie("H1", "void"),
        lambda: run.draw("H1"),
        run.keep_the_seating,
        lambda: run.hurry_on(hands),
        run.nobody_is_published_in_a_seat_that_was_not_won_or_overridden,
    ]
    for step in steps:
        step()
        run.the_next_hand_has_no_cards_but_its_own()
        run.the_standings_are_the_models()
    run.teardown()
    assert set(+run.reached) == {
        "a void after a draw",
        "a void after a deal or a move",
        "a substitute",
        "a player who is busy elsewhere",
        "a kept seating",
        "a publication",
    }
