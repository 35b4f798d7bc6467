"""Opening the sign-up form, and deciding on what it brings."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from scoring.refusals import RefusalError
from tournament.access import Power
from tournament.changes.sign_ups import DECISIONS, change_sign_up
from tournament.changes.signing_up import MOST_ENTRIES
from tournament.models import Action, SignUp
from tournament.rules import MOST_PLAYERS
from tournament.standings.sign_ups import ended_in, pending_in, places_left, read_ended, read_queue
from tournament.web.pages import rests_on
from tournament.web.pages.network import likeliest_origin
from tournament.web.pages.staff import StaffRequest, staff_page

ENTRIES_ON_A_PAGE = 500
MOST_NETWORKS_LISTED = 10


class SettingsForm(forms.Form):
    is_open = forms.BooleanField(label=_("Sign-up is open"), required=False)
    cap = forms.IntegerField(
        label=_("Most players"),
        help_text=_(
            "It counts everybody on the roster but stand-ins and the withdrawn. Later entries "
            "join a waiting list. Leave it empty for no cap."
        ),
        min_value=1,
        max_value=MOST_PLAYERS,
        required=False,
    )


class FilterForm(forms.Form):
    q = forms.CharField(label=_("The name or tag contains"), required=False)
    since = forms.DateTimeField(
        label=_("Sent since"),
        required=False,
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}),
    )

    def __init__(self, data: Any, entries: QuerySet[SignUp]) -> None:
        super().__init__(data)
        self._entries = entries
        busiest = entries.values_list("network").annotate(count=Count("pk")).order_by("-count")
        networks = [
            (mark, f"{mark[:4].upper()} ({count})")
            for mark, count in busiest[:MOST_NETWORKS_LISTED]
        ]
        self.fields["network"] = forms.ChoiceField(
            label=_("Sent from one network"),
            help_text=_("The busiest come first. A whole school may share one."),
            choices=[("", _("Any")), *networks],
            required=False,
        )

    def found(self) -> QuerySet[SignUp]:
        if not self.is_valid():
            return self._entries.none()
        text, since, network = (self.cleaned_data[key] for key in ("q", "since", "network"))
        found = self._entries.filter(Q(name__icontains=text) | Q(tag__icontains=text))
        found = found.filter(sent_at__gte=since) if since else found
        return found.filter(network=network) if network else found


class IdsField(forms.Field):
    """Ticks, or one value with many ids in it: Django limits how many fields a form may send."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> set[int]:
        ids = " ".join(value or ()).split()
        field = forms.IntegerField(min_value=1, max_value=2**63 - 1)
        if len(ids) > MOST_ENTRIES:
            raise forms.ValidationError(field.error_messages["invalid"])
        return set(map(field.clean, ids))


class DecisionForm(forms.Form):
    entries = IdsField()


@staff_page(Power.ORGANISE)
def settings(staff: StaffRequest) -> HttpResponse:
    event, back = staff.event, staff.url("organiser:sign_ups")
    initial = {"is_open": event.sign_up_open, "cap": event.sign_up_cap}
    form = SettingsForm(staff.posted, initial=initial)
    if staff.accepts(form, rests_on.changes(Action.SIGN_UP_CHANGED)):
        change_sign_up(event=event, by=staff.actor, **form.cleaned_data)
        return staff.done(gettext("The event is saved."), back)
    intro = gettext("While it is open, anybody can send an entry, for you to approve or refuse.")
    if not event.public:
        intro += " " + gettext(
            "This event is private, so no public page links to the form. But whoever has or "
            "guesses its address can read the event's name and the form's choices there."
        )
    return staff.ask(form, title=gettext("Sign-up"), intro=intro, submit=gettext("Save"), back=back)


@staff_page(Power.ORGANISE)
def entries(staff: StaffRequest) -> HttpResponse:
    if staff.posted is not None:
        return _decide(staff)
    event, asked = staff.event, staff.request.GET
    shows_ended = "ended" in asked
    search = FilterForm(asked, ended_in(event) if shows_ended else pending_in(event))
    found = set(search.found().values_list("pk", flat=True))
    listed = read_ended(event) if shows_ended else read_queue(event)
    rows = [row for row in listed if row.entry.pk in found]
    page = Paginator(rows, ENTRIES_ON_A_PAGE).get_page(asked.get("page"))
    return staff.render(
        "organiser/sign_ups.html",
        address=likeliest_origin(event, staff.request) + staff.url("player:sign_up"),
        places_left=places_left(event),
        pending=pending_in(event).count(),
        ended=ended_in(event).count(),
        shows_ended=shows_ended,
        search=search,
        page=page,
        found=[row.entry.pk for row in rows],
        routine=[] if shows_ended else [row.entry.pk for row in page if row.is_routine],
    )


def _decide(staff: StaffRequest) -> HttpResponse:
    form, request = DecisionForm(staff.posted), staff.request
    decision = next((each for each in DECISIONS if each in staff.posted), None)
    if decision is None or not form.is_valid():
        messages.warning(request, gettext("Tick at least one entry first."))
        return redirect(request.get_full_path())
    chosen = fit = form.cleaned_data["entries"]
    if "unmarked" in staff.posted:
        # One may have gained a mark since, by what another organiser did.
        fit = chosen & {row.entry.pk for row in read_queue(staff.event) if row.is_routine}
    try:
        count = DECISIONS[decision](event=staff.event, entries=fit, by=staff.actor)
    except RefusalError as refusal:
        messages.warning(request, str(refusal))
        return redirect(request.get_full_path())
    if count:
        messages.success(request, _DONE[decision] % {"count": count})
    if passed_over := len(chosen) - count:
        message = ngettext(
            "%(count)s entry was left alone: it changed after you opened the page.",
            "%(count)s entries were left alone: they changed after you opened the page.",
            passed_over,
        )
        messages.warning(request, message % {"count": passed_over})
    return redirect(request.path)


_DONE = {
    "approve": _("Approved and put on the roster: %(count)s."),
    "refuse": _("Entries refused: %(count)s."),
    "restore": _("Entries put back: %(count)s."),
    "delete": _("Entries deleted: %(count)s."),
}
