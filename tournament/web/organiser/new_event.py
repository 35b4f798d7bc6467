"""Starting an event: from a format, from last year's, or from an event file."""

from itertools import chain, count
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.protocol import AnyGame
from scoring.refusals import ForbiddenError
from tournament.access import Actor, Power, require_creator
from tournament.changes.events import SHEET_FORMAT, change_privacy, copy_event, create_event
from tournament.changes.format import change_format
from tournament.changes.rounds import change_rounds
from tournament.files.event_file.importing import preparing_import
from tournament.files.event_file.reading import read_event_file
from tournament.models import Event, NameDisplay, StageKind
from tournament.models.events import NAME_LENGTH
from tournament.rules import (
    DEFAULT_TEAMS,
    EVENT_GAMES,
    EVENT_RULES,
    MOST_TABLES,
    AnyRules,
    drops_hands,
)
from tournament.web.organiser.formats import FORMATS, SCHOOL, Format, PlanForm
from tournament.web.pages.forms import LinesField, posted, refusals_on
from tournament.web.pages.receipts import once
from tournament.web.pages.staff import StaffRequest, staff_page

READINGS = {
    "5-of-7": {"hands_counted": 5, "hands_played": 7},
    "7-of-7": {"hands_counted": 7, "hands_played": 7},
    "5-of-5": {"hands_counted": 5, "hands_played": 5},
}


OPEN_RULES = ("flush_order", "double_from", "block_liability")
"""The others that the rule sheet leaves open, and that change results."""


class Question(forms.TypedChoiceField):
    """Its first choice comes ticked, and is the answer of a sender who gives none."""

    widget = forms.RadioSelect

    def __init__(self, *, choices: list[tuple[Any, Any]], **options: Any) -> None:
        usual = choices[0][0]
        super().__init__(
            choices=choices,
            coerce={str(value): value for value, _label in choices}.get,
            initial=usual,
            empty_value=usual,
            required=False,
            **options,
        )


