"""A player's card table, and its replays, which are theirs to see even in a private event."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournament.access import Actor, Power
from tournament.models import Player
from tournament.standings.own_page import names_shown_to
from tournament.standings.reading import read_table
from tournament.web.pages.card_table import card_table_context
from tournament.web.pages.lookups import visible_replay
from tournament.web.pages.replays import replay_context
from tournament.web.player.entrance import own_table, player_page


@require_safe
@player_page
def card_table(request: HttpRequest, player: Player, table: str) -> HttpResponse:
    context = card_table_context(own_table(player, table, Power.PLAY), "player:replay")
    # Its script reads the CSRF token from the cookie.
    get_token(request)
    return render(request, "player/card_table.html", context)


@require_safe
@player_page
def replay(request: HttpRequest, player: Player, table: str, number: int) -> HttpResponse:
    own = own_table(player, table, Power.PLAY)
    _judged, steps = visible_replay(own, number, Actor.playing(player))
    standing = read_table(own)
    names = names_shown_to(player, standing)
    context = replay_context(steps, [names[seat.player_at(number)] for seat in standing.seats])
    context |= {"event": player.event, "table": own, "number": number}
    return render(request, "player/replay.html", context)
