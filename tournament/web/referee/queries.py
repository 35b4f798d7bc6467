"""Answering a player's query."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.changes.queries import close_query
from tournament.models import Table
from tournament.models.self_scoring import WORDS_LENGTH
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


class AnswerForm(forms.Form):
    answer = forms.CharField(
        label=_("Your answer"),
        help_text=_("The player sees it. It changes no score: correct the hand if it is wrong."),
        max_length=WORDS_LENGTH,
        required=False,
    )


@staff_page(Power.REFEREE)
def answer(staff: StaffRequest, table: Table, key: UUID) -> HttpResponse:
    query, form = get_object_or_404(table.queries, key=key), AnswerForm(staff.posted)
    back = staff.url("organiser:control") if staff.is_organiser else staff.pad_url(table.name)
    if form.is_valid():
        with refusals_on(form):
            close_query(query=query, by=staff.actor, **form.cleaned_data)
            return staff.done(gettext("The query is closed."), back)
    asked = {"name": query.player, "number": query.number, "words": query.words}
    return staff.ask(
        form,
        title=table.name,
        intro=gettext("%(name)s queries hand %(number)s: %(words)s") % asked,
        submit=gettext("Close the query"),
        back=back,
    )
