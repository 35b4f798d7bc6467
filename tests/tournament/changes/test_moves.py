"""The moves that a recorder takes, when something else changes under them."""

import pytest

from scoring.refusals import ConflictError
from tests.builders import ADMIN, correct, enter, table
from tournament.changes.dealing import DeskVersion, void_misdeal
from tournament.changes.moves import log_moves

MOVES = [{"seat": 1, "cards": ["3D"]}, {"seat": 4, "cards": []}, {"seat": 3, "cards": []}]


@pytest.fixture
def log(heats):
    """Hand 2, with three moves taken."""

    def log(moves, replaces):
        h1 = table(heats, "H1")
        return log_moves(table=h1, number=2, moves=moves, replaces=replaces, by=ADMIN).log

    enter(heats, "H1", 1, 0, 1, 2, 3)
    log(MOVES, 0)
    return log


def test_after_a_misdeal_the_recorder_is_told_so_and_nobody_is_blamed(heats, log):
    seen = DeskVersion(sheet=None, number=2, version=0)
    void_misdeal(table=table(heats, "H1"), seen=seen, reason="A card fell", by=ADMIN)
    with pytest.raises(ConflictError, match="The cards were thrown in"):
        log(MOVES[:2], 1)


def test_a_second_recorder_is_told_who_changed_the_moves(log):
    with pytest.raises(ConflictError, match=f"{ADMIN.name} has changed these moves"):
        log(MOVES[:1], 0)


def test_undo_works_when_a_correction_has_made_the_first_move_illegal(heats, log):
    correct(heats, "H1", 1, 1, 0, 2, 3)
    assert [len(log(MOVES[:left], 3 - left).moves) for left in (2, 1, 0)] == [2, 1, 0]
