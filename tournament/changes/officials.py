"""Appointing an event's organisers, referees and dealers."""

from collections.abc import Collection
from typing import Any

from axes.utils import reset as lift_lock_out
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from scoring.validation import validate
from tournament.access import Actor, organised_events
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, Event, Official, Role, Table
from tournament.models.assignments import Assignee
from tournament.rules import MOST_TABLES


def appoint_official(
    *,
    event: Event,
    username: str,
    role: Role,
    by: Actor,
    password: str = "",
    tables: Collection[Table] = (),
    hashed: str = "",
    round_tables: Collection[int] = (),
) -> Official:
    """With a password this opens a new account; without one, it appoints an existing account.

    Hashing is too slow for a transaction, so a caller that is in one passes the password `hashed`.
    """
    hashed = hashed or (password and make_password(password))
    with transaction.atomic():
        event = lock_as_organiser(event.pk, by)
        username = User.normalize_username(username.strip())
        user = _new_account(username, password, hashed) if password else _existing_account(username)
        official, created = event.officials.get_or_create(user=user, role=role)
        if created:
            log_change(event, Action.OFFICIAL_APPOINTED, by=by, user=user.username, role=role)
        if tables or round_tables:
            assign_tables(
                official=official,
                tables={*official.tables.all(), *tables},
                round_tables={*official.round_tables, *round_tables},
                by=by,
            )
    return official


@transaction.atomic
def assign_tables(
    *, official: Official, tables: Collection[Table], by: Actor, round_tables: Collection[int] = ()
) -> None:
    """These become all of the official's tables."""
    event = lock_as_organiser(official.event_id, by)
    if store_assignment(event, official, tables, round_tables):
        facts = assignment_facts(official)
        log_change(event, Action.TABLES_ASSIGNED, by=by, user=official.user.username, **facts)


@transaction.atomic
def dismiss_official(*, official: Official, by: Actor) -> None:
    """Their account stays, and so does everything that they entered."""
    event = lock_as_organiser(official.event_id, by)
    others = event.officials.exclude(pk=official.pk)
    if official.role == Role.ORGANISER and not others.filter(role=Role.ORGANISER).exists():
        raise ConflictError(_("An event keeps at least one organiser. Appoint another first."))
    event.officials.filter(pk=official.pk).delete()
    details = {"user": official.user.username, "role": official.role}
    log_change(event, Action.OFFICIAL_DISMISSED, by=by, **details)


def reset_password(*, official: Official, password: str, by: Actor, hashed: str = "") -> None:
    """For a referee or a dealer who has forgotten theirs. It signs their browsers out."""
    hashed = hashed or make_password(password)
    with transaction.atomic():
        event = lock_as_organiser(official.event_id, by)
        user = event.officials.get(pk=official.pk).user
        if obstacle := obstacle_to_reset(user, by):
            raise ConflictError(obstacle)
        _check_password(password, user)
        user.password = hashed
        user.save(update_fields=["password"])
        lift_lock_out(username=user.username)
        log_change(event, Action.PASSWORD_RESET, by=by, user=user.username)


def obstacle_to_reset(user: User, by: Actor) -> str:
    """Why the actor may not set this account's password, or nothing if they may.

    Whoever sets a password can sign in with it, so the account must hold no more than they gave.
    """
    within_reach = user.offices.filter(event__in=organised_events(by)).exclude(role=Role.ORGANISER)
    if (
        user.is_superuser
        or user.is_staff
        or user.groups.exists()
        or user.user_permissions.exists()
        or user.offices.exclude(pk__in=within_reach).exists()
    ):
        return _(
            "%(name)s is more than a referee or a dealer at your events, so you cannot reset "
            "their password. Whoever runs Daidee can let them in with: daidee let_in %(name)s"
        ) % {"name": user.username}
    return ""


def store_assignment(
    event: Event, assignee: Assignee, tables: Collection[Table], round_tables: Collection[int]
) -> bool:
    """Whether anything changed. A table of one round stands for its number in them all."""
    check_own_tables(event, tables)
    if not all(1 <= number <= MOST_TABLES for number in round_tables):
        message = _("Tables are numbered from 1 to %(limit)s.") % {"limit": MOST_TABLES}
        raise InvalidError(message, field="round_tables")
    numbers = sorted({*round_tables, *(each.number for each in tables if each.stage.is_round)})
    others = {each for each in tables if not each.stage.is_round}
    assignee.refresh_from_db()
    if (numbers, others) == (assignee.round_tables, set(assignee.tables.all())):
        return False
    if numbers and not (event.round_count or assignee.round_tables):
        raise InvalidError(_("This event has no rounds."), field="round_tables")
    assignee.round_tables = numbers
    assignee.save(update_fields=["round_tables"])
    assignee.tables.set(others)
    return True


def assignment_facts(assignee: Assignee) -> dict[str, Any]:
    """For the history."""
    names = [table.name for table in assignee.tables.select_related("stage")]
    in_rounds = {"round_tables": assignee.round_tables} if assignee.round_tables else {}
    return {"tables": names, **in_rounds}


def check_own_tables(event: Event, tables: Collection[Table]) -> None:
    if any(table.stage.event_id != event.pk for table in tables):
        raise InvalidError(_("That table belongs to another event."), field="tables")


def _existing_account(username: str) -> User:
    try:
        return User.objects.get(username=username)
    except User.DoesNotExist:
        raise InvalidError(
            _("There is no account called %(name)s. Choose a password to open one.")
            % {"name": username},
            field="password",
        ) from None


def _new_account(username: str, password: str, hashed: str) -> User:
    user = User(username=username, password=hashed)
    validate(user)
    if User.objects.filter(username__iexact=username).exists():
        raise InvalidError(
            _(
                "There is already an account called %(name)s. To appoint it, leave the "
                "password empty. For somebody else, choose another name."
            )
            % {"name": username},
            field="username",
        )
    _check_password(password, user)
    user.save()
    return user


def _check_password(password: str, user: User) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise InvalidError(" ".join(error.messages), field="password") from None
