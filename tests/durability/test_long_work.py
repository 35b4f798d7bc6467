"""Importing or exporting an event holds up no hand, and an import that dies leaves nothing."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from tests.builders import document
from tests.durability.cup import stage_of
from tests.processes import http

pytestmark = pytest.mark.thorough

_PAUSED = """
import sys
from django.core.management import call_command
from tournament.files.event_file import {module} as module
real = module.{function}
def paused(*args, **kwargs):
    print("paused", flush=True)
    sys.stdin.readline()
    return real(*args, **kwargs)
module.{function} = paused
call_command(*{command!r})
"""


@contextmanager
def paused_at(daidee, module, function, *command):
    """The command, stopped in the middle of its transaction until it is given a line."""
    script = _PAUSED.format(module=module, function=function, command=command)
    with subprocess.Popen(
        [*daidee.command, "shell", "--no-imports", "--command", script],
        env=daidee.environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            assert process.stdout.readline() == "paused\n"
            yield process
        finally:
            process.kill()


def test_hands_are_stored_in_the_middle_of_an_import_and_of_an_export(either_daidee, tmp_path):
    daidee, token = either_daidee, either_daidee.superuser_token()
    files = {slug: tmp_path / f"{slug}.json" for slug in ("cup", "late")}
    for slug, path in files.items():
        path.write_text(json.dumps(document(stage_of("heats", 1, [[0, 1, 2, 3]]), slug=slug)))
    daidee.run("import_event", files["cup"])
    events = f"{daidee.serve().url}/api/v1/events"

    def enter(slug, number):
        url = f"{events}/{slug}/tables/H1/hands/{number}/"
        return http(url, {"cards_left": [0, 4, 5, 6]}, token=token, method="PUT")[0]

    with paused_at(daidee, "importing", "import_penalties", "import_event", str(files["late"])):
        assert (enter("cup", 2), enter("late", 2)) == (201, 404)
    assert enter("late", 2) == 404
    daidee.run("import_event", files["late"])
    assert enter("late", 2) == 201

    with paused_at(daidee, "exporting", "read_standings", "export_event", "cup") as export:
        assert enter("cup", 3) == 201
        exported = json.loads(export.communicate("\n")[0])
    assert len(exported["stages"][0]["tables"][0]["hands"]) == 2
