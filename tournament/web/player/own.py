"""Where a player sits next, their hands, and how they stand."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe

from scoring.refusals import RefusalError
from tournament.access import Actor
from tournament.changes.check_in import check_self_in
from tournament.config.fingerprint import FINGERPRINT
from tournament.models import Player
from tournament.standings.own_page import read_own_page
from tournament.web.player.entrance import player_page


@require_safe
@player_page
def own_page(request: HttpRequest, player: Player) -> HttpResponse:
    """Its `ETag` follows what it shows, so a hand at another table does not redraw it."""
    own = read_own_page(player)
    etag = f'"{own.fingerprint}-{get_language()}-{FINGERPRINT}"'
    context = {"event": player.event, "own": own, "names": own.names}
    response = get_conditional_response(request, etag) or render(
        request, "player/own.html", context
    )
    response["ETag"] = etag
    return response


@require_POST
@player_page
def check_in(request: HttpRequest, player: Player) -> HttpResponse:
    try:
        check_self_in(event=player.event, by=Actor.playing(player))
    except RefusalError as refusal:
        messages.warning(request, str(refusal))
    return redirect("player:own", player.event.slug)
