"""Who a player's private link is for, and how a phone keeps it.

It is kept in a cookie for each event, and not in the session. So a phone can hold several beside a
slip or a sign-in, and one query finds the player with their event's revision.
"""

from copy import copy
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from tournament.models import Event, Player
from tournament.models.links import digest_of
from tournament.models.prepared import PreparedQuery
from tournament.standings.memo import LatestValues

KEPT = timedelta(days=90)
HAS_LINK = "has-link"
"""A cookie that holds no secret, by which `my_page.js` knows to offer the way back."""

_events: LatestValues[Event] = LatestValues(most_keys=64)


def link_path(event: Event, token: str) -> str:
    return reverse("player:link", args=[event.slug, token])


def holder_of(token: str) -> Player | None:
    """With their event, whose many columns are read once for each revision and not each poll."""
    if player := _holder(digest_of(token)):
        read = partial(Event.objects.get, pk=player.event_id)
        revision = vars(player)["revision"], vars(player)["at"]
        player.event = copy(_events.get(player.event_id, revision, read))
    return player


@PreparedQuery
def _holder(digest: str) -> QuerySet[Player]:
    players = Player.objects.filter(link_digest=digest)
    return players.annotate(revision=F("event__revision"), at=F("event__revised_at"))


def linked_player(request: HttpRequest, slug: str) -> Player | None:
    """Whom this phone is in that event. A phone with no link there costs no query."""
    token = request.COOKIES.get(_cookie(slug))
    player = holder_of(token) if token else None
    return player if player and player.event.slug == slug else None


def keep_link(response: HttpResponseBase, event: Event, token: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        _cookie(event.slug), token, max_age=KEPT, secure=secure, httponly=True, samesite="Lax"
    )
    path = event.get_absolute_url()
    response.set_cookie(HAS_LINK, "1", max_age=KEPT, path=path, secure=secure, samesite="Lax")


def forget_link(response: HttpResponseBase, event: Event) -> None:
    response.delete_cookie(_cookie(event.slug), samesite="Lax")
    response.delete_cookie(HAS_LINK, path=event.get_absolute_url(), samesite="Lax")


def _cookie(slug: str) -> str:
    return f"player-{slug}"
