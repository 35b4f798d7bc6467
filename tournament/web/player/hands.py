"""Confirming, mending and querying a hand at one's own table."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from scoring.refusals import RefusalError
from tournament.access import Actor, Power
from tournament.changes.confirming import confirm_hand
from tournament.changes.hands import record_hand
from tournament.changes.queries import query_hand
from tournament.models import Player
from tournament.models.self_scoring import WORDS_LENGTH
from tournament.standings.explanations import explain_result
from tournament.standings.own_page import names_shown_to
from tournament.standings.reading import read_table
from tournament.web.pages.forms import posted, refusals_on
from tournament.web.pages.games import pages_of
from tournament.web.player.entrance import own_table, player_page


class ConfirmForm(forms.Form):
    sheet = forms.UUIDField()
    version = forms.IntegerField()


class QueryForm(forms.Form):
    number = forms.TypedChoiceField(label=_("Hand"), coerce=int)
    words = forms.CharField(
        label=_("What is wrong?"),
        help_text=_("The referee and the organiser read this, with your name."),
        max_length=WORDS_LENGTH,
    )

    def __init__(self, data: Any, hands: list[str]) -> None:
        super().__init__(data, initial={"number": len(hands)})
        self.fields["number"].choices = list(enumerate(hands, 1))  # type: ignore[attr-defined]


@require_POST
@player_page
def confirm(request: HttpRequest, player: Player, table: str, number: int) -> HttpResponse:
    own, form = own_table(player, table, Power.SCORE), ConfirmForm(request.POST)
    if form.is_valid():
        try:
            confirm_hand(table=own, number=number, by=Actor.playing(player), **form.cleaned_data)
        except RefusalError as refusal:
            messages.warning(request, str(refusal))
    return redirect("player:own", player.event.slug)


@player_page
def mend(request: HttpRequest, player: Player, table: str, number: int) -> HttpResponse:
    own = own_table(player, table, Power.SCORE)
    standing = read_table(own)
    if not 1 <= number <= len(standing.results):
        raise Http404
    hand_form, stored = pages_of(standing.game).hand_form, own.latest_version(number)
    names = names_shown_to(player, standing)
    form = hand_form(posted(request), standing, names, number=number, stored=stored)
    if form.is_valid():
        sent = {key: form.cleaned_data[key] for key in ("sheet", "replaces", "reason")}
        with refusals_on(form):
            by = Actor.playing(player)
            record_hand(table=own, number=number, result=form.result, by=by, **sent)
            return _done(request, player, gettext("Hand %(number)s is saved.") % {"number": number})
    context = {"event": player.event, "table": standing, "number": number, "form": form}
    return render(request, "player/mend.html", context)


@player_page
def query(request: HttpRequest, player: Player, table: str) -> HttpResponse:
    own = own_table(player, table, Power.PLAY)
    if player.event.final_held_back and own.stage.is_final:
        hands = [str(number) for number in range(1, own.stage.counting.played + 1)]
    else:
        results = enumerate(read_table(own).results, 1)
        hands = [f"{number} · {explain_result(result)}" for number, result in results]
    form = QueryForm(posted(request), hands)
    if form.is_valid():
        with refusals_on(form):
            query_hand(table=own, by=Actor.playing(player), **form.cleaned_data)
            return _done(request, player, gettext("Your query is sent. Its answer will show here."))
    return render(request, "player/query.html", {"event": player.event, "table": own, "form": form})


def _done(request: HttpRequest, player: Player, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("player:own", player.event.slug)
