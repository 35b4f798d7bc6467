"""A draft: an empty SQLite database in memory, where new rows are made without the write lock.

SQLite has one lock for all its writers, so a long transaction would hold up every hand. Changes
run in a draft just as they do in the database, and their rows are then copied over in one commit.
A crash before that leaves nothing behind.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from uuid import uuid4

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction

_APPS = ("scoring", "tournament")
_RESERVED_IDS = 1_000_000
"""In each table, and far more than an event at the limits has rows."""


def is_worth_drafting() -> bool:
    """PostgreSQL locks only the rows that it writes. In a transaction, SQLite's lock is held."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


@contextmanager
def open_draft() -> Iterator["Draft"]:
    with _reserving_ids() as last_ids, closing(Draft(last_ids)) as draft:
        yield draft


class Draft:
    def __init__(self, last_ids: dict[str, int]) -> None:
        """`last_ids` has the tables to draft, and the id after which each one's begin."""
        self._tables = list(last_ids)
        self._name = f"draft_{uuid4().hex}"
        address = f"file:{self._name}?mode=memory&cache=shared"
        self._connection = connection.copy()
        self._connection.settings_dict["NAME"] = address
        with connection.cursor() as database, self._connection.cursor() as draft:
            # A row may point to an account, which is not here. The copy's commit checks them all.
            self._connection.disable_constraint_checking()
            database.execute("SELECT tbl_name, sql FROM sqlite_master ORDER BY type != 'table'")
            for table, definition in database.fetchall():
                if definition and table in last_ids:
                    draft.execute(definition)
            draft.executemany("INSERT INTO sqlite_sequence VALUES (%s, %s)", list(last_ids.items()))
            database.execute(f"ATTACH %s AS {self._name}", [address])

    @contextmanager
    def in_place_of_the_database(self) -> Iterator[None]:
        """For this thread alone, since Django keeps connections by thread."""
        database = connections[DEFAULT_DB_ALIAS]
        connections[DEFAULT_DB_ALIAS] = self._connection
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = database

    def store(self) -> None:
        """The rows never pass through Python, so no busy thread can prolong the lock."""
        with transaction.atomic(), connection.cursor() as cursor:
            for table in map(connection.ops.quote_name, self._tables):
                # With no WHERE, SQLite fills an empty table by a short cut. The rows that were
                # waiting for its keys would then still count as broken at the commit.
                rows = f"SELECT * FROM {self._name}.{table} WHERE true"
                cursor.execute(f"INSERT INTO main.{table} {rows}")

    def close(self) -> None:
        # Django's own `close` leaves a database in memory open.
        self._connection.connection.close()
        with connection.cursor() as cursor:
            cursor.execute(f"DETACH {self._name}")


@contextmanager
def _reserving_ids() -> Iterator[dict[str, int]]:
    """Keep a run of ids in each table for a draft, and give the id before each run.

    Rows cannot be renumbered as they are copied: the history and the stages hold ids in JSON.
    """
    tables = [
        model._meta.db_table
        for label in _APPS
        for model in apps.get_app_config(label).get_models(include_auto_created=True)
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence")
        used = dict(cursor.fetchall())
        last_ids = {table: used.get(table, 0) for table in tables}
        for table, last in last_ids.items():
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute(
                "INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last + _RESERVED_IDS]
            )
    try:
        yield last_ids
    finally:
        # A gap in the ids does no harm, and a full disk here must not hide that rows were stored.
        with suppress(OperationalError):
            _release_ids(last_ids)


@transaction.atomic
def _release_ids(last_ids: dict[str, int]) -> None:
    """Those that the draft did not use, unless later ones have been taken meanwhile."""
    with connection.cursor() as cursor:
        for table, last in last_ids.items():
            highest = f"SELECT coalesce(max(rowid), 0) FROM {connection.ops.quote_name(table)}"
            cursor.execute(
                f"UPDATE sqlite_sequence SET seq = max(%s, ({highest})) "
                "WHERE name = %s AND seq = %s",
                [last, table, last + _RESERVED_IDS],
            )
