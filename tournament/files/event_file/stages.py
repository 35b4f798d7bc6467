"""The format that an event file's stages add up to."""

import math

from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import InvalidError
from tournament.changes.events import SHEET_FORMAT
from tournament.files.event_file.schema import EventFile, StageFormat
from tournament.models import StageKind
from tournament.models.stages import KNOCK_OUT, round_place, stage_label
from tournament.rules import DEFAULT_ADVANCE


def stages_by_key(file: EventFile) -> dict[str, StageFormat]:
    """The seated and the planned, if they are in an order that can be played."""
    listed = [*file.stages, *file.planned_stages]
    rounds = [each for each in listed if each.kind is StageKind.ROUND]
    later = [each for each in listed if each.kind is not StageKind.ROUND]
    kinds = [each.kind for each in later]
    if kinds != [kind for kind in KNOCK_OUT if kind in kinds]:
        raise InvalidError(
            _("The stages are heats, semis and final, in that order and once each, not %(kinds)s.")
            % {"kinds": show_list(kinds[:6])}
        )
    if listed[: len(rounds)] != rounds:
        raise InvalidError(_('Rounds come first, in "stages".'))
    if len(rounds) > (count := file.rounds.count if file.rounds else 0):
        message = _('There are %(rounds)s rounds here, but the "count" of "rounds" is %(count)s.')
        raise InvalidError(message % {"rounds": len(rounds), "count": count})
    if later and file.rounds and file.rounds.cut is None:
        raise InvalidError(_('No stage follows the rounds unless "rounds" has a "cut".'))
    by_key = {round_place(number)["key"]: each for number, each in enumerate(rounds, 1)}
    for key, each in by_key.items():
        if each.advance is not None:
            message = _('%(stage)s: a round has no "advance", since nobody is knocked out.')
            raise InvalidError(message % {"stage": stage_label(key)})
    return by_key | {each.kind.value: each for each in later}


def table_counts(file: EventFile) -> dict[StageKind, int]:
    """Of the knock-out stages, if it lists any. Later ones get seats for all the berths."""
    seated = [each for each in file.stages if each.kind is not StageKind.ROUND]
    counts = {each.kind: len(each.tables) or SHEET_FORMAT[each.kind] for each in seated}
    counts |= {
        each.kind: each.table_count for each in file.planned_stages if each.kind in KNOCK_OUT
    }
    if list(counts) == [StageKind.HEATS]:
        seats, heats = len(file.table_game.seats), [*seated, *file.planned_stages][0]
        berths = counts[StageKind.HEATS] * min(heats.advance or DEFAULT_ADVANCE, seats)
        if berths > seats:
            counts[StageKind.SEMIS] = math.ceil(berths / seats)
    return counts and {StageKind.FINAL: 1} | counts
