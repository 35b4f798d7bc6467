"""The long lists that the board only begins: the ranking, the places, tables and names."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournament.standings.public import PublicView
from tournament.standings.values import StageStanding, Standings
from tournament.standings.whereabouts import list_whereabouts, stage_in_play
from tournament.web.hall.shared import Context, standings_page


@require_safe
def ranking(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    return standings_page(request, slug, number, "ranking", lambda _view: {})


@require_safe
def places(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    return standings_page(request, slug, number, "places", lambda _view: {})


@require_safe
def stage(request: HttpRequest, slug: str, kind: str, number: int | None = None) -> HttpResponse:
    def context(view: PublicView) -> Context:
        shown = _stage_called(kind, view.standings)
        return {"stage": shown, "recorded": None if number else view.record_marks(*shown.tables)}

    return standings_page(request, slug, number, "stage", context, which=kind)


@require_safe
def find_table(request: HttpRequest, slug: str, kind: str = "") -> HttpResponse:
    """With no stage in its address, an open page moves on to each round as it comes."""

    def context(view: PublicView) -> Context:
        shown = _stage_called(kind, view.standings) if kind else stage_in_play(view.standings)
        return {"stage": shown, "people": shown and list_whereabouts(shown, view.names)}

    return standings_page(request, slug, None, "find_table", context, which=kind)


def _stage_called(key: str, standings: Standings) -> StageStanding:
    for each in standings.stages:
        if each.key == key:
            return each
    raise Http404
