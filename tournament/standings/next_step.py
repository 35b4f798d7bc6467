"""The one thing that an organiser should do next."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.models import Event, StageKind
from tournament.standings.briefly import show_briefly
from tournament.standings.reading import is_published
from tournament.standings.staffing import referees_by_table
from tournament.standings.values import StageStanding, Standings
from tournament.standings.whereabouts import stage_in_play


class Step(NamedTuple):
    code: str
    title: str
    explanation: str
    path: str


def next_step(event: Event, standings: Standings) -> Step:
    if _awaits_cut_draw(standings):
        return Step(
            "enter_cut_draw",
            _("Enter the draw across the cut"),
            _("Players are level across the line. Each draws a card, and the higher wins."),
            reverse("organiser:cut_draw", args=[event.slug]),
        )
    for stage in standings.stages:
        if stage.marked:
            return Step(
                "review_seating",
                _("Review the seating: %(stage)s") % {"stage": stage.label},
                _(
                    "Who went through has changed since this stage was seated. "
                    "Reseat it, or keep it as it is with a reason."
                ),
                reverse("organiser:seating", args=[event.slug, stage.key]),
            )
    awaited = [table for stage in standings.stages for table in stage.awaited_draws]
    if awaited and not is_published(standings, event.publications.last()):
        return _draw_at(event, awaited[0])
    if standings.finished:
        return _after_play(event, standings)
    if (stage_awaited := awaited_stage(standings)) and (
        step := _during(event, standings, stage_awaited)
    ):
        return step
    entered = event.players.exclude(team=None, individual=False)
    if not standings.seated_stages and not entered.exists():
        return Step(
            "add_players",
            _("Add the players"),
            _("Type or paste their names, one a line.")
            if event.individuals
            else _("Type or paste each team's names. Stand-ins fill any seats that are left."),
            reverse("organiser:players", args=[event.slug]),
        )
    stage = next((stage for stage in standings.stages if not stage.tables), standings.stages[-1])
    titles = {
        StageKind.ROUND: _("Seat round %(number)s") % {"number": standings.stages.index(stage) + 1},
        StageKind.HEATS: _("Seat the heats"),
        StageKind.SEMIS: _("Seat the semis"),
        StageKind.FINAL: _("Seat the final"),
    }
    return Step(
        "seat_stage",
        titles[stage.kind],
        _("Daidee proposes the seating. You can change any seat before you confirm it.")
        if standings.seated_stages
        else _("If anybody may be missing, use Check-in first. Then Daidee proposes the seating."),
        reverse("organiser:seating", args=[event.slug, stage.key]),
    )


def awaited_stage(standings: Standings) -> StageStanding | None:
    """The seated stage that the event is waiting for, or else the last that was played.

    An override can leave a stage unsettled for good once a knock-out stage is seated.
    Until then every round has to be finished, even one that the hall has moved on from.
    """
    seated = standings.seated_stages
    if not (seated and seated[-1].is_round):
        return seated[-1] if seated else None
    in_play = stage_in_play(standings)
    return next((stage for stage in (in_play, *seated) if stage and stage.unsettled), seated[-1])


def _awaits_cut_draw(standings: Standings) -> bool:
    """Not once an override has seated the next stage without it."""
    if not (standings.cut and standings.cut.needs_draw):
        return False
    following = standings.knock_out[0]
    return following.marked or not following.tables


def _draw_at(event: Event, table: str) -> Step:
    return Step(
        "enter_draw",
        _("Enter the draw at %(table)s") % {"table": table},
        _("Players are level across the line. Each draws a card, and the higher wins."),
        reverse("referee:draw", args=[event.slug, table]),
    )


def _during(event: Event, standings: Standings, stage: StageStanding) -> Step | None:
    for table in stage.tables:
        if table.needs_draw:
            return _draw_at(event, table.name)
    playing = [table for table in stage.tables if not table.complete]
    if not playing:
        return None
    has_begun = any(table.results for table in stage.tables)
    refereed = referees_by_table(event)
    has_referee = any(table.name in refereed for table in stage.tables)
    is_first = stage is standings.stages[0]
    if event.players_keep_score and not event.players.exclude(link_digest=None).exists():
        return Step(
            "print_links",
            _("Print the players' cards"),
            _("Players keep the score, and each needs their own link to do so."),
            reverse("organiser:links", args=[event.slug]),
        )
    # An organiser who ran the first stage with no referee means to go on alone.
    if not has_begun and (is_first or refereed) and not (has_referee or event.players_keep_score):
        return Step(
            "assign_referees",
            _("Assign the referees"),
            _("Referees enter hands on their phones. Or open a table and enter them yourself."),
            reverse("organiser:slips", args=[event.slug]),
        )
    return Step(
        "play",
        _("Enter hands at %(table)s") % {"table": playing[0].name},
        _("Still playing: %(tables)s.") % {"tables": show_briefly(table.name for table in playing)},
        reverse("referee:table", args=[event.slug, playing[0].name]),
    )


def _after_play(event: Event, standings: Standings) -> Step:
    latest = event.publications.last()
    if latest and is_published(standings, latest):
        if event.final_held_back and standings.final:
            return Step(
                "reveal",
                _("Reveal the final"),
                _("The standings are published, but the hall cannot see the final until you do."),
                reverse("organiser:reveal", args=[event.slug]),
            )
        return Step(
            "done",
            _("See the results"),
            _("The standings are published. There is nothing left to do."),
            latest.get_absolute_url(),
        )
    return Step(
        "publish",
        _("Publish again") if latest else _("Publish the standings"),
        _("Something has changed since the last publication, which stays on record.")
        if latest
        else _("Play is over. Until you publish, the board says that it is provisional."),
        reverse("organiser:publish", args=[event.slug]),
    )
