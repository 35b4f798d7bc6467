import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournament.standings.short_names import shorten


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("陳曉晴", "陳○晴"),
        ("陳一", "陳○"),
        ("陳　大 文", "陳○文"),
        ("陳\u200b大文", "陳○文"),
        ("陳\ue123文", "陳○文"),
        ("歐陽 子謙", "歐○○謙"),
        ("司徒明", "司徒○"),
        ("張子朗 (Leo)", "張○朗"),
        ("何美玲（Mary）", "何○玲"),
        ("何美玲（阿玲", "何○玲"),
        ("【中四】何美玲", "何○玲"),
        ("(何美玲)", "何○玲"),
        ("4A 陳大文 12", "陳○文"),
        ("陳大文/阿文", "陳○文"),
        ("李嘉欣 Chloe Lee", "李○欣"),
        ("李嘉欣Chloe", "李○欣"),
        ("Lee Ka Yan 李嘉欣", "李○欣"),
        ("Jason 何俊傑", "Jason 何○傑"),
        ("Jason Ho", "Jason H."),
        ("Ｊａｓｏｎ Ｈｏ", "Jason H."),
        ("Leo Cheung (張子朗)", "Leo C."),
        ("CHAN, Tai Man", "CHAN T. M."),
        ("Mary-Jane O'Neil 4B", "Mary-Jane O."),
        ("प्रिया शर्मा", "प्रिया श."),
        ("Bea", "B."),
        ("20231234", "○"),
    ],
)
def test_a_shortened_name(name, short):
    assert shorten(name) == short


@pytest.mark.thorough
@given(st.text())
def test_any_name_is_shortened_to_something(name):
    assert shorten(name).strip()
