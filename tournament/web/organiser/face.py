"""The announcement, the notice to the hall, the crest and the teams' colours."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.access import Power
from tournament.changes.face import change_announcement, change_colours, change_crest, change_notice
from tournament.files.crests import MOST_BYTES, read_crest
from tournament.models import Action, Event
from tournament.models.face import ANNOUNCED, NOTICE_LENGTH, PROSE
from tournament.standings.colours import usual_colour
from tournament.web.pages import rests_on
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


class ProseInput(forms.Textarea):
    """A browser counts a line break as one character, and then sends two."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return str(data.get(name, "")).replace("\r\n", "\n")


class AnnouncementForm(forms.Form):
    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial=forms.model_to_dict(event, ANNOUNCED))
        day = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        widgets: dict[str, Any] = {"starts_on": day, "ends_on": day}
        self.fields |= forms.fields_for_model(
            Event,
            ANNOUNCED,
            widgets=widgets | dict.fromkeys(PROSE, ProseInput({"rows": 4})),
            help_texts={"host": _("The school or club. It is on certificates too.")},
        )


class NoticeForm(forms.Form):
    notice = forms.CharField(label=gettext_lazy("Notice"), max_length=NOTICE_LENGTH, required=False)


class CrestForm(forms.Form):
    crest = forms.FileField(
        label=gettext_lazy("Choose a picture"),
        help_text=gettext_lazy("PNG, JPEG, WebP, GIF or BMP, of up to 10 MB."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif,image/bmp"}),
    )


class ColoursForm(forms.Form):
    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data)
        self.teams = {f"team_{team.pk}": team for team in event.teams.all()}
        for name, team in self.teams.items():
            colour = event.colours.get(str(team.pk), usual_colour(team))
            self.fields[name] = forms.CharField(
                label=team.name, initial=colour, widget=forms.TextInput({"type": "color"})
            )
        if event.colours:
            self.fields["usual"] = forms.BooleanField(
                label=_("Go back to the usual colours"), required=False
            )

    def chosen(self) -> dict[int, str]:
        if self.cleaned_data.get("usual"):
            return {}
        typed = {team: self.cleaned_data[name] for name, team in self.teams.items()}
        return {team.pk: colour for team, colour in typed.items() if colour != usual_colour(team)}


@staff_page(Power.ORGANISE)
def announcement(staff: StaffRequest) -> HttpResponse:
    form, back = AnnouncementForm(staff.posted, staff.event), staff.url("organiser:settings")
    if staff.accepts(form, rests_on.changes(Action.ANNOUNCED) | rests_on.erasures()):
        with refusals_on(form):
            change_announcement(event=staff.event, details=form.cleaned_data, by=staff.actor)
            return staff.done(_("Saved."), back)
    intro = _("Fill in any of these. Whoever may see the board reads them just as you type them.")
    return staff.ask(form, title=_("Announcement"), intro=intro, submit=_("Save"), back=back)


@staff_page(Power.ORGANISE)
def notice(staff: StaffRequest) -> HttpResponse:
    form = NoticeForm(staff.posted, initial={"notice": staff.event.notice})
    back = staff.url("organiser:control")
    notices = rests_on.changes(Action.NOTICE_PUT_UP, Action.NOTICE_TAKEN_DOWN)
    if staff.accepts(form, notices | rests_on.erasures()):
        with refusals_on(form):
            text = "" if "remove" in staff.posted else form.cleaned_data["notice"]
            change_notice(event=staff.event, notice=text, by=staff.actor)
            return staff.done(_("The notice is up.") if text else _("The notice is down."), back)
    intro = _("It shows at once on the board, the projector and the pads, just as you type it.")
    title = _("Notice to the hall")
    return staff.render("organiser/notice.html", form=form, title=title, intro=intro, back=back)


@staff_page(Power.ORGANISE, is_slow=True)
def crest(staff: StaffRequest) -> HttpResponse:
    form = CrestForm(staff.posted, staff.request.FILES or None)

    def store(png: bytes | None) -> HttpResponse:
        if staff.is_stale(form, rests_on.changes(Action.CREST_CHANGED)):
            return staff.render("organiser/crest.html", form=form)
        change_crest(event=staff.event, png=png, by=staff.actor)
        return staff.done(_("Saved."), staff.url("organiser:settings"))

    if "remove" in staff.request.POST:
        return staff.once(lambda: store(None))
    if form.is_valid():
        with refusals_on(form):
            # Decoded before the event is locked, so that no hand waits for it.
            png = read_crest(form.cleaned_data["crest"].read(MOST_BYTES + 1))
            return staff.once(lambda: store(png))
    return staff.render("organiser/crest.html", form=form)


@staff_page(Power.ORGANISE)
def colours(staff: StaffRequest) -> HttpResponse:
    form, back = ColoursForm(staff.posted, staff.event), staff.url("organiser:settings")
    if staff.accepts(form, rests_on.changes(Action.COLOURS_CHANGED, Action.TEAM_ADDED)):
        with refusals_on(form):
            change_colours(event=staff.event, colours=form.chosen(), by=staff.actor)
            return staff.done(_("Saved."), back)
    intro = _("Any colour will do. The name on it is black or white, whichever is easier to read.")
    return staff.ask(form, title=_("Teams' colours"), intro=intro, submit=_("Save"), back=back)
