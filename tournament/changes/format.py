"""The format of a stage: its tables, how many go through, and how many hands they play."""

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.models import hands_of
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason, validate
from tournament.access import Actor
from tournament.changes.consequences import following_up
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, Event, Stage, StageKind, Table
from tournament.rules import drops_hands
from tournament.standings.reading import read_table
from tournament.standings.recorded import recorded_numbers


@transaction.atomic
def change_format(
    *,
    stage: Stage,
    table_count: int,
    advance: int,
    hands_played: int | None,
    hands_counted: int | None,
    by: Actor,
    reason: str = "",
    may_give_up: bool = False,
) -> Stage:
    """No tables leaves the stage out. With neither number of hands, it follows the event.

    After a cut, every berth has to have a seat, unless the caller `may_give_up` some.
    """
    event = lock_as_organiser(stage.event_id, by)
    stage = event.stages.get(pk=stage.pk)
    if (hands_played, hands_counted) != (None, None):
        hands_played = event.hands_played if hands_played is None else hands_played
        if drops_hands(event.game):
            hands_counted = event.hands_counted if hands_counted is None else hands_counted
        elif hands_counted in (None, hands_played):
            hands_counted = hands_played
        else:
            raise every_hand_counts()
        check_hand_counts(hands_played, hands_counted)
    new = {"advance": advance, "hands_played": hands_played, "hands_counted": hands_counted}
    if table_count != stage.table_count:
        _check_tables_may_change(stage, table_count)
    elif all(getattr(stage, field) == value for field, value in new.items()):
        return stage
    reshapes = (table_count, advance) != (stage.table_count, stage.advance)
    with following_up(stage, by) as facts:
        for field, value in new.items():
            setattr(stage, field, value)
        lay_tables(stage, table_count)
        check_hands_fit(stage)
    if not may_give_up and reshapes:
        check_playable(event)
    if reason or hands_of(event.game).filter(sheet__table__stage=stage).exists():
        reason = required_reason(reason)
    log_change(
        event,
        Action.FORMAT_CHANGED,
        by=by,
        stage=stage.key,
        tables=table_count,
        advance=advance,
        played=stage.counting.played,
        counted=stage.counting.counted,
        reason=reason,
        **facts,
    )
    return stage


def check_playable(event: Event) -> None:
    """Each stage that is still to come after a cut has a seat for all who will reach it."""
    coming, seats = event.cut or 0, len(event.game.seats)
    for stage in (
        event.stages.exclude(kind=StageKind.ROUND).exclude(table_count=0) if coming else ()
    ):
        if coming > stage.table_count * seats and not stage.is_seated:
            raise InvalidError(
                _(
                    "%(stage)s: %(players)s players would reach it, but it has %(seats)s seats. "
                    "Let fewer go through, or give it more tables."
                )
                % {"stage": stage.label, "players": coming, "seats": stage.table_count * seats},
                field="cut",
            )
        coming = min(coming, stage.table_count * stage.advance)


def _check_tables_may_change(stage: Stage, table_count: int) -> None:
    if stage.is_round:
        raise InvalidError(_("A round gets its tables when it is seated."), field="table_count")
    if stage.is_seated:
        raise ConflictError(
            _("This stage is seated. Change its number of tables where you reseat it."),
            field="table_count",
        )
    if table_count and stage.is_built_on():
        raise ConflictError(
            _("A later stage is seated. Clear its seating before you add this one."),
            field="table_count",
        )


def lay_tables(stage: Stage, table_count: int) -> list[Table]:
    """Save the stage with this many tables, and return them."""
    if stage.event.round_count and not stage.event.cut and not stage.is_round:
        if table_count:
            message = _("No stage follows these rounds. Set a cut first.")
            raise InvalidError(message, field="table_count")
    elif stage.is_final and table_count != 1:
        raise InvalidError(_("The final is one table."), field="table_count")
    if stage.advance > (seats := len(stage.event.game.seats)):
        message = _("A table has %(seats)s seats, so no more than that can go through.")
        raise InvalidError(message % {"seats": seats}, field="advance")
    stage.table_count = table_count
    validate(stage)
    stage.save()
    numbers = range(stage.tables.count() + 1, table_count + 1)
    Table.objects.bulk_create(Table(stage=stage, number=number) for number in numbers)
    return list(stage.tables.all()[:table_count])


def every_hand_counts() -> InvalidError:
    message = _("Every hand counts in this game, so leave out “hands_counted”.")
    return InvalidError(message, field="hands_counted")


def check_hand_counts(played: int, counted: int) -> None:
    if counted > played:
        raise InvalidError(
            _("Hands counted (%(counted)s) cannot be more than hands played (%(played)s).")
            % {"counted": counted, "played": played},
            field="hands_counted",
        )


def check_hands_fit(stage: Stage) -> None:
    """A shorter stage must not cut off what has already happened at a table."""
    for table in stage.tables.exclude(sheet=None).select_related("sheet"):
        standing = read_table(table)
        substituted = (seat.occupants[-1].from_hand for seat in standing.seats)
        reached = max(len(standing.results), *substituted, *recorded_numbers(table))
        if reached > stage.counting.played:
            raise ConflictError(
                _(
                    "%(table)s has already reached hand %(hand)s. "
                    "To save time, close the other tables early instead."
                )
                % {"table": table.name, "hand": reached},
                field="hands_played",
            )
