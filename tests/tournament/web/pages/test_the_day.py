"""Check-in, the control page's view of the phones, and next year's event."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from tests.builders import ADMIN, exported, fresh, imported, seat, slip, stage, standings
from tests.page_text import submit, text_of
from tournament.changes.check_in import check_in
from tournament.changes.events import change_privacy
from tournament.changes.format import change_format
from tournament.changes.players import add_players
from tournament.changes.slips import note_slips_printed
from tournament.models import Event
from tournament.standings.reading import read_names

DOOR = "/e/cup/control/check-in/"


def test_check_in_decides_the_heats_the_stand_ins_and_the_forfeits(client, event, organiser):
    y09 = event.teams.get(name="Y09")
    add_players(event=event, players=[("Reserve", y09), ("Away", None), ("Here", None)], by=ADMIN)
    ids = dict(event.players.values_list("name", "pk"))
    client.force_login(organiser)
    for team in ("Y08+", "Y09"):
        client.post(DOOR, {"team": event.teams.get(name=team).pk})
    client.post(DOOR, {"absent": ids["Y09 2"]})
    for name in ("Y10 1", "Y10 3", "Y10 4", "Here"):
        client.post(DOOR, {"arrived": ids[name]})
    door = text_of(client.get(DOOR))
    assert "Y10 3 / 4 1 seat would go to a stand-in" in door
    assert "P&T 0 / 4 Nobody yet: it would forfeit" in door

    proposal = client.get("/e/cup/control/stages/heats/")
    assert "With no seat here, and so forfeiting: P&T." in text_of(proposal)
    assert "Heats: seated." in text_of(submit(submit(proposal)))
    names, result = read_names(event), standings(event)
    seated = {names[each.player] for each in result.stages[0].seats()}
    assert {"Reserve", "Here", "Y10 4"} <= seated
    assert not {"Y09 2", "Y10 2", "Away", "P&T 1"} & seated
    assert [team.team.name for team in result.teams if team.forfeited] == ["P&T"]


def test_checking_in_twice_changes_nothing_and_an_event_file_keeps_it(api, event, organiser):
    first = event.players.first()
    check_in(event=event, players=[first.pk], by=ADMIN)
    revision, post = fresh(event).revision, api(organiser).post
    assert post("/api/v1/events/cup/check-in/", {"players": [first.pk]}).status_code == 204
    assert post("/api/v1/events/cup/check-in/", {"players": [10**30]}).status_code == 400
    assert fresh(event).revision == revision
    copy = imported(exported(event) | {"slug": "copy"})
    assert [each.name for each in copy.players.filter(checked_in=True)] == [first.name]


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
