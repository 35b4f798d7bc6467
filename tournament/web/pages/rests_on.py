"""What a form rests on, as a filter of the audit log. A form is stale once a later entry matches.

The matching entries are shown to the sender, so a referee's form names only its own table's.
"""

from django.db.models import Q

from tournament.models import Action, Event, Player, Stage, StageKind, Table

NOTHING = Q(pk__in=[])

_SEATING = (Action.STAGE_SEATED, Action.STAGE_RESEATED, Action.STAGE_UNSEATED)
_HANDS = (Action.HAND_RECORDED, Action.HAND_CORRECTED, Action.HAND_VOIDED, Action.HANDS_IMPORTED)
_ENDINGS = (Action.DRAW_RECORDED, Action.TABLE_CLOSED, Action.TABLE_REOPENED)
_SUBSTITUTES = (Action.SUBSTITUTE_SEATED, Action.SUBSTITUTE_WITHDRAWN)
_ARRIVALS = (Action.PLAYERS_ADDED, Action.CHECKED_IN, Action.CHECKED_OUT)
_WITHDRAWALS = (Action.PLAYER_WITHDRAWN, Action.PLAYER_RETURNED)
_RECORDS = (Action.RECORD_ATTACHED, Action.RECORD_WITHDRAWN, Action.RESULT_UPHELD)


def changes(*actions: Action, **details: object) -> Q:
    """Entries of these kinds, whose details have these values."""
    return Q(action__in=actions, **{f"details__{key}": value for key, value in details.items()})


def erasures() -> Q:
    """An old page must not bring back a name that has been erased."""
    return changes(Action.NAME_ERASED, Action.NAMES_ERASED)


def removed_names() -> Q:
    """What leaves a removed player's name in the history, and what takes it out."""
    return changes(Action.PLAYER_REMOVED) | erasures()


def player(player: Player) -> Q:
    return erasures() | changes(Action.PLAYER_CHANGED, player=player.tagged_name)


def seating(stage: Stage) -> Q:
    return changes(*_SEATING, Action.SEATING_KEPT, stage=stage.key)


def sheet(table: Table) -> Q:
    """Reseating a stage leaves alone the tables whose players stay."""
    stage = table.stage.key
    reseated = changes(Action.STAGE_RESEATED, stage=stage, tables__icontains=f'"{table.name}"')
    return reseated | changes(Action.STAGE_UNSEATED, stage=stage)


def hand(table: Table, number: int) -> Q:
    return sheet(table) | changes(*_HANDS, table=table.name, hand=number)


def results(table: Table) -> Q:
    return sheet(table) | changes(*_HANDS, *_ENDINGS, table=table.name)


def substitutes(table: Table) -> Q:
    return sheet(table) | changes(*_SUBSTITUTES, table=table.name)


def berths(stage: Stage) -> Q:
    """What decides who may sit in this stage. Its own hands do not."""
    earlier = stage.event.stages.filter(position__lt=stage.position).exclude(kind=StageKind.ROUND)
    tables = Table.objects.filter(stage__in=earlier).select_related("stage")
    played = ranking() | changes(*_WITHDRAWALS, Action.CUT_DRAWN) if stage.event.cut else NOTHING
    for each in earlier:
        played |= seating(each) | changes(Action.FORMAT_CHANGED, stage=each.key)
    names = [table.name for table in tables]
    return played | changes(*_HANDS, *_ENDINGS, *_SUBSTITUTES, table__in=names)


def rounds() -> Q:
    return changes(*_SEATING, stage__startswith=StageKind.ROUND) | changes(Action.ROUNDS_CHANGED)


def ranking() -> Q:
    return rounds() | changes(*_HANDS, *_ENDINGS, *_SUBSTITUTES, table__startswith="R")


def proposal(stage: Stage) -> Q:
    """Who is here matters only until the stage is first seated."""
    arrivals = NOTHING if stage.is_seated else changes(*_ARRIVALS)
    own_format = changes(Action.FORMAT_CHANGED, stage=stage.key)
    return _seats(stage) | own_format | berths(stage) | arrivals


def round_plan(stage: Stage, is_proposal: bool, is_overridden: bool) -> Q:
    """Play elsewhere outdates only a Swiss proposal, and not one that is meant to be early."""
    if not is_proposal:
        return _seats(stage)
    is_ranked = stage.event.pairing == "swiss" and not is_overridden
    absences = changes(Action.SITTING_OUT, Action.SITTING_IN, stage=stage.key)
    return _seats(stage) | changes(*_ARRIVALS) | absences | (ranking() if is_ranked else rounds())


def _seats(stage: Stage) -> Q:
    roster = changes(Action.PLAYER_CHANGED, Action.PLAYER_REMOVED, *_WITHDRAWALS)
    return seating(stage) | changes(*_SUBSTITUTES, table__startswith=stage.prefix) | roster


def standings() -> Q:
    return changes(
        *_SEATING,
        *_HANDS,
        *_ENDINGS,
        *_SUBSTITUTES,
        *_RECORDS,
        *_WITHDRAWALS,
        Action.CUT_DRAWN,
        Action.ROUNDS_CHANGED,
        Action.SEATING_KEPT,
        Action.RULES_CHANGED,
        Action.FORMAT_CHANGED,
        Action.TEAM_ADDED,
        Action.TEAM_REMOVED,
        Action.PENALTY_GIVEN,
        Action.PENALTY_WITHDRAWN,
        Action.PUBLISHED,
    )


def privacy(event: Event) -> Q:
    """Revealing a final announces its publication, which a change to the standings outdates."""
    is_waiting = event.final_held_back and event.publications.exists()
    return changes(Action.PRIVACY_CHANGED) | (standings() if is_waiting else NOTHING)


def removals() -> Q:
    """What can take a page away altogether."""
    return changes(
        Action.PLAYER_REMOVED,
        Action.TEAM_REMOVED,
        Action.OFFICIAL_DISMISSED,
        Action.STAGE_RESEATED,
        Action.STAGE_UNSEATED,
        Action.FORMAT_CHANGED,
    )


def stage_format(stage: Stage) -> Q:
    """Seating a stage sets its number of tables, and an empty count follows the event's rules."""
    own = changes(*_SEATING, Action.FORMAT_CHANGED, stage=stage.key)
    return own | changes(Action.RULES_CHANGED)
