"""Finds what an address or a file names. What an actor may not see is missing, not forbidden."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.judging import replay
from games.records.steps import Replay
from scoring.recordings import JudgedHand
from tournament.access import Actor, Power, may
from tournament.models import Event, Table
from tournament.standings.public import shown_record
from tournament.standings.recorded import judged_hands_at
from tournament.web.pages.signing_in.identity import actor_of
from tournament.web.pages.signing_in.links import linked_player


def visible_event(slug: str, to: Actor | HttpRequest, needs: Power = Power.VIEW) -> Event:
    """Given a request, this spares a public event's readers the queries that find who they are."""
    event = get_object_or_404(Event, slug=slug)
    if event.public or may(to if isinstance(to, Actor) else actor_of(to), needs, event):
        return event
    raise Http404


def own_or_visible_event(slug: str, request: HttpRequest) -> Event:
    """For what names nobody and a player's pages need, even in a private event: its crest, say."""
    player = linked_player(request, slug)
    return player.event if player else visible_event(slug, request)


def table_in_format(event: Event, name: str) -> Table:
    table = _table_of(event.slug, name)
    table.stage.event = event
    return table


def visible_table(slug: str, name: str, to: Actor, needs: Power = Power.VIEW) -> Table:
    """A seated table, read in one query with its event."""
    table = _table_of(slug, name)
    if table.sheet is None or not may(to, needs, table.stage.event):
        raise Http404
    return table


def _table_of(slug: str, name: str) -> Table:
    tables = Table.objects.called(name).select_related("stage__event", "sheet")
    table = get_object_or_404(tables, stage__event__slug=slug)
    if table.number > table.stage.table_count:
        raise Http404
    return table


def visible_replay(table: Table, number: int, actor: Actor) -> tuple[JudgedHand, Replay]:
    """Until a hand is over, only its dealer and the organisers see its cards."""
    event = table.stage.event
    judged = judged_hands_at(table).get(number)
    if judged is None or not (judged.is_over or may(actor, Power.DEAL, event, table)):
        raise Http404
    is_held_back = event.final_held_back and table.stage.is_final
    if is_held_back and not any(may(actor, at, event, table) for at in (Power.DEAL, Power.REFEREE)):
        raise Http404
    return judged, replay(shown_record(event, judged.record), rules=event.rules)
