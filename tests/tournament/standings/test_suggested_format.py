import pytest

from games.big_two.table import BIG_TWO
from games.jiaxing_atom.table import ATOM
from tournament.standings.suggested_format import Outline, most_in_a_knock_out, suggest_rounds


@pytest.mark.parametrize(
    ("players", "minutes", "outline"),
    [
        (37, 180, Outline(rounds=4, hands=6, cut=8)),
        (37, 90, Outline(rounds=4, hands=3, cut=4)),
        (8, 240, Outline(rounds=6, hands=7, cut=4)),
        (200, 240, Outline(rounds=5, hands=6, cut=16)),
        (37, 5, Outline(rounds=1, hands=1, cut=4)),
    ],
)
def test_time_goes_to_enough_rounds_then_to_hands_then_to_more_rounds(players, minutes, outline):
    assert suggest_rounds(players, minutes, BIG_TWO, with_cut=True) == outline


@pytest.mark.parametrize("game", [BIG_TWO, ATOM])
def test_a_suggestion_fits_its_time_and_every_cut_has_seats(game):
    for players in (2, 5, 16, 37, 1000):
        for minutes in (40, 100, 600):
            assert suggest_rounds(players, minutes, game, with_cut=True).minutes(game) <= minutes
    for cut in range(2, most_in_a_knock_out(game) + 1):
        coming = cut
        for stage in Outline(1, 1, cut).stages(game).values():
            assert coming <= stage.table_count * len(game.seats), cut
            coming = stage.table_count * stage.advance
