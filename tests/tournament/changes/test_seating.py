import pytest

from scoring.models import Hand
from scoring.refusals import ConflictError, InvalidError
from tests.builders import (
    ADMIN,
    correct,
    enter,
    exported,
    outcomes,
    play_table,
    report,
    report_after_round_trip,
    seat,
    set_up,
    stage,
    standings,
    table,
    totals,
)
from tournament.changes.players import change_player
from tournament.changes.seating import keep_seating, seat_stage, unseat_stage

HEAT_1 = ["Y08+ 1", "Y09 1", "Y10 1", "P&T 1"]
HEAT_2 = ["Y08+ 2", "Y09 2", "Y10 2", "P&T 2"]


@pytest.fixture
def one_heat(db):
    """Y08+ and Y09 have each won a berth in the final."""
    event = set_up(heats=1, semis=0, squad=3)
    seat(event, "heats", HEAT_1)
    play_table(event, "H1")
    return event


def test_a_stage_waits_for_a_missing_result_and_an_undrawn_tie(heats):
    play_table(heats, "H1")
    play_table(heats, "H2", (0, 4, 4, 9))
    play_table(heats, "H3")
    with pytest.raises(ConflictError, match="Not settled yet: H2, H4"):
        seat(heats, "semis")
    assert len(report(heats)["stages"]) == 1


def test_a_berth_can_go_to_any_team_mate(one_heat):
    seat(one_heat, "final", ["Y08+ 3", "Y09 2", None, None])
    assert len(report(one_heat)["stages"]) == 2


def test_a_team_cannot_take_more_seats_than_it_won_without_an_override(one_heat):
    final = ["Y08+ 1", "Y08+ 2", "Y09 1", None]
    with pytest.raises(ConflictError, match=r"Y08\+ has more seats \(2\) than it won berths \(1\)"):
        seat(one_heat, "final", final)
    assert not one_heat.players.filter(team=None).exists()
    seat(one_heat, "final", final, override="Agreed by all captains")
    assert standings(one_heat).stages[1].override == "Agreed by all captains"


def test_a_final_of_one_team_finishes_the_event_as_it_is_seated(one_heat):
    seat(one_heat, "final", ["Y09 1", None, None, None])
    assert outcomes(one_heat) == {"Y09": (1, 5), "Y08+": (2, 3), "Y10": (2, 3), "P&T": (2, 3)}


def test_a_final_needs_a_team(one_heat):
    with pytest.raises(InvalidError, match="at least one player who is not a stand-in"):
        seat(one_heat, "final", [None] * 4, override="Nobody came")


def test_a_stand_in_who_wins_the_final_takes_no_place(one_heat):
    seat(one_heat, "final", [None, "Y09 1", "Y08+ 1", None])
    play_table(one_heat, "F1")
    assert outcomes(one_heat) == {"Y09": (1, 5), "Y08+": (2, 3), "Y10": (3, 2), "P&T": (3, 2)}


@pytest.mark.django_db
def test_a_team_that_seats_nobody_at_first_forfeits_even_if_it_is_let_into_the_final():
    event = set_up(heats=1, semis=0)
    seat(event, "heats", [*HEAT_1[:3], None])
    play_table(event, "H1")
    seat(event, "final", ["Y09 1", "Y08+ 1", "P&T 1", None], override="They came late")
    play_table(event, "F1")
    assert outcomes(event) == {"Y09": (1, 5), "Y08+": (2, 3), "Y10": (4, 1), "P&T": (None, 0)}


@pytest.mark.django_db
def test_a_final_of_nobody_but_a_forfeited_team_still_ends_the_event():
    event = set_up(heats=1, semis=0)
    seat(event, "heats", [*HEAT_1[:3], None])
    seat(event, "final", ["P&T 1", None, None, None], override="They came late")
    assert report(event)["finished"]


