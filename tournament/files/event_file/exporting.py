"""Writes an event as a file that imports again to the same standings."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import UNSET

from games.catalogue import DEFAULT_GAME
from scoring.recordings import JudgedHand
from scoring.validation import REASON_LENGTH
from tournament.files.event_file.schema import (
    FORMAT,
    MOST_BYTES,
    NEWEST_FORMAT,
    EventFile,
    PenaltyEntry,
    PlannedStage,
    PlayerEntry,
    RecordEntry,
    RosterEntry,
    StageEntry,
    StageRules,
    SubstitutionEntry,
    TableEntry,
    hand_entry,
)
from tournament.files.moments import at_one_moment
from tournament.models import Event, NameDisplay, Penalty, Player
from tournament.rules import drops_hands
from tournament.standings.berths import objections
from tournament.standings.reading import read_standings
from tournament.standings.recorded import judged_hands
from tournament.standings.values import Occupant, StageStanding, TableStanding


def export_event(event: Event) -> EventFile:
    with at_one_moment(event.pk) as current:
        return event_file_of(current)


def event_file_of(event: Event) -> EventFile:
    """Call it within `at_one_moment`, so that the file's parts agree."""
    standings = read_standings(event)
    players = event.players.in_bulk()
    recorded = judged_hands(event)
    drops = drops_hands(event.game)
    own_rules = {
        stage.kind: StageRules(stage.hands_played, stage.hands_counted if drops else None)
        for stage in event.stages.exclude(hands_played=None)
    }
    penalties = Penalty.objects.filter(team__event=event, withdrawn_at=None)
    roster, highest = _roster(event)
    # Format 1 has no key for the game, so it can hold only the default.
    game = UNSET if event.game_name == DEFAULT_GAME.name else event.game_name
    return EventFile(
        format=NEWEST_FORMAT if game or any(entry.tag for entry in roster) else FORMAT,
        game=game,
        slug=event.slug,
        name=event.name,
        public=event.public,
        name_display=NameDisplay(event.name_display),
        final_held_back=event.final_held_back,
        time_zone=event.time_zone,
        rules=event.rules,
        teams=[team.name for team in event.teams.all()],
        roster=roster,
        last_player_number=(
            event.last_player_number if event.last_player_number > highest else UNSET
        ),
        stages=[
            StageEntry(
                kind=stage.kind,
                advance=None if stage.is_final else stage.advance,
                rules=own_rules.get(stage.kind),
                override=_override(stage, standings.stages_before(stage.key)),
                tables=[
                    _table(table, players, recorded.get(table.name, {})) for table in stage.tables
                ],
            )
            for stage in standings.seated_stages
        ],
        planned_stages=[
            PlannedStage(stage.kind, stage.advance, own_rules.get(stage.kind), stage.table_count)
            for stage in standings.stages
            if not stage.tables
        ],
        penalties=[PenaltyEntry(*row) for row in penalties.values_list("team__name", "reason")],
    )


def encode_event_file(file: EventFile) -> bytes:
    """Indented for people, unless that would take it past what can be imported."""
    compact = msgspec.json.encode(file)
    indented = msgspec.json.format(compact, indent=1)
    return (indented if len(indented) < MOST_BYTES else compact) + b"\n"


def _roster(event: Event) -> tuple[list[RosterEntry], int]:
    """The roster, and its highest number. A number that follows by itself is left out."""
    roster, highest = [], 0
    rows = event.players.values_list("name", "team__name", "checked_in", "number", "tag")
    for name, team, checked_in, number, tag in rows:
        given = None if number == highest + 1 else number
        roster.append(RosterEntry(name, team, checked_in, given, tag=tag or None))
        highest = max(highest, number)
    return roster, highest


def _override(stage: StageStanding, earlier: Sequence[StageStanding]) -> str | None:
    """The stage's own, and word of a later change that it does not answer for."""
    if stage.override and not stage.marked:
        return stage.override
    if objections(earlier, [seat.occupants[0].team for seat in stage.seats()]):
        note = _("A correction changed the berths after this stage was seated.")
        return f"{note} {stage.override}".strip()[:REASON_LENGTH]
    return stage.override or None


def _table(
    table: TableStanding, players: dict[int, Player], recorded: dict[int, JudgedHand]
) -> TableEntry:
    def person(occupant: Occupant) -> dict[str, Any]:
        player, team = players[occupant.player], occupant.team
        return {"player": player.name, "team": team and team.name, "tag": player.tag or None}

    draw = [seat.drawn for seat in table.seats]
    return TableEntry(
        seats=[PlayerEntry(**person(seat.occupants[0])) for seat in table.seats],
        substitutions=[
            SubstitutionEntry(**person(occupant), seat=seat.number, from_hand=occupant.from_hand)
            for seat in table.seats
            for occupant in seat.occupants[1:]
        ],
        hands=[
            hand_entry(table.game_name)(*msgspec.structs.astuple(result))
            for result in table.results
        ],
        records=[
            RecordEntry(number, each.record, each.recording.reason if each.is_upheld else None)
            for number, each in recorded.items()
        ],
        draw=draw if any(draw) else None,
        closed_early=table.closed_early or None,
    )
