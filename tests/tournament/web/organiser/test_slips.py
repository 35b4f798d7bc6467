from django.urls import reverse
from django.utils import timezone

from tests.builders import ADMIN, slip
from tests.page_text import text_of
from tournament.changes.slips import note_slips_printed


def test_slips_made_ahead_can_last_until_the_day(client, event, organiser):
    client.force_login(organiser)
    page = reverse("organiser:slips", args=["cup"])
    assert "30" in text_of(client.post(page, {"missing": "", "days": 31}))
    assert not event.slips.exists()
    client.post(page, {"missing": "", "days": 9})
    assert [(slip.expires_at - timezone.now()).days for slip in event.slips.all()] == [8] * 4


def test_on_two_networks_the_projectors_code_follows_the_slips(
    client, heats, settings, monkeypatch
):
    settings.ON_LAN, settings.ALLOWED_HOSTS = True, ["*"]
    monkeypatch.setattr(
        "tournament.web.pages.network.lan_addresses", lambda: ["192.168.56.1", "172.20.10.2"]
    )

    def code():
        return client.get("/e/cup/projector/code.svg", headers={"Host": "localhost:8000"}).text

    assert "192.168.56.1:8000" in code()
    slip(heats, "H1")
    note_slips_printed(event=heats, address="http://172.20.10.2:8000", by=ADMIN)
    assert "172.20.10.2:8000" in code()
