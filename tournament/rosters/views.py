"""Choose a file or paste, check the names, and then save them."""

from collections import Counter

from django import forms
from django.core import signing
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.lookups import TeamsByName
from tournament.models import Event
from tournament.pages.forms import refusals_on
from tournament.pages.receipts import once
from tournament.pages.staff import Visit, staff_page
from tournament.rosters.blocks import Listed
from tournament.rosters.importing import import_roster, report, summarise
from tournament.rosters.reading import Roster, read_paste, read_roster


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        help_text=_("xlsx, CSV or TSV, up to 5 MB and 10,000 rows."),
        required=False,
    )
    paste = forms.CharField(
        label=_("Or paste the rows"),
        help_text=_("Copy them from a spreadsheet, with their headings."),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        is_pasted = bool(self.cleaned_data.get("paste", "").strip())
        if not self.errors and is_pasted == bool(self.cleaned_data["file"]):
            raise forms.ValidationError(_("Either choose a file or paste the rows."))

    def read(self, event: Event) -> Roster:
        file = self.cleaned_data["file"]
        return read_roster(file, event) if file else read_paste(self.cleaned_data["paste"], event)


class CheckedForm(forms.Form):
    """Carries the names that were shown, so that exactly those are saved and no file is kept."""

    checked = forms.CharField(widget=forms.HiddenInput)

    def clean_checked(self) -> object:
        try:
            return signing.loads(self.cleaned_data["checked"], salt=__name__)
        except signing.BadSignature:
            raise forms.ValidationError(
                _("This form is incomplete. Open the page again.")
            ) from None

    def players(self, event: Event) -> list[Listed]:
        teams = TeamsByName(event)
        listed = self.cleaned_data["checked"]
        return [Listed(each["player"], teams.or_none(each["team"])) for each in listed]


@staff_page(Power.ORGANISE, is_slow=True)
def upload(visit: Visit) -> HttpResponse:
    if "checked" in visit.request.POST:
        return once(visit.request, lambda: _save(visit))
    form = SourceForm(visit.posted, visit.request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return _preview(visit, form.read(visit.event))
    return _ask(visit, form)


def _ask(visit: Visit, form: SourceForm, refused: CheckedForm | None = None) -> HttpResponse:
    teams = visit.event.teams.all()
    return visit.render("rosters/upload.html", form=form, teams=teams, refused=refused)


def _preview(visit: Visit, roster: Roster) -> HttpResponse:
    entries = import_roster(event=visit.event, players=roster.players, by=visit.actor, dry_run=True)
    times = Counter(entry.name for entry in entries)
    squads: dict[object, list[object]] = {team: [] for team in visit.event.teams.all()}
    for entry in entries:
        squads.setdefault(entry.team, []).append((entry, times[entry.name] > 1))
    checked = signing.dumps(report(entries), salt=__name__, compress=True)
    return visit.render(
        "rosters/preview.html",
        form=CheckedForm(initial={"checked": checked}),
        squads=squads.items(),
        notes=roster.notes,
        summary=summarise(entries, dry_run=True),
        has_new=any(entry.is_new for entry in entries),
    )


def _save(visit: Visit) -> HttpResponse:
    form = CheckedForm(visit.posted)
    if form.is_valid():
        with refusals_on(form):
            players = form.players(visit.event)
            entries = import_roster(event=visit.event, players=players, by=visit.actor)
            return visit.done(summarise(entries), visit.url("organiser:players"))
    return _ask(visit, SourceForm(), refused=form)
