"""A player querying a hand, and the answer."""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from scoring.validation import validate
from tournament.access import Actor, Power, require
from tournament.changes.journal import lock_event, log_change
from tournament.changes.table_lock import lock_table
from tournament.models import Action, HandQuery, Table


@transaction.atomic
def query_hand(
    *, table: Table, number: int, words: str, by: Actor, key: UUID | None = None
) -> HandQuery:
    """A retry finds the first sending, by its `key` or by its words."""
    event, table, _sheet = lock_table(table, by, Power.PLAY)
    assert by.player, "only a player has the power to play"
    query = HandQuery(
        key=key or uuid4(), player=by.player, table=table, number=number, words=words.strip()
    )
    validate(query)
    own = by.player.queries.filter(table=table, number=number)
    if earlier := own.filter(key=query.key).first() or own.filter(closed_at=None).first():
        if earlier.words == query.words:
            return earlier
        raise ConflictError(_("You have queried hand %(number)s already.") % {"number": number})
    if HandQuery.objects.filter(key=query.key).exists():
        raise ConflictError(_("That id was used for another query."), field="id")
    if table.latest_version(number) is None:
        message = _("Hand %(number)s has not been entered.") % {"number": number}
        raise InvalidError(message, field="number")
    query.save()
    facts = {"table": table.name, "hand": number, "reason": query.words}
    log_change(event, Action.HAND_QUERIED, by=Actor.playing(by.player), **facts)
    return query


@transaction.atomic
def close_query(*, query: HandQuery, by: Actor, answer: str = "") -> HandQuery:
    """The player sees the answer. Correcting the hand is a change of its own."""
    event = lock_event(query.table.stage.event_id)
    require(by, Power.REFEREE, event, query.table)
    query, answer = HandQuery.objects.get(pk=query.pk), answer.strip()
    if query.closed_at:
        if answer not in ("", query.answer):
            raise ConflictError(_("Somebody has closed that query already."))
        return query
    query.answer, query.closed_at = answer, timezone.now()
    validate(query)
    query.save()
    facts = {"table": query.table.name, "hand": query.number, "player": query.player.tagged_name}
    log_change(event, Action.QUERY_CLOSED, by=by, reason=answer, **facts)
    return query
