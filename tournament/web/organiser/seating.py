"""Seating a stage from the proposal, and reviewing a seating afterwards."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.changes.seating import keep_seating, seat_stage, unseat_stage
from tournament.models import Event, Stage
from tournament.rules import MOST_TABLES
from tournament.standings.berths import Berth, berths_won, list_berths, objections
from tournament.standings.capacity import teams_left_out
from tournament.standings.effects import changes_since_seating
from tournament.standings.presence import those_present
from tournament.standings.proposal import Seating, berths_to_give_up, propose_seating
from tournament.standings.reading import read_names, read_standings
from tournament.web.organiser.swapping import SwappingPage
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm, confirm_and_make
from tournament.web.pages.forms import ReasonField, ReasonForm, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page
from tournament.web.pages.tokens import form_id

# Players times tables. Past this, the lists are filled in the browser as they are opened.
MOST_LISTED = 2000


class ProposalForm(forms.Form):
    tables = forms.IntegerField(min_value=1, max_value=MOST_TABLES)


class TicksField(forms.Field):
    """The berths that the proposed seats leave out. Other ticks need another proposal."""

    widget = forms.CheckboxSelectMultiple

    def validate(self, value: list[str]) -> None:
        if set(value) != set(self.initial):
            raise forms.ValidationError(
                gettext(
                    "Nothing was saved, because the seats do not follow the ticks yet. "
                    "Choose “Propose without the ticked berths”, check the seats, then confirm."
                )
            )


class SeatingForm(forms.Form):
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)
    override = ReasonField(
        label=_("Override (optional)"),
        help_text=_(
            "To seat before every table is settled, or to give a team more seats than it won, "
            "say why. The board shows it."
        ),
        required=False,
    )

    def __init__(
        self, data: Any, stage: Stage, seating: Seating, given_up: Sequence[Berth] = ()
    ) -> None:
        super().__init__(
            data, initial={"replaces": stage.seating_version if stage.is_seated else None}
        )
        if given_up:
            self.fields["give_up"] = TicksField(initial=[berth.key for berth in given_up])
        self.seats = stage.event.game.seats
        self.names = [stage.table_name(n) for n in range(1, len(seating) + 1)]
        roster = list(stage.event.players.select_related("team").order_by("team__position", "pk"))
        self.absent = set(roster) - set(those_present(roster))
        squads = defaultdict(list)
        for player in roster:
            team = player.team.name if player.team else gettext("Stand-in")
            why = gettext("withdrawn") if player.withdrawn else gettext("not checked in")
            away = [why] if player in self.absent else []
            squads[team].append((player.pk, " · ".join([player.shown_name, team, *away])))
        new_stand_in = ("", gettext("A new stand-in"))
        choices: list[Any] = [new_stand_in, *squads.items()]
        labels = dict(choice for squad in squads.values() for choice in squad)
        # Every player in every seat's list grows with the square of the event.
        self.shared_choices = squads.items() if len(labels) * len(seating) > MOST_LISTED else None
        for table, players in zip(self.names, seating, strict=True):
            for seat, proposed in zip(self.seats, players, strict=True):
                name = f"{table}_{seat}"
                if self.shared_choices:
                    typed = data.get(name, "") if data else str(proposed)
                    chosen = int(typed) if typed.isdecimal() and len(typed) < 20 else None
                    # A stale form's seat may go back to the proposed player.
                    listed = [pk for pk in dict.fromkeys([chosen, proposed]) if pk in labels]
                    choices = [new_stand_in, *((pk, labels[pk]) for pk in listed)]
                place = gettext("%(table)s seat %(seat)s") % {"table": table, "seat": seat}
                self.fields[name] = forms.IntegerField(
                    widget=forms.Select({"aria-label": place}, choices),
                    required=False,
                    initial=proposed,
                )

    @property
    def tables(self) -> dict[str, list[forms.BoundField]]:
        return {table: [self[f"{table}_{seat}"] for seat in self.seats] for table in self.names}

    @property
    def seating(self) -> Seating:
        return [
            [self.cleaned_data[f"{table}_{seat}"] for seat in self.seats] for table in self.names
        ]


@staff_page(Power.ORGANISE, is_slow=True)
def seat(staff: StaffRequest, kind: str) -> HttpResponse:
    stage = _stage_in_format(staff, kind)
    if stage.is_round or staff.event.individuals:
        return SwappingPage(staff, stage).respond()
    respond = partial(_seat_teams, staff, kind)
    return respond() if staff.posted is None else staff.once(respond)


def _stage_in_format(staff: StaffRequest, kind: str) -> Stage:
    stage = get_object_or_404(staff.event.stages, key=kind)
    if not stage.is_in_format:
        raise Http404
    return stage


def _seat_teams(staff: StaffRequest, kind: str) -> HttpResponse:
    """A team may give its berth to any of its players, so each seat has a list to choose from."""
    stage = _stage_in_format(staff, kind)
    standings = read_standings(staff.event)
    earlier = standings.stages_before(kind)
    current = standings.stages[len(earlier)]
    asked = ProposalForm(staff.request.GET)
    is_proposal = asked.is_valid() or not current.tables
    give_up = set(staff.request.GET.getlist("give_up"))
    if is_proposal:
        table_count = asked.cleaned_data["tables"] if asked.is_valid() else None
        seating = propose_seating(stage, table_count, give_up=give_up)
    else:
        seating = [[each.player for each in table.seats] for table in current.tables]

    if "propose" in staff.request.POST:
        ticked = staff.request.POST.getlist("give_up")
        query = urlencode({"tables": len(seating), "give_up": ticked}, doseq=True)
        return redirect(f"{staff.request.path}?{query}")

    won = list_berths(earlier[-1]) if earlier else []
    seat_count = sum(map(len, seating))
    given_up = berths_to_give_up(won, seat_count, give_up) if is_proposal else []
    # A page of 0.1.0 has no ticks.
    has_ticks = staff.posted is None or form_id(staff.request) is not None
    form = SeatingForm(staff.posted, stage, seating, given_up if has_ticks else ())
    if staff.accepts(form, rests_on.proposal(stage)):
        change = partial(
            seat_stage,
            stage=stage,
            seating=form.seating,
            override=form.cleaned_data["override"],
            replaces=form.cleaned_data["replaces"],
            may_give_up=False,
            by=staff.actor,
        )
        message = gettext("%(stage)s: seated.") % {"stage": stage}
        with refusals_on(form):
            return confirm_and_make(
                staff, change, message=message, then=staff.url("organiser:control")
            )

    berths = berths_won(earlier[-1]) if earlier else None
    names = read_names(staff.event)
    seated = {player for table in seating for player in table}
    teams = list(staff.event.teams.all())
    ticks = set(form["give_up"].value() if "give_up" in form.fields else (b.key for b in given_up))
    return staff.render(
        "organiser/seating.html",
        form=form,
        stage=current,
        is_proposal=is_proposal,
        most_tables=MOST_TABLES,
        tables=[
            (name, fields, len(played.results) if (played := standings.tables.get(name)) else 0)
            for name, fields in form.tables.items()
        ],
        previous=earlier[-1] if earlier else None,
        forfeiting=[] if earlier else _teams_without_a_seat(staff.event, seating),
        berths=berths and berths.most_common(),
        changes=current.marked
        and earlier
        and changes_since_seating(stage.seated_from or {}, earlier[-1], names, current),
        walkovers=[] if current.is_final else _tables_with_no_contest(stage, seating),
        left_out=[] if earlier else teams_left_out(teams, len(seating), current.game),
        absent=sorted(str(each) for each in form.absent if is_proposal and each.pk in seated),
        choices=given_up and [(berth, berth.key in ticks) for berth in won],
        seat_count=seat_count,
        names=names,
        objections=objections(earlier, [each.occupants[0].team for each in current.seats()]),
        too_early=objections(earlier, []),
    )


def _tables_with_no_contest(stage: Stage, seating: Seating) -> list[str]:
    in_teams = set(stage.event.players.exclude(team=None).values_list("pk", flat=True))
    return [
        stage.table_name(number)
        for number, table in enumerate(seating, 1)
        if 0 < len(in_teams.intersection(table)) <= stage.advance < len(table)
    ]


def _teams_without_a_seat(event: Event, seating: Seating) -> list[str]:
    seated = [player for table in seating for player in table if player]
    return [team.name for team in event.teams.exclude(players__in=seated)]


@staff_page(Power.ORGANISE)
def keep(staff: StaffRequest, kind: str) -> HttpResponse:
    stage = get_object_or_404(staff.event.stages, key=kind)
    form = ReasonForm(staff.posted)
    if staff.accepts(form, rests_on.seating(stage) | rests_on.berths(stage)):
        with refusals_on(form):
            keep_seating(stage=stage, by=staff.actor, **form.cleaned_data)
            return staff.done(gettext("The seating stands."), staff.url("organiser:control"))
    return staff.ask(
        form,
        title=gettext("Keep the seating: %(stage)s") % {"stage": stage},
        intro=gettext("Nobody moves. The board shows your reason as this stage's override."),
        submit=gettext("Keep the seating"),
        back=staff.url("organiser:seating", kind),
    )


@staff_page(Power.ORGANISE)
def clear(staff: StaffRequest, kind: str) -> HttpResponse:
    stage = get_object_or_404(staff.event.stages, key=kind)
    return ask_and_confirm(
        staff,
        ReasonForm(staff.posted),
        partial(unseat_stage, stage=stage),
        title=gettext("Clear the seating: %(stage)s") % {"stage": stage},
        intro=gettext(
            "The stage goes back to not being seated. Its sheets are kept, but no longer count."
        ),
        submit=gettext("Clear the seating"),
        back=staff.url("organiser:seating", kind),
        message=gettext("The seating is cleared."),
        rests_on=rests_on.seating(stage),
        then=staff.url("organiser:control"),
    )
