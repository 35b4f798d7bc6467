from uuid import uuid4

import pytest

from scoring.refusals import ConflictError, ForbiddenError
from tests.builders import ADMIN, correct, fresh, official, outcomes, report, standings
from tournament.access import Actor
from tournament.changes.penalties import penalise_team, withdraw_penalty
from tournament.changes.publishing import publish_standings
from tournament.models import Role
from tournament.standings.reading import read_publication


def penalise(event, team, **options):
    return penalise_team(team=event.teams.get(name=team), reason="A hint", by=ADMIN, **options)


def test_penalties_lower_a_total_even_below_zero_but_change_no_place(finished):
    assert outcomes(finished)["Y08+"] == (1, 5)
    for _ in range(6):
        penalise(finished, "Y08+")
    assert outcomes(finished)["Y08+"] == (1, -1)
    assert report(finished)["teams"][-1]["team"] == "Y08+"


def test_a_penalty_sent_twice_is_one_incident_and_can_be_withdrawn(event):
    key = uuid4()
    penalise(event, "Y08+", key=key)
    penalty = penalise(event, "Y08+", key=key)
    assert report(event)["teams"][0]["penalties"] == 1
    withdraw_penalty(penalty=penalty, reason="Wrong team", by=ADMIN)
    assert report(event)["teams"][0]["penalties"] == 0


def test_nothing_is_published_before_the_final_is_over(semis):
    with pytest.raises(ConflictError, match="once the final is over"):
        publish_standings(event=semis, by=ADMIN)


def test_an_earlier_publication_stays_as_it_was(finished):
    before = standings(finished)
    first = publish_standings(event=finished, by=ADMIN)
    assert publish_standings(event=finished, by=ADMIN) == first
    correct(finished, "F1", 1, 9, 0, 2, 3)
    second = publish_standings(event=finished, by=ADMIN)
    first.refresh_from_db()
    assert (first.number, second.number) == (1, 2)
    assert read_publication(first) == before != read_publication(second)


def test_a_snapshot_holds_no_players_name(finished):
    assert "Y09 1" not in str(publish_standings(event=finished, by=ADMIN).snapshot)


def test_a_marked_stage_holds_up_publication(finished):
    correct(finished, "H1", 1, 0, 9, 2, 3)
    with pytest.raises(ConflictError, match="Semis: marked"):
        publish_standings(event=finished, by=ADMIN)


def test_what_the_organiser_has_not_seen_is_not_published(finished):
    seen = fresh(finished).revision
    penalise(finished, "Y09")
    with pytest.raises(ConflictError, match="changed since you looked"):
        publish_standings(event=finished, revision=seen, by=ADMIN)


def test_once_published_only_an_organiser_can_change_the_places(finished):
    referee = Actor.of(official(finished, Role.REFEREE, "F1"))
    publish_standings(event=finished, by=ADMIN)
    correct(finished, "F1", 1, 0, 1, 2, 4, by=referee)
    with pytest.raises(ForbiddenError, match="Ask an organiser"):
        correct(finished, "F1", 2, 13, 0, 13, 13, by=referee)


def test_a_mended_note_is_the_next_publication_and_a_resend_is_not(finished):
    notes = ["Well plaid", "Well played", " Well played ", ""]
    numbers = [publish_standings(event=finished, note=note, by=ADMIN).number for note in notes]
    assert numbers == [1, 2, 2, 2]
    assert [each.note for each in finished.publications.all()] == ["Well plaid", "Well played"]
