"""The announcement, schedule, notice, crest and colours, from the forms to every page."""

from datetime import UTC, date, datetime, timedelta

import icalendar
import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from scoring.refusals import InvalidError
from tests import builders
from tests.builders import ADMIN, enter, fresh, official, set_up, set_up_club, stage
from tests.crests import picture
from tournament.changes.erasing.database import delete_event, erase_names
from tournament.changes.events import change_event, copy_event
from tournament.changes.face import change_announcement, change_colours, change_crest, change_notice
from tournament.changes.schedule import Slot, change_schedule
from tournament.files.crests import read_crest
from tournament.files.event_file.face import face_of
from tournament.models import Crest, Role

pytestmark = pytest.mark.django_db
TWO_IN_HONG_KONG = datetime(2027, 3, 4, 6, tzinfo=UTC)
CONTROL = "/e/cup/control/"


def dress(event):
    details = {"host": "Zz School", "starts_on": date(2027, 3, 4), "place": "Zz hall"}
    details |= {"about": "Zz <b>all</b>\nwelcome", "house_rules": "Zz quiet", "how_to_enter": "Zz"}
    change_announcement(event=event, details=details, by=ADMIN)
    change_schedule(event=event, slots={"heats": Slot(TWO_IN_HONG_KONG, 45, "Zz 204")}, by=ADMIN)
    change_notice(event=event, notice="Zz lunch", by=ADMIN)
    change_colours(event=event, colours={event.teams.first().pk: "#FFEE00"}, by=ADMIN)
    return change_crest(event=event, png=read_crest(picture()), by=ADMIN)


def organise(client, event):
    client.force_login(official(event, Role.ORGANISER))


def test_an_event_that_uses_none_of_it_shows_and_exports_none(client):
    event = set_up()
    board = client.get("/e/cup/").text
    assert [each for each in ("/about/", "crest", "colours.css", "bulletin") if each in board] == []
    assert not face_of(event)


def test_the_board_announces_the_event_as_plain_text_until_play_begins(client):
    event = dress(set_up())
    board = client.get("/e/cup/").text
    for shown in ("Thu 4 Mar 2027", "Thu 4 Mar, 14:00–14:45", "Zz 204", "&lt;b&gt;all", "How to"):
        assert shown in board
    builders.seat(event, "heats")
    board, about = client.get("/e/cup/").text, client.get("/e/cup/about/").text
    assert ("Zz quiet" in board, "Zz quiet" in about, "How to enter" in about) == (
        False,
        True,
        False,
    )


def test_the_schedule_is_typed_in_the_events_time_zone(client):
    event = change_event(event=set_up(), time_zone="Europe/London", by=ADMIN)
    organise(client, event)
    client.post(f"{CONTROL}settings/schedule/", {"semis_starts_at": "2027-07-01T14:00"})
    assert stage(event, "semis").starts_at == datetime(2027, 7, 1, 13, tzinfo=UTC)
    assert 'value="2027-07-01T14:00"' in client.get(f"{CONTROL}settings/schedule/").text
    # An hour that the clocks skip, and a year that no sum of times can hold.
    for typed in ("2027-03-28T01:30", "9999-12-31T23:59", "0001-01-01T00:00"):
        refused = client.post(f"{CONTROL}settings/schedule/", {"semis_starts_at": typed})
        assert (refused.status_code, typed in refused.text) == (200, True)


def test_a_calendar_entry_keeps_its_uid_when_it_moves(client):
    def entry():
        [only] = icalendar.Calendar.from_ical(client.get("/e/cup/schedule.ics").content).events
        return only

    event = dress(set_up())
    before = entry()
    later = TWO_IN_HONG_KONG + timedelta(days=1)
    change_schedule(event=event, slots={"heats": Slot(later, 30, "A;B\r\nEND:VEVENT")}, by=ADMIN)
    after = entry()
    assert (after["uid"], after["sequence"] > before["sequence"]) == (before["uid"], True)
    assert (after.start, after.end) == (later, later + timedelta(minutes=30))
    assert after["location"] == "A;B END:VEVENT, Zz hall"
    change_schedule(event=event, slots={"heats": Slot(later, 30, "Zz hall")}, by=ADMIN)
    assert entry()["location"] == "Zz hall"
    change_schedule(event=event, slots={"heats": Slot()}, by=ADMIN)
    assert (entry().start, entry().end) == (date(2027, 3, 4), date(2027, 3, 5))


def test_a_dropped_round_leaves_the_schedule_and_cannot_be_given_a_time():
    with pytest.raises(InvalidError, match="no stage “round-3”"):
        change_schedule(event=set_up_club(count=2), slots={"round-3": Slot(minutes=5)}, by=ADMIN)


