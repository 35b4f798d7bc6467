"""Which language a request is answered in: the switch's if it was used, or else the browser's."""

from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import override
from django.utils.translation.trans_real import parse_accept_lang_header

from tournament.config.locales import SPOKEN, language_for

SWITCH = "lang"
CODES = list(SPOKEN)


def language_of(request: HttpRequest) -> str:
    for chosen in (request.GET.get(SWITCH), request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)):
        if chosen and (language := language_for(chosen[:50])):
            return language
    return _browsers_language(request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:200])


@lru_cache(maxsize=256)
def _browsers_language(header: str) -> str:
    languages = (language_for(code) for code, _weight in parse_accept_lang_header(header))
    return next(filter(None, languages), settings.LANGUAGE_CODE)


def in_every_language(say: Callable[[], str]) -> list[str]:
    """Each wording of a phrase, to know it again where it was stored or typed."""
    return [override(language)(say)() for language in CODES]


def remember_language(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language_of(request),
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )
    return response
