import pytest
from django.utils import translation

from tests.builders import (
    ADMIN,
    correct,
    enter,
    play_table,
    seat,
    stage,
    substitute,
    table,
    void_latest,
)
from tournament.changes.dealing import DeskVersion, shuffle_deal
from tournament.changes.endings import close_table, record_draw
from tournament.changes.events import change_rules
from tournament.changes.players import change_player
from tournament.changes.seating import unseat_stage
from tournament.changes.substitutes import withdraw_substitution
from tournament.models import Action, AuditEntry
from tournament.standings.history import describe, describer


def latest(event):
    return describe(event.audit_entries.latest("revision"))


def test_a_correction_says_who_went_through_before_and_after(heats):
    play_table(heats, "H1")
    correct(heats, "H1", 1, 0, 9, 2, 3)
    assert latest(heats).endswith(
        "Reason: Misread H1: going through: Y08+ 1 (Y08+), Y10 1 (Y10). "
        "Before: Y08+ 1 (Y08+), Y09 1 (Y09)."
    )


def test_a_correction_that_moves_no_berth_says_nothing_of_them(heats):
    play_table(heats, "H1")
    correct(heats, "H1", 1, 0, 1, 2, 9)
    assert "going through" not in latest(heats)


def test_closing_drawing_and_voiding_each_say_who_goes_through(heats):
    enter(heats, "H1", 1, 0, 4, 4, 9)
    shuffle_deal(table=table(heats, "H1"), seen=DeskVersion(2, 0), by=ADMIN)
    close_table(table=table(heats, "H1"), reason="The bell", by=ADMIN)
    assert "going through: to be drawn. Before: not settled." in latest(heats)
    record_draw(table=table(heats, "H1"), cards=[None, "KS", "4D", None], by=ADMIN)
    assert "Y09 1 (Y09). Before: to be drawn." in latest(heats)
    void_latest(heats, "H1")
    assert "hand 2 were thrown in. H1: the draw is cancelled. H1: going through" in latest(heats)


def test_a_change_of_rules_says_whom_it_puts_through(heats):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    enter(heats, "H1", 2, 0, 9, 2, 3)
    change_rules(event=heats, rules={"hands_counted": 1}, reason="Agreed", by=ADMIN)
    assert "Y09 1 (Y09). Before: Y08+ 1 (Y08+), Y10 1 (Y10)." in latest(heats)


def test_a_substitution_says_who_left_under_the_name_they_have_now(heats):
    made = substitute(heats, "Y08+")
    entry, leaver = heats.audit_entries.latest("revision"), heats.players.get(name="Y08+ 1")
    change_player(player=leaver, name="Ada", team=leaver.team, by=ADMIN)
    assert describe(entry).endswith("Ada left H1 seat 1, and Reserve took it.")
    with translation.override("zh-hant"):
        assert describe(entry).endswith("Ada 離開 H1 的 1 號位，由 Reserve 接替。")
    withdraw_substitution(substitution=made, reason="Wrong table", by=ADMIN)
    assert latest(heats).endswith("Reserve left H1 seat 1, and Ada took it.")


def test_a_reseating_and_a_cleared_seating_say_which_hands_stopped_counting(heats):
    play_table(heats, "H1")
    enter(heats, "H2", 1, 0, 1, 2, 3)
    first, second = ([f"{team} {n}" for team in heats.teams.all()] for n in (1, 2))
    seat(heats, "heats", [None, *first[1:]], second, replaces=1, override="Fewer came")
    assert "H1: hands 1 to 2 no longer count. Y08+ 1 left H1 seat 1, and Stand-in 1" in latest(
        heats
    )
    assert "H2" not in latest(heats)
    unseat_stage(stage=stage(heats, "heats"), reason="Start again", by=ADMIN)
    assert latest(heats).endswith("H2: hand 1 no longer counts.")


@pytest.mark.django_db
def test_an_entry_without_consequences_still_reads():
    details = {"table": "H1", "seat": 2, "hand": 3, "player": "Bea"}
    entry = AuditEntry(action=Action.SUBSTITUTE_SEATED, actor="Ref", details=details)
    assert describe(entry) == "H1: Ref gave seat 2 to Bea from hand 3."


def test_many_entries_cost_one_reading_of_the_names(heats, django_assert_num_queries):
    for number in (1, 2, 3):
        substitute(heats, None, number=number, name=f"Reserve {number}")
    entries = list(heats.audit_entries.filter(action=Action.SUBSTITUTE_SEATED))
    with django_assert_num_queries(1):
        assert all("took it" in sentence for sentence in map(describer(), entries))
