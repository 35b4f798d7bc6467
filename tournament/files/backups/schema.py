"""The database's tables as they were at some migration, and how to move them on safely."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from tournament.files.backups.archive import Migration

# Any number that no other program on the same PostgreSQL database uses.
_SCHEMA_LOCK = int.from_bytes(b"daidee")


def models_at(migrations: Collection[Migration], loader: MigrationLoader) -> list[type[Model]]:
    """A model for each table that these migrations leave, the tables between two models too."""
    is_current = set(migrations) == set(loader.graph.nodes)
    # Replaying the migrations is slow enough to hold up a request on another thread.
    registry = apps if is_current else loader.project_state(list(migrations)).apps
    models = registry.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def stored_fields(model: type[Model]) -> dict[str, "Field[object, object]"]:
    """By column."""
    fields = model._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}


def is_up_to_date() -> bool:
    loader = MigrationLoader(connection)
    return set(loader.graph.nodes) <= set(loader.applied_migrations)


@contextmanager
def changing_schema() -> Iterator[None]:
    """One transaction for any number of migrations, and one such at a time."""
    # SQLite alters a table with its foreign keys off, and can switch them only between
    # transactions. Django still checks them after each migration.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _on_postgresql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")
        yield


def start_afresh_at(migrations: Collection[Migration]) -> None:
    """Drop every table, and make them again, empty, by these migrations alone."""
    loader = MigrationLoader(None)
    tables = [model._meta.db_table for model in models_at(loader.graph.nodes, loader)]
    with connection.schema_editor() as editor:
        for table in [*tables, "django_migrations"]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    if set(migrations) == set(loader.graph.nodes):
        _create_as_now(loader)
        return
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan)
    # A migration can leave a foreign key checked at once, and rows will come in any order.
    _on_postgresql("SET CONSTRAINTS ALL DEFERRED")


def migrate_to_latest() -> None:
    if not connection.introspection.table_names():
        _create_as_now(MigrationLoader(None))
    # PostgreSQL will not alter a table while a check on one of its rows is put off.
    _on_postgresql("SET CONSTRAINTS ALL IMMEDIATE")
    call_command(migrate.Command(), interactive=False, verbosity=0)


def _create_as_now(loader: MigrationLoader) -> None:
    """Make an empty database's tables straight from the models, which saves most of a first start.

    A test holds them equal to what the migrations make.
    """
    with connection.schema_editor() as editor:
        for model in models_at(loader.graph.nodes, loader):
            # The table between two models is made with the one that declares it.
            if not model._meta.auto_created:
                editor.create_model(model)
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    for app, name in loader.graph.nodes:
        recorder.record_applied(app, name)


def lock_out_others(model: type[Model]) -> None:
    """Until the transaction ends. On SQLite it has the whole database already."""
    _on_postgresql(f"LOCK TABLE {connection.ops.quote_name(model._meta.db_table)}")


def _on_postgresql(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement)
