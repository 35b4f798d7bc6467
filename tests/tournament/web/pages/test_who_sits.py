"""Pages name whoever sits there now, and a made-up stand-in in their reader's language."""

import pytest
from django.urls import reverse
from django.utils import translation

from tests.builders import ADMIN, enter, seat, set_up, substitute, void_latest
from tests.page_text import submit, text_of
from tournament.changes.events import change_privacy

SEATING = "/e/cup/control/stages/heats/"
DEALT_AGAIN = {"en": "Dealt again after the void.", "zh-HK": "作廢後重新派牌。"}
DESKS = reverse("admin:tournament_table_changelist")


@pytest.fixture
def with_a_stand_in(db):
    event = set_up(heats=1, semis=0)
    with translation.override("zh-hant"):
        seat(event, "heats", ["Y08+ 1", "Y09 1", "Y10 1", None])
    return event


@pytest.mark.parametrize("names", ["full", "short"])
def test_the_hall_reads_a_made_up_name_in_its_own_language(client, with_a_stand_in, names):
    change_privacy(event=with_a_stand_in, name_display=names, by=ADMIN)
    for language, name in [("zh-HK", "莊員 1"), ("en", "Stand-in 1")]:
        assert name in text_of(client.get("/e/cup/", headers={"Accept-Language": language}))


@pytest.mark.parametrize(
    "page", [SEATING, DESKS, "/e/cup/control/players/", "/e/cup/control/check-in/"]
)
def test_so_do_the_staff(admin_client, with_a_stand_in, page):
    html = admin_client.get(page).text
    assert "Stand-in 1" in html
    assert "莊員 1" not in html


def test_a_reseating_in_another_language_makes_up_no_name_twice(with_a_stand_in):
    seat(with_a_stand_in, "heats", ["Y08+ 1", "Y09 1", None, "莊員 1"], replaces=1)
    assert with_a_stand_in.players.latest("pk").name == "Stand-in 2"


def test_the_desk_lists_and_finds_the_substitute(admin_client, heats):
    substitute(heats, "Y08+")
    text = text_of(admin_client.get(DESKS, {"q": "Reserve"}))
    assert "Reserve, Y09 1" in text
    assert "Y08+ 1" not in text


def test_the_seating_page_shows_the_substitute_and_will_not_seat_them_twice(admin_client, heats):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    reserve = substitute(heats, "Y08+", from_hand=2).player
    page = admin_client.get(SEATING)
    assert page.context["form"]["H1_1"].value() == reserve.pk
    refusal = text_of(submit(page, H2_1=reserve.pk))
    assert "Reserve is seated more than once: H1 seat 1, H2 seat 1." in refusal


def test_the_page_that_withdraws_a_made_up_stand_in_names_them_so_too(admin_client, heats):
    key = substitute(heats, None, name="莊員 1").key
    page = admin_client.get(reverse("referee:withdraw_substitute", args=["cup", "H1", key]))
    assert "Withdraw the substitute Stand-in 1" in text_of(page)


@pytest.mark.parametrize("page", ["/e/cup/control/history/", "/e/cup/referee/H1/hands/1/"])
@pytest.mark.parametrize("stored", DEALT_AGAIN.values())
def test_the_reason_that_daidee_gives_a_replay_is_translated(admin_client, heats, page, stored):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    void_latest(heats, "H1")
    enter(heats, "H1", 1, 1, 0, 2, 3, replaces=2, reason=stored)
    for language, reason in DEALT_AGAIN.items():
        assert reason in text_of(admin_client.get(page, headers={"Accept-Language": language}))
