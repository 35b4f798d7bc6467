"""Random actions on a real event, held to a model that shares no code with it."""

from collections import Counter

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

from scoring.refusals import RefusalError
from tests.builders import ADMIN, enter, fresh, report, report_after_round_trip, seat, set_up, table
from tournament.changes.endings import close_table, record_draw, reopen_table
from tournament.changes.hands import void_hand
from tournament.changes.penalties import penalise_team, withdraw_penalty
from tournament.changes.publishing import publish_standings
from tournament.standings.public import PublicView
from tournament.standings.reading import read_standings

PLAYED, COUNTED = 3, 2
DRAWN = ["4D", "2S", "KH", "KC"]
LUCKIEST_FIRST = [2, 3, 4, 1]
# Few different counts, so that ties and retries are common.
HANDS = st.tuples(*[st.sampled_from([1, 2, 10, 13])] * 3).flatmap(
    lambda losers: st.permutations([0, *losers]).map(tuple)
)


class Sheet:
    def __init__(self, teams):
        self.teams, self.hands, self.versions = teams, [], Counter()
        self.is_closed = self.has_drawn = False

    @property
    def is_over(self):
        return self.is_closed or len(self.hands) == PLAYED

    @property
    def totals(self):
        points = [[n * (3 if n == 13 else 2 if n >= 10 else 1) for n in h] for h in self.hands]
        return [sum(sorted(hand[index] for hand in points)[:COUNTED]) for index in range(4)]

    @property
    def through(self):
        order = sorted(LUCKIEST_FIRST, key=lambda seat: self.totals[seat - 1])
        is_tied = self.totals[order[1] - 1] == self.totals[order[2] - 1]
        return sorted(order[:2]) if self.is_over and (self.has_drawn or not is_tied) else None


class Competition(RuleBasedStateMachine):
    """Two heats and a final."""

    reached = Counter()

    def __init__(self):
        super().__init__()
        self.start = transaction.savepoint()
        self.event = set_up(heats=2, semis=0, squad=4, hands=PLAYED, counted=COUNTED)
        self.teams = [team.name for team in self.event.teams.all()]
        seat(self.event, "heats")
        self.sheets = {"H1": Sheet(self.teams), "H2": Sheet(self.teams)}
        self.penalties = []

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
            number = len(sheet.hands) + 1
            voided = sheet.versions[number] or None
            enter(self.event, name, number, *cards, replaces=voided, reason="Dealt again")
            sheet.hands.append(cards)
            sheet.versions[number] += 1

    @rule(data=st.data(), cards=HANDS, behind=st.integers(0, 1))
    def retry_rival_or_correct(self, data, cards, behind):
        name, sheet = self.choose(data)
        if not sheet.hands:
            return
        number = data.draw(st.integers(1, len(sheet.hands)))
        stored, replaces = sheet.hands[number - 1], sheet.versions[number] - behind or None
        assert not enter(self.event, name, number, *stored).is_new
        if cards != stored and self.attempt(
            lambda: enter(self.event, name, number, *cards, replaces=replaces, reason="Misread"),
            is_allowed=not behind,
        ):
            sheet.hands[number - 1] = cards
            sheet.versions[number] += 1

    @rule(data=st.data())
    def void(self, data):
        name, sheet = self.choose(data)
        if not sheet.hands or sheet.is_closed:
            return
        number = data.draw(st.integers(1, len(sheet.hands)))
        which = {"number": number, "replaces": sheet.versions[number]}
        if self.attempt(
            lambda: void_hand(table=table(self.event, name), reason="Misdeal", by=ADMIN, **which),
            is_allowed=number == len(sheet.hands),
        ):
            sheet.hands.pop()
            sheet.versions[number] += 1

    @rule(data=st.data())
    def close_or_reopen(self, data):
        name, sheet = self.choose(data)
        change = reopen_table if sheet.is_closed else close_table
        change(table=table(self.event, name), reason="The bell", by=ADMIN)
        sheet.is_closed = not sheet.is_closed

    @rule(name=st.sampled_from(["H1", "H2"]))
    def draw(self, name):
        record_draw(table=table(self.event, name), cards=DRAWN, by=ADMIN)
        self.sheets[name].has_drawn = True

    @rule(hands=st.lists(HANDS, min_size=PLAYED, max_size=PLAYED))
    def hurry_on(self, hands):
        """Single steps seldom get as far as the end of the final."""
        for name, sheet in self.sheets.items():
            hands = [cards[1:] + cards[:1] for cards in hands]
            self.play(name, sheet, hands)
        if "F1" not in self.sheets:
            for name in self.sheets:
                self.draw(name)
            self.seat_the_final()

    @precondition(lambda self: "F1" not in self.sheets)
    @rule()
    def seat_the_final(self):
        through = [sheet.through for sheet in self.sheets.values()]
        teams = [self.teams[seat - 1] for seats in through for seat in seats or (1, 2)]
        players = [f"{team} {number}" for number, team in enumerate(teams, 1)]
        if self.attempt(lambda: seat(self.event, "final", players), is_allowed=all(through)):
            self.sheets["F1"] = Sheet(teams)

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
        return "F1" in self.sheets and self.sheets["F1"].is_over

    def place(self, team):
        final = self.sheets["F1"]
        seats = sorted(zip(final.totals, final.teams, strict=True), reverse=True)
        best = {name: total for total, name in seats}
        return 1 + sum(total < best.get(team, 999) for total in best.values())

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
        self.reached[self.is_finished] += 1
        for team in standings["teams"]:
            penalties = sum(each.team.name == team["team"] for each in self.penalties)
            place = self.place(team["team"]) if self.is_finished else None
            total = place and [5, 3, 2, 1][place - 1] - penalties
            assert (team["penalties"], team["place"], team["total"]) == (penalties, place, total)


def test_any_run_of_actions_gives_the_models_standings(db):
    run_state_machine_as_test(
        Competition, settings=settings(max_examples=15, stateful_step_count=25)
    )
    assert Competition.reached[True], "no run reached the end of the final"
