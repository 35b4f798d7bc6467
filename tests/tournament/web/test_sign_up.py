"""Signing up, from the public form to the roster."""

import time
from uuid import uuid4

import msgspec
import pytest
from django.test import Client

from tests import builders
from tests.builders import ADMIN, exported, fresh, official, player, seat, set_up_club, stage
from tests.page_text import form_values, submit, text_of
from tournament.changes import signing_up
from tournament.changes.attendance import withdraw_player
from tournament.changes.check_in import check_in
from tournament.changes.erasing.database import delete_event, erase_names
from tournament.changes.erasing.erasure import Erasure
from tournament.changes.erasing.rows import Edit
from tournament.changes.events import change_event, change_privacy, copy_event
from tournament.changes.links import revoke_links
from tournament.changes.players import add_players
from tournament.changes.publishing import publish_standings
from tournament.changes.sign_ups import approve_entries, change_sign_up, refuse_entries
from tournament.models import Event, Role, SignUp

FORM, ENTRIES = "/e/club/sign-up/", "/e/club/control/sign-up/"
API = "/api/v1/events/club/"


@pytest.fixture
def club(db):
    """Four individuals, and room for two more."""
    return change_sign_up(event=set_up_club(4, count=2), is_open=True, cap=6, by=ADMIN)


@pytest.fixture
def head(club):
    client = Client()
    client.force_login(official(club, Role.ORGANISER))
    return client


def sign_up(name, **typed):
    """The page that a new phone ends on."""
    return submit(Client().get(FORM), name=name, **typed)


def link_of(page):
    return page.redirect_chain[0][0]


def reopened(page):
    return page.client.get(link_of(page), follow=True)


def ids(*names):
    return list(SignUp.objects.filter(name__in=names).values_list("pk", flat=True))


def decide(client, decision, entries):
    return text_of(client.post(ENTRIES, {decision: "", "entries": entries}, follow=True))


def roster(event):
    return [str(each) for each in event.players.order_by("number")][4:]


def test_an_entry_waits_unseen_and_its_link_then_opens_the_players_own_page(club, head, client):
    revision = fresh(club).revision
    ada = sign_up(" Ada  Wong ", tag="4A 12")
    assert "Ada Wong (4A 12) Waiting for approval" in text_of(ada)
    assert "no-store" in ada["Cache-Control"]
    assert fresh(club).revision == revision
    pages = ["/", "/e/club/", "/e/club/ranking/", FORM, f"{API}board/", f"{API}sign-up/"]
    assert not any("Ada" in client.get(page).text for page in pages)
    assert "Ada" not in str(exported(club))
    assert FORM in client.get("/e/club/").text
    assert "1 entry is waiting" in text_of(head.get("/e/club/control/"))

    assert "on the roster: 1." in text_of(submit(head.get(ENTRIES), approve=""))
    own = reopened(ada)
    assert (own.wsgi_request.path, "Ada Wong" in own.text) == ("/e/club/me/", True)
    assert roster(club) == ["Ada Wong (4A 12)"]
    assert player(club, "Ada Wong").individual
    revoke_links(event=club, players=[player(club, "Ada Wong").pk], by=ADMIN)
    assert reopened(ada).status_code == 404


def test_only_an_event_of_teams_asks_for_one(club, event, client):
    assert "team" not in text_of(client.get(FORM)).lower()
    change_sign_up(event=event, is_open=True, cap=None, by=ADMIN)
    form, team = client.get("/e/cup/sign-up/"), event.teams.last()
    assert not submit(form, name="Bo").redirect_chain
    submit(form, name="Bo", team=team.pk)
    approve_entries(event=event, entries=ids("Bo"), by=ADMIN)
    assert player(event, "Bo").team == team


def test_one_form_sent_twice_enters_once_even_after_approval_and_closing(club, client):
    form = client.get(FORM)
    first, second = (submit(form, name="Ada") for _ in range(2))
    approve_entries(event=club, entries=ids("Ada"), by=ADMIN)
    change_sign_up(event=club, is_open=False, cap=None, by=ADMIN)
    assert link_of(first) == link_of(second) == link_of(submit(form, name="Ada"))
    assert "Your entry was not taken" in text_of(submit(form, name="Bo"))
    assert SignUp.objects.count() == 1


