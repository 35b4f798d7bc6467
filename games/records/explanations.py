"""The decoder's complaints, put into words that say what is wrong, where, and what to write.

Nothing here knows a schema's keys beforehand, so it serves any JSON that msgspec checks.
"""

import re
from ast import literal_eval
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import ValidationError, inspect

from games.records.catalogue import GAMES
from games.records.schema import AnySpelling, InvalidRecordError, Path
from games.translation import gettext as _
from games.translation import show_list

_COMPLAINT = re.compile(r"(?P<what>.*?)(?: - at `\$(?P<path>[\w.\[\]]*)`)?", re.DOTALL)
_LONGEST_QUOTE = 60


def explain_bad_json(error: Exception, text: bytes) -> InvalidRecordError:
    if isinstance(error, RecursionError):
        return InvalidRecordError("not_json", _("The brackets are nested too deeply for a record."))
    if isinstance(error, UnicodeDecodeError) or b"\0" in text:
        return InvalidRecordError("not_json", _("This is not UTF-8 text. Save the file as UTF-8."))
    if found := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error)):
        cause = _("This is not valid JSON (%(detail)s).") % {"detail": _(found[1])}
        before = text[: int(found[2])]
    else:
        cause = _("The JSON stops before it is complete.")
        before = text.rstrip()
    lines = before.decode(errors="replace").split("\n")
    return InvalidRecordError("not_json", cause, position=(len(lines), len(lines[-1]) + 1))


def explain_bad_field(error: ValidationError, game: str | None) -> InvalidRecordError:
    if str(error).startswith("Expected `object`") and " - at " not in str(error):
        return InvalidRecordError(
            "bad_field",
            _("A record is a JSON object, in { }. For many records, put one on each line."),
        )
    path, cause = explain_bad_shape(error, GAMES[game].record_type if game else object)
    return InvalidRecordError("bad_field", cause, path=path)


def explain_bad_shape(error: ValidationError, schema: type) -> tuple[Path, str]:
    """Where the JSON does not fit `schema`, and why."""
    complaint = _COMPLAINT.fullmatch(str(error))
    assert complaint, "Every part of the pattern is optional."
    path = tuple(
        int(part) if part.isdecimal() else part
        for part in re.findall(r"\w+", complaint["path"] or "")
    )
    return path, _cause(complaint["what"], path, _type_at(_type_info(schema), path))


def with_place(places: list[str], cause: str) -> str:
    if not places:
        return cause
    return _("At %(place)s: %(cause)s") % {"place": show_list(places), "cause": cause}


def describe(error: InvalidRecordError, line: int | None) -> str:
    """The place and the cause. `line` is the record's line in a file of many."""
    places = []
    if error.position:
        row, column = error.position
        places.append(
            _("line %(line)s, column %(column)s") % {"line": line or row, "column": column}
        )
    elif line:
        places.append(_("line %(line)s") % {"line": line})
    return with_place([*places, *_places(error.path)], str(error))


def _places(path: Path) -> Iterator[str]:
    """`$.moves[6].cards[1]` is move 7, card 2: people count from 1."""
    for parent, part in pairwise((None, *path)):
        if isinstance(part, int):
            if parent == "moves":
                yield _("move %(number)s") % {"number": part + 1}
            elif parent == "deal":
                yield _("seat %(number)s") % {"number": part + 1}
            else:
                yield _("card %(number)s") % {"number": part + 1}
        elif part not in ("moves", "cards") or part == path[-1]:
            yield f'"{part}"'


