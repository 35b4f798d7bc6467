"""Publishing the standings, and revealing a final that was held back."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.changes.events import change_privacy
from tournament.changes.publishing import publish_standings
from tournament.pages.forms import ReasonField, refusals_on
from tournament.pages.staff import Visit, staff_page
from tournament.standings.reading import read_standings
from tournament.standings.recorded import disputes, judged_hands


class PublishForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    note = ReasonField(
        label=_("Note (optional)"),
        help_text=_(
            "Write it for the public: it is shown as typed, even if names are shortened or "
            "hidden. After a correction, say what was wrong."
        ),
        required=False,
    )


@staff_page(Power.ORGANISE)
def publish(visit: Visit) -> HttpResponse:
    form = PublishForm(visit.posted)
    if form.is_valid():
        latest = visit.event.publications.last()
        with refusals_on(form):
            publication = publish_standings(
                event=visit.event, note_is_public=True, by=visit.actor, **form.cleaned_data
            )
            if publication == latest:
                message = gettext("Nothing is new, so publication %(number)s stands.")
                back = visit.url("organiser:control")
                return visit.done(message % {"number": publication.number}, back)
            return redirect(publication)
    return visit.render(
        "organiser/publish.html",
        form=form,
        standings=read_standings(visit.event),
        disputes=disputes(judged_hands(visit.event)),
    )


@staff_page(Power.ORGANISE)
def reveal(visit: Visit) -> HttpResponse:
    form = forms.Form(visit.posted)
    back = visit.url("organiser:control")
    if form.is_valid():
        change_privacy(event=visit.event, final_held_back=False, by=visit.actor)
        return visit.done(gettext("The hall can see the final."), back)
    return visit.ask(
        form,
        title=gettext("Reveal the final"),
        intro=gettext("Every board shows its scores at once, and the projector shows the podium."),
        submit=gettext("Reveal it now"),
        back=back,
    )
