"""Referees' slips, and the phones that use them."""

from collections.abc import Collection
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, lock_event, log_change
from tournament.changes.officials import assignment_facts, store_assignment
from tournament.models import Action, Event, Phone, PhoneState, Slip, Table
from tournament.models.slips import read_code
from tournament.standings.staffing import without_a_slip

DEFAULT_DAYS = 14
MOST_DAYS = 30
MOST_WAITING = 5


@transaction.atomic
def issue_slip(
    *,
    event: Event,
    label: str,
    tables: Collection[Table],
    by: Actor,
    days: int = DEFAULT_DAYS,
    round_tables: Collection[int] = (),
) -> Slip:
    event = lock_as_organiser(event.pk, by)
    if not 1 <= days <= MOST_DAYS:
        message = _("A slip lasts from 1 to %(limit)s days.") % {"limit": MOST_DAYS}
        raise InvalidError(message, field="days")
    slip = Slip(event=event, label=label.strip(), expires_at=timezone.now() + timedelta(days=days))
    validate(slip)
    slip.save()
    store_assignment(event, slip, tables, round_tables)
    log_change(event, Action.SLIP_ISSUED, by=by, slip=slip.label, **assignment_facts(slip))
    return slip


@transaction.atomic
def issue_missing_slips(*, event: Event, by: Actor, days: int = DEFAULT_DAYS) -> list[Slip]:
    """Give a slip to every table without one. The nth slip has the nth table of each stage."""
    event = lock_as_organiser(event.pk, by)
    without, in_rounds = without_a_slip(event)
    return [
        issue_slip(
            event=event,
            label=_free_label(event, number),
            tables=[table for table in without if table.number == number],
            round_tables=in_rounds & {number},
            by=by,
            days=days,
        )
        for number in sorted(in_rounds | {table.number for table in without})
    ]


def _free_label(event: Event, number: int) -> str:
    """That of the table's number, or else of the next that no slip has."""
    taken = set(event.slips.usable().values_list("label", flat=True))
    labels = (_("Referee %(number)s") % {"number": each} for each in count(number))
    return next(label for label in labels if label not in taken)


@transaction.atomic
def assign_slip(
    *, slip: Slip, tables: Collection[Table], by: Actor, round_tables: Collection[int] = ()
) -> None:
    event = lock_as_organiser(slip.event_id, by)
    if store_assignment(event, slip, tables, round_tables):
        log_change(event, Action.SLIP_CHANGED, by=by, slip=slip.label, **assignment_facts(slip))


@transaction.atomic
def revoke_slip(*, slip: Slip, by: Actor) -> None:
    """Its phones are signed out with it."""
    event = lock_as_organiser(slip.event_id, by)
    if event.slips.filter(pk=slip.pk, revoked_at=None).update(revoked_at=timezone.now()):
        log_change(event, Action.SLIP_REVOKED, by=by, slip=slip.label)


@transaction.atomic
def note_slips_printed(*, event: Event, address: str, by: Actor) -> None:
    """So that the organiser can be warned when the server is no longer at that address."""
    event = lock_as_organiser(event.pk, by)
    if event.slips.usable().exclude(printed_for=address).update(printed_for=address):
        log_change(event, Action.SLIPS_PRINTED, by=by, address=address)


@transaction.atomic
def join_with_code(
    *, code: str, name: str, known: Phone | None = None, keep_own_slip: bool = False
) -> Phone:
    """The first phone to use a slip is let in, and any other waits for an organiser.

    `known` is the phone that this browser already is, if it has used a slip before. A browser
    holds one slip at a time: with `keep_own_slip`, one that is signed in is refused another.
    """
    found = Slip.objects.filter(code=read_code(code)).first()
    if found is None:
        raise InvalidError(_("No slip has that code. Check it letter by letter."), field="code")
    event = lock_event(found.event_id)
    slip = event.slips.get(pk=found.pk)
    if not slip.is_usable:
        problem = _("That slip was revoked.") if slip.revoked_at else _("That slip has expired.")
        raise InvalidError(" ".join([problem, _("Ask the organiser for a new one.")]), field="code")
    if known and known.slip_id == slip.pk and known.state != PhoneState.REFUSED:
        return _rename(event, slip.phones.get(pk=known.pk), name.strip())
    if known and known.is_admitted and keep_own_slip:
        raise ConflictError(
            _(
                "That is the slip “%(other)s”, and this phone has “%(own)s”. Taking it signs the "
                "phone out of its own tables, and only the organiser can let it back in."
            )
            % {"other": slip.label, "own": known.slip.label},
            field="keep_own_slip",
        )
    if slip.phones.filter(state=PhoneState.WAITING).count() >= MOST_WAITING:
        raise ConflictError(_("Too many phones are waiting for this slip. Ask the organiser."))
    state = PhoneState.WAITING if slip.phones.exists() else PhoneState.APPROVED
    phone = Phone(slip=slip, name=name.strip(), state=state)
    validate(phone)
    phone.save()
    action = Action.PHONE_JOINED if phone.is_admitted else Action.PHONE_WAITING
    log_change(event, action, by=Actor.at(phone))
    return phone


@transaction.atomic
def decide_on_phone(*, phone: Phone, approve: bool, by: Actor) -> Phone:
    event = lock_as_organiser(phone.slip.event_id, by)
    phone = Phone.objects.get(pk=phone.pk)
    state = PhoneState.APPROVED if approve else PhoneState.REFUSED
    if phone.state != state:
        phone.state = state
        phone.save()
        action = Action.PHONE_APPROVED if approve else Action.PHONE_REFUSED
        log_change(event, action, by=by, phone=str(phone))
    return phone


def _rename(event: Event, phone: Phone, name: str) -> Phone:
    if phone.name != name:
        old, phone.name = phone.name, name
        validate(phone)
        phone.save()
        log_change(event, Action.PHONE_RENAMED, by=Actor.at(phone), old=old)
    return phone
