"""Where each public name of an earlier release is now.

An old name still imports, with a `DeprecationWarning`. `tournament/__init__.py` installs this, so
it loads nothing but the standard library.
"""

import inspect
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType

# Within `tournament`. A package takes its modules along, and a module its names, unless they
# have a row of their own. `module:Class.member` is a member that was renamed in its class.
MOVED = {
    "accounts": "web.accounts",
    "accounts.addresses": "web.pages.signing_in.addresses",
    "accounts.code_guesses": "web.pages.signing_in.code_guesses",
    "accounts.first_organiser": "web.pages.signing_in.first_organiser",
    "accounts.identity": "web.pages.signing_in.identity",
    "accounts.password_guesses": "web.pages.signing_in.password_guesses",
    "admin": "web.admin",
    "admin_config": "web.admin.config",
    "admin_site": "web.admin.site",
    "api": "web.api",
    "api.fields:Shape": "web.api.fields:StrictSerializer",
    "backups": "files.backups",
    "backups.automatic:EVERY": "jobs.backing_up:EVERY",
    "backups.automatic:back_up": "jobs.backing_up:back_up",
    "backups.automatic:schedule_backup": "jobs.backing_up:schedule_backup",
    "backups.shelf": "files.backups.folder",
    "converters": "web.api.converters",
    "data_folder": "config.data_folder",
    "data_folder:migrate_database": "management.migrating:migrate_database",
    "demo": "management.demo",
    "downloads": "files.spreadsheets",
    "downloads.api": "web.api.downloads",
    "downloads.pack": "files.pack",
    "downloads.pack:build_pack": "jobs.packing:build_pack",
    "downloads.pack_jobs": "jobs.pack_requests",
    "downloads.pack_jobs:pack_response": "web.pages.downloads:pack_response",
    "downloads.spreadsheets": "web.pages.downloads",
    "downloads.urls": "web.organiser.downloads",
    "downloads.urls:api_urlpatterns": "web.api.downloads:urlpatterns",
    "downloads.urls:urlpatterns": "urls:downloads",
    "downloads.views": "web.organiser.downloads",
    "downloads.views:csv": "web.hall.downloads:csv",
    "downloads.views:xlsx": "web.hall.downloads:xlsx",
    "event_file": "files.event_file",
    "fingerprint": "config.fingerprint",
    "hall": "web.hall",
    "hall.pictured_rules": "web.pages.games.big_two.pictured_rules",
    "hall.shortcut": "caching.responses",
    "hall.shortcut:Kept": "caching.responses:CachedResponse",
    "hall.shortcut:Shelf": "caching.responses:ResponseCache",
    "hall.shortcut:answer_from_cache": "web.middleware.response_cache:response_cache_middleware",
    "hall.shortcut:shelf": "caching.responses:response_cache",
    "hall.team_path": "web.hall.paths",
    "hall.views:team": "web.hall.paths:team",
    "heartbeats": "caching.heartbeats",
    "history": "standings.history",
    "hosting": "config",
    "hosting.bodies": "server.bodies",
    "hosting.gateway": "server.gateway",
    "hosting.local_cache": "caching.local_cache",
    "hosting.polls": "server.polls",
    "hosting.pulse": "jobs.liveness",
    "hosting.pulse:Pulse": "jobs.liveness:Service",
    "hosting.pulse:Pulse.is_felt": "is_alive",
    "hosting.readiness": "web.health",
    "hosting.shared_cache": "caching.shared_cache",
    "jobs.reports:report_response": "web.pages.downloads:report_response",
    "judge": "web.judge",
    "judge.batches": "jobs.batches",
    "judge.batches:verdicts_response": "web.pages.downloads:verdicts_response",
    "languages": "config.languages",
    "languages:speak_their_language": "web.middleware.locale:locale_middleware",
    "library_messages": "config.library_messages",
    "lookups": "web.pages.lookups",
    "lookups:TABLE_NAME": "models.stages:TABLE_NAME",
    "lookups:TeamsByName": "standings.lookups:TeamsByName",
    "middleware": "web.middleware",
    "network": "web.pages.network",
    "next_step": "standings.next_step",
    "organiser": "web.organiser",
    "pages": "web.pages",
    "pages.staff:Visit": "web.pages.staff:StaffRequest",
    "paper": "web.paper",
    "paper.api": "web.api.paper_sheets",
    "paper.grid:CELLS": "web.pages.games.big_two.paper:CELLS",
    "paper.grid:CellField": "web.pages.games.big_two.paper:CellField",
    "paper.grid:RowForm": "web.pages.games.big_two.paper:RowForm",
    "paper.urls:api_urlpatterns": "web.api.paper_sheets:urlpatterns",
    "proposal": "standings.proposal",
    "proposal:those_present": "standings.presence:those_present",
    "referee": "web.referee",
    "referee.records:SettleForm": "web.referee.disputes:SettleForm",
    "referee.forms": "web.pages.games.big_two.hand_form",
    "referee.forms:DrawForm": "web.referee.rulings:DrawForm",
    "referee.forms:PenaltyForm": "web.referee.penalties:PenaltyForm",
    "referee.forms:SheetForm": "web.pages.forms:SheetForm",
    "referee.forms:SheetReasonForm": "web.pages.forms:SheetReasonForm",
    "referee.forms:SubstituteForm": "web.referee.rulings:SubstituteForm",
    "referee.forms:VoidForm": "web.referee.hands:VoidForm",
    "referee.tables:table_in_play": "web.pages.staff:table_in_play",
    "revision_cache": "caching.revisions",
    "rosters": "files.rosters",
    "rosters.api": "web.api.rosters",
    "rosters.urls": "web.organiser.roster_upload",
    "rosters.urls:api_urlpatterns": "web.api.rosters:urlpatterns",
    "rosters.views": "web.organiser.roster_upload",
    "server:CONNECTIONS": "server.running:CONNECTIONS",
    "server:SECONDS_TO_FINISH": "server.running:SECONDS_TO_FINISH",
    "server:THREADS": "server.running:THREADS",
    "server:claim_port": "server.running:claim_port",
    "server:run_server": "server.running:run_server",
    "strict_json": "files.strict_json",
    "urls:healthz": "web.health:healthz",
}

