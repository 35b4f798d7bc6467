"""Which columns hold the names and the teams, going by their headings."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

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


# A heading is made of these words and no others. So "Team name" and "學生姓名 Name" are
# headings, and "Class no." and "家長姓名" are not.
_WORDS = {
    "team": "team squad 隊伍 队伍 隊別 队别 隊名 队名 團隊 团队 代表隊 代表队 隊 队",
    "group": "year form grade class house group level cohort "
    "年級 年级 級別 级别 班別 班别 班級 班级 組別 组别 社別 社别 年份 屆別 届别 級 级 班 組 组 社",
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
_WORD = re.compile("|".join(sorted(_KIND_OF, key=len, reverse=True)))
_ASIDE = re.compile(r"\(.*\)|\[.*\]|【.*】")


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
        if len(cell.strip()) <= _LONGEST_HEADING and (meaning := _meaning_of(cell.strip())):
            (found.teams if meaning >= Meaning.TEAM else found.names)[column] = meaning
    return found


@lru_cache(maxsize=1024)
def _meaning_of(cell: str) -> Meaning | None:
    heading = tidy(cell).casefold()
    kinds = _kinds_of_word(heading) or _kinds_of_word(_ASIDE.sub("", heading))
    if "member" not in kinds and kinds & {"team", "group"}:
        return Meaning.TEAM if "team" in kinds else Meaning.GROUP
    if not kinds & {"姓名", "name"}:
        return Meaning.PERSON if kinds & {"person", "member"} else None
    if "english" in kinds:
        return Meaning.ENGLISH_NAME
    return Meaning.CHINESE_NAME if kinds & {"chinese", "姓名"} else Meaning.NAME


def _kinds_of_word(heading: str) -> set[str]:
    """Empty if any word is not one of ours. "Player #" numbers the players, so # is a word."""
    letters = re.sub(r"[^\w#]|_", "", heading)
    words = _WORD.findall(letters)
    return {_KIND_OF[word] for word in words} if "".join(words) == letters else set()
