from collections import Counter
from itertools import product

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.builders import (
    ADMIN,
    enter,
    play_stage,
    play_table,
    seat,
    set_up,
    stage,
    standings,
    substitute,
)
from tournament.changes.check_in import check_in
from tournament.changes.players import add_players, change_player, remove_player
from tournament.changes.substitutes import seat_substitute
from tournament.changes.teams import add_team
from tournament.standings.berths import list_berths
from tournament.standings.proposal import Entrant, propose_seating, spread
from tournament.web.pages.lookups import table_in_format


def proposed(event, kind, table_count=None):
    names = dict(event.players.values_list("pk", "name"))
    seating = propose_seating(stage(event, kind), table_count)
    return [[names.get(player) for player in table] for table in seating]


def test_each_heat_gets_one_player_from_each_team(event):
    assert proposed(event, "heats") == [
        [f"{team} {number}" for team in ("Y08+", "Y09", "Y10", "P&T")] for number in (1, 2, 3, 4)
    ]


def test_the_committee_and_then_new_stand_ins_fill_a_short_teams_seats(event):
    for name in ("Y09 3", "Y09 4"):
        remove_player(player=event.players.get(name=name), by=ADMIN)
    add_players(event=event, players=[("Committee", None)], by=ADMIN)
    tables = proposed(event, "heats")
    assert Counter(name for table in tables for name in table if not name or " " not in name) == {
        "Committee": 1,
        None: 1,
    }
    for table in tables:
        teams = [name.split()[0] for name in table if name]
        assert len(teams) == len(set(teams))


@pytest.mark.django_db
def test_reserves_are_not_seated():
    assert "Y09 5" not in str(proposed(set_up(squad=6), "heats"))


def with_teams(sizes, **format):
    """The sheet's four teams and more after them, with this many of each checked in."""
    event = set_up(squad=max(sizes), **format)
    for number in range(4, len(sizes)):
        team = add_team(event=event, name=f"T{number + 1}", by=ADMIN)
        names = [(f"{team} {n}", team) for n in range(1, max(sizes) + 1)]
        add_players(event=event, players=names, by=ADMIN)
    squads = zip(event.teams.all(), sizes, strict=True)
    here = [player.pk for team, size in squads for player in team.players.all()[:size]]
    check_in(event=event, players=here, by=ADMIN)
    return event


def seats_by_team(tables):
    return Counter(name and name.split()[0] for table in tables for name in table)


def test_five_teams_get_three_of_sixteen_seats_each_and_never_meet_themselves(db):
    tables = proposed(with_teams([4] * 5), "heats")
    assert all(max(seats_by_team([table]).values()) == 1 for table in tables)
    assert seats_by_team(tables) == {"Y08+": 3, "Y09": 3, "Y10": 3, "P&T": 3, "T5": 3, None: 1}


def test_seats_that_a_team_cannot_fill_go_to_stand_ins_and_not_to_a_larger_team(db):
    tables = proposed(with_teams([6, 5, 4, 4, 4, 1], heats=6), "heats")
    assert seats_by_team(tables) == {
        **dict.fromkeys(["Y08+", "Y09", "Y10", "P&T", "T5"], 4),
        "T6": 1,
        None: 3,
    }


def test_with_more_teams_than_seats_the_first_teams_get_one_each(db):
    assert proposed(with_teams([2] * 6, heats=1), "heats") == [
        ["Y08+ 1", "Y09 1", "Y10 1", "P&T 1"]
    ]


def test_each_semi_gets_two_winners_and_two_runners_up_one_from_each_heat(heats):
    play_stage(heats, "heats")
    for table in proposed(heats, "semis"):
        assert sorted(name.split()[0] for name in table) == ["Y08+", "Y08+", "Y09", "Y09"]
        assert sorted(name.split()[1] for name in table) == ["1", "2", "3", "4"]


def test_with_too_few_seats_the_winners_are_kept(heats):
    play_stage(heats, "heats")
    assert proposed(heats, "semis", 1) == [["Y08+ 1", "Y08+ 2", "Y08+ 3", "Y08+ 4"]]


def test_totals_from_different_tables_do_not_decide_which_berths_are_given_up(db):
    event = set_up(heats=3, semis=0)
    seat(event, "heats")
    play_table(event, "H1", (0, 1, 8, 9))
    play_table(event, "H2", (1, 0, 8, 9))
    play_table(event, "H3", (0, 9, 8, 9))
    assert proposed(event, "final") == [["Y08+ 1", "Y09 2", "Y08+ 3", "Y10 3"]]


def test_the_berth_of_a_qualifier_who_changed_team_goes_to_an_old_team_mate(db):
    event = set_up(heats=1, semis=0, squad=3)
    seat(event, "heats")
    play_table(event, "H1")
    check_in(event=event, players=[event.players.get(name="Y09 3").pk], by=ADMIN)
    moved = event.players.get(name="Y09 1")
    change_player(player=moved, name=moved.name, team=event.teams.get(name="Y10"), by=ADMIN)
    assert proposed(event, "final") == [["Y08+ 1", "Y09 3", None, None]]