def test_the_same_name_on_another_form_is_a_marked_entry_with_another_link(club, head):
    first, second = sign_up("Ada"), sign_up("ａｄａ")
    assert link_of(first) != link_of(second)
    assert text_of(head.get(ENTRIES)).count("Same name as another entry") == 1
    assert "Same name on the roster" in text_of(submit(head.get(ENTRIES), approve=""))
    assert "Waiting for approval" in text_of(reopened(second))
    decide(head, "approve", ids("ａｄａ"))
    assert roster(club) == ["Ada", "ａｄａ"]
    assert "ａｄａ" in reopened(second).text
    assert "ａｄａ" not in reopened(first).text


def test_the_waiting_list_moves_up_whoever_leaves(club, head, client):
    a, _b, c, d = map(sign_up, "ABCD")
    assert "you will join the waiting list" in text_of(client.get(FORM))
    assert "number 2 on the waiting list" in text_of(d)
    assert "the cap leaves 2 places" in decide(head, "approve", ids(*"ABC"))
    assert roster(club) == []
    assert "You have withdrawn" in text_of(submit(a))
    assert ids("A") == []
    assert "Waiting for approval" in text_of(reopened(c))
    assert "number 1 on the waiting list" in text_of(reopened(d))
    withdraw_player(player=player(club, "P1"), by=ADMIN)
    submit(head.get(ENTRIES), approve="")
    assert roster(club) == ["B", "C", "D"]


def test_a_stale_page_acts_only_on_what_is_still_as_it_showed(club, head):
    change_sign_up(event=club, is_open=True, cap=None, by=ADMIN)
    for name in "ABCD":
        sign_up(name)
    stale, (a, b, _c, _d) = head.get(ENTRIES), ids(*"ABCD")
    approve_entries(event=club, entries=[a], by=ADMIN)
    refuse_entries(event=club, entries=[b], by=ADMIN)
    add_players(event=club, players=[("C", None)], by=ADMIN)
    sign_up("Unseen")
    assert "3 entries were left alone" in text_of(submit(stale, approve=""))
    for decision in ("refuse", "delete"):
        assert "1 entry was left alone" in decide(head, decision, [a])
    assert roster(club) == ["A", "C", "D"]


@pytest.mark.parametrize("checks_in", [False, True])
def test_somebody_approved_during_round_one_is_proposed_for_round_two(club, head, checks_in):
    sign_up("Late")
    if checks_in:
        check_in(event=club, players=[each.pk for each in club.players.all()], by=ADMIN)
    seat(club, "round-1")
    seated = exported(club)["stages"]
    decide(head, "approve", ids("Late"))
    assert exported(club)["stages"] == seated
    proposal = head.get(f"{API}stages/{stage(club, 'round-2').key}/proposal/").json()
    assert player(club, "Late").pk in [*proposal["seating"][0], *proposal["byes"]]


def test_a_flood_is_held_back_and_a_person_at_its_address_gets_in(club, monkeypatch):
    monkeypatch.setattr(signing_up, "CROWD", 3)
    pupil = Client().get(FORM)
    assert [sign_up(f"Bot {n}").status_code for n in range(5)] == [200, 200, 200, 429, 429]
    elsewhere = Client(REMOTE_ADDR="192.0.2.1")
    assert submit(elsewhere.get(FORM), name="At home").redirect_chain
    later = time.time() + 10
    monkeypatch.setattr(time, "time", lambda: later)
    assert submit(pupil, name="Pupil").redirect_chain
    again = submit(pupil, name="Once more")
    assert (again.status_code, form_values(again)["name"]) == (429, "Once more")


def test_the_form_says_who_will_see_a_name_and_asks_again_if_that_changes(club, client):
    change_privacy(event=club, name_display="hidden", by=ADMIN)
    form = client.get(FORM)
    assert "never your name" in text_of(form)
    change_privacy(event=club, name_display="full", by=ADMIN)
    asked = submit(form, name="Ada")
    assert ("your full name" in text_of(asked), ids("Ada")) == (True, [])
    assert submit(asked).redirect_chain


def test_a_private_event_shows_strangers_its_form_only_while_that_is_open(club, client):
    change_event(event=club, public=False, by=ADMIN)
    Event.objects.update(host="St Clare's", place="Room 204")
    assert not any(word in client.get(FORM).text for word in ("Clare", "Room 204"))
    ada = sign_up("Ada")
    change_sign_up(event=club, is_open=False, cap=None, by=ADMIN)
    assert [client.get(path).status_code for path in (FORM, f"{API}sign-up/")] == [404, 404]
    assert "Waiting for approval" in text_of(reopened(ada))


