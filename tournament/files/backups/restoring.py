"""Loads a backup into tables as they were when it was made, then migrates those."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from zipfile import ZipFile

from django.contrib.auth.models import Group, User
from django.core import serializers
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.translation import gettext as _
from knox.models import AuthToken

from scoring.refusals import ConflictError, InvalidError
from tournament.files.backups.archive import (
    Contents,
    Manifest,
    damaged,
    open_archive,
    read_rows,
    too_new,
)
from tournament.files.backups.schema import (
    changing_schema,
    is_up_to_date,
    lock_out_others,
    migrate_to_latest,
    models_at,
    start_afresh_at,
    stored_fields,
)
from tournament.models import Event, Series

_ROWS_AT_ONCE = 1000


def restore_backup(path: Path) -> Manifest:
    """Whole or not at all: both databases can roll back even the dropping of a table."""
    with open_archive(path) as (archive, manifest):
        loader = MigrationLoader(None)
        if not set(manifest.migrations) <= set(loader.graph.nodes):
            raise too_new(manifest)
        models = models_at(manifest.migrations, loader)
        if not models or {model._meta.db_table for model in models} != set(manifest.tables):
            raise damaged()
        with changing_schema():
            if not is_up_to_date():
                migrate_to_latest()
            _require_no_events()
            with _keeping_accounts():
                start_afresh_at(manifest.migrations)
                _load_tables(archive, manifest, models)
                migrate_to_latest()
    return manifest


def _require_no_events() -> None:
    lock_out_others(Event)
    if Series.objects.exists() and not Event.objects.exists():
        raise ConflictError(
            _("There is a series here already, which a backup would replace. Delete it first.")
        )
    if Event.objects.exists():
        raise ConflictError(
            _(
                "There are events here already, and a backup is restored only where there are "
                "none. Set DAIDEE_DATA_DIR to a new folder, or DATABASE_URL to a new database."
            )
        )


@contextmanager
def _keeping_accounts() -> Iterator[None]:
    """Accounts that are here already come back by name, unless the backup has that name."""
    accounts = serializers.serialize(
        "python",
        chain(Group.objects.all(), User.objects.all(), AuthToken.objects.all()),
        use_natural_foreign_keys=True,
        use_natural_primary_keys=True,
    )
    yield
    for kept in serializers.deserialize("python", accounts):
        if not type(kept.object)._base_manager.filter(pk=kept.object.pk).exists():
            kept.save()


def _load_tables(archive: ZipFile, manifest: Manifest, models: Sequence[type[Model]]) -> None:
    try:
        for model in models:
            _load_table(archive, manifest.tables[model._meta.db_table], model)
        connection.check_constraints()
    except (KeyError, TypeError, ValueError, ValidationError):
        raise damaged() from None
    except (DataError, IntegrityError) as error:
        raise InvalidError(
            _("This backup holds a row that the database refuses: %(why)s")
            % {"why": str(error).partition("\n")[0]}
        ) from None
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _load_table(archive: ZipFile, contents: Contents, model: type[Model]) -> None:
    """In plain SQL, because `bulk_create` would put the present time in some fields."""
    by_column = stored_fields(model)
    fields = [by_column[column] for column in contents.columns]
    table = connection.ops.quote_name(model._meta.db_table)
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        rows = (
            [
                field.get_db_prep_save(field.to_python(value), cursor.db)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in read_rows(archive, model._meta.db_table)
        )
        # A migration may have put rows there, and the backup has those too.
        cursor.execute(f"DELETE FROM {table}")
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(insert, some)
    if model._base_manager.count() != contents.rows:
        raise damaged()
