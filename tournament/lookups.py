"""Finds what an address or a file names. What an actor may not see is missing, not forbidden."""

import re

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.judging import replay
from games.records.steps import Replay
from scoring.recordings import JudgedHand
from scoring.refusals import InvalidError
from tournament.access import Actor, Power, may
from tournament.accounts.identity import actor_of
from tournament.models import Event, StageKind, Table, Team
from tournament.models.events import team_key
from tournament.standings.public import shown_record
from tournament.standings.recorded import judged_hands_at

TABLE_NAME = re.compile(r"([HSF])([1-9][0-9]{0,2})")
_KINDS = {kind.letter: kind for kind in StageKind}


def visible_event(slug: str, to: Actor | HttpRequest) -> Event:
    """Given a request, this spares a public event's readers the queries that find who they are."""
    event = get_object_or_404(Event, slug=slug)
    if event.public or may(to if isinstance(to, Actor) else actor_of(to), Power.VIEW, event):
        return event
    raise Http404


def table_in_format(event: Event, name: str) -> Table:
    table = _table_of(event.slug, name)
    table.stage.event = event
    return table


def visible_table(slug: str, name: str, to: Actor) -> Table:
    """A seated table, read in one query with its event."""
    table = _table_of(slug, name)
    if table.sheet is None or not may(to, Power.VIEW, table.stage.event):
        raise Http404
    return table


def _table_of(slug: str, name: str) -> Table:
    parts = TABLE_NAME.fullmatch(name)
    if parts is None:
        raise Http404
    table = get_object_or_404(
        Table.objects.select_related("stage__event", "sheet"),
        stage__event__slug=slug,
        stage__kind=_KINDS[parts[1]],
        number=int(parts[2]),
    )
    if table.number > table.stage.table_count:
        raise Http404
    return table


class TeamsByName:
    """An event's teams, whatever the letter case, spacing or width of the name."""

    def __init__(self, event: Event) -> None:
        self._teams = {team_key(team.name): team for team in event.teams.all()}

    def __getitem__(self, name: str) -> Team:
        try:
            return self._teams[team_key(name)]
        except KeyError:
            message = _("The team “%(team)s” is unknown. It is not one of this event's teams.")
            raise InvalidError(message % {"team": name[:50]}, field="team") from None

    def or_none(self, name: str | None) -> Team | None:
        """No name means a stand-in."""
        return None if name is None else self[name]


def visible_replay(table: Table, number: int, actor: Actor) -> tuple[JudgedHand, Replay]:
    """Until a hand is over, only its dealer and the organisers see its cards."""
    event = table.stage.event
    judged = judged_hands_at(table).get(number)
    if judged is None or not (judged.is_over or may(actor, Power.DEAL, event, table)):
        raise Http404
    is_held_back = event.final_held_back and table.stage.kind == StageKind.FINAL
    if is_held_back and not any(may(actor, at, event, table) for at in (Power.DEAL, Power.REFEREE)):
        raise Http404
    return judged, replay(shown_record(event, judged.record), rules=event.rules)
