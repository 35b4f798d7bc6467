from dataclasses import replace
from typing import Any

from django.contrib.auth.models import AnonymousUser
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from tournament.access import Actor
from tournament.models import Phone, Player
from tournament.web.pages import practice
from tournament.web.pages.signing_in.identity import admitted_phone
from tournament.web.pages.signing_in.links import linked_player


class SlipAuthentication(SessionAuthentication):
    """A phone that a slip has signed in. It has no user: `request.auth` is the `Phone`."""

    def authenticate(self, request: Request) -> Any:
        phone = admitted_phone(request)
        if phone is None:
            return None
        self.enforce_csrf(request)
        return AnonymousUser(), phone


class LinkAuthentication(SessionAuthentication):
    """A phone with just a player's link to the route's event. `request.auth` is the `Player`."""

    def authenticate(self, request: Request) -> Any:
        player = _linked_player(request)
        if player is None:
            return None
        self.enforce_csrf(request)
        return AnonymousUser(), player


class PracticeAuthentication(SessionAuthentication):
    """At a practice table, one is whoever keeps sending the same secret. That is `request.auth`."""

    def authenticate(self, request: Request) -> Any:
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        token = bearer or request.COOKIES.get(practice.COOKIE, "")
        if not practice.TOKEN.fullmatch(token):
            return None
        if not bearer:
            self.enforce_csrf(request)
        return AnonymousUser(), token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def api_actor(request: Request) -> Actor:
    auth: object = request.auth
    if isinstance(auth, Player):
        return Actor.playing(auth)
    actor = Actor.at(auth) if isinstance(auth, Phone) else Actor.of(request.user)
    # Somebody may referee at one table and play at another, on one phone.
    if isinstance(request.successful_authenticator, SessionAuthentication):
        return replace(actor, player=_linked_player(request))
    return actor


def _linked_player(request: Request) -> Player | None:
    slug = request.parser_context["kwargs"].get("slug") if request.parser_context else None
    return linked_player(request, slug) if slug else None


class IsSignedIn(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return api_actor(request).is_signed_in
