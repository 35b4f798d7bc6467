from datetime import timedelta

from django.utils import timezone

from tests.builders import fresh
from tests.page_text import text_of


def test_the_control_page_shows_when_a_phone_was_heard_and_its_conflicts(
    client, api, heats, organiser, referee, monkeypatch
):
    client.force_login(organiser)
    phone, revision = api(referee), fresh(heats).revision

    def control():
        return text_of(client.get("/e/cup/control/"))

    assert "No phone heard yet" in control()
    phone.get("/api/v1/events/cup/tables/H1/?unsent=2&refused=3")
    assert "Phone online · 2 hands not sent" in control()
    assert "A conflict at H1, over hand 3." in control()
    phone.get("/api/v1/events/cup/tables/H1/?unsent=0&refused=")
    assert "conflict" not in control()
    assert api(organiser).get("/api/v1/events/cup/heartbeats/").json()[0]["table"] == "H1"
    assert fresh(heats).revision == revision

    later = timezone.now() + timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Phone last heard at" in control()
