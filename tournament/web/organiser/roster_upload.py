"""Choose a file or paste, check the names, and then save them."""

from collections import Counter

from django import forms
from django.core import signing
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.files.rosters.blocks import Listed
from tournament.files.rosters.importing import import_roster, report, summarise
from tournament.files.rosters.reading import Roster, read_paste, read_roster
from tournament.models import Event
from tournament.standings.lookups import TeamsByName
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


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
def upload(staff: StaffRequest) -> HttpResponse:
    if "checked" in staff.request.POST:
        return staff.once(lambda: _save(staff))
    form = SourceForm(staff.posted, staff.request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return _preview(staff, form.read(staff.event))
    return _ask(staff, form)


def _ask(staff: StaffRequest, form: SourceForm, refused: CheckedForm | None = None) -> HttpResponse:
    teams = staff.event.teams.all()
    return staff.render("organiser/roster_upload.html", form=form, teams=teams, refused=refused)


def _preview(staff: StaffRequest, roster: Roster) -> HttpResponse:
    entries = import_roster(event=staff.event, players=roster.players, by=staff.actor, dry_run=True)
    times = Counter(entry.name for entry in entries)
    squads: dict[object, list[object]] = {team: [] for team in staff.event.teams.all()}
    for entry in entries:
        squads.setdefault(entry.team, []).append((entry, times[entry.name] > 1))
    checked = signing.dumps(report(entries), salt=__name__, compress=True)
    return staff.render(
        "organiser/roster_preview.html",
        form=CheckedForm(initial={"checked": checked}),
        squads=squads.items(),
        notes=roster.notes,
        summary=summarise(entries, dry_run=True),
        has_new=any(entry.is_new for entry in entries),
    )


def _save(staff: StaffRequest) -> HttpResponse:
    form = CheckedForm(staff.posted)
    if form.is_valid():
        with refusals_on(form):
            players = form.players(staff.event)
            entries = import_roster(event=staff.event, players=players, by=staff.actor)
            return staff.done(summarise(entries), staff.url("organiser:players"))
    return _ask(staff, SourceForm(), refused=form)


app_name = "rosters"
urlpatterns = [path("control/roster/", upload, name="upload")]
