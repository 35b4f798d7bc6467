"""What a stale or repeated form is told. `test_every_form.py` holds that none does harm."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.builders import ADMIN, correct, document, fresh, imported, slip
from tests.page_forms import Page
from tests.page_text import form_values, submit, text_of
from tournament.changes.erasing.database import delete_event, erase_names
from tournament.changes.events import change_privacy
from tournament.changes.players import remove_player
from tournament.changes.publishing import publish_standings
from tournament.changes.teams import remove_team
from tournament.models import Event, Receipt
from tournament.web.organiser import settings

CONTROL = "/e/cup/control/"


def test_an_old_privacy_tab_shortens_names_and_leaves_the_final_held_back(admin_client, event):
    old = admin_client.get(f"{CONTROL}settings/privacy/")
    change_privacy(event=event, final_held_back=True, by=ADMIN)
    refused = submit(old, name_display="short")
    assert "daidee test changed what the public sees" in text_of(refused)
    assert fresh(event).name_display == "full"
    submit(refused)
    assert (fresh(event).name_display, fresh(event).final_held_back) == ("short", True)


def test_a_change_to_something_else_makes_no_form_stale(admin_client, event):
    old = admin_client.get(f"{CONTROL}settings/event/")
    change_privacy(event=event, final_held_back=True, by=ADMIN)
    assert "The event is saved." in text_of(submit(old, name="Renamed"))


def test_a_form_whose_subject_has_gone_says_who_removed_it(admin_client, event):
    player = event.players.first()
    old = admin_client.get(f"{CONTROL}players/{player.pk}/")
    remove_player(player=player, by=ADMIN)
    gone = submit(old, name="Renamed")
    assert gone.status_code == 404
    assert f"daidee test removed {player.name} from the roster." in text_of(gone)


def test_a_phone_that_lost_the_reply_to_its_sign_in_is_the_same_phone(event):
    own = slip(event, "H1")
    sent = form_values(Client().get("/join/")) | {"code": own.code, "name": "Helen"}
    Client().post("/join/", sent)
    again = Client()
    again.post("/join/", sent)
    assert own.phones.count() == 1
    assert again.get("/e/cup/referee/").status_code == 200


def test_an_old_admin_tab_does_not_reopen_a_closed_account(admin_client):
    user = User.objects.create_user("somebody")
    url = f"/admin/auth/user/{user.pk}/change/"
    first, old = (Page(admin_client.get(url)).forms[-1].values for _ in range(2))
    admin_client.post(url, first | {"is_active": []})
    assert "Changed Active." in text_of(admin_client.post(url, old, follow=True))
    assert not User.objects.get(pk=user.pk).is_active


def test_no_receipt_keeps_an_api_token(admin_client, admin_user):
    url = "/admin/knox/authtoken/add/"
    values = Page(admin_client.get(url)).forms[-1].values | {"user": admin_user.pk}
    token = text_of(admin_client.post(url, values, follow=True)).split("TOKEN ")[1].split()[0]
    assert token not in str(Receipt.objects.values().get())


def test_a_row_that_a_view_fails_to_find_is_a_fault_and_not_a_missing_page(
    admin_client, event, monkeypatch
):
    monkeypatch.setattr(settings, "read_standings", lambda event: Event.objects.get(slug="none"))
    with pytest.raises(Event.DoesNotExist):
        admin_client.get(f"{CONTROL}settings/")


@pytest.mark.parametrize(
    "path",
    [
        *(f"control/{rows}/999/" for rows in ("players", "teams", "slips", "officials")),
        *(f"control/stages/none/{page}" for page in ("", "format/", "keep/", "clear/")),
        "control/paper/stages/none/seating/",
    ],
)
def test_an_address_that_names_nothing_is_not_found(admin_client, event, path):
    assert admin_client.get(f"/e/cup/{path}").status_code == 404


@pytest.mark.parametrize("page", ["reveal/", "settings/privacy/"])
def test_a_final_corrected_since_publishing_is_not_revealed_unawares(admin_client, finished, page):
    change_privacy(event=finished, final_held_back=True, by=ADMIN)
    publish_standings(event=finished, by=ADMIN)
    old = admin_client.get(CONTROL + page)
    assert "Publish again first" not in text_of(old)
    correct(finished, "F1", 1, 9, 9, 0, 9)
    assert "Nothing was saved" in text_of(submit(old, final_held_back=""))
    assert fresh(finished).final_held_back
    assert "Publish again first" in text_of(admin_client.get(CONTROL + page))
    publish_standings(event=finished, by=ADMIN)
    again = admin_client.get(CONTROL + page)
    assert "Publish again first" not in text_of(again)
    submit(again, final_held_back="")
    assert not fresh(finished).final_held_back


@pytest.mark.parametrize("way", ["typed", "preview", "preview shown again"])
def test_an_old_list_does_not_bring_back_an_erased_name_unawares(admin_client, event, way):
    player = event.players.exclude(team=None).first()
    if way == "typed":
        old, sent = admin_client.get(f"{CONTROL}players/"), {f"team_{player.team_id}": player.name}
    else:
        paste = f"Name,Team\n{player.name},{player.team.name}"
        old = submit(admin_client.get(f"{CONTROL}roster/"), paste=paste)
        sent = {} if way == "preview" else {"again": "1"}
    erase_names(event=event, by=ADMIN)
    refused = submit(old, **sent)
    assert "Nothing was saved, because this has changed" in text_of(refused)
    assert not event.players.filter(name=player.name).exists()
    assert "Players added: 1." in text_of(submit(refused))


def test_a_deleted_events_form_does_nothing_to_the_next_at_its_address(admin_client, event):
    old = admin_client.get(f"{CONTROL}players/")
    delete_event(event=event, by=ADMIN)
    successor = imported(document(slug="cup"))
    assert "Its event was deleted" in text_of(submit(old, stand_ins="Al"))
    assert not successor.players.exists()


def test_names_typed_for_a_team_that_has_gone_are_given_back(admin_client, event):
    team = event.teams.create(name="Empty", position=9)
    old, box = admin_client.get(f"{CONTROL}players/"), f"team_{team.pk}"
    remove_team(team=team, by=ADMIN)
    refused = submit(old, stand_ins="Cy", **{box: "Al\nBo"})
    assert "list that has been removed: Al, Bo." in text_of(refused)
    assert "Players added: 1." in text_of(submit(refused))
