"""An empty database gets its tables straight from the models, and not by the migrations."""

import json

import pytest

from tests.services import DATABASES, daidee_on

pytestmark = pytest.mark.thorough

DESCRIBE = """
import json
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

def parts_of(sql):
    return sql.partition("(")[2].removesuffix(")").split(", ")

look, cursor = connection.introspection, connection.cursor()
tables = {"applied": sorted(MigrationRecorder(connection).applied_migrations())}
for table in look.table_names():
    cursor.execute(f"SELECT count(*) FROM {table}")
    tables[table] = [f"{cursor.fetchone()} rows"]
    if connection.vendor == "sqlite":
        cursor.execute("SELECT sql FROM sqlite_master WHERE tbl_name = %s AND sql > ''", [table])
        tables[table] += sorted(part for [sql] in cursor.fetchall() for part in parts_of(sql))
        continue
    for column in sorted(look.get_table_description(cursor, table)):
        # Django's migrations give the tables between its own models a wider id than its models do.
        if column.name != "id" or not table.startswith("auth_"):
            tables[table].append([column.name, column.type_code, column.null_ok])
    rules = look.get_constraints(cursor, table).values()
    kinds = ("primary_key", "unique", "foreign_key", "check", "index")
    tables[table] += sorted(str([sorted(r["columns"]), *map(r.get, kinds)]) for r in rules)
print(json.dumps(tables))
"""


@pytest.mark.service
@pytest.mark.parametrize("database", DATABASES)
def test_they_are_what_the_migrations_make(database, tmp_path):
    def describe(daidee):
        return json.loads(daidee.run("shell", "--no-imports", "--command", DESCRIBE).stdout)

    with daidee_on(database, tmp_path / "a") as direct, daidee_on(database, tmp_path / "b") as long:
        long.run("migrate", "tournament", "0001")
        made, migrated = describe(direct), describe(long)
    assert made.keys() == migrated.keys() > {"applied", "tournament_event"}
    for table in made:
        assert made[table] == migrated[table], table
