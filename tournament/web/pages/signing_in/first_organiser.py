"""There is no default password. Whoever can read the terminal creates the first account."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core import signing
from django.db.models import Q
from django.urls import reverse

from tournament.models import Role

_SALT = "first-organiser"
_LINK_LIFE = timedelta(days=7)


def needs_first_organiser() -> bool:
    organisers = Q(is_superuser=True) | Q(offices__role=Role.ORGANISER)
    return not User.objects.filter(organisers, is_active=True).exists()


def welcome_path() -> str:
    # Terminals end a clickable link at a colon or a final dash.
    token = signing.TimestampSigner(salt=_SALT, sep=".").sign("first")
    return reverse("accounts:welcome", args=[token])


def is_welcome(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SALT, sep=".").unsign(token, max_age=_LINK_LIFE)
    except signing.BadSignature:
        return False
    return needs_first_organiser()
