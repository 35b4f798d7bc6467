"""A table calling the organiser over."""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError
from tournament.access import Actor, Power
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.table_lock import lock_table
from tournament.models import Action, Call, Table


@transaction.atomic
def call_organiser(*, table: Table, by: Actor, key: UUID | None = None) -> Call:
    """A table that is already calling goes on with that call."""
    event, table, _sheet = lock_table(table, by, Power.SCORE)
    key = key or uuid4()
    call = Call.objects.filter(key=key).first() or table.calls.filter(answered_at=None).first()
    if call is None:
        call = Call.objects.create(key=key, table=table, called_by=by.name)
        log_change(event, Action.ORGANISER_CALLED, by=by, table=table.name)
    if call.table_id != table.pk:
        raise ConflictError(_("That id was used for another call."), field="id")
    return call


@transaction.atomic
def answer_call(*, call: Call, by: Actor) -> None:
    event = lock_as_organiser(call.table.stage.event_id, by)
    if Call.objects.filter(pk=call.pk, answered_at=None).update(answered_at=timezone.now()):
        log_change(event, Action.CALL_ANSWERED, by=by, table=call.table.name)
