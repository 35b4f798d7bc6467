"""Writes an event as a file that imports again to the same standings."""

import msgspec
from django.utils.translation import gettext as _
from msgspec import UNSET, UnsetType

from scoring.recordings import JudgedHand
from scoring.validation import REASON_LENGTH
from tournament.files.event_file.face import face_of
from tournament.files.event_file.naming import Naming
from tournament.files.event_file.schema import (
    FORMAT,
    MOST_BYTES,
    DrawnCard,
    EventFile,
    Named,
    PenaltyEntry,
    PlannedStage,
    PlayerEntry,
    RecordEntry,
    RoundsEntry,
    StageEntry,
    StageRules,
    SubstitutionEntry,
    TableEntry,
    hand_entry,
)
from tournament.files.moments import at_one_moment
from tournament.models import Event, NameDisplay, Onward, Penalty
from tournament.rules import drops_hands
from tournament.standings.berths import objections, still_open
from tournament.standings.reading import read_standings
from tournament.standings.recorded import judged_hands
from tournament.standings.values import StageStanding, Standings, TableStanding


def export_event(event: Event) -> EventFile:
    with at_one_moment(event.pk) as current:
        return event_file_of(current)


def event_file_of(event: Event) -> EventFile:
    """Call it within `at_one_moment`, so that the file's parts agree."""
    standings = read_standings(event)
    face = face_of(event)
    naming = Naming(event, standings, has_face=face is not UNSET)
    recorded = judged_hands(event)
    drops = drops_hands(event.game)
    own_rules = {
        stage.key: StageRules(stage.hands_played, stage.hands_counted if drops else None)
        for stage in event.stages.exclude(hands_played=None)
    }
    rounds = list(standings.round_stages)
    # A round that is still to come is written only to carry its own rules, or a later one's.
    while rounds and not (rounds[-1].tables or rounds[-1].key in own_rules):
        rounds.pop()
    roster, highest = naming.roster()
    return EventFile(
        format=naming.format,
        game=UNSET if naming.format == FORMAT else event.game_name,
        slug=event.slug,
        name=event.name,
        public=event.public,
        name_display=NameDisplay(event.name_display),
        final_held_back=event.final_held_back,
        self_check_in=event.self_check_in or UNSET,
        players_keep_score=event.players_keep_score or UNSET,
        deal_when_ready=event.deal_when_ready or UNSET,
        move_when_late=event.move_when_late or UNSET,
        time_zone=event.time_zone,
        rules=event.rules,
        teams=[team.name for team in event.teams.all()],
        roster=roster,
        face=face,
        last_player_number=(
            event.last_player_number if event.last_player_number > highest else UNSET
        ),
        rounds=_rounds(event, naming),
        stages=[
            StageEntry(
                kind=stage.kind,
                advance=stage.advance if stage.onward is Onward.BY_TABLE else None,
                rules=own_rules.get(stage.key),
                override=_override(stage, standings),
                tables=[
                    _table(table, naming, recorded.get(table.name, {})) for table in stage.tables
                ],
                byes=[Named(**naming.named(each.player, each.team)) for each in stage.byes],
            )
            for stage in (*rounds, *(each for each in standings.knock_out if each.tables))
        ],
        planned_stages=[
            PlannedStage(stage.kind, stage.advance, own_rules.get(stage.key), stage.table_count)
            for stage in standings.knock_out
            if not stage.tables
        ],
        penalties=[
            PenaltyEntry(reason=each.reason, **naming.on_roster(each.player_id))
            if each.player_id
            else PenaltyEntry(each.entrant.name, each.reason)
            for each in Penalty.objects.given_in(event).filter(withdrawn_at=None)
        ],
    )


def encode_event_file(file: EventFile) -> bytes:
    """Indented for people, unless that would take it past what can be imported."""
    compact = msgspec.json.encode(file)
    indented = msgspec.json.format(compact, indent=1)
    return (indented if len(indented) < MOST_BYTES else compact) + b"\n"


def _rounds(event: Event, naming: Naming) -> RoundsEntry | UnsetType:
    if event.rounds is None:
        return UNSET
    latest = event.cut_draws.last()
    drawn = latest.by_player if latest else {}
    draw = tuple(
        DrawnCard(card=card, **naming.on_roster(player))
        for player, card in drawn.items()
        if player in naming.players
    )
    return RoundsEntry(**msgspec.structs.asdict(event.rounds), draw=draw)


def _override(stage: StageStanding, standings: Standings) -> str | None:
    """The stage's own, and word of a later change that it does not answer for."""
    if stage.override and not stage.marked:
        return stage.override
    if stage.is_round:
        is_swiss = standings.rounds and standings.rounds.pairing == "swiss"
        if is_swiss and stage.tables and still_open(standings.stages_before(stage.key)):
            return _("An earlier table stopped counting after this round was seated.")
        return None
    seated = [seat.occupants[0].entrant for seat in stage.seats()]
    if objections(standings.stages_before(stage.key), seated):
        note = _("A correction changed the berths after this stage was seated.")
        return f"{note} {stage.override}".strip()[:REASON_LENGTH]
    return stage.override or None


def _table(table: TableStanding, naming: Naming, recorded: dict[int, JudgedHand]) -> TableEntry:
    draw = [seat.drawn for seat in table.seats]
    return TableEntry(
        seats=[PlayerEntry(**naming.seated(seat.occupants[0])) for seat in table.seats],
        substitutions=[
            SubstitutionEntry(
                **naming.seated(occupant), seat=seat.number, from_hand=occupant.from_hand
            )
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
