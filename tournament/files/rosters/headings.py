"""Which columns hold the names, the teams and the tags, going by their headings."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournament.config.languages import in_every_language
from tournament.files.rosters.tidying import tidy

_LONGEST_HEADING = 60


class Meaning(IntEnum):
    """What a heading says that its column holds. Of two columns, the earlier meaning is used."""

    CHINESE_NAME = auto()
    NAME = auto()
    PERSON = auto()
    ENGLISH_NAME = auto()
    TEAM = auto()
    GROUP = auto()
    """A year, a class or a house, which may or may not be what this event's teams are."""
    NUMBERED = auto()
    """One of several players in a row, such as Player 2."""
    GIVEN_NAME = auto()
    SURNAME = auto()


# A heading is made of these words and no others. So "Team name" and "學生姓名 Name" are
# headings, and "Class no." and "家長姓名" are not.
_WORDS = {
    "team": "team squad 隊伍 队伍 隊別 队别 隊名 队名 團隊 团队 代表隊 代表队 隊 队",
    "group": "year form grade house group level cohort "
    "年級 年级 級別 级别 組別 组别 社別 社别 年份 屆別 届别 級 级 組 组 社",
    "class": "class 班別 班别 班級 班级 班",
    "surname": "surname last familyname 姓氏 姓",
    "given": "first givenname forename middlename",
    "姓名": "姓名 名字 全名",
    "name": "name 名稱 名称 名",
    "person": "player student pupil participant competitor contestant entrant "
    "選手 选手 參賽者 参赛者 參加者 参加者 學生 学生 同學 同学 玩家",
    "member": "member 隊員 队员 成員 成员 組員 组员",
    "chinese": "chinese chi 中文 中",
    "english": "english eng 英文 英",
    "filler": "full your of in the s 所屬 所属 參賽 参赛 就讀 就读 代表 你的 您的 名單 名单",
}
_KIND_OF = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_NAME_KINDS = {"chinese", "english", "surname", "given", "name", "姓名"}
_WORD = re.compile("|".join(sorted(_KIND_OF, key=len, reverse=True)))
_ASIDE = re.compile(r"\(.*\)|\[.*\]|【.*】")
_QUESTION_NUMBER = re.compile(r"^(?:q\d\d?[.):、]?|\(?\d\d?[.):、]) ?")
_PLAYER_NUMBER = re.compile(r"#? ?(?:\d\d?|[一二三四五六七八九十])")
_PLURAL = re.compile(
    r"(?i)(member|player|name|student|pupil|participant)s\b|[隊队成組组][員员]|名[單单]"
)
_CLASS_NUMBER = re.compile(r"((class(no|number|#))|[學学班座][號号])+")


class Headings(NamedTuple):
    """The columns that could be used, by their index."""

    names: dict[int, Meaning]
    teams: dict[int, Meaning]

    @property
    def are_complete(self) -> bool:
        return bool(self.names and self.teams)


def headings_in(cells: Iterable[str]) -> Headings:
    found = Headings({}, {})
    for column, cell in enumerate(cells):
        if meaning := meaning_of(cell):
            is_team = meaning in (Meaning.TEAM, Meaning.GROUP)
            (found.teams if is_team else found.names)[column] = meaning
    return found


def meaning_of(cell: str) -> Meaning | None:
    cell = cell.strip()
    return _meaning_of(cell) if 0 < len(cell) <= _LONGEST_HEADING else None


def with_subheadings(upper: Sequence[str], lower: Sequence[str]) -> list[str] | None:
    """Both rows as one, if the lower divides a heading for names, as 中文 and 英文 do 姓名."""
    cells = [*upper, *[""] * (len(lower) - len(upper))]
    is_divided = False
    for first in headings_in(upper).names:
        unheaded = takewhile(lambda n: not cells[n].strip(), range(first + 1, len(lower)))
        parts = [n for n in (first, *unheaded) if n < len(lower) and lower[n].strip()]
        if len(parts) > 1 and all(_kinds_in(_plain(lower[n])) & _NAME_KINDS for n in parts):
            is_divided = True
            for n in parts:
                cells[n] = lower[n] if meaning_of(lower[n]) else f"{upper[first]} {lower[n]}"
    return cells if is_divided else None


def is_plural(cell: str) -> bool:
    """Whether a cell under this heading may hold several names."""
    return bool(_PLURAL.search(tidy(cell)))


def tag_columns(cells: Iterable[str]) -> list[int]:
    """One headed Tag, or else the class and the class number."""
    headings = [_plain(cell) for cell in cells]
    tag = {_plain(each) for each in in_every_language(lambda: _("Tag"))}
    tags = [n for n, each in enumerate(headings) if each in tag]
    classes = [n for n, each in enumerate(headings) if "class" in _kinds_in(each)]
    bare = (_letters(_ASIDE.sub("", each)) for each in headings)
    numbers = [n for n, each in enumerate(bare) if _CLASS_NUMBER.fullmatch(each)]
    return tags[:1] or classes[:1] + numbers[:1]


@lru_cache(maxsize=1024)
def _meaning_of(cell: str) -> Meaning | None:
    heading = _plain(cell)
    kinds = _kinds_in(heading)
    if not kinds:
        numbered = _kinds_in(_PLAYER_NUMBER.sub("", heading, count=1))
        is_person = numbered & {"member", "person", "name", "姓名"}
        is_group = "member" not in numbered and numbered & {"team", "group", "class"}
        return Meaning.NUMBERED if is_person and not is_group else None
    if "member" not in kinds and kinds & {"team", "group", "class"}:
        return Meaning.TEAM if "team" in kinds else Meaning.GROUP
    # "Name (surname first)" is a whole name.
    bare = _kinds_of_word(_ASIDE.sub("", heading))
    if len(bare & {"surname", "given"}) == 1 and "姓名" not in kinds:
        return Meaning.SURNAME if "surname" in bare else Meaning.GIVEN_NAME
    if not kinds & {"姓名", "name"}:
        return Meaning.PERSON if kinds & {"person", "member"} else None
    if "english" in kinds:
        return Meaning.ENGLISH_NAME
    return Meaning.CHINESE_NAME if kinds & {"chinese", "姓名"} else Meaning.NAME


def _plain(cell: str) -> str:
    return _QUESTION_NUMBER.sub("", tidy(cell).casefold())


def _kinds_in(heading: str) -> set[str]:
    return _kinds_of_word(heading) or _kinds_of_word(_ASIDE.sub("", heading))


def _letters(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", heading)


def _kinds_of_word(heading: str) -> set[str]:
    """Empty if any word is not one of ours. "Player #" numbers the players, so # is a word."""
    letters = _letters(heading)
    words = _WORD.findall(letters)
    return {_KIND_OF[word] for word in words} if "".join(words) == letters else set()
