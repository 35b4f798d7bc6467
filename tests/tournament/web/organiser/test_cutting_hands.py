"""Giving a stage fewer hands on the day, and what is left of that afterwards."""

import pytest

from tests.builders import ADMIN, seat, set_up, stage
from tests.page_text import submit
from tournament.changes.events import change_rules, copy_event
from tournament.changes.format import change_format


@pytest.fixture
def event(db):
    return set_up(hands=7, counted=5)


def counting(event, kind):
    return stage(event, kind).counting.counted, stage(event, kind).counting.played


def save_format(client, **typed):
    submit(client.get("/e/cup/control/stages/semis/format/"), **typed)


def cut(event, kind, hands, **format):
    format = {"table_count": stage(event, kind).table_count, "advance": 2} | format
    hands = {"hands_played": hands, "hands_counted": hands}
    change_format(stage=stage(event, kind), by=ADMIN, **hands, **format)


def copy_of(event):
    return copy_event(event=event, slug="next", name="Next year", by=ADMIN)


def test_emptying_hands_played_undoes_the_whole_cut(admin_client, event):
    save_format(admin_client, hands_played=3)
    assert counting(event, "semis") == (3, 3)
    save_format(admin_client, hands_played="")
    assert counting(event, "semis") == (5, 7)


def test_emptying_hands_played_leaves_a_hands_counted_that_was_typed(admin_client, event):
    save_format(admin_client, hands_played=3, hands_counted=2)
    save_format(admin_client, hands_played="")
    assert counting(event, "semis") == (2, 7)


def test_a_copy_has_the_format_as_planned_and_not_the_days_cuts(event):
    cut(event, "final", 9)
    seat(event, "heats")
    cut(event, "semis", 3, table_count=1, advance=4)
    cut(event, "final", 2)
    change_rules(event=event, rules={"hands_played": 5, "double_from": 8}, by=ADMIN)
    copy = copy_of(event)
    assert [counting(copy, kind) for kind in ("heats", "semis", "final")] == [
        (5, 7),
        (5, 7),
        (9, 9),
    ]
    assert (stage(copy, "semis").table_count, stage(copy, "semis").advance) == (2, 2)
    assert copy.double_from == 8
