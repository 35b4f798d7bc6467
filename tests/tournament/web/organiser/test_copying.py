from tests.builders import ADMIN, seat, stage
from tests.page_text import submit, text_of
from tournament.changes.events import change_privacy
from tournament.changes.format import change_format
from tournament.models import Event


def test_next_years_event_has_the_teams_and_rules_but_nobody_in_it(client, event, organiser):
    shorter = {"hands_played": 1, "hands_counted": 1}
    change_format(stage=stage(event, "heats"), table_count=3, advance=1, by=ADMIN, **shorter)
    change_privacy(event=event, name_display="short", final_held_back=True, by=ADMIN)
    seat(event, "heats")
    client.force_login(organiser)
    assert "Add the players" in text_of(submit(client.get("/e/cup/control/copy/"), name="Cup"))
    copy = Event.objects.get(slug="cup-2")
    assert (copy.rules, copy.name_display, copy.final_held_back) == (event.rules, "short", False)
    assert [team.name for team in copy.teams.all()] == [team.name for team in event.teams.all()]
    heats = stage(copy, "heats")
    assert (heats.table_count, heats.advance, heats.hands_played) == (3, 1, 1)
    assert not heats.is_seated
    assert not copy.players.exists()
