"""Which language a shell gets, and what is known again whichever language it was written in."""

import pytest
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import translation

from tournament.config.locales import shell_language
from tournament.files.rosters.headings import tag_columns
from tournament.models.stand_ins import is_erased, made_up_name


@pytest.mark.parametrize(
    ("environment", "spoken"),
    [
        ({}, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "zh-hans"),
        ({"LANG": "zh_HK.UTF-8"}, "zh-hant"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "zh_SG"}, "zh-hans"),
        ({"LANG": "zh_CN.UTF-8", "DAIDEE_LANGUAGE": "en"}, "en"),
        ({"DAIDEE_LANGUAGE": "zh-CN"}, "zh-hans"),
    ],
)
def test_the_shell_chooses_the_language(monkeypatch, environment, spoken):
    monkeypatch.setattr("os.environ", environment)
    assert shell_language() == spoken


@pytest.mark.parametrize("command", [["adjudicate", "missing.json"], ["standings", "missing"]])
def test_a_command_speaks_the_language_of_the_shell(daidee, command):
    daidee.environment |= {"DAIDEE_LANGUAGE": "", "LC_ALL": "zh_CN.UTF-8", "PYTHONUTF8": "1"}
    assert "找不到" in (said := daidee.run(*command, status=2).stderr)
    assert "文件" in said or "赛事" in said


@pytest.mark.parametrize("stored", ["Stand-in 12", "莊員 12", "陪打员 12"])
def test_a_stored_stand_in_is_read_in_any_language(stored):
    with translation.override("zh-hans"):
        assert made_up_name(stored) == "陪打员 12"
    assert made_up_name(f"{stored}a") is None


@pytest.mark.parametrize("stored", ["Player 7", "選手 7", "选手 7"])
def test_an_erased_name_is_known_in_any_language(stored):
    assert (is_erased(stored, 7), is_erased(stored, 8)) == (True, False)


@pytest.mark.parametrize("heading", ["TAG", "標記", "标记"])
def test_a_tags_heading_is_known_in_any_language(heading):
    assert tag_columns(["Name", heading]) == [1]


def test_what_django_has_no_simplified_chinese_for_comes_from_our_catalogue():
    with translation.override("zh-hans"), pytest.raises(ValidationError, match="最少要有 8 个字符"):
        validate_password("x7!")