def test_reseating_another_table_keeps_the_hands_of_a_player_who_changed_team(event):
    seat(event, "heats", HEAT_1, HEAT_2)
    enter(event, "H1", 1, 0, 1, 2, 3)
    change_player(player=event.players.get(name="Y09 1"), name="Y09 1", team=None, by=ADMIN)
    seat(event, "heats", HEAT_1, [*HEAT_2[:3], None], replaces=1)
    assert totals(event, "H1") == [0, 1, 2, 3]


def test_one_player_cannot_sit_in_two_seats(event):
    with pytest.raises(InvalidError, match="Y09 1 is seated more than once: H1 seat 2, H2 seat 1"):
        seat(event, "heats", HEAT_1, ["Y09 1", None, None, None])


def test_a_player_of_another_event_cannot_be_seated(event):
    outsider = set_up("other").players.first()
    with pytest.raises(InvalidError, match="H1 seat 1: that player is not on the roster"):
        seat_stage(stage=stage(event, "heats"), seating=[[outsider.pk, None, None, None]], by=ADMIN)


def test_a_rival_seating_never_overwrites_the_first(heats):
    with pytest.raises(ConflictError, match="seated in the meantime"):
        seat(heats, "heats", HEAT_2)
    assert len(standings(heats).tables) == 4


def test_reseating_renews_only_the_sheets_whose_players_change(event):
    seat(event, "heats", HEAT_1, HEAT_2)
    enter(event, "H1", 1, 0, 1, 2, 3)
    enter(event, "H2", 1, 0, 1, 2, 3)
    old_sheet = table(event, "H2").sheet
    seat(event, "heats", HEAT_1, [*HEAT_2[:3], "P&T 3"], replaces=1)
    assert (totals(event, "H1"), totals(event, "H2")) == ([0, 1, 2, 3], [0, 0, 0, 0])
    assert Hand.objects.filter(sheet=old_sheet).count() == 1
    with pytest.raises(ConflictError, match="reseated"):
        enter(event, "H2", 1, 0, 1, 2, 3, sheet=old_sheet.pk)


def test_a_table_that_is_dropped_and_brought_back_starts_afresh(event):
    seat(event, "heats", HEAT_1, HEAT_2)
    enter(event, "H2", 1, 0, 1, 2, 3)
    seat(event, "heats", HEAT_1, replaces=1)
    assert list(standings(event).tables) == ["H1"]
    seat(event, "heats", HEAT_1, HEAT_2, replaces=2)
    assert totals(event, "H2") == [0, 0, 0, 0]


def test_moving_a_player_to_the_committee_leaves_their_earlier_seats_alone(one_heat):
    player = one_heat.players.get(name="Y08+ 1")
    change_player(player=player, name=player.name, team=None, by=ADMIN)
    assert standings(one_heat).tables["H1"].through == (1, 2)
    assert report_after_round_trip(one_heat) == report(one_heat)


def test_a_marked_stage_exports_with_an_override_that_says_so(semis):
    correct(semis, "H1", 1, 0, 9, 2, 3)
    assert "correction" in exported(semis)["stages"][1]["override"]
    assert report_after_round_trip(semis) == report(semis)


def test_reseating_or_keeping_lifts_the_mark_but_not_for_the_next_correction(semis):
    correct(semis, "H1", 1, 0, 9, 2, 3)
    keep_seating(stage=stage(semis, "semis"), reason="Play has begun", by=ADMIN)
    assert not standings(semis).stages[1].marked
    correct(semis, "H2", 1, 0, 9, 2, 3)
    assert standings(semis).stages[1].marked
    seat(semis, "semis", replaces=2)
    assert not standings(semis).stages[1].marked
    assert not standings(semis).stages[1].override


def test_only_the_latest_seated_stage_can_be_cleared(semis):
    with pytest.raises(ConflictError, match="later stage"):
        unseat_stage(stage=stage(semis, "heats"), reason="Wrong", by=ADMIN)
    unseat_stage(stage=stage(semis, "semis"), reason="Wrong", by=ADMIN)
    assert [each["kind"] for each in report(semis)["stages"]] == ["heats"]
