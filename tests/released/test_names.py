"""A program written against a released version finds every name that it used."""

import ast
import inspect
import pickle
import re
import subprocess
import sys
import warnings
from functools import cache
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from textwrap import dedent

import pytest
from django.utils import timezone

from tests.processes import ROOT
from tests.released.names import PACKAGES, UNUSED_REDIS, defined_in, signature_of, ways_in
from tournament.access import Actor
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


def released(list_name):
    lists = Path(__file__).parent.glob(f"*/{list_name}")
    return [line for path in lists for line in path.read_text(encoding="utf-8").splitlines()]


def faults_of(line):
    module, name, arguments = re.fullmatch(r"(.+):([\w.]+)(.*)", line).groups()
    outer, *members = name.split(".")
    try:
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            found = getattr(__import__(module, fromlist=[outer]), outer)
        for member in members:
            found = member_of(found, member)
    except (ImportError, AttributeError):
        yield "is gone"
        return
    if inspect.ismodule(found):
        return
    is_deprecated = any("has moved" in str(each.message) for each in warned)
    has_moved = outer not in vars(import_module(module))
    if is_deprecated != has_moved or (has_moved and module.startswith(SETTLED)):
        yield "has moved, or warns, wrongly"
    if arguments:
        now = signature_of(found) or (inspect.signature(found) if callable(found) else None)
        if now is None or not takes_every_call(then=arguments, now=now):
            yield f"now takes {now}"


def member_of(owner, name):
    """A field, or an attribute that only instances have, is looked for in the source."""
    if not hasattr(owner, name) and any(name in declared_by(each) for each in owner.__mro__):
        return None
    return getattr(owner, name)


@cache
def declared_by(owner):
    if not owner.__module__.startswith(PACKAGES):
        return []
    return defined_in(ast.parse(dedent(inspect.getsource(owner))).body[0])


def takes_every_call(*, then, now):
    """Tries the shortest call, the longest by position, and the longest by keyword."""
    old = inspect.signature(eval(f"lambda {then[1:-1]}: None")).parameters.values()
    kinds, kinds_now = ({each.kind for each in given} for given in (old, now.parameters.values()))
    if kinds & {Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD} - kinds_now:
        return False
    in_order = [each.name for each in old if each.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    named = [each for each in old if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    unnamed = [each.name for each in old if each.kind == each.POSITIONAL_ONLY]
    for by_position, by_keyword in [
        (unnamed, [each.name for each in named if each.default is each.empty]),
        (in_order, [each.name for each in named if each.name not in in_order]),
        (unnamed, [each.name for each in named]),
    ]:
        try:
            bound = now.bind(*by_position, **{name: name for name in by_keyword}).arguments
        except TypeError:
            return False
        if any(isinstance(value, str) and value != name for name, value in bound.items()):
            return False
    return True


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_released_name_imports_and_takes_its_arguments(settings):
    settings.REDIS_URL = UNUSED_REDIS
    import_module("tournament.urls")
    names = released("names.txt")
    assert len(names) > 2000
    faults = [f"{line} {fault}" for line in names for fault in faults_of(line)]
    assert not faults, "\n".join(faults)


def test_every_released_route_command_flag_and_task_is_still_there(settings):
    settings.REDIS_URL = UNUSED_REDIS
    then = set(released("ways_in.txt"))
    assert {line.split()[0] for line in then} == {"route", "command", "task"}
    assert then - set(ways_in()) == set()


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        (lambda a, b=1, *, c: None, True),
        (lambda a, b=1, d=1, *, c=1, e=1: None, True),
        (lambda a, *, c: None, False),
        (lambda a, b, *, c: None, False),
        (lambda a, *, b=1, c: None, False),
        (lambda a, d=1, b=1, *, c: None, False),
        (lambda a, b=1, *, c, d: None, False),
        (lambda renamed, b=1, *, c: None, False),
    ],
)
def test_a_lost_moved_or_newly_required_argument_is_noticed(now, is_kept):
    assert takes_every_call(then="(a, b=0, *, c)", now=inspect.signature(now)) == is_kept


@pytest.mark.parametrize("name", ["lost", "Berth.lost", "Berth.key.lost"])
def test_a_lost_name_or_member_is_noticed(name):
    assert list(faults_of(f"tournament.standings.berths:{name}")) == ["is gone"]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_renamed_argument_is_taken_by_its_old_name(rf, heats, referee):
    from tournament.pages.staff import Visit
    from tournament.referee.tables import table_in_play

    visit = Visit(rf.get("/"), heats, Actor.of(referee))
    assert table_in_play(visit=visit) == visit.table_url("H1")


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
