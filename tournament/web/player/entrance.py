"""The way into a player's own pages, and out of them."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.refusals import ForbiddenError
from tournament.access import Actor, Power, require
from tournament.changes.signing_up import entry_with
from tournament.models import Player, Table
from tournament.web.pages.lookups import table_in_format
from tournament.web.pages.receipts import once
from tournament.web.pages.signing_in.links import forget_link, holder_of, keep_link, linked_player
from tournament.web.player.sign_up import entry_page

PlayerView = Callable[Concatenate[HttpRequest, Player, ...], HttpResponseBase]


def player_page(view: PlayerView) -> Callable[..., HttpResponseBase]:
    """Turn the route's `slug` into the player whom this phone is there. A POST acts once."""

    @wraps(view)
    def page(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        player = linked_player(request, slug)
        if player is None:
            return _no_link(request)
        with timezone.override(player.event.time_zone):
            if request.method == "POST":
                return once(request, lambda: view(request, player, **kwargs))
            return view(request, player, **kwargs)

    return never_cache(page)


def own_table(player: Player, name: str, power: Power) -> Table:
    table = table_in_format(player.event, name)
    try:
        require(Actor.playing(player), power, player.event, table)
    except ForbiddenError as refusal:
        raise PermissionDenied(str(refusal)) from None
    return table


@never_cache
@require_safe
def open_link(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """A player is led on at once, so the token is not the address of the page that they use."""
    player = holder_of(token)
    if player is None and (entry := entry_with(token, slug)) and not entry.is_approved:
        return entry_page(request, entry, token)
    if player is None or player.event.slug != slug:
        response = _no_link(request)
    else:
        response = redirect("player:own", slug)
        keep_link(response, player.event, token)
        # The pad is cached for everybody, and so reads its CSRF token from the cookie.
        get_token(request)
    response["Referrer-Policy"] = "no-referrer"
    return response


@require_POST
@player_page
def leave(request: HttpRequest, player: Player) -> HttpResponse:
    """For a borrowed phone. The link itself goes on working."""
    response = redirect("hall:home")
    forget_link(response, player.event)
    return response


def _no_link(request: HttpRequest) -> HttpResponse:
    """The same whether or not there is such an event."""
    return render(request, "player/no_link.html", status=404)