class NamingForm(forms.Form):
    name = forms.CharField(label=_("Name of the event"), max_length=NAME_LENGTH)
    slug = forms.SlugField(
        label=_("Slug (optional)"),
        help_text=_("A short name for the board's address, such as cup-2027 in /e/cup-2027/."),
        required=False,
    )

    def clean(self) -> None:
        """A slug that nobody chose is never refused as taken."""
        if not self.errors and not self.cleaned_data["slug"]:
            stem = (
                slugify(self.cleaned_data["name"])[:40].strip("-") or f"cup-{timezone.localdate()}"
            )
            slugs = chain([stem], (f"{stem}-{number}" for number in count(2)))
            taken = set(Event.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
            self.cleaned_data["slug"] = next(slug for slug in slugs if slug not in taken)


class NewEventForm(NamingForm):
    field_order = [
        "name",
        "reading",
        *OPEN_RULES,
        "teams",
        "heats",
        "semis",
        "public",
        "name_display",
    ]

    reading = forms.ChoiceField(
        label=_("Which hands count?"),
        widget=forms.RadioSelect,
        choices=[
            ("5-of-7", _("Play seven, and count each player's lowest five")),
            ("7-of-7", _("Play seven, and count all seven")),
            ("5-of-5", _("Play five, and count all five")),
        ],
        help_text=_(
            "The rule sheet says both “每枱初賽比賽七局” (a table plays seven hands) and "
            "“以累計五局最低分數者為該組勝出者” (the lowest total of five hands wins). "
            "Your answer decides who goes through."
        ),
    )
    flush_order = Question(
        label=_("Which of two flushes wins?"),
        choices=[
            ("top_card", _("The one with the higher card")),
            ("suit_first", _("The one of the higher suit, and only then the higher card")),
        ],
    )
    double_from = Question(
        label=_("Do exactly ten cards left score double?"),
        choices=[(10, _("Yes: ten cards cost 20")), (11, _("No: ten cost 10, and eleven cost 22"))],
    )
    block_liability = Question(
        label=_("When does a player who did not block take all the losers' points?"),
        choices=[
            ("if_it_mattered", _("Only if their highest card would have stopped the winner")),
            ("always", _("Always, whatever they held")),
        ],
    )
    name_display = Question(
        label=_("How does the board show players' names?"), choices=NameDisplay.choices
    )
    teams = LinesField(
        label=_("Teams"), help_text=_("One a line."), initial="\n".join(DEFAULT_TEAMS)
    )
    heats = forms.IntegerField(
        label=_("Tables in the heats"),
        min_value=0,
        max_value=MOST_TABLES,
        initial=SHEET_FORMAT[StageKind.HEATS],
    )
    semis = forms.IntegerField(
        label=_("Tables in the semis"),
        help_text=_("0 leaves a stage out. The final is always one table."),
        min_value=0,
        max_value=MOST_TABLES,
        initial=SHEET_FORMAT[StageKind.SEMIS],
    )
    public = forms.BooleanField(
        label=_("Anybody may see the board"),
        help_text=_("Otherwise only staff can."),
        required=False,
        initial=True,
    )

    def __init__(
        self,
        data: Any = None,
        *args: Any,
        format: Format = SCHOOL,
        game: AnyGame = DEFAULT_GAME,
        **options: Any,
    ) -> None:
        """It asks only what the format and the game leave open."""
        super().__init__(data, *args, **options)
        self.rules_type = EVENT_RULES[game.name]
        asks = {
            "reading": format is SCHOOL and drops_hands(game),
            "teams": format.has_teams,
            "heats": format is SCHOOL,
            "semis": format is SCHOOL,
            **{rule: rule in self.rules_type.__struct_fields__ for rule in OPEN_RULES},
        }
        self.fields = {name: field for name, field in self.fields.items() if asks.get(name, True)}

    def rules(self, hands: int | None) -> AnyRules:
        """A number of `hands` all count."""
        typed = self.cleaned_data | READINGS.get(self.cleaned_data.get("reading", ""), {})
        if hands:
            typed |= {"hands_played": hands, "hands_counted": hands}
        names = typed.keys() & self.rules_type.__struct_fields__
        return self.rules_type(**{name: typed[name] for name in names})


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Event file"), help_text=_("JSON, of at most 20 MB."))


@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    actor = _creator(request)
    format = FORMATS.get(request.GET.get("format", ""), SCHOOL)
    game = TABLE_GAMES.get(request.GET.get("game", ""), DEFAULT_GAME)
    query = request.GET.copy()
    for figure in PlanForm.base_fields.keys() & request.POST.keys():
        query[figure] = request.POST[figure]
    plan = None if format is SCHOOL else PlanForm(query, format, game)
    if "work_out" in request.POST:
        # The rest is handed back unchecked. A box that is not ticked is not sent.
        typed = {"public": False, **request.POST.dict()}
        form = NewEventForm(initial=typed, format=format, game=game)
    else:
        form = NewEventForm(posted(request), format=format, game=game)
    if form.is_valid() and (plan is None or plan.is_valid()):
        with refusals_on(form):
            return once(request, lambda: _to_control(_create(form, plan, game, actor)))
    choices = {"formats": FORMATS, "format": format, "games": EVENT_GAMES, "game": game}
    context = {"form": form, "plan": plan, "query": query, **choices}
    return render(request, "organiser/new_event.html", context)


@transaction.atomic
def _create(form: NewEventForm, plan: PlanForm | None, game: AnyGame, by: Actor) -> Event:
    typed, outline = form.cleaned_data, plan.outline if plan else None
    event = create_event(
        slug=typed["slug"],
        name=typed["name"],
        public=typed["public"],
        game=game,
        rules=form.rules(outline.hands if outline else None),
        teams=typed.get("teams", ()),
        table_counts={kind: typed.get(kind, 0) for kind in (StageKind.HEATS, StageKind.SEMIS)},
        by=by,
    )
    if plan and outline:
        change_rounds(event=event, rounds=plan.round_rules(outline), by=by)
        for kind, stage in outline.stages(game).items():
            change_format(stage=event.stages.get(key=kind), by=by, **stage._asdict())
    return change_privacy(event=event, name_display=typed["name_display"], by=by)


@login_required
def upload_event(request: HttpRequest) -> HttpResponse:
    actor = _creator(request)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = read_event_file(form.cleaned_data["file"])
            with preparing_import(file=file, by=actor) as store:
                return once(request, lambda: _to_control(store()))
    return render(request, "organiser/upload_event.html", {"form": form})


@staff_page(Power.ORGANISE)
def copy(staff: StaffRequest) -> HttpResponse:
    form = NamingForm(staff.posted)
    if form.is_valid():
        with refusals_on(form):
            return _to_control(copy_event(event=staff.event, by=staff.actor, **form.cleaned_data))
    return staff.ask(
        form,
        title=gettext("Copy this event for next time"),
        intro=gettext("The copy is set up as this one was, but has no players, staff or results."),
        submit=gettext("Create the event"),
        back=staff.url("organiser:settings"),
    )


def _to_control(event: Event) -> HttpResponse:
    return redirect("organiser:control", event.slug)


def _creator(request: HttpRequest) -> Actor:
    actor = Actor.of(request.user)
    try:
        require_creator(actor)
    except ForbiddenError as refusal:
        raise PermissionDenied(str(refusal)) from None
    return actor
