import pytest
from django.contrib.auth.models import Group, Permission, User
from django.test import Client

from tests.builders import ADMIN, official, set_up
from tests.page_text import submit, text_of
from tests.processes import PASSWORD
from tournament.changes.officials import appoint_official
from tournament.models import Role

NEW = "lantern-harbour-9"


@pytest.fixture
def dealer(event, client, organiser):
    client.force_login(organiser)
    return official(event, Role.DEALER, name="dealer")


def page_of(user, action):
    return f"/e/cup/control/officials/{user.offices.first().pk}/{action}/"


def reset_by_api(client, user, password=NEW):
    path = f"/api/v1/events/cup/officials/{user.offices.first().pk}/password/"
    return client.put(path, {"password": password}, "application/json")


def signs_in(password):
    return (
        Client().post("/sign-in/", {"username": "dealer", "password": password}).status_code == 302
    )


def test_removing_an_account_asks_first(client, dealer):
    question = client.get(page_of(dealer, "remove"))
    assert "dealer loses this role at once" in text_of(question)
    assert dealer.offices.exists()
    assert "dealer (Dealer) is removed" in text_of(submit(question))
    assert not dealer.offices.exists()


def test_removing_a_superuser_says_that_they_keep_their_powers(client, dealer):
    User.objects.filter(pk=dealer.pk).update(is_superuser=True)
    assert client.get("/api/v1/events/cup/officials/").json()[-1]["is_superuser"]
    question = client.get(page_of(dealer, "remove"))
    assert "can do everything even when off this list" in text_of(question)
    assert "can still do everything" in text_of(submit(question))


def test_a_locked_out_dealer_gets_in_with_a_reset_password_and_old_sessions_end(client, dealer):
    old = Client()
    old.force_login(dealer)
    for _guess in range(5):
        signs_in("forgotten")
    assert not signs_in(PASSWORD)
    submit(client.get(page_of(dealer, "password")), password=NEW)
    assert signs_in(NEW)
    assert not signs_in(PASSWORD)
    assert old.get("/e/cup/staff/").url.startswith("/sign-in/")
    history = text_of(client.get("/e/cup/control/history/"))
    assert "cup-organiser reset the password of dealer." in history


def test_a_weak_password_is_refused(client, dealer):
    assert "too short" in reset_by_api(client, dealer, "short").json()["password"][0]
    assert signs_in(PASSWORD)


def appoint(user, event, role):
    appoint_official(event=event, username=user.username, role=role, by=ADMIN)


POWERS = {
    "superuser": lambda user, event: User.objects.filter(pk=user.pk).update(is_superuser=True),
    "admin staff": lambda user, event: User.objects.filter(pk=user.pk).update(is_staff=True),
    "a permission": lambda user, event: user.user_permissions.add(Permission.objects.first()),
    "a group": lambda user, event: user.groups.add(Group.objects.create(name="Teachers")),
    "fellow organiser": lambda user, event: appoint(user, event, Role.ORGANISER),
    "referee elsewhere": lambda user, event: appoint(user, set_up("other"), Role.REFEREE),
}


@pytest.mark.parametrize("power", POWERS)
def test_no_organiser_takes_over_an_account_with_other_powers(client, event, dealer, power):
    opened_earlier = client.get(page_of(dealer, "password"))
    POWERS[power](dealer, event)
    submit(opened_earlier, password=NEW)
    assert "daidee let_in dealer" in text_of(client.get(page_of(dealer, "password")))
    assert reset_by_api(client, dealer).status_code == 409
    assert signs_in(PASSWORD)


def test_an_organiser_of_both_of_a_dealers_events_may_reset(client, organiser, dealer):
    other = set_up("other")
    appoint(dealer, other, Role.DEALER)
    appoint(organiser, other, Role.ORGANISER)
    assert reset_by_api(client, dealer).status_code == 204
    assert signs_in(NEW)
