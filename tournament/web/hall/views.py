from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from rest_framework.utils.urls import replace_query_param

from tournament.access import Power, listed_series, may, may_create_events, staffed_events
from tournament.config.languages import SWITCH, language_of, remember_language
from tournament.standings.front_page import listings, public_events
from tournament.standings.public import PublicView
from tournament.standings.series.table import read_table
from tournament.web.hall.chart import chart_of
from tournament.web.hall.face import schedule_context
from tournament.web.hall.shared import Context, publication_state, shared_page
from tournament.web.pages.games import pages_of
from tournament.web.pages.lookups import (
    table_in_format,
    visible_event,
    visible_replay,
    visible_table,
)
from tournament.web.pages.replays import replay_context
from tournament.web.pages.signing_in.first_organiser import needs_first_organiser
from tournament.web.pages.signing_in.identity import actor_of
from tournament.web.pages.staff import StaffRequest, staff_page, table_in_play

EVENTS_ON_A_PAGE = 50
SERIES_ON_A_PAGE = 6


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    lists = {"own": staffed_events(actor).order_by("-pk"), **public_events(timezone.now())}
    pages: dict[str, Page[Any]] = {
        name: Paginator(events, EVENTS_ON_A_PAGE).get_page(request.GET.get(name))
        for name, events in lists.items()
    }
    for name in pages.keys() - {"own"}:
        pages[name].object_list = listings(pages[name].object_list)
    series = Paginator(listed_series(actor).order_by("-pk"), SERIES_ON_A_PAGE)
    pages["series"] = series.get_page(request.GET.get("series"))
    pages["series"].object_list = [read_table(each) for each in pages["series"]]
    context = {"may_create": may_create_events(actor), "is_first_run": needs_first_organiser()}
    return render(request, "hall/home.html", pages | context)


@require_safe
def board(request: HttpRequest, slug: str) -> HttpResponse:
    def context(view: PublicView) -> Context:
        recorded = view.record_marks(*view.standings.tables.values())
        is_announced = view.event.is_announced or bool(view.schedule)
        return {
            "recorded": recorded,
            "in_series": view.event.contests.filter(series__public=True).select_related("series"),
            "is_invitation": is_announced and not view.standings.seated_stages,
            **schedule_context(view),
            **publication_state(view),
        }

    return shared_page(request, visible_event(slug, request), "board", context)


@require_safe
def publication(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    event = visible_event(slug, request)
    publications = {each.number: each for each in event.publications.defer("snapshot")}
    if number is None and not publications:
        return board(request, slug)
    shown = publications.get(max(publications) if number is None else number)
    if shown is None:
        raise Http404

    def context(view: PublicView) -> Context:
        return {
            "publication": shown,
            "note": view.note_of(shown),
            "numbers": list(publications),
            "is_outdated": view.is_outdated(),
        }

    return shared_page(
        request, event, "publication", context, which=shown.number, publication=shown
    )


@require_safe
def table(request: HttpRequest, slug: str, table: str) -> HttpResponse:
    event = visible_event(slug, request)
    name = table_in_format(event, table).name

    def context(view: PublicView) -> Context:
        for stage in view.standings.stages:
            for shown in stage.tables:
                if shown.name == name:
                    chart = chart_of(shown, stage.counting, view.standings.rules)
                    recorded = view.record_marks(shown)
                    return {"stage": stage, "table": shown, "chart": chart, "recorded": recorded}
        raise Http404

    return shared_page(request, event, "table", context, which=name)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(slug, request)

    def context(view: PublicView) -> Context:
        return {"rules": event.rules, **pages_of(event.game).pictured_rules(event.rules)}

    return shared_page(request, event, "rules", context)


@never_cache
@require_safe
def replay(request: HttpRequest, slug: str, table: str, number: int) -> HttpResponse:
    actor = actor_of(request)
    seated = visible_table(slug, table, actor)
    event = seated.stage.event
    judged, steps = visible_replay(seated, number, actor)
    view = PublicView(event)
    seats = view.standings.tables[seated.name].seats
    context = replay_context(steps, [view.names[seat.player_at(number)] for seat in seats])
    context |= {
        "event": event,
        "table": seated,
        "judged": judged,
        "ruling": view.text(judged.recording.reason),
        "may_settle": may(actor, Power.REFEREE, event, seated),
    }
    return render(request, "hall/replay.html", context)


@never_cache
@require_safe
def switch_language(request: HttpRequest) -> HttpResponse:
    """A link and not a form, since a cached page can carry no CSRF token."""
    back = request.GET.get("next") or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = reverse("hall:home")
    language = language_of(request)
    if SWITCH in parse_qs(urlsplit(back).query):
        back = replace_query_param(back, SWITCH, language)
    return remember_language(request, HttpResponseRedirect(back))


@staff_page(Power.VIEW)
def staff_entrance(staff: StaffRequest) -> HttpResponse:
    """The board is the same for everybody, so its one link for staff is sorted out here."""
    if staff.is_organiser:
        return redirect(staff.url("organiser:control"))
    if may(staff.actor, Power.REFEREE, staff.event):
        return redirect(table_in_play(staff) or staff.url("referee:tables"))
    if may(staff.actor, Power.DEAL, staff.event):
        return redirect("admin:tournament_table_changelist")
    raise PermissionDenied(_("You have no role in this event. Its organiser can give you one."))
