from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from scoring.pairing.designs import designs_for
from scoring.pairing.rounds import Round, pair_round


def paired(players, count, earlier=(), seat_count=4, **options):
    rounds = list(earlier)
    while len(rounds) < count:
        rounds.append(pair_round(players, rounds, seat_count=seat_count, **options))
    return rounds


def meetings(rounds):
    tables = (set(table) - {None} for each in rounds for table in each.tables)
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def repeats(rounds):
    return sum(times - 1 for times in meetings(rounds).values())


@pytest.mark.parametrize("seat_count", [4, 5])
@pytest.mark.parametrize("table_count", [5, 7, 8, 9, 13, 16, 25, 27])
def test_a_design_seats_everybody_in_each_round_and_no_pair_twice(table_count, seat_count):
    designs = designs_for(table_count, seat_count)

    assert designs
    for design in designs:
        everybody = list(range(table_count * seat_count))
        for tables in [*design.rounds, design.groups]:
            assert sorted(point for table in tables for point in table) == everybody
        assert repeats(map(Round, design.rounds)) == 0
        assert not meetings([Round(design.groups)]) & meetings(map(Round, design.rounds[:-1]))


@pytest.mark.parametrize(
    ("players", "count", "seat_count"),
    [(16, 5, 4), (20, 5, 4), (24, 7, 4), (28, 9, 4), (32, 8, 4), (36, 11, 4), (40, 13, 4),
     (48, 8, 4), (64, 17, 4), (25, 6, 5)],
)  # fmt: skip
def test_nobody_meets_twice_in_a_tight_rotation(players, count, seat_count):
    assert repeats(paired(range(100, 100 + players), count, seat_count=seat_count)) == 0


@pytest.mark.parametrize(
    ("team_count", "size", "count"),
    [(4, 4, 4), (4, 5, 5), (4, 7, 7), (4, 8, 8), (8, 3, 7), (7, 4, 8), (8, 4, 8), (6, 5, 3)],
)
def test_team_mates_never_meet_and_others_only_once(team_count, size, count):
    teams = {player: player // size for player in range(team_count * size)}

    rounds = paired(list(teams), count, teams=teams)

    assert repeats(rounds) == 0
    assert all(teams[a] != teams[b] for a, b in meetings(rounds))


@pytest.mark.parametrize("ranking", [None, range(16)])
def test_keeping_team_mates_apart_comes_before_avoiding_a_repeat(ranking):
    teams = {player: player // 4 for player in range(16)}

    rounds = paired(range(16), 5, teams=teams, ranking=ranking)

    assert all(teams[a] != teams[b] for a, b in meetings(rounds))


def test_a_design_is_followed_from_any_first_round_whatever_the_seed():
    order = Random(1).sample(range(28), 28)
    rounds = [Round([order[first::7] for first in range(7)])]

    for count in range(2, 10):
        rounds = paired(range(28), count, rounds, seed=count)

    assert repeats(rounds) == 0


def test_a_later_swap_costs_no_more_than_the_six_meetings_that_it_made():
    rounds = paired(range(28), 3)
    one, other = rounds[-1].tables[:2]
    one[0], other[0] = other[0], one[0]

    assert repeats(paired(range(28), 7, rounds)) <= 6


def test_stand_ins_sit_one_to_a_table_and_spoil_no_design():
    rounds = paired(range(17), 5, stand_ins=True)

    for each in rounds:
        assert sorted(table.count(None) for table in each.tables) == [0, 0, 1, 1, 1]
        assert not each.byes
    assert repeats(rounds) == 0


def test_too_few_for_a_table_get_stand_ins_and_nobody_gets_nothing():
    assert pair_round([7], [], seat_count=4) == Round([[7, None, None, None]], [])
    assert pair_round([], [], seat_count=4) == Round([], [])


def test_byes_go_round_and_a_latecomer_is_not_the_first_to_get_one():
    rounds = paired(range(10), 5)
    assert sorted(player for each in rounds for player in each.byes) == list(range(10))

    for seed in range(5):
        assert (
            99
            not in paired([*range(10), 99], 2, [Round([range(4), range(4, 8)])], seed=seed)[1].byes
        )


def test_a_bye_goes_to_the_team_that_outnumbers_the_tables():
    teams = {player: player % 4 for player in range(17)}

    for seed in range(5):
        (bye,) = pair_round(range(17), [], seat_count=4, teams=teams, seed=seed).byes
        assert teams[bye] == 0


def test_a_swiss_bye_goes_to_the_lowest_who_has_had_none_and_neighbours_sit_together():
    proposed = pair_round(range(9), [Round([], [8])], seat_count=4, ranking=range(9))

    assert proposed.byes == [7]
    assert [set(table) for table in proposed.tables] == [{0, 1, 2, 3}, {4, 5, 6, 8}]


def test_swiss_players_stay_close_but_never_meet_twice_though_the_ranking_stands_still():
    rounds = paired(range(40), 3, ranking=range(40))

    assert repeats(rounds) == 0
    # Four drawn by chance from 40 would span 24.6 places.
    assert mean(max(table) - min(table) for table in rounds[-1].tables) < 15


def test_a_swiss_event_in_which_most_pairs_must_meet_follows_a_design():
    assert repeats(paired(range(20), 5, ranking=range(20), round_count=5)) == 0


def test_everybody_has_most_seat_numbers():
    rounds = paired(range(32), 4)

    seats = {seat for each in rounds for table in each.tables for seat in enumerate(table)}
    assert min(Counter(player for _, player in seats).values()) >= 3


def test_meetings_stay_even_over_a_long_season():
    times = meetings(paired(range(12), 44)).values()

    assert 10 <= min(times) <= max(times) <= 14


def test_only_the_seed_decides_and_not_the_order_of_the_roster():
    assert paired(range(23), 3, seed=1) == paired(range(22, -1, -1), 3, seed=1)
    assert paired(range(23), 3, seed=1) != paired(range(23), 3, seed=2)
