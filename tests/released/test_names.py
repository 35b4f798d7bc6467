"""A program written against a released version finds every name that it used."""

import inspect
import pickle
import subprocess
import sys
import warnings
from importlib import import_module
from pathlib import Path

import pytest
from django.utils import timezone

from tests.processes import ROOT
from tournament.caching.heartbeats import Heartbeat

# These keep their places, and so warn of nothing.
SETTLED = (
    "games",
    "scoring",
    *(
        f"tournament.{part}"
        for part in (
            "access",
            "celery",
            "changes",
            "models",
            "rules",
            "settings",
            "standings",
            "wsgi",
        )
    ),
)


def released_names():
    for path in Path(__file__).parent.glob("*/names.txt"):
        for line in path.read_text(encoding="utf-8").splitlines():
            where, _space, arguments = line.partition(" ")
            yield *where.split(":"), list(filter(None, arguments.split(",")))


def faults_of(module, name, arguments):
    outer, *members = name.split(".")
    try:
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            found = getattr(import_module(module), outer)
        for member in members:
            found = getattr(found, member)
    except (ImportError, AttributeError):
        yield "is gone"
        return
    is_deprecated = any("has moved" in str(each.message) for each in warned)
    has_moved = outer not in vars(import_module(module))
    if is_deprecated != has_moved or (has_moved and module.startswith(SETTLED)):
        yield "has moved, or warns, wrongly"
    # A page's view is wrapped, and takes a request in place of its own first argument.
    if arguments and arguments[0] != "visit" and callable(found):
        now = inspect.signature(found).parameters
        yield from (f"has lost {each}" for each in arguments if each not in now)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_released_name_imports_and_takes_its_arguments(settings):
    settings.REDIS_URL = (
        "redis://127.0.0.1:1/0"  # `tournament.celery` needs one, and never uses it.
    )
    names = list(released_names())
    assert len(names) > 1000
    faults = [f"{name[0]}:{name[1]} {fault}" for name in names for fault in faults_of(*name)]
    assert not faults, "\n".join(faults)


def test_an_old_import_warns_at_the_line_that_made_it_and_names_the_new_place():
    with pytest.warns(DeprecationWarning, match="has moved") as warned:
        from tournament.proposal import propose_seating
    assert propose_seating.__module__ == "tournament.standings.proposal"
    assert {each.filename for each in warned} == {__file__}
    assert "tournament.standings.proposal.propose_seating" in str(warned[-1].message)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from tournament.hall import kitchen  # noqa: F401
    with pytest.raises(ImportError):
        from tournament.proposal import marriage  # noqa: F401


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_heartbeat_pickled_before_the_move_is_read():
    beat = Heartbeat("Ada", timezone.now(), 1, [3])
    old = pickle.dumps(beat, 2).replace(b"tournament.caching.heartbeats", b"tournament.heartbeats")
    assert b"caching" not in old
    assert pickle.loads(old) == beat


def test_a_session_that_names_the_old_backend_stays_signed_in(client, event, organiser):
    client.force_login(organiser, "tournament.accounts.password_guesses.PasswordBackend")
    assert client.get("/e/cup/control/").status_code == 200


def test_daidee_itself_uses_no_old_name(tmp_path, monkeypatch):
    monkeypatch.setenv("DAIDEE_DATA_DIR", str(tmp_path))
    strict = [sys.executable, "-W", "error:tournament.:DeprecationWarning"]
    subprocess.run([*strict, "-m", "tournament", "check"], cwd=ROOT, check=True)
