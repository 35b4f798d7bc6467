from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from tests.processes import PASSWORD

HALL, HOME = "192.0.2.1", "192.0.2.2"


def browser(address=HALL, **headers):
    return Client(REMOTE_ADDR=address, headers=headers)


def sign_in(client, username, password=PASSWORD, page="/sign-in/"):
    return client.post(page, {"username": username, "password": password})


def guess(username, times=5, address=HALL, **headers):
    """Each in a new browser, as a guesser would."""
    return [
        sign_in(browser(address, **headers), username, f"guess {n}").status_code
        for n in range(times)
    ]


@pytest.mark.parametrize("page", ["/sign-in/", "/admin/login/"])
def test_after_five_wrong_passwords_even_the_right_one_is_refused(organiser, page):
    assert guess(organiser.username) == [200, 200, 200, 200, 429]
    refused = sign_in(browser(), organiser.username, page=page)
    assert (refused.status_code, refused["Retry-After"]) == (429, "300")
    assert "try again in 5 minutes" in refused.text


def test_a_lock_ends_after_five_minutes_however_long_the_guessing_goes_on(organiser):
    guess(organiser.username)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=4))
    assert guess(organiser.username, 3) == [429] * 3
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(seconds=61))
    assert sign_in(browser(), organiser.username).status_code == 302


def test_a_prankster_on_the_halls_wifi_locks_out_nobody_who_is_at_work(organiser, referee):
    at_work, signed_out = browser(), browser()
    sign_in(at_work, organiser.username)
    sign_in(signed_out, organiser.username)
    signed_out.post("/sign-out/")

    assert guess(organiser.username, 20)[-1] == guess("nobody", 20)[-1] == 429

    assert at_work.get("/password/").status_code == 200
    assert sign_in(signed_out, organiser.username).status_code == 302
    assert sign_in(browser(), referee.username).status_code == 302
    assert sign_in(browser(HOME), organiser.username).status_code == 302


def test_signing_in_to_ones_own_account_buys_no_guesses_at_another(organiser, referee):
    guess(organiser.username)
    prankster = browser()
    assert sign_in(prankster, referee.username).status_code == 302
    assert sign_in(prankster, organiser.username).status_code == 429


def test_a_known_browser_has_only_five_guesses_too(organiser):
    borrowed = browser()
    sign_in(borrowed, organiser.username)
    borrowed.post("/sign-out/")
    statuses = [sign_in(borrowed, organiser.username, "guess").status_code for _ in range(5)]
    assert statuses[-1] == sign_in(borrowed, organiser.username).status_code == 429


def test_with_no_proxy_a_forwarded_address_is_not_believed(organiser):
    guess(organiser.username)
    assert sign_in(browser(x_forwarded_for=HOME), organiser.username).status_code == 429


@pytest.mark.parametrize(
    ("guesser", "same", "other"),
    [
        (HALL, f"{HOME}, {HALL}", f"{HALL}, {HOME}"),
        ("2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"),
        (f"::ffff:{HALL}", HALL, f"::ffff:{HOME}"),
    ],
)
def test_behind_a_proxy_its_own_word_is_the_address(organiser, settings, guesser, same, other):
    settings.PUBLIC_URL = "https://testserver"
    guess(organiser.username, x_forwarded_for=guesser)
    assert sign_in(browser(x_forwarded_for=same), organiser.username).status_code == 429
    assert sign_in(browser(x_forwarded_for=other), organiser.username).status_code == 302


def test_no_password_is_stored_not_even_one_typed_as_the_username(organiser):
    sign_in(browser(), organiser.username, "nearly-right")
    sign_in(browser(), "nearly-right", "anything")
    assert AccessAttempt.objects.count() == 2
    assert "nearly-right" not in str(list(AccessAttempt.objects.values()))


def test_a_link_from_the_command_lets_in_somebody_locked_out_and_works_once(organiser, capsys):
    guess(organiser.username)
    call_command("let_in", organiser.username)
    link = capsys.readouterr().out.strip().removeprefix("http://127.0.0.1:8000")
    own, new = browser(), "a new pack of cards"
    assert own.get(link.replace(f"/{organiser.pk}.", f"/{organiser.pk}.0")).status_code == 404
    assert own.post(link, {"new_password1": new, "new_password2": new}).status_code == 302
    assert own.get("/password/").status_code == 200
    assert browser().get(link).status_code == 404
    own.post("/sign-out/")
    assert sign_in(own, organiser.username, new).status_code == 302
