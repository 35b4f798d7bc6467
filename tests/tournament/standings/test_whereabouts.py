import pytest
from django.utils import translation

from tests.builders import enter, player, seat, set_up_club, standings
from tournament.standings.whereabouts import as_in_a_list, list_whereabouts, stage_in_play

pytestmark = pytest.mark.django_db

LOW, HIGH = ["P1", "P2", "P3", "P4"], ["P5", "P6", "P7", "P8"]


def test_names_are_listed_as_a_person_would_look_for_them():
    event = set_up_club(5, count=1)
    seat(event, "round-1", LOW, byes=[player(event, "P5").pk])
    shown = ["Zoe", "Player 10", "Émile", "Player 2", "fay"]
    names = {player(event, f"P{n}").pk: name for n, name in enumerate(shown, 1)}
    listed = list_whereabouts(standings(event).stages[0], names)
    assert [(each.name, each.table, each.seat) for each in listed] == [
        ("Émile", "R1-1", 3),
        ("fay", "", 0),
        ("Player 2", "R1-1", 4),
        ("Player 10", "R1-1", 2),
        ("Zoe", "R1-1", 1),
    ]


def test_of_rounds_seated_ahead_the_one_in_play_is_found():
    event = set_up_club(count=3)
    assert stage_in_play(standings(event)) is None
    for number in (1, 2, 3):
        seat(event, f"round-{number}", LOW, HIGH)
    in_play = [stage_in_play(standings(event)).key]
    for table in ("R1-1", "R1-2", "R2-1", "R3-1", "R3-2"):
        enter(event, table, 1, 0, 1, 2, 3)
        in_play.append(stage_in_play(standings(event)).key)
    assert in_play == ["round-1", "round-1", "round-2", "round-2", "round-3", "round-3"]


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("zh-hans", "Zoe 陈静 黄丽 李娜 刘洋 王伟 杨帆 张敏 赵磊 陳一"),
        ("zh-hant", "Zoe 王偉 李娜 林一 張敏 黃麗 楊帆 劉洋 陈静"),
    ],
)
def test_chinese_names_go_by_pinyin_or_by_strokes(language, names):
    with translation.override(language):
        assert sorted(set(names.split()), key=as_in_a_list) == names.split()
