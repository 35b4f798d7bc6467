"""Does this beat that? The checker and the crib, for an event or for a game by itself."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.checkers import CHECKERS
from games.protocol import AnyGame
from tournament.models.stages import TABLE_NAME
from tournament.web.hall.card_picker import Picker
from tournament.web.hall.shared import Context
from tournament.web.pages.games import pages_of
from tournament.web.pages.lookups import own_or_visible_event
from tournament.web.pages.staff import pad_url


@never_cache
@require_safe
def checker(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """The address holds some cards, and then each `tap` made since, so that none can be lost."""
    game, rules, context = _setting(request, slug)
    picker = Picker(CHECKERS[game.name], rules)
    errors = picker.read(request.GET)
    for key in (request.GET.get("at", ""), *request.GET.getlist("tap")):
        picker.tap(key)
    kept = {name: request.GET.get(name) for name in ("game", "table", "lang")}
    state = {name: value for name, value in (kept | picker.state).items() if value}
    context |= {"picker": picker, "errors": errors, "state": state, "address": urlencode(state)}
    return render(request, "hall/checker.html", context, status=400 if errors else 200)


@never_cache
@require_safe
def crib(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    game, rules, context = _setting(request, slug)
    context |= {"rules": rules, **pages_of(game).pictured_rules(rules)}
    return render(request, "hall/crib.html", context)


def _setting(request: HttpRequest, slug: str | None) -> tuple[AnyGame, object, Context]:
    """The game, its rules, and what the frame of either page shows."""
    if slug:
        event, table = own_or_visible_event(slug, request), request.GET.get("table", "")
        back = {"table": table, "pad": pad_url(slug, table)} if TABLE_NAME.fullmatch(table) else {}
        return event.game, event.rules, {"event": event, "game": event.game, **back}
    game = TABLE_GAMES.get(request.GET.get("game", DEFAULT_GAME.name))
    if game is None:
        raise Http404
    return game, CHECKERS[game.name].usual_rules, {"game": game, "checkers": CHECKERS}
