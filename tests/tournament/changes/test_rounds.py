import pytest

from games.big_two.table import BIG_TWO
from scoring.refusals import ConflictError, ForbiddenError, InvalidError
from tests.builders import (
    ADMIN,
    correct,
    enter,
    fresh,
    official,
    outcomes,
    play_stage,
    play_table,
    player,
    report,
    seat,
    set_up_club,
    stage,
    standings,
    substitute,
    void_latest,
)
from tournament.access import Actor
from tournament.changes.attendance import sit_out, withdraw_player
from tournament.changes.cut_draw import record_cut_draw
from tournament.changes.events import copy_event
from tournament.changes.format import change_format
from tournament.changes.penalties import penalise
from tournament.changes.publishing import publish_standings
from tournament.changes.rounds import change_rounds
from tournament.changes.seating import unseat_stage
from tournament.rules import RoundRules
from tournament.standings.history import describe
from tournament.standings.planned_format import knock_out_for
from tournament.standings.reading import is_published, read_publication

pytestmark = pytest.mark.django_db

LOW, HIGH = ["P1", "P2", "P3", "P4"], ["P5", "P6", "P7", "P8"]


def ranking(event, *keys):
    return [tuple(row[key] for key in ("player", *keys)) for row in report(event)["ranking"]]


def through(event):
    return [name for name, is_through in ranking(event, "through") if is_through]


def places(event):
    return {row["player"]: row["place"] for row in report(event)["players"]}


def draw(event, **cards):
    drawn = {player(event, name).pk: card for name, card in cards.items()}
    record_cut_draw(event=event, cards=drawn, by=ADMIN)


def one_round(**rounds):
    """P1 and P5 end level, as do P2 and P6, and so on."""
    event = set_up_club(count=1, **rounds)
    seat(event, "round-1", LOW, HIGH)
    play_stage(event, "round-1")
    return event


def test_a_bye_counts_at_once_and_a_table_when_it_is_complete():
    event = set_up_club(5, count=2)
    seat(event, "round-1", LOW, byes=[player(event, "P5").pk])
    assert ranking(event, "rank", "table_points")[:2] == [("P5", 1, 2.75), ("P1", 2, 0)]
    play_stage(event, "round-1")
    seat(event, "round-2", ["P4", "P3", "P2", None])
    play_stage(event, "round-2")
    assert ranking(event, "table_points", "net") == [
        ("P4", 6, 0), ("P1", 5, 6), ("P2", 5, 0), ("P3", 5, 0), ("P5", 2.75, 0)
    ]  # fmt: skip
    assert [row.previous_rank for row in standings(event).ranking] == [5, 1, 2, 4, 3]
    assert places(event) == {"P4": 1, "P1": 2, "P2": 3, "P3": 3, "P5": 5}


def test_nobody_is_in_a_round_twice():
    event = set_up_club(9, count=1)
    with pytest.raises(InvalidError, match="P1 is seated more than once: bye, R1-1 seat 1"):
        seat(event, "round-1", LOW, byes=[player(event, "P1").pk])
    seat(event, "round-1", LOW, HIGH, byes=[player(event, "P9").pk])
    enter(event, "R1-2", 1, 0, 1, 2, 3)
    for name in ("P5", "P9"):
        with pytest.raises(InvalidError, match="in this round already"):
            substitute(event, None, at="R1-1", name=name)


def test_clearing_a_round_takes_its_byes_back_and_lets_it_be_dropped():
    event = set_up_club(5, count=2)
    seat(event, "round-1", LOW)
    seat(event, "round-2", LOW, byes=[player(event, "P5").pk])
    play_stage(event, "round-1")
    with pytest.raises(ConflictError, match="Round 2 is seated"):
        change_rounds(event=event, rounds=RoundRules(1), by=ADMIN)
    unseat_stage(stage=stage(event, "round-2"), reason="No time", by=ADMIN)
    change_rounds(event=event, rounds=RoundRules(1), by=ADMIN)
    assert places(event) == {"P1": 1, "P2": 2, "P3": 3, "P4": 4, "P5": None}


def test_a_swiss_round_waits_for_the_tables_before_it():
    event = set_up_club(count=2, pairing="swiss")
    seat(event, "round-1", LOW, HIGH)
    enter(event, "R1-1", 1, 0, 1, 2, 3)
    with pytest.raises(ConflictError, match="Not settled yet: R1-2"):
        seat(event, "round-2", LOW, HIGH)
    assert seat(event, "round-2", LOW, HIGH, override="The bell").override == "The bell"


def test_a_tie_across_the_cut_is_drawn_for_and_a_void_cancels_the_draw():
    event = one_round(cut=3)
    draw(event, P2="3D")
    with pytest.raises(ConflictError, match="have yet to draw"):
        seat(event, "final", ["P1", "P5", "P6", None])
    with pytest.raises(InvalidError, match="drawn twice"):
        draw(event, P6="3D")
    draw(event, P6="2S")
    assert through(event) == ["P1", "P5", "P6"]
    void_latest(event, "R1-1")
    with pytest.raises(ConflictError, match="cancelled"):
        draw(event, P6="2S")
    enter(event, "R1-1", 1, 0, 1, 2, 3, replaces=2, reason="Replayed")
    assert standings(event).cut.needs_draw