def test_a_substitute_who_qualifies_at_two_tables_is_proposed_once(db):
    event = set_up(heats=2, semis=0, squad=3)
    seat(event, "heats")
    play_table(event, "H1")
    team = event.teams.get(name="Y09")
    seat_substitute(
        table=table_in_format(event, "H2"), seat=2, from_hand=1, name="Y09 1", team=team, by=ADMIN
    )
    play_table(event, "H2")
    assert proposed(event, "final") == [["Y08+ 1", "Y08+ 2", "Y09 1", "Y09 3"]]


def test_nobody_who_has_left_a_table_is_proposed(db):
    event = set_up(heats=2, semis=0, squad=3)
    seat(event, "heats")
    substitute(event, None, name="Gone too")
    enter(event, "H1", 1, 0, 1, 2, 3)
    substitute(event, None, name="Helper", from_hand=2)
    enter(event, "H1", 2, 0, 1, 2, 3)
    play_table(event, "H2")
    moved = event.players.get(name="Y08+ 2")
    change_player(player=moved, name=moved.name, team=event.teams.get(name="Y10"), by=ADMIN)
    assert set(*proposed(event, "final")) == {"Y08+ 3", "Y09 1", "Y09 2", "Y10 1"}
    remove_player(player=event.players.get(name="Y08+ 3"), by=ADMIN)
    assert set(*proposed(event, "final")) == {"Helper", "Y09 1", "Y09 2", "Y10 1"}


@settings(max_examples=25, deadline=None)
@given(data=st.data(), heats=st.integers(1, 5), semis=st.integers(0, 3))
@pytest.mark.django_db
@pytest.mark.thorough
def test_any_proposal_can_be_confirmed_whatever_has_happened_to_the_roster(data, heats, semis):
    with transaction.atomic():
        event = with_teams(
            data.draw(st.lists(st.integers(1, 5), min_size=4, max_size=6)), heats=heats, semis=semis
        )
        teams = st.sampled_from([None, *event.teams.all()])
        for kind in [each.kind for each in standings(event).stages]:
            seat(event, kind)
            for each in standings(event).stages_before("final"):
                for name in each.unsettled:
                    play_table(event, name, tuple(data.draw(st.permutations([0, 1, 2, 3]))))
            # A final needs a team player, so the first qualifier is left alone.
            [*_, latest] = standings(event).seated_stages
            spared = [berth.player for berth in list_berths(latest)[:1]]
            players = st.sampled_from(list(event.players.exclude(pk__in=spared)))
            for player, team, present in data.draw(
                st.lists(st.tuples(players, teams, st.booleans()), max_size=6)
            ):
                change_player(player=player, name=player.name, team=team, by=ADMIN)
                check_in(event=event, players=[player.pk], present=present, by=ADMIN)
        assert standings(event).stages[-1].tables
        assert not any(each.override or each.marked for each in standings(event).stages)
        transaction.set_rollback(True)


def test_berths_nobody_won_go_to_stand_ins(event):
    seat(event, "heats", ["Y08+ 1", None, None, None])
    play_table(event, "H1")
    [table] = proposed(event, "semis", 1)
    assert table == ["Y08+ 1", "Stand-in 1", "Stand-in 2", "Stand-in 3"]


heat_results = st.tuples(st.integers(0, 3), st.integers(0, 3), st.booleans())


@given(st.lists(heat_results, min_size=4, max_size=4))
def test_no_allowed_seating_of_the_semis_spreads_the_teams_more_evenly(results):
    heats = [
        [Entrant(2 * n + rank, teams[rank], f"H{n}", None if level else rank) for rank in (0, 1)]
        for n, (*teams, level) in enumerate(results)
    ]

    def unevenness(one, other):
        return sum(
            abs(sum(e.team == t for e in one) - sum(e.team == t for e in other)) ** 2
            for t in range(4)
        )

    def is_allowed(table):
        ranks = [entrant.rank for entrant in table]
        return len({e.origin for e in table}) == 4 and max(ranks.count(0), ranks.count(1)) <= 2

    seatings = [
        (
            [heat[pick] for heat, pick in zip(heats, picks, strict=True)],
            [heat[1 - pick] for heat, pick in zip(heats, picks, strict=True)],
        )
        for picks in product((0, 1), repeat=4)
    ]
    best = min(unevenness(*pair) for pair in seatings if all(map(is_allowed, pair)))
    tables = spread([heat[rank] for rank in (0, 1) for heat in heats], 2)
    assert all(map(is_allowed, tables))
    assert unevenness(*tables) == best
