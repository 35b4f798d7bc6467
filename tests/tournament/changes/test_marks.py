"""A seating that was made or kept while a table before it was not settled."""

import pytest

from scoring.refusals import ConflictError
from tests.builders import (
    ADMIN,
    correct,
    exported,
    fresh,
    play_stage,
    play_table,
    report,
    report_after_round_trip,
    seat,
    stage,
    standings,
    table,
)
from tournament.changes.endings import record_draw
from tournament.changes.players import change_player
from tournament.changes.publishing import publish_standings
from tournament.changes.seating import keep_seating
from tournament.standings.next_step import next_step

Y09_WINS = [None, "2S", "4D", None]
Y10_WINS = [None, "4D", "2S", None]
SEMIS = [["Y08+ 1", "Y08+ 2", "Y09 3", "Y09 4"], ["Y08+ 3", "Y08+ 4", "Y09 1", "Y09 2"]]


def step(event):
    return next_step(fresh(event), standings(event))


def is_marked(event):
    return standings(event).stages[1].marked


def draw(event, name, cards):
    record_draw(table=table(event, name), cards=cards, by=ADMIN)


def keep(event):
    keep_seating(stage=stage(event, "semis"), reason="Play has begun", by=ADMIN)


@pytest.fixture
def kept_on_a_tie(finished):
    """Y09, which has the seat, and Y10 turn out to be level at H1."""
    correct(finished, "H1", 1, 0, 3, 2, 3)
    keep(finished)
    return finished


@pytest.fixture
def h4_playing(heats):
    for name in ("H1", "H2", "H3"):
        play_table(heats, name)
    return heats


def test_after_keeping_a_seating_on_a_tie_the_draw_comes_before_publishing(kept_on_a_tie):
    assert step(kept_on_a_tie).title == "Enter the draw at H1"
    with pytest.raises(ConflictError, match="The draw at H1"):
        publish_standings(event=kept_on_a_tie, by=ADMIN)
    assert report_after_round_trip(kept_on_a_tie) == report(kept_on_a_tie)


def test_a_draw_that_the_seated_player_loses_marks_the_stage(kept_on_a_tie):
    draw(kept_on_a_tie, "H1", Y10_WINS)
    assert step(kept_on_a_tie).code == "review_seating"
    with pytest.raises(ConflictError, match="Semis: marked"):
        publish_standings(event=kept_on_a_tie, by=ADMIN)
    keep(kept_on_a_tie)
    assert publish_standings(event=kept_on_a_tie, by=ADMIN).number == 1


def test_an_export_does_not_pass_off_an_old_override_as_answering_the_draw(kept_on_a_tie):
    draw(kept_on_a_tie, "H1", Y10_WINS)
    assert exported(kept_on_a_tie)["stages"][1]["override"] == (
        "A correction changed the berths after this stage was seated. Play has begun"
    )
    assert report_after_round_trip(kept_on_a_tie) == report(kept_on_a_tie)


def test_a_draw_that_the_seated_player_wins_marks_nothing(kept_on_a_tie):
    draw(kept_on_a_tie, "H1", Y09_WINS)
    assert step(kept_on_a_tie).code == "publish"


def test_qualifiers_of_a_late_table_who_have_no_seat_mark_the_stage(h4_playing):
    seat(h4_playing, "semis", override="H4 is slow")
    assert not is_marked(h4_playing)
    play_table(h4_playing, "H4")
    assert is_marked(h4_playing)


@pytest.mark.parametrize(("cards_left", "marked"), [((0, 1, 2, 3), False), ((0, 2, 1, 3), True)])
def test_a_late_table_is_held_to_the_seats_that_were_kept_for_it(h4_playing, cards_left, marked):
    seat(h4_playing, "semis", *SEMIS, override="H4 is as good as over")
    play_table(h4_playing, "H4", cards_left)
    assert is_marked(h4_playing) == marked


def test_a_seat_that_its_team_then_fails_to_win_marks_the_stage(h4_playing):
    seat(h4_playing, "semis", *SEMIS, ["Y10 4", None, None, None], override="H4 is slow")
    play_table(h4_playing, "H4")
    assert is_marked(h4_playing)


def test_a_tie_that_comes_after_an_override_is_still_drawn_for(h4_playing):
    seat(h4_playing, "semis", *SEMIS, override="H4 is slow")
    play_table(h4_playing, "H4", (0, 2, 2, 3))
    assert step(h4_playing).title == "Enter the draw at H4"


def test_an_override_waives_a_draw_but_one_made_all_the_same_counts(h4_playing):
    play_table(h4_playing, "H4", (0, 2, 2, 3))
    seat(h4_playing, "semis", *SEMIS, override="Y10 has gone home")
    play_stage(h4_playing, "semis")
    seat(h4_playing, "final")
    play_stage(h4_playing, "final")
    assert publish_standings(event=h4_playing, by=ADMIN).number == 1
    draw(h4_playing, "H4", Y10_WINS)
    assert is_marked(h4_playing)


def test_changing_a_players_team_does_not_pass_off_a_begun_seat_as_won(h4_playing):
    play_table(h4_playing, "H4")
    seat(h4_playing, "semis", *SEMIS)
    play_table(h4_playing, "S2")
    correct(h4_playing, "H1", 1, 0, 9, 2, 3)
    player, team = h4_playing.players.get(name="Y09 1"), h4_playing.teams.get(name="Y10")
    change_player(player=player, name=player.name, team=team, by=ADMIN)
    with pytest.raises(ConflictError, match=r"Y09 has more seats \(4\)"):
        seat(h4_playing, "semis", *SEMIS, replaces=1)