def test_the_cut_passes_over_the_withdrawn_until_the_next_stage_is_seated():
    event = one_round(cut=3)
    withdraw_player(player=player(event, "P1"), by=ADMIN)
    assert through(event) == ["P5", "P2", "P6"]
    with pytest.raises(ConflictError, match="P1 has not won a berth"):
        seat(event, "final", ["P1", "P5", "P2", "P6"])
    seat(event, "final", ["P5", "P2", "P6", None])
    with pytest.raises(ConflictError, match="already seated"):
        withdraw_player(player=player(event, "P1"), withdrawn=False, by=ADMIN)


def test_one_who_is_in_a_round_cannot_sit_it_out_and_the_withdrawn_are_not_seated():
    event = set_up_club(count=2)
    seat(event, "round-1", LOW)
    play_stage(event, "round-1")
    with pytest.raises(ConflictError, match="already played"):
        sit_out(player=player(event, "P1"), stage=stage(event, "round-1"), by=ADMIN)
    withdraw_player(player=player(event, "P5"), by=ADMIN)
    with pytest.raises(InvalidError, match="P5 has withdrawn"):
        seat(event, "round-2", HIGH)


def test_a_correction_that_changes_the_cut_needs_an_organiser_and_marks_the_next_stage():
    event = one_round(cut=4)
    seat(event, "final", ["P1", "P5", "P2", "P6"])
    referee = Actor.of(official(event, "referee", "R1-1"))
    correct(event, "R1-1", 1, 1, 0, 2, 3, by=referee)
    assert not standings(event).final.marked
    with pytest.raises(ForbiddenError):
        correct(event, "R1-1", 1, 3, 0, 1, 2, replaces=2, by=referee)
    correct(event, "R1-1", 1, 3, 0, 1, 2, replaces=2)
    assert standings(event).final.marked


def test_individuals_are_placed_by_the_final_then_by_how_far_they_went_then_by_rank():
    event = one_round(cut=4)
    seat(event, "final", ["P1", "P6", "P2", "P5"])
    substitute(event, None, at="F1", number=1)
    penalise(entrant=player(event, "P6"), reason="A hint", by=ADMIN)
    play_stage(event, "final")
    assert list(places(event).items()) == [
        ("P6", 1), ("P2", 2), ("P5", 3), ("P1", 4), ("P3", 5), ("P7", 5), ("P4", 7), ("P8", 7)
    ]  # fmt: skip
    assert report(event)["players"][0]["total"] == 4
    publication = publish_standings(event=event, by=ADMIN)
    assert read_publication(publication) == standings(event)
    assert is_published(standings(event), publication)
    assert "gave P6 a penalty" in " ".join(map(describe, event.audit_entries.all()))


def test_with_no_final_a_team_scores_its_best_players():
    event = set_up_club(12, teams=["A", "B", "C"], count=1, team_players=2)
    seat(event, "round-1", ["P1", "P2", "P4", "P7"], ["P5", "P8", "P10", "P11"])
    play_stage(event, "round-1")
    assert outcomes(event) == {"B": (1, 5), "A": (2, 3), "C": (None, 0)}


@pytest.mark.parametrize(
    ("cut", "tables"), [(None, [0, 0, 0]), (4, [0, 0, 1]), (8, [0, 2, 1]), (16, [4, 2, 1])]
)
def test_a_cut_brings_the_stages_that_it_needs(cut, tables):
    plans = knock_out_for(RoundRules(3, cut=cut), BIG_TWO)
    assert [plan.table_count for plan in plans.values()] == tables


def test_a_cut_that_cannot_be_played_out_is_refused_when_it_is_chosen():
    event = set_up_club(count=3, cut=8)
    hands = {"hands_played": None, "hands_counted": None}
    with pytest.raises(InvalidError, match="Final: 8 players would reach it, but it has 4 seats"):
        change_format(stage=stage(event, "semis"), table_count=0, advance=2, by=ADMIN, **hands)
    with pytest.raises(InvalidError, match="would reach it"):
        change_rounds(event=event, rounds=RoundRules(3, cut=65), by=ADMIN)
    assert fresh(event).cut == 8


def test_a_copy_has_the_rounds_that_were_planned():
    event = one_round(cut=8)
    change_rounds(event=event, rounds=RoundRules(2, cut=4), by=ADMIN)
    copy = copy_event(event=event, slug="next", name="Next", by=ADMIN)
    assert (copy.individuals, copy.rounds) == (True, RoundRules(1, cut=8))
    assert [each.key for each in standings(copy).stages] == ["round-1", "semis", "final"]


def test_a_program_can_see_what_a_withdrawal_would_do_to_the_cut(api, admin_user):
    event = set_up_club(5, count=1, cut=2)
    seat(event, "round-1", ["P1", "P2", "P3", "P4"])
    play_table(event, "R1-1", (0, 1, 2, 3))
    client, revision = api(admin_user), fresh(event).revision
    leader, unseated = (
        f"/api/v1/events/club/players/{player(event, name).pk}/?preview=true"
        for name in ("P1", "P5")
    )
    assert "P3" in client.put(leader, {"player": "P1", "withdrawn": True}).text
    assert client.delete(unseated).status_code == 200
    assert (fresh(event).revision, event.players.count()) == (revision, 5)
