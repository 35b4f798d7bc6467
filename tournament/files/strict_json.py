"""Reads JSON in which nothing is lost silently, as a repeated key otherwise would be."""

import json
from collections import Counter
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from games.records.explanations import describe, explain_bad_json
from games.records.reading import UNREADABLE
from scoring.refusals import InvalidError


def parse_json(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        raise InvalidError(_explain_syntax(error)) from None
    except UnicodeDecodeError as error:
        raise InvalidError(
            _("This is not UTF-8 text (see byte %(byte)s). Save it as UTF-8.")
            % {"byte": error.start + 1}
        ) from None
    except RecursionError:
        raise InvalidError(_("This JSON has brackets nested too deeply.")) from None
    except ValueError:
        raise InvalidError(_("This JSON holds a number with too many digits.")) from None


def _explain_syntax(error: json.JSONDecodeError) -> str:
    """In the words that a record's reader has for it, which start from msgspec's complaint."""
    text = error.doc.encode(errors="replace")
    complaint: Exception = error
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except UNREADABLE as found:
        complaint = found
    return describe(explain_bad_json(complaint, text), line=None)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _count)] = Counter(key for key, _value in pairs).most_common(1)
        raise InvalidError(_("The key %(key)s is given twice in one object.") % {"key": ascii(key)})
    return members


def _refuse_constant(name: str) -> None:
    raise InvalidError(_("This is not JSON: %(name)s is not a number.") % {"name": name})
