"""Which language a request is answered in: the switch's if it was used, or else the browser's."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation.trans_real import parse_accept_lang_header

SWITCH = "lang"
CODES = [code for code, _name in settings.LANGUAGES]
# Django would send zh-CN, bare zh and Cantonese to English. They all read this better.
_BY_PREFIX = {"en": "en", "zh": "zh-hant", "yue": "zh-hant"}


def language_of(request: HttpRequest) -> str:
    for chosen in (request.GET.get(SWITCH), request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)):
        if chosen in CODES:
            return str(chosen)
    return _browsers_language(request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:200])


@lru_cache(maxsize=256)
def _browsers_language(header: str) -> str:
    prefixes = (code.partition("-")[0] for code, _weight in parse_accept_lang_header(header))
    return next(
        (_BY_PREFIX[each] for each in prefixes if each in _BY_PREFIX), settings.LANGUAGE_CODE
    )


def remember_language(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language_of(request),
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )
    return response
