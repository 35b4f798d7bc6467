from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path

import pytest

import tournament
from tournament.standings.colours import USUAL, contrast, ink_on
from tournament.standings.schedule import expected_finish


def test_contrast_is_the_ratio_that_wcag_gives():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)
    assert contrast("#ffffff", "#0000ff") == pytest.approx(8.59, abs=0.01)


def test_a_name_can_be_read_on_any_colour():
    colours = ["#" + bytes(each).hex() for each in product(range(0, 256, 15), repeat=3)]
    assert min(contrast(colour, ink_on(colour)) for colour in colours) >= 4.5


def test_the_form_offers_the_colours_that_the_board_uses():
    sheet = (Path(tournament.__file__).parent / "assets/scoreboard.css").read_text("utf-8")
    for position, colour in enumerate(USUAL):
        assert f".colour-{position} {{ --team: {colour}; }}" in sheet


@pytest.mark.parametrize(
    ("played", "last_hand", "now", "finish"),
    [(2, 10, 11, 35), (2, 10, 14, 35), (2, 10, 30, 70), (0, 0, 3, 21), (1, -9, 4, 14)],
)
def test_a_table_finishes_seven_hands_at_its_pace(played, last_hand, now, finish):
    def at(minute):
        return datetime(2027, 3, 4, 6, tzinfo=UTC) + timedelta(minutes=minute)

    times = {"start": at(0), "last_hand": at(last_hand), "now": at(now)}
    assert expected_finish(**times, played=played, out_of=7) == at(finish)
