"""From bytes to an `EventFile`, or a refusal that names the place."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from types import GenericAlias
from typing import Annotated, Any, Protocol

import msgspec
from django.utils.translation import gettext as _
from msgspec import UNSET, Meta

from games.catalogue import TABLE_GAMES
from games.records.explanations import explain_bad_shape, with_place
from games.records.schema import Path
from games.translation import show_list
from scoring.refusals import InvalidError
from tournament.files.event_file.schema import (
    FORMAT,
    MOST_BYTES,
    NEWEST_FORMAT,
    SINCE_FORMAT_2,
    EventFile,
    hand_entry,
)
from tournament.files.strict_json import parse_json
from tournament.models import StageKind
from tournament.models.stages import round_place
from tournament.rules import EVENT_RULES

_WITH_PLAYERS = (
    "roster",
    "rounds",
    "draw",
    "stages",
    "tables",
    "byes",
    "seats",
    "substitutions",
    "penalties",
)


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_event_file(file: Readable) -> EventFile:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InvalidError(_("An event file is at most 20 MB."))
    document = parse_json(data)
    if not isinstance(document, dict):
        raise InvalidError(_("An event file is one JSON object, in { }."))
    # Before the shape is checked, since a newer format may have keys that this one does not.
    version = document.get("format")
    if isinstance(version, int) and not FORMAT <= version <= NEWEST_FORMAT:
        message = (
            _("This file has format %(version)s, from a newer Daidee. Upgrade to read it.")
            if version > FORMAT
            else _("There is no format %(version)s. Write 1.")
        )
        raise InvalidError(message % {"version": version})
    _check_keys_and_teams(document)
    event_file: EventFile = _convert(document, EventFile, (), document)
    _read_games_parts(event_file, document)
    return event_file


def _check_keys_and_teams(document: dict[str, Any]) -> None:
    """Refuse in format 1 what only format 2 has. There, somebody with no team need not say so."""
    is_first, individuals = document.get("format") == FORMAT, document.get("teams") == []
    if is_first and individuals:
        raise InvalidError(_('An event needs at least one team, or "format": 2 for individuals.'))
    for path, entry in _entries(document):
        if is_first and (keys := SINCE_FORMAT_2 & entry.keys()):
            cause = _('The key "%(key)s" needs "format": 2.') % {"key": min(keys)}
            raise InvalidError(with_place(list(_places(path, document)), cause))
        is_penalty = path[:1] == ("penalties",)
        has_none = individuals or is_penalty or entry.get("stand_in") is True
        if has_none and ("player" in entry or (is_penalty and individuals)):
            entry.setdefault("team", None)


def _entries(document: dict[str, Any]) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each object that is or holds players, whatever shape the document turns out to have."""
    waiting: deque[tuple[Path, Any]] = deque([((), document)])
    while waiting:
        path, part = waiting.popleft()
        if isinstance(part, list):
            waiting += (((*path, n), each) for n, each in enumerate(part) if isinstance(each, dict))
        elif isinstance(part, dict):
            yield path, part
            waiting += (((*path, key), part[key]) for key in _WITH_PLAYERS if key in part)


def _read_games_parts(file: EventFile, document: dict[str, Any]) -> None:
    """The rules, the seats and the hands, whose shapes are known only once the game is."""
    if file.game not in (UNSET, *TABLE_GAMES):
        games = {"games": show_list(TABLE_GAMES)}
        raise InvalidError(_("The game must be one of: %(games)s.") % games)
    game = file.table_game
    file.rules = _convert(document.get("rules", {}), EVENT_RULES[game.name], ("rules",), document)
    seats = Annotated[list[Any], Meta(min_length=len(game.seats), max_length=len(game.seats))]
    hands = GenericAlias(list, hand_entry(game.name))
    for at, stage in enumerate(file.stages):
        for number, table in enumerate(stage.tables):
            place = ("stages", at, "tables", number)
            _convert(table.seats, seats, (*place, "seats"), document)
            table.hands = _convert(table.hands, hands, (*place, "hands"), document)


def _convert(part: object, shape: Any, place: Path, document: dict[str, Any]) -> Any:
    try:
        return msgspec.convert(part, shape)
    except msgspec.ValidationError as error:
        path, cause = explain_bad_shape(error, shape)
        raise InvalidError(with_place(list(_places((*place, *path), document)), cause)) from None
    except UnicodeEncodeError:
        raise InvalidError(_("This holds a character that is not text.")) from None


def _places(path: Path, document: dict[str, Any]) -> Iterator[str]:
    """`$.stages[0].tables[1].hands[2]` is H2, hand 3: people know names, and count from 1."""
    match path:
        case ("stages", int(stage), "tables", int(table), *rest):
            if name := _table_name(document, stage, table):
                yield name
                path = tuple(rest)
    for key, index in pairwise((*path, None)):
        if isinstance(key, str):
            yield _item(key, index + 1) if isinstance(index, int) else f'"{key}"'


def _item(key: str, number: int) -> str:
    phrase = {
        "hands": _("hand %(number)s"),
        "seats": _("seat %(number)s"),
    }.get(key, _('item %(number)s of "%(key)s"'))
    return phrase % {"key": key, "number": number}


def _table_name(document: dict[str, Any], stage: int, table: int) -> str | None:
    """None where the stage's kind is itself wrong, or is not enough to name its tables."""
    try:
        kinds = [each["kind"] for each in document["stages"]]
        kind = StageKind(kinds[stage])
    except (LookupError, TypeError, ValueError):
        return None
    if kind is StageKind.ROUND:
        return f"{round_place(stage + 1)['prefix']}{table + 1}"
    return kind.table_name(table + 1) if kinds.count(kind) == 1 else None
