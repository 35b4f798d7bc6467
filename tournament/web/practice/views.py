"""Opening a practice table, sitting down at a friend's, the table itself, and its replay."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

import segno
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import judging
from games.catalogue import TABLE_GAMES
from scoring.refusals import InvalidError
from tournament.changes.practice.opening import open_table
from tournament.changes.practice.playing import sit_down
from tournament.models import Event, PracticeTable
from tournament.models.links import digest_of, new_token
from tournament.models.slips import read_code
from tournament.standings.practice import read_practice
from tournament.web.pages.forms import posted, refusals_on
from tournament.web.pages.lookups import own_or_visible_event
from tournament.web.pages.network import phone_origins
from tournament.web.pages.practice import COOKIE, TOKEN, keep_token, require_practice
from tournament.web.pages.replays import replay_context
from tournament.web.pages.signing_in.addresses import client_address
from tournament.web.pages.signing_in.links import linked_player

PracticePage = Callable[Concatenate[HttpRequest, str, ...], HttpResponse]
NO_TABLE = _("No table has that code. A table closes when nobody has played at it for a while.")


class StartForm(forms.Form):
    game = forms.ChoiceField(
        choices=[(name, name) for name in TABLE_GAMES], widget=forms.HiddenInput
    )
    with_friends = forms.BooleanField(required=False)


class JoinForm(forms.Form):
    code = forms.CharField(
        label=_("The table's code"),
        max_length=40,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )


def practice_page(view: PracticePage) -> Callable[..., HttpResponse]:
    """Gives the view the browser's token, which it gets before it can send any form."""

    @wraps(view)
    def page(request: HttpRequest, **arguments: Any) -> HttpResponse:
        require_practice()
        token = request.COOKIES.get(COOKIE, "")
        token = token if TOKEN.fullmatch(token) else new_token()
        try:
            response = view(request, token, **arguments)
        except PracticeTable.DoesNotExist:
            messages.warning(request, NO_TABLE)
            response = redirect("practice:start")
        keep_token(response, token)
        return response

    return never_cache(page)


@practice_page
def start(request: HttpRequest, token: str) -> HttpResponse:
    event, form = _event_asked_for(request), StartForm(posted(request))
    query = {"event": event.slug} if event else None
    if form.is_valid():
        game = event.game if event else TABLE_GAMES[form.cleaned_data["game"]]
        with refusals_on(form):
            code = open_table(
                game=game,
                rules=event.rules if event else game.rules_type(),
                with_friends=form.cleaned_data["with_friends"],
                token=token,
                address=client_address(request),
            )
            return redirect(reverse("practice:table", args=[code], query=query))
    context = {
        "form": form,
        "ruled_by": event,
        "own_page_url": _own_page_url(request),
        "games": [event.game] if event else TABLE_GAMES.values(),
        "own_tables": PracticeTable.objects.seating(digest_of(token)),
    }
    return render(request, "practice/start.html", context)


@practice_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    form = JoinForm(posted(request), initial={"code": request.GET.get("code")})
    if form.is_valid():
        code = read_code(form.cleaned_data["code"])
        with refusals_on(form):
            if not PracticeTable.objects.current().filter(code=code).exists():
                raise InvalidError(str(NO_TABLE), field="code")
            sit_down(code=code, token=token)
            return redirect("practice:table", code)
    return render(request, "practice/join.html", {"form": form})


@require_safe
@practice_page
def table(request: HttpRequest, token: str, code: str) -> HttpResponse:
    """Its address is the invitation too."""
    practice = read_practice(read_code(code))
    code = practice.row.code
    if not practice.find(token):
        return redirect(reverse("practice:join", query={"code": code}))
    context = {
        "code": code,
        "own_page_url": _own_page_url(request),
        "play_url": reverse("api:practice", args=[code]),
        "replays_url": reverse("practice:replay", args=[code, 1]).removesuffix("1/"),
    }
    for origin in phone_origins(request)[:1]:
        link = origin + reverse("practice:table", args=[code])
        square = segno.make(link, error="l", micro=False).svg_data_uri(light="#fff", border=3)
        context |= {"link": link, "square": square}
    # Its script reads the CSRF token from the cookie.
    get_token(request)
    return render(request, "practice/table.html", context)


@require_safe
@practice_page
def replay(request: HttpRequest, token: str, code: str, number: int) -> HttpResponse:
    """Of the hand that has just ended. No earlier one is kept."""
    practice = read_practice(code)
    play, sitter = practice.play, practice.find(token)
    if not (sitter and play and play.is_over and number == practice.row.hand):
        return redirect("practice:table", code)
    context = replay_context(judging.replay(play.hand.record()))
    context |= {"code": code, "number": number, "seat": sitter.seat}
    return render(request, "practice/replay.html", context)


def _event_asked_for(request: HttpRequest) -> Event | None:
    """A private event's rules are for its staff and its players."""
    if not (slug := request.GET.get("event")):
        return None
    return own_or_visible_event(slug, request)


def _own_page_url(request: HttpRequest) -> str:
    """For a player who came from their event, and may be dealt a real hand meanwhile."""
    player = linked_player(request, request.GET.get("event", ""))
    return reverse("player:own", args=[player.event.slug]) if player else ""