def test_what_cannot_be_seen_is_no_part_of_a_name(club, head):
    for name in ("Ada", "A\u200bda\u202e", "\u200b", "\u3164"):
        sign_up(name)
    assert [each.name for each in SignUp.objects.all()] == ["Ada", "Ada"]
    assert "Same name as another entry" in text_of(head.get(ENTRIES))


def test_a_program_signs_up_and_its_token_works_once_approved(club, head, api):
    entry = {"id": str(uuid4()), "name": "Ada"}
    first, second = (api().post(f"{API}sign-up/", entry).json() for _ in range(2))
    assert first == second
    for wrong in ({"team": "Y09"}, {"name": "Stand-in 3"}, {"email": "a"}, {"id": 1}):
        assert wrong.keys() <= api().post(f"{API}sign-up/", entry | wrong).json().keys()
    own, bearer = f"{API}sign-up/link/{first['token']}/", f"Bearer {first['token']}"
    assert api().get(own).json() == {"state": "pending", "waiting_place": None}
    assert api().get(f"{API}me/", headers={"Authorization": bearer}).status_code == 401
    [queued] = head.get(f"{API}sign-up/entries/").json()
    decision = {"decision": "approve", "entries": [queued["id"]]}
    assert head.post(f"{API}sign-up/entries/", decision, "application/json").json() == {"count": 1}
    assert api().get(f"{API}me/", headers={"Authorization": bearer}).status_code == 200
    assert api().delete(own).status_code == 409


def test_erasing_and_deleting_reach_sign_ups(club):
    sign_up("Ada", tag="4A")
    approve_entries(event=club, entries=ids("Ada"), by=ADMIN)
    twice, _namesake, _other = sign_up("ada"), sign_up("Ada", tag="5B"), sign_up("Bo")
    sign_up("Refused")
    refuse_entries(event=club, entries=ids("Refused"), by=ADMIN)
    erase_names(event=club, players=[player(club, "Ada")], by=ADMIN)
    assert list(map(str, SignUp.objects.all())) == ["Ada (5B)", "Bo"]
    assert reopened(twice).status_code == 404
    erase_names(event=club, by=ADMIN)
    assert not SignUp.objects.exists()
    sign_up("Cy")
    approve_entries(event=club, entries=ids("Cy"), by=ADMIN)
    delete_event(event=club, by=ADMIN)
    assert not SignUp.objects.exists()


def test_erasing_reaches_a_backup_in_which_the_entry_was_still_waiting(club):
    sign_up("Ada")
    sign_up("Bo")
    [ada], backup = ids("Ada"), {model: list(model.objects.values()) for model in (Event, SignUp)}
    approve_entries(event=club, entries=[ada], by=ADMIN)
    job = erase_names(event=club, players=[player(club, "Ada")], by=ADMIN)
    edits = msgspec.convert(job.summary, Erasure).edits(lambda model, *_: backup.get(model, []))
    assert edits == [Edit(SignUp, ada, None)]


def test_a_copy_has_the_cap_but_is_closed_and_empty(club):
    sign_up("Ada")
    copy = fresh(copy_event(event=club, slug="next", name="Next", by=ADMIN))
    assert (copy.sign_up_cap, copy.sign_up_open, copy.sign_ups.count()) == (6, False, 0)


def test_the_front_page_invites_entries_until_publishing_closes_the_form(club, client):
    waiting, opened_before = sign_up("Ada"), Client().get(FORM)
    assert "Sign-up is open" in client.get("/").text
    for key in ("round-1", "round-2"):
        seat(club, key)
        builders.play_stage(club, key)
    publish_standings(event=club, by=ADMIN)
    assert "Your entry was not taken" in submit(opened_before, name="Bea").text
    assert "This event is over" in reopened(waiting).text
    assert ("Sign-up is open" in client.get("/").text, fresh(club).sign_up_cap) == (False, 6)


def test_a_private_events_poster_leads_to_its_form(club, head):
    change_event(event=club, public=False, by=ADMIN)
    poster = head.get("/e/club/control/paper/poster/").text
    assert (f"{FORM}</small>" in poster, "staff only" in poster) == (True, False)
