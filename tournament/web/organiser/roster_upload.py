"""Choose a file or paste, check the names and change any guess, and then save them."""

from contextlib import suppress
from typing import Any

import msgspec
from django import forms
from django.core import signing
from django.db import transaction
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from scoring.refusals import InvalidError
from tournament.access import Power
from tournament.files.rosters.blocks import Listed
from tournament.files.rosters.importing import import_roster, report, summarise
from tournament.files.rosters.reading import Reading, Roster, read_paste, read_roster
from tournament.files.rosters.source import read_whole
from tournament.models import Event
from tournament.standings.lookups import TeamsByName
from tournament.web.organiser.roster_draft import Draft
from tournament.web.organiser.roster_guesses import GuessesForm, choices_after
from tournament.web.organiser.roster_rows import mark_players, players_in, shown_sheets
from tournament.web.pages import rests_on
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page
from tournament.web.pages.stale_forms import changes_since_drawn, stale_notice

_INCOMPLETE = _("This form is incomplete. Open the page again.")


class _StaleError(InvalidError):
    """Names have been erased since the preview was drawn."""


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        help_text=_("xlsx, xls, ods, CSV or TSV, up to 5 MB and 10,000 rows."),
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

    def content(self) -> bytes:
        file = self.cleaned_data["file"]
        return read_whole(file) if file else str(self.cleaned_data["paste"]).encode()

    def read(self, event: Event) -> Roster:
        """With every guess as it falls, and no preview."""
        file = self.cleaned_data["file"]
        return read_roster(file, event) if file else read_paste(self.cleaned_data["paste"], event)


class CheckedForm(forms.Form):
    """Carries the names that were shown, so that exactly those are saved."""

    checked = forms.CharField(widget=forms.HiddenInput)
    leave_out = forms.Field(widget=forms.MultipleHiddenInput, required=False)

    def clean_checked(self) -> object:
        try:
            return signing.loads(self.cleaned_data["checked"], salt=__name__)
        except signing.BadSignature:
            raise forms.ValidationError(_INCOMPLETE) from None

    def players(self, event: Event) -> list[Listed]:
        teams, left_out = TeamsByName(event), set(self.cleaned_data["leave_out"])
        return [
            Listed(
                each["player"], teams.or_none(each["team"]), each.get("tag", ""), "stand_in" in each
            )
            for each in self.cleaned_data["checked"]
            if each.get("row") not in left_out
        ]


@staff_page(Power.ORGANISE, is_slow=True)
def upload(staff: StaffRequest) -> HttpResponse:
    if "checked" in staff.request.POST:
        return _after_preview(staff)
    form = SourceForm(staff.posted, staff.request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            data = form.content()
            return _preview(staff, Draft.of(data, is_paste=not form.cleaned_data["file"]), data)
    return _ask(staff, form)


def _ask(staff: StaffRequest, form: SourceForm, refused: CheckedForm | None = None) -> HttpResponse:
    teams = staff.event.teams.all()
    return staff.render("organiser/roster_upload.html", form=form, teams=teams, refused=refused)


def _after_preview(staff: StaffRequest) -> HttpResponse:
    """Names are saved only as they were shown, so a changed guess is shown first."""
    form, posted = CheckedForm(staff.posted), staff.request.POST
    if form.is_valid():
        with refusals_on(form):
            if "draft" not in posted:
                return staff.once(lambda: _save(staff, form))
            try:
                draft = Draft.unsign(str(posted["draft"]))
                choices = choices_after(draft.choices, draft.shown, posted)
            except (signing.BadSignature, msgspec.ValidationError):
                raise InvalidError(str(_INCOMPLETE)) from None
            if choices == draft.choices and "again" not in posted:
                with suppress(_StaleError):
                    return staff.once(lambda: _save(staff, form))
            stale = _stale_notice(staff)
            file = staff.request.FILES.get("file")
            data = draft.data(read_whole(file) if file else b"")
            if data is None:
                raise InvalidError(
                    stale or str(_("To change a guess, choose the same file again."))
                )
            is_unsaved = choices != draft.choices and "again" not in posted
            draft = replace(draft, choices=choices)
            return _preview(staff, draft, data, is_unsaved=is_unsaved, stale=stale)
    return _ask(staff, SourceForm(), refused=form)


def _preview(staff: StaffRequest, draft: Draft, data: bytes, **context: Any) -> HttpResponse:
    reading = Reading(draft.open(data), staff.event, draft.choices)
    sheets = shown_sheets(reading, set(staff.request.POST.getlist("leave_out")))
    listed = list(players_in(sheets))
    kept = [(row, player) for row, player in listed if not row.is_left_out]
    problems = [each.text for each in reading.problems]
    try:
        players = [player for _row, player in kept]
        entries = import_roster(event=staff.event, players=players, by=staff.actor, dry_run=True)
        mark_players(kept, [entry.is_new for entry in entries])
    except InvalidError as refusal:
        entries = []
        problems.append(str(refusal))
    guesses = GuessesForm(reading, staff.event, data)
    checked = [report([player])[0] | {"row": row.key} for row, player in listed]
    return staff.render(
        "organiser/roster_preview.html",
        checked=signing.dumps(checked, salt=__name__, compress=True),
        draft=replace(draft, shown=guesses.shown).sign(),
        needs_file=not draft.packed,
        guesses=guesses,
        sheets=sheets,
        problems=dict.fromkeys(problems),
        notes=dict.fromkeys(each.text for each in reading.notes),
        unusable=sum(bool(line.problem) for line in reading.lines),
        summary=summarise(entries, dry_run=True),
        can_add=bool(listed),
        **context,
    )


@transaction.atomic
def _stale_notice(staff: StaffRequest) -> str:
    changes = changes_since_drawn(staff.request, staff.event, rests_on.erasures())
    return stale_notice(changes) if changes else ""


def _save(staff: StaffRequest, form: CheckedForm) -> HttpResponse:
    if stale := _stale_notice(staff):
        raise _StaleError(stale)
    entries = import_roster(event=staff.event, players=form.players(staff.event), by=staff.actor)
    return staff.done(summarise(entries), staff.url("organiser:players"))


app_name = "rosters"
urlpatterns = [path("control/roster/", upload, name="upload")]
