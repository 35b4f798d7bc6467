"""Whether what a cell gives is one person's name."""

import re

from django.utils.translation import gettext as _

from tournament.files.rosters.choices import Remark
from tournament.files.rosters.tidying import is_chinese, is_code, is_placeholder, tidy_name
from tournament.models.events import NAME_LENGTH

_FORMULA_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!)")
_UNSTORABLE = re.compile("[\ud800-\udfff]")
_LIST_MARK = re.compile(r"^(?:\(?\d{1,4}[.)、](?!\d)|[-*] |[•·・●]) ?")
_ASIDE = re.compile(r"(?:# |```|sep=).*")
_LONGEST_CHINESE_NAME = 5


def is_formula_error(cell: str) -> bool:
    return bool(_FORMULA_ERROR.fullmatch(cell.strip()))


def could_be_name(cell: str) -> bool:
    """A class, a number or an address could not."""
    return not (is_placeholder(cell) or is_code(cell) or re.search(r"\d", cell))


def without_list_mark(cell: str) -> str:
    """Without the number or bullet of a typed list. A comment or a code fence leaves nothing."""
    lines = (line for line in map(tidy_name, cell.splitlines()) if not _ASIDE.fullmatch(line))
    return "\n".join(_LIST_MARK.sub("", line) for line in lines)


def names_in(cell: str) -> list[str]:
    """One a line, or in a list. A lone comma may be that of "Chan, Tai Man"."""
    names = []
    for line in map(tidy_name, re.split("[\r\n、;；]", cell)):
        parts = [part.strip() for part in line.split(",")]
        is_list = len(parts) > 2 or all(len(part) > 1 and is_chinese(part) for part in parts)
        names += parts if is_list else [line]
    return [name for name in names if not is_placeholder(name)]


def problem_with(name: str) -> Remark | None:
    settled_by = ""
    if len(name) > NAME_LENGTH or _UNSTORABLE.search(name):
        problem = _("A name is plain text of at most %(limit)s characters.")
    elif not name.strip("?\ufffd "):
        problem = _("The name was saved as “%(name)s”. Save the original as xlsx or CSV UTF-8.")
    elif is_formula_error(name):
        problem = _("The name's formula gives %(name)s. Type the name in its place.")
    elif "、" in name:
        problem, settled_by = _("“%(name)s” looks like several names."), "names_are"
    else:
        return None
    return Remark(problem % {"name": name, "limit": NAME_LENGTH}, settled_by)


def doubt_about(name: str) -> Remark | None:
    if "?" in name or "\ufffd" in name:
        doubt, settled_by = _("“%(name)s” may have lost a character when the file was saved."), ""
    elif is_code(name) or ":" in name:
        doubt, settled_by = _("“%(name)s” does not look like a name."), "name"
    elif len(names_in(name)) > 1 or (is_chinese(name) and len(name) > _LONGEST_CHINESE_NAME):
        doubt, settled_by = _("“%(name)s” looks like several names."), "names_are"
    else:
        return None
    return Remark(doubt % {"name": name}, settled_by)
