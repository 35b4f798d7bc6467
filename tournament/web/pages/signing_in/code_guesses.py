"""Counts wrong codes of slips, in the cache, so that a guess writes nothing to the database.

A browser that keeps guessing is refused any code. An address that keeps guessing is told so, but
a right code still works from it, because the whole hall may be behind it. What stops a guesser
who throws cookies away is the code's 50 bits.
"""

import hashlib

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError, RefusalError
from tournament.changes.slips import join_with_code
from tournament.models import Phone
from tournament.web.pages.signing_in.addresses import client_address
from tournament.web.pages.signing_in.identity import session_phone, sign_phone_in

MOST_WRONG = 10
LOCKED_SECONDS = 5 * 60


class TooManyGuessesError(RefusalError):
    pass


def join_counting_guesses(
    request: HttpRequest, *, code: str, name: str, keep_own_slip: bool = False
) -> Phone:
    browser = _browser_of(request)
    if browser and caches["guesses"].get(browser, 0) >= MOST_WRONG:
        message = _("Too many wrong codes from this phone. Try again in %(minutes)s minutes.")
        raise TooManyGuessesError(message % {"minutes": LOCKED_SECONDS // 60}, field="code")
    try:
        phone = join_with_code(
            code=code, name=name, known=session_phone(request), keep_own_slip=keep_own_slip
        )
    except InvalidError as refusal:
        if refusal.field != "code":
            raise
        if browser:
            _count(browser)
        if _count(client_address(request)) > MOST_WRONG:
            message = _("There have been too many wrong codes from this network.")
            raise TooManyGuessesError(f"{refusal} {message}", field="code") from None
        raise
    sign_phone_in(request, phone)
    return phone


def _browser_of(request: HttpRequest) -> str | None:
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return hashlib.sha256(ascii(cookie).encode()).hexdigest() if cookie else None


def _count(guesser: str) -> int:
    wrong: int = caches["guesses"].get(guesser, 0) + 1
    caches["guesses"].set(guesser, wrong, LOCKED_SECONDS)
    return wrong
