"""Seating a rotation's rounds ahead, so that all of them can be printed at the start."""

from tournament.access import Actor
from tournament.changes.seating import seat_stage
from tournament.models import Stage
from tournament.standings.round_proposal import propose_round

# Each round reads all those before it, so the wait grows with the square of their number.
MOST_AT_ONCE = 30


def rounds_to_follow(stage: Stage) -> list[Stage]:
    """The unseated rounds that can be seated along with this one."""
    if stage.is_seated or not stage.is_round or stage.event.pairing != "rotation":
        return []
    later = stage.event.stages.filter(position__gt=stage.position, seated_from__isnull=True)
    return [each for each in later if each.is_round and each.is_in_format][: MOST_AT_ONCE - 1]


def seat_as_proposed(*, stage: Stage, by: Actor, stand_ins: bool = False) -> Stage:
    """The round is paired before the lock is taken, so hands get in between one and the next."""
    tables, byes = propose_round(stage, stand_ins=stand_ins)
    return seat_stage(stage=stage, seating=tables, byes=byes, by=by)
