"""The format that an event had before the day: as it stood when players were first seated."""

from typing import NamedTuple

from tournament.models import Action, Event
from tournament.rules import DEFAULT_ADVANCE

HAND_RULES = ("hands_played", "hands_counted")


class StagePlan(NamedTuple):
    table_count: int
    advance: int = DEFAULT_ADVANCE
    hands_played: int | None = None
    hands_counted: int | None = None


class Plan(NamedTuple):
    hand_rules: dict[str, int]
    stages: dict[str, StagePlan]


def read_plan(event: Event) -> Plan:
    """From the history. What Daidee 0.1.0 did not log at an event's creation is taken as it is."""
    hands = {rule: getattr(event, rule) for rule in HAND_RULES}
    stages = {stage.key: StagePlan(stage.table_count) for stage in event.stages.all()}
    actions = [Action.EVENT_CREATED, Action.RULES_CHANGED, Action.FORMAT_CHANGED]
    entries = event.audit_entries.filter(action__in=[*actions, Action.STAGE_SEATED])
    for action, details in entries.order_by("revision").values_list("action", "details"):
        if action == Action.STAGE_SEATED:
            break
        rules, counts = details.get("rules", {}), details.get("table_counts", {})
        hands |= {rule: rules[rule] for rule in HAND_RULES if rule in rules}
        stages |= {kind: StagePlan(count) for kind, count in counts.items()}
        if action == Action.FORMAT_CHANGED:
            own = details["played"], details["counted"]
            follows_event = own == tuple(hands.values())
            stages[details["stage"]] = StagePlan(
                details["tables"], details["advance"], *(() if follows_event else own)
            )
    return Plan(hands, stages)
