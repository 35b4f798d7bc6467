"""How django-axes counts wrong passwords, so that a prankster cannot lock out the hall.

It counts for an account at an address, and apart from that for the browsers in which the account
has signed in before. A prankster has no such browser.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from axes.backends import AxesBackend
from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

KNOWN_BROWSER = "known_browser"
_KNOWN_SECONDS = 365 * 24 * 3600


class PasswordBackend(AxesBackend):  # type: ignore[misc]
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Any:
        # Without a request it is a command or a script, which can open the database anyway.
        if request is not None:
            super().authenticate(request, username, password, **kwargs)
        return ModelBackend().authenticate(request, username, password)


def counted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    user = User.objects.filter(username=(credentials or {}).get("username")).first()
    if user is None:
        # One count for all such names: invented ones run out, and a stray password is not stored.
        return "(no such account)"
    is_known = request.get_signed_cookie(KNOWN_BROWSER, None, user.password, _KNOWN_SECONDS)
    return f"{user.username} (known browser)" if is_known else user.username


def remembering_browser(view: Callable[..., HttpResponseBase]) -> Callable[..., Any]:
    """For a view that signs a user in. The mark outlives signing out, but not the password."""

    @wraps(view)
    def remembering(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = view(request, *args, **kwargs)
        if isinstance(request.user, User):
            response.set_signed_cookie(
                KNOWN_BROWSER,
                "yes",
                salt=request.user.password,
                max_age=_KNOWN_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return remembering


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = render(request, "accounts/locked_out.html", {"minutes": seconds // 60}, status=429)
    response["Retry-After"] = seconds
    return response
