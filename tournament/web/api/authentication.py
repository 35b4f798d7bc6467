from typing import Any

from django.contrib.auth.models import AnonymousUser
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from tournament.access import Actor
from tournament.models import Phone
from tournament.web.pages.signing_in.identity import admitted_phone


class SlipAuthentication(SessionAuthentication):
    """A phone that a slip has signed in. It has no user: `request.auth` is the `Phone`."""

    def authenticate(self, request: Request) -> Any:
        phone = admitted_phone(request)
        if phone is None:
            return None
        self.enforce_csrf(request)
        return AnonymousUser(), phone


def api_actor(request: Request) -> Actor:
    auth: object = request.auth
    return Actor.at(auth) if isinstance(auth, Phone) else Actor.of(request.user)


class IsSignedIn(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return api_actor(request).is_signed_in