# A moved function's arguments that have another name now.
RENAMED_ARGUMENTS = {
    "pages.corrections:ask_and_confirm": {"visit": "staff"},
    "pages.corrections:confirm_and_make": {"visit": "staff"},
    "referee.tables:table_in_play": {"visit": "staff"},
}

_ROOT = "tournament."


def new_path(old: str) -> str:
    """The dotted path of a class or function today, from the one that was stored for it."""
    module, _dot, name = old.rpartition(".")
    return ".".join(_new_place(module, name))


def _new_place(module: str, name: str) -> tuple[str, str]:
    if row := MOVED.get(f"{module.removeprefix(_ROOT)}:{name}"):
        new_module, _colon, new_name = row.partition(":")
        return _ROOT + new_module, new_name
    return _new_module(module), name


def _new_module(module: str) -> str:
    if row := MOVED.get(module.removeprefix(_ROOT)):
        return _ROOT + row
    package, dot, name = module.rpartition(".")
    return f"{_new_module(package)}.{name}" if dot else module


def _rows_under(module: str, separator: str) -> dict[str, str]:
    start = module.removeprefix(_ROOT) + separator
    return {old.removeprefix(start): new for old, new in MOVED.items() if old.startswith(start)}


def _with_old_arguments(function: Callable[..., object], renamed: dict[str, str]) -> object:
    @wraps(function)
    def call(*args: object, **kwargs: object) -> object:
        return function(*args, **{renamed.get(name, name): value for name, value in kwargs.items()})

    now, old_names = inspect.signature(function), {new: old for old, new in renamed.items()}
    then = [each.replace(name=old_names.get(name, name)) for name, each in now.parameters.items()]
    vars(call)["__signature__"] = now.replace(parameters=then)
    return call


class _OldModule(ModuleType):
    """A module that has gone, or lost some names, and forwards them to where they are."""

    def __getattr__(self, name: str) -> object:
        if name == "__all__" and (moved_to := _new_module(self.__name__)) != self.__name__:
            names = [*vars(import_module(moved_to)), *_rows_under(self.__name__, ":")]
            return [each for each in names if each.isidentifier() and not each.startswith("_")]
        place = self._place_of(name)
        if place is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        value = getattr(import_module(place[0]), place[1])
        for old, new in _rows_under(self.__name__, f":{name}.").items():
            setattr(value, old, vars(value)[new])
        _warn(f"{self.__name__}.{name}", ".".join(place))
        renamed = RENAMED_ARGUMENTS.get(f"{self.__name__.removeprefix(_ROOT)}:{name}")
        return _with_old_arguments(value, renamed) if renamed else value

    def _place_of(self, name: str) -> tuple[str, str] | None:
        if name.startswith("__"):
            return None
        place = _new_place(self.__name__, name)
        # A submodule is left to the import system, which wraps it in its turn.
        is_submodule = hasattr(self, "__path__") and find_spec(f"{self.__name__}.{name}")
        return None if place[0] == self.__name__ or is_submodule else place


class _ForwardingLoader(SourceFileLoader):
    """For a module that is still there, but has lost names."""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)


class _GoneLoader(_ForwardingLoader):
    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, self.path)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not name.startswith(_ROOT):
            return None
        spec = PathFinder.find_spec(name, path)
        # An upgrade by git leaves a moved package's folder behind, with its bytecode in it.
        if spec and spec.origin:
            if _rows_under(name, ":"):
                spec.loader = _ForwardingLoader(name, spec.origin)
            return spec
        moved_to = _new_module(name)
        if moved_to != name and (new := find_spec(moved_to)):
            is_package = new.submodule_search_locations is not None
            return ModuleSpec(name, _GoneLoader(name, moved_to), is_package=is_package)
        return None


def _warn(old: str, new: str) -> None:
    warnings.warn(f"{old} has moved to {new}.", DeprecationWarning, stacklevel=3)


def keep_old_names() -> None:
    sys.meta_path.insert(0, _Finder())
