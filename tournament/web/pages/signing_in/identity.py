"""Who a request is from: a user, the holder of a slip, or a program with a token."""

from typing import Any

from django.contrib.auth import logout
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from tournament.access import Actor
from tournament.models import Phone
from tournament.models.links import PREFIX
from tournament.web.pages.signing_in.links import holder_of

PHONE_KEY = "phone"


class BearerAuthentication(TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        """In one query. Knox's own also reads all the user's tokens, to clear out expired ones."""
        text = token.decode(errors="replace")
        if text.startswith(PREFIX) and (player := holder_of(text)):
            return AnonymousUser(), player
        try:
            found = AuthToken.objects.select_related("user").get(digest=hash_token(text))
        except AuthToken.DoesNotExist:
            found = None
        if found is None or (found.expiry and found.expiry < timezone.now()):
            raise AuthenticationFailed(_("Invalid token."))
        return self.validate_user(found)


def actor_of(request: HttpRequest) -> Actor:
    """For staff's and public pages, to which a player is a stranger.

    The API comes to the same answer through its authentication classes, and also knows players.
    """
    if request.user.is_authenticated:
        return Actor.of(request.user)
    if phone := admitted_phone(request):
        return Actor.at(phone)
    try:
        bearer = BearerAuthentication().authenticate(request)
    except AuthenticationFailed:
        bearer = None
    return Actor.of(bearer[0] if bearer else request.user)


def session_phone(request: HttpRequest) -> Phone | None:
    pk = request.session.get(PHONE_KEY)
    return Phone.objects.select_related("slip").filter(pk=pk).first() if pk else None


def admitted_phone(request: HttpRequest) -> Phone | None:
    phone = session_phone(request)
    return phone if phone and phone.is_admitted else None


def sign_phone_in(request: HttpRequest, phone: Phone) -> None:
    """In a new session, whoever had the old one. It lasts as long as the slip."""
    logout(request)
    request.session[PHONE_KEY] = phone.pk
    request.session.set_expiry(phone.slip.expires_at)
    # The pad is cached for everybody, and so reads its CSRF token from the cookie.
    get_token(request)