def test_a_notice_reaches_the_board_the_projector_and_the_pad_until_it_is_down(client, heats):
    organise(client, heats)
    screens = ("/e/cup/", "/e/cup/projector/", "/api/v1/events/cup/tables/H1/")
    for sent, is_up in (({}, True), ({"remove": ""}, False)):
        client.post(f"{CONTROL}notice/", {"notice": "Lunch at one"} | sent)
        assert {"Lunch at one" in client.get(each).text for each in screens} == {is_up}


def test_control_names_the_tables_that_will_miss_the_bell(client, heats):
    organise(client, heats)
    start = timezone.now() - timedelta(minutes=20)
    change_schedule(event=heats, slots={"heats": Slot(start, 30)}, by=ADMIN)
    builders.play_table(heats, "H1")
    enter(heats, "H2", 1, 0, 1, 2, 3)
    late = client.get(CONTROL).context["late_tables"]
    assert [each.table.name for each in late] == ["H3", "H4", "H2"]
    client.post(f"{CONTROL}stages/heats/start/")
    assert client.get(CONTROL).context["late_tables"] == []


def test_the_projector_counts_down_the_next_stage_once_this_one_is_over(client, heats):
    change_schedule(event=heats, slots={"semis": Slot(TWO_IN_HONG_KONG, 30)}, by=ADMIN)
    clock = 'data-end="2027-03-04T06:30:00+00:00"'
    assert clock not in client.get("/e/cup/projector/").text
    builders.play_stage(heats, "heats")
    assert clock in client.get("/e/cup/projector/").text


def test_an_upload_is_served_anew_and_only_to_those_who_may_see_the_event(client):
    event = set_up(public=False)
    organise(client, event)
    upload = ContentFile(picture((900, 450), "JPEG") + b"<script>", "crest.svg")
    client.post(f"{CONTROL}settings/crest/", {"crest": upload})
    served = client.get("/e/cup/crest.png")
    assert (served["Content-Type"], b"<script>" in served.content) == ("image/png", False)
    assert "private" in served["Cache-Control"]
    client.logout()
    assert client.get("/e/cup/crest.png").status_code == 404


def test_a_colour_is_only_ever_six_digits_and_brings_its_own_ink(client):
    event = dress(set_up())
    team = event.teams.first().pk
    sheet = client.get("/e/cup/colours.css").text
    assert f".team-{team} {{ --team: #ffee00; --on-team: #000000;" in sheet
    for colour in ("red", "#fff", "#ffffff\n", "#ffffff; } body { display: none"):
        with pytest.raises(InvalidError, match="Write a colour"):
            change_colours(event=event, colours={team: colour}, by=ADMIN)


def test_a_copy_keeps_what_holds_next_year():
    event = dress(set_up())
    copy = face_of(fresh(copy_event(event=event, slug="next", name="Next", by=ADMIN)))
    assert (copy.host, copy.crest) == ("Zz School", face_of(event).crest)
    assert (copy.colours, copy.starts_on, copy.notice) == ({"Y08+": "#ffee00"}, None, "")
    assert [(each.starts_at, each.minutes) for each in copy.schedule] == [(None, 45)]


def test_an_event_file_carries_all_of_it(heats):
    event = dress(heats)
    before, file = face_of(event), builders.exported(event)
    delete_event(event=event, by=ADMIN)
    assert not Crest.objects.exists()
    assert face_of(builders.imported(file)) == before


def test_erasing_takes_all_that_was_typed():
    event = dress(set_up())
    erase_names(event=event, players=[event.players.first()], by=ADMIN)
    assert (fresh(event).about, fresh(event).notice, fresh(event).host) == ("", "", "Zz School")
    erase_names(event=event, by=ADMIN)
    kept = [vars(fresh(event)), *event.stages.values(), *event.audit_entries.values()]
    assert "Zz" not in str(kept)


def test_erasing_one_name_first_says_that_the_announcement_goes(client):
    event = dress(set_up())
    organise(client, event)
    assert "house rules" in client.get(f"{CONTROL}players/{event.players.first().pk}/erase/").text


@pytest.mark.parametrize(("day", "is_warned"), [("03", True), ("05", False)])
def test_a_final_before_the_heats_is_saved_with_a_warning(client, day, is_warned):
    organise(client, set_up())
    typed = {"heats_starts_at": "2027-03-04T14:00", "final_starts_at": f"2027-03-{day}T14:00"}
    page = client.post(f"{CONTROL}settings/schedule/", typed, follow=True).text
    assert ("Saved." in page, "“Final” starts before “Heats”" in page) == (True, is_warned)


def test_the_projector_calls_nothing_provisional_until_a_table_is_seated(client):
    event = set_up()
    assert "Provisional" not in client.get("/e/cup/projector/").text
    builders.seat(event, "heats")
    assert "Provisional" in client.get("/e/cup/projector/").text
