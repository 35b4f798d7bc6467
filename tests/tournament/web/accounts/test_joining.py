from datetime import timedelta

import pytest
from django.utils import timezone

from tests.builders import ADMIN, phone, slip
from tests.page_text import submit, text_of
from tournament.changes.slips import note_slips_printed, revoke_slip


@pytest.fixture
def own(client, heats):
    """The slip for H1, which the client has signed in with."""
    issued = slip(heats, "H1")
    scan(client, issued)
    return issued


def scan(client, issued, name="Holder"):
    return submit(client.get("/join/"), code=issued.code, name=name)


def referees(client, table):
    return client.get(f"/api/v1/events/cup/tables/{table}/").status_code == 200


def test_a_slip_lasts_a_fortnight(heats):
    issued = slip(heats, "H1")
    assert round((issued.expires_at - timezone.now()) / timedelta(days=1)) == 14


def test_a_colleagues_slip_signs_nobody_out_unasked(client, heats, own):
    theirs = phone(heats, "H2").slip
    asked = scan(client, theirs)
    assert "signs the phone out of its own tables" in text_of(asked)
    assert referees(client, "H1")
    assert theirs.phones.count() == 1
    assert "the organiser has to let yours in" in text_of(submit(asked, change_slip="on"))
    assert not referees(client, "H1")


def test_a_phone_whose_slip_was_revoked_takes_a_new_one_at_once(client, heats, own):
    revoke_slip(slip=own, by=ADMIN)
    scan(client, slip(heats, "H2"))
    assert referees(client, "H2")


def test_a_program_can_ask_to_keep_its_slip(client, heats, own):
    body = {"code": slip(heats, "H2").code, "name": "Holder"}
    kept = client.post("/api/v1/join/", body | {"keep_own_slip": True}, "application/json")
    assert (kept.status_code, referees(client, "H1")) == (409, True)
    client.post("/api/v1/join/", body, "application/json")
    assert referees(client, "H2")


def test_a_mended_name_is_taken_and_kept_in_the_history(client, organiser, own):
    scan(client, own, name="Helen")
    assert [str(each) for each in own.phones.all()] == ["Helen (Slip)"]
    assert referees(client, "H1")
    client.force_login(organiser)
    assert "from Holder" in text_of(client.get("/e/cup/control/history/"))


def test_the_slip_and_the_join_page_say_which_browser_to_use(client, heats, organiser, own):
    assert "Safari or Chrome" in text_of(client.get("/join/"))
    note_slips_printed(event=heats, address="http://192.0.2.1:8000", by=ADMIN)
    client.force_login(organiser)
    assert "Safari or Chrome" in text_of(client.get("/e/cup/control/slips/print/"))
