"""What varies between events varies in one place: change it there, and everything follows."""

import pytest

from games.big_two.table import BigTwo
from games.catalogue import TABLE_GAMES
from games.protocol import Best
from tests.builders import (
    ADMIN,
    official,
    outcomes,
    play_stage,
    report,
    seat,
    set_up,
    standings,
)
from tests.page_text import text_of
from tournament.changes.format import lay_tables
from tournament.changes.publishing import publish_standings
from tournament.models import Role, Stage
from tournament.standings.berths import list_berths
from tournament.standings.history import describe
from tournament.standings.reading import is_published, read_publication


@pytest.fixture
def two_rounds_of_heats(db):
    """Eight heats and then four more, which are stored last and played second."""
    event = set_up(heats=8, hands=1)
    for stage in event.stages.filter(position__gt=0).reverse():
        stage.position += 1
        stage.save()
    lay_tables(Stage(event=event, kind="heats", position=1, key="heats-2", prefix="H2-"), 4)
    return event


def test_a_stage_is_ordered_named_and_addressed_by_its_own_row(two_rounds_of_heats, client):
    event = two_rounds_of_heats
    client.force_login(official(event, Role.ORGANISER))
    seat(event, "heats")
    play_stage(event, "heats")
    assert "/e/cup/control/stages/heats-2/" in client.get("/e/cup/control/").text
    assert "Seating: Heats 2" in text_of(client.get("/e/cup/control/stages/heats-2/"))
    for key in ("heats-2", "semis", "final"):
        seat(event, key)
        play_stage(event, key)

    tables = [[table["table"] for table in stage["tables"]] for stage in report(event)["stages"]]
    assert tables[1:] == [["H2-1", "H2-2", "H2-3", "H2-4"], ["S1", "S2"], ["F1"]]
    assert client.get("/api/v1/events/cup/tables/H2-3/hands/1/").json()["number"] == 1
    assert any(describe(entry).startswith("Heats 2: ") for entry in event.audit_entries.all())
    published = read_publication(publish_standings(event=event, by=ADMIN))
    assert [stage.label for stage in published.stages] == ["Heats", "Heats 2", "Semis", "Final"]
    assert is_published(standings(event), event.publications.last())


def test_a_game_whose_highest_total_is_best_turns_every_ranking_round(db, client, monkeypatch):
    class Reversed(BigTwo):
        best = Best.HIGHEST

    monkeypatch.setitem(TABLE_GAMES, "big-two", Reversed())
    event = set_up(heats=2, semis=0, hands=1)
    seat(event, "heats")
    play_stage(event, "heats")
    heats = standings(event).stages[0]
    assert [table.through for table in heats.tables] == [(3, 4), (3, 4)]
    assert [berth.key for berth in list_berths(heats)] == ["H1-4", "H2-4", "H1-3", "H2-3"]

    seat(event, "final", ["P&T 1", "P&T 2", "Y10 1", "Y10 2"])
    play_stage(event, "final")
    assert outcomes(event) == {"Y10": (1, 5), "P&T": (2, 3), "Y08+": (3, 2), "Y09": (3, 2)}
    assert "The highest total is best." in text_of(client.get("/e/cup/"))