def _cause(complaint: str, path: Path, expected: inspect.Type | None) -> str:
    if path == ("game",):
        return _("The game must be one of: %(games)s.") % {"games": show_list(GAMES)}
    if found := re.fullmatch(r"Object missing required field `(\w+)`", complaint):
        return _('The key "%(key)s" is missing.') % {"key": found[1]}
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", complaint, re.DOTALL):
        return _unknown_key(found[1], expected)
    if found := re.fullmatch(r"Invalid enum value (.*)", complaint, re.DOTALL):
        return _unknown_value(literal_eval(found[1]), path, expected)
    if found := re.fullmatch(r"Expected `(\w+)[^`]*`, got `(\w+)`", complaint):
        return _("This should be %(expected)s, not %(given)s.") % {
            "expected": _type_name(found[1]),
            "given": _type_name(found[2]),
        }
    if found := re.fullmatch(r"Expected `\w+` ([<>]=?) (-?\d+)(?:\.0)?", complaint):
        return {
            ">=": _("This should be at least %(limit)s."),
            ">": _("This should be more than %(limit)s."),
            "<=": _("This should be at most %(limit)s."),
            "<": _("This should be less than %(limit)s."),
        }[found[1]] % {"limit": found[2]}
    if found := re.match(r"Expected `(\w+)` of (.*length) ([<>]= )?(\d+)", complaint):
        return _wrong_length(found[1], (found[3] or "").strip()) % {"limit": found[4]}
    if complaint.endswith("out of range"):
        return _("This number is too large.")
    return _("This value cannot be used (%(detail)s).") % {"detail": complaint[:_LONGEST_QUOTE]}


def _wrong_length(kind: str, comparison: str) -> str:
    if kind == "str":
        return {
            ">=": _("This is too short. The fewest characters allowed is %(limit)s."),
            "<=": _("This is too long. The most characters allowed is %(limit)s."),
        }[comparison]
    return {
        ">=": _("This list is too short. Its length should be at least %(limit)s."),
        "<=": _("This list is too long. Its length should be at most %(limit)s."),
        "": _("The length of this list should be %(limit)s."),
    }[comparison]


def _unknown_key(key: str, expected: inspect.Type | None) -> str:
    cause = _('The key "%(key)s" is unknown.') % {"key": key[:_LONGEST_QUOTE]}
    if not isinstance(expected, inspect.StructType):
        return cause
    keys = [expected.tag_field, *(field.encode_name for field in expected.fields)]
    return _("%(cause)s The keys here are: %(keys)s.") % {
        "cause": cause,
        "keys": show_list(filter(None, keys)),
    }


def _unknown_value(value: object, path: Path, expected: inspect.Type | None) -> str:
    quoted = str(value)[:_LONGEST_QUOTE]
    if isinstance(expected, inspect.EnumType):
        if issubclass(expected.cls, AnySpelling):
            # The decoder drops the parser's own explanation, so ask for it again.
            try:
                expected.cls(str(value))
            except ValueError as error:
                return str(error)
        choices = tuple(member.value for member in expected.cls)
    elif isinstance(expected, inspect.LiteralType):
        choices = expected.values
    else:
        return _("“%(value)s” is not allowed here.") % {"value": quoted}
    if path[-1] in ("seat", "leader", "banker"):
        return _("There is no seat %(seat)s. Seats run from 1 to %(last)s.") % {
            "seat": quoted,
            "last": choices[-1],
        }
    return _("“%(value)s” is not one of: %(choices)s.") % {
        "value": quoted,
        "choices": show_list(choices),
    }


def _type_name(name: str) -> str:
    return {
        "object": _("an object, in { }"),
        "array": _("a list, in [ ]"),
        "str": _("text, in quotes"),
        "int": _("a whole number"),
        "float": _("a decimal number"),
        "bool": _("true or false"),
    }.get(name, name)


_type_info = lru_cache(inspect.type_info)


def _type_at(schema: inspect.Type | None, path: Path) -> inspect.Type | None:
    if isinstance(schema, inspect.UnionType):
        # The only unions in a schema are "this, or null".
        return _type_at(schema.types[0], path)
    if not path:
        return schema
    if isinstance(schema, inspect.StructType):
        fields = {field.encode_name: field.type for field in schema.fields}
        return _type_at(fields.get(str(path[0])), path[1:])
    if isinstance(schema, inspect.CollectionType):
        return _type_at(schema.item_type, path[1:])
    return None
