"""What the pages and the API of practice share: whether it is on, and who a browser is there."""

import re
from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpResponseBase

COOKIE = "practice"
TOKEN = re.compile(r"[!-~]{20,200}")
KEPT = timedelta(days=1)


def require_practice() -> None:
    if not settings.PRACTICE_TABLES:
        raise Http404


def keep_token(response: HttpResponseBase, token: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, token, max_age=KEPT, secure=secure, httponly=True, samesite="Lax")
