"""Reads a whole event as it stood at one moment, while hands go on being stored."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from tournament.changes.journal import lock_event
from tournament.models import Event


@contextmanager
def at_one_moment(event_id: int) -> Iterator[Event]:
    """For reading only. No query in the block sees a later change."""
    if connection.in_atomic_block:
        # It is too late to choose another kind of transaction.
        yield lock_event(event_id)
        return
    with _no_write_lock(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield Event.objects.get(pk=event_id)


@contextmanager
def _no_write_lock() -> Iterator[None]:
    """SQLite's transactions are set to take it as they begin."""
    with connection.execute_wrapper(
        lambda execute, sql, *rest: execute("BEGIN" if sql == "BEGIN IMMEDIATE" else sql, *rest)
    ):
        yield
