"""The rounds: their settings, and the parts that several pages show of them."""

from functools import partial
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import Actor, Power
from tournament.changes.rounds import change_rounds, clear_rounds_after
from tournament.models import Action, Event
from tournament.rules import MOST_ROUNDS, RoundRules
from tournament.standings.capacity import capacity_warnings
from tournament.standings.suggested_format import headcount_warnings, path_of
from tournament.standings.values import StageStanding, Standings
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm
from tournament.web.pages.forms import ReasonField, RewardsField
from tournament.web.pages.staff import StaffRequest, staff_page


class RoundCountForm(forms.Form):
    count = forms.IntegerField(
        label=_("Number of rounds"),
        help_text=_("0 leaves the rounds out."),
        min_value=0,
        max_value=MOST_ROUNDS,
    )
    reason = ReasonField(
        required=False,
        help_text=_("Needed to drop a round that is seated, or to rescore tables that count."),
    )


class RoundsForm(RoundCountForm):
    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial=msgspec.structs.asdict(event.rounds or RoundRules(count=0)))
        self.fields |= forms.fields_for_model(
            Event,
            ["cut", "pairing", "rank_by", *([] if event.individuals else ["team_players"])],
            widgets={"pairing": forms.RadioSelect, "rank_by": forms.RadioSelect},
            help_texts={
                "cut": gettext(
                    "The stages after the rounds are laid out to fit. "
                    "Leave it empty, and the ranking decides the event."
                ),
                "team_players": gettext("Its highest in the ranking, where no final follows."),
            },
        )
        self.fields["table_points"] = RewardsField(
            label=gettext("Table points"), help_text=gettext("For first place, second, and so on.")
        )
        self.fields["reason"] = self.fields.pop("reason")


@staff_page(Power.ORGANISE)
def rounds(staff: StaffRequest) -> HttpResponse:
    """Control's links give a `count`, and then nothing else is asked."""
    if count := staff.request.GET.get("count"):
        form = RoundCountForm(staff.posted, initial={"count": count})
        back = staff.url("organiser:control")
    else:
        form, back = RoundsForm(staff.posted, staff.event), staff.url("organiser:settings")
    return ask_and_confirm(
        staff,
        form,
        partial(_change, staff.event),
        title=gettext("Rounds"),
        intro=gettext(
            "In each round, everybody who is here sits at a new table. Rounds now: %(count)s."
        )
        % {"count": staff.event.round_count},
        submit=gettext("Save the rounds"),
        message=gettext("The rounds are saved."),
        back=back,
        rests_on=rests_on.changes(Action.ROUNDS_CHANGED),
    )


@transaction.atomic
def _change(event: Event, *, reason: str, by: Actor, **typed: Any) -> None:
    new = msgspec.structs.replace(event.rounds or RoundRules(count=0), **typed)
    clear_rounds_after(event=event, count=new.count, reason=reason, by=by)
    change_rounds(event=event, rounds=new if new.count else None, reason=reason, by=by)


class FormatSummary(NamedTuple):
    path: list[str]
    warnings: list[str]


def format_summary(event: Event, standings: Standings) -> FormatSummary:
    warnings = capacity_warnings(standings)
    if not event.round_count:
        return FormatSummary([], warnings)
    players = event.players.exclude(team=None, individual=False).filter(withdrawn=False).count()
    if not standings.rounds_are_over:
        warnings += headcount_warnings(players, event.cut, event.game)
    stages = (stage.label for stage in standings.knock_out)
    return FormatSummary(list(path_of(players, event.round_count, event.cut, stages)), warnings)


class RoundPicker(NamedTuple):
    chosen: StageStanding | None
    links: list[tuple[object, StageStanding | None]]
    """The first round, the last, and those near the chosen one. A gap has no stage."""
    has_gaps: bool
    next_to_seat: StageStanding | None = None


def pick_round(
    request: HttpRequest, standings: Standings, usual: StageStanding | None
) -> RoundPicker:
    """The round that the address asks for, or else the `usual` one."""
    stages = standings.round_stages
    if not stages:
        return RoundPicker(None, [], False)
    pages, asked = Paginator(stages, per_page=1), request.GET.get("round")
    page = pages.get_page(asked or (stages.index(usual) + 1 if usual else 1))
    links: list[tuple[object, StageStanding | None]] = [
        (number, stages[number - 1] if isinstance(number, int) else None)
        for number in pages.get_elided_page_range(page.number, on_each_side=3, on_ends=1)
    ]
    unseated = next((stage for stage in stages if not stage.tables), None)
    return RoundPicker(page[0] if asked else usual, links, len(links) < len(stages), unseated)
