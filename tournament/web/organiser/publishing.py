"""Publishing the standings, and revealing a final that was held back."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.changes.events import change_privacy
from tournament.changes.publishing import publish_standings
from tournament.models import Event, StageKind
from tournament.standings.reading import is_published, read_names, read_standings
from tournament.standings.recorded import open_disputes
from tournament.web.pages import rests_on
from tournament.web.pages.forms import ReasonField, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


class PublishForm(forms.Form):
    # Sent by a page of 0.1.0, which has no other version.
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)
    note = ReasonField(
        label=_("Note (optional)"),
        help_text=_(
            "Write it for the public: it is shown as typed, even if names are shortened or "
            "hidden. After a correction, say what was wrong."
        ),
        required=False,
    )


@staff_page(Power.ORGANISE)
def publish(staff: StaffRequest) -> HttpResponse:
    form = PublishForm(staff.posted)
    if staff.accepts(form, rests_on.standings()):
        latest = staff.event.publications.last()
        with refusals_on(form):
            publication = publish_standings(
                event=staff.event, note_is_public=True, by=staff.actor, **form.cleaned_data
            )
            if publication == latest:
                message = gettext("Nothing is new, so publication %(number)s stands.")
                back = staff.url("organiser:control")
                return staff.done(message % {"number": publication.number}, back)
            return redirect(publication)
    standings = read_standings(staff.event)
    return staff.render(
        "organiser/publish.html",
        form=form,
        standings=standings,
        names=read_names(staff.event),
        disputes=open_disputes(staff.event, standings),
    )


@staff_page(Power.ORGANISE)
def reveal(staff: StaffRequest) -> HttpResponse:
    form = forms.Form(staff.posted)
    back = staff.url("organiser:control")
    if not staff.event.stages.get(key=StageKind.FINAL).is_in_format:
        return redirect(back)
    if staff.accepts(form, rests_on.privacy(staff.event)):
        change_privacy(event=staff.event, final_held_back=False, by=staff.actor)
        return staff.done(gettext("The hall can see the final."), back)
    return staff.render(
        "organiser/revealing.html",
        form=form,
        is_outdated=would_reveal_an_old_result(staff.event),
        title=gettext("Reveal the final"),
        intro=gettext("Every board shows its scores at once, and the projector shows the podium."),
        submit=gettext("Reveal it now"),
        back=back,
    )


def would_reveal_an_old_result(event: Event) -> bool:
    latest = event.publications.last() if event.final_held_back else None
    return latest is not None and not is_published(read_standings(event), latest)
