"""The format that an event had before the day: as it stood when players were first seated."""

from math import ceil
from typing import NamedTuple

import msgspec

from games.protocol import AnyGame
from tournament.models import Action, Event, StageKind
from tournament.rules import DEFAULT_ADVANCE, MOST_TABLES, RoundRules

HAND_RULES = ("hands_played", "hands_counted")


class StagePlan(NamedTuple):
    table_count: int
    advance: int = DEFAULT_ADVANCE
    hands_played: int | None = None
    hands_counted: int | None = None


class Plan(NamedTuple):
    hand_rules: dict[str, int]
    stages: dict[str, StagePlan]
    rounds: RoundRules | None = None


def knock_out_for(rounds: RoundRules | None, game: AnyGame) -> dict[StageKind, StagePlan]:
    """The stages that seat a cut and narrow it to one table. With no rounds, the school's."""
    seats = len(game.seats)
    heats, semis, final = StagePlan(4), StagePlan(2), StagePlan(1)
    if rounds:
        tables = min(ceil((rounds.cut or 0) / seats), MOST_TABLES)
        advance = DEFAULT_ADVANCE if tables * DEFAULT_ADVANCE <= seats * seats else 1
        heats = StagePlan(tables, advance) if tables > 2 else StagePlan(0)
        left = ceil(tables * advance / seats) if tables > 2 else tables
        semis = StagePlan(left, max(seats // left, 1)) if left > 1 else StagePlan(0)
        final = StagePlan(min(tables, 1))
    return {StageKind.HEATS: heats, StageKind.SEMIS: semis, StageKind.FINAL: final}


def read_plan(event: Event) -> Plan:
    """From the history. What Daidee 0.1.0 did not log at an event's creation is taken as it is."""
    hands = {
        rule: getattr(event, rule) for rule in HAND_RULES if rule in event.rules.__struct_fields__
    }
    stages = {stage.key: StagePlan(stage.table_count) for stage in event.stages.all()}
    rounds = None
    actions = [
        Action.EVENT_CREATED,
        Action.RULES_CHANGED,
        Action.FORMAT_CHANGED,
        Action.ROUNDS_CHANGED,
    ]
    entries = event.audit_entries.filter(action__in=[*actions, Action.STAGE_SEATED])
    for action, details in entries.order_by("revision").values_list("action", "details"):
        if action == Action.STAGE_SEATED:
            break
        rules, counts = details.get("rules", {}), details.get("table_counts", {})
        hands |= {rule: rules[rule] for rule in hands if rule in rules}
        stages |= {kind: StagePlan(count) for kind, count in counts.items()}
        if action == Action.ROUNDS_CHANGED:
            rounds = msgspec.convert(details["rounds"], RoundRules | None)
        if action == Action.FORMAT_CHANGED:
            own = details["played"], details["counted"]
            follows_event = own[: len(hands)] == tuple(hands.values())
            stages[details["stage"]] = StagePlan(
                details["tables"], details["advance"], *(() if follows_event else own)
            )
    return Plan(hands, stages, rounds)
