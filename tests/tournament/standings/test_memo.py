import weakref

from tests.builders import ADMIN, correct, fresh, play_table, standings, table
from tournament.changes.endings import record_draw
from tournament.standings.backdrop import read_backdrop
from tournament.standings.memo import LatestValues
from tournament.standings.public import PublicView


class Board:
    pass


def test_a_value_is_made_once_for_a_version_and_let_go_at_the_next():
    boards = LatestValues(most_keys=8)
    first = weakref.ref(boards.get("cup", 1, Board))
    assert boards.get("cup", 1, Board) is first()
    assert boards.get("cup", 2, Board) is not None
    assert first() is None


def test_the_key_least_recently_asked_for_makes_room():
    boards = LatestValues(most_keys=2)
    made = {slug: weakref.ref(boards.get(slug, 1, Board)) for slug in ("a", "b", "a", "c")}
    assert [slug for slug, board in made.items() if board()] == ["a", "c"]


def test_a_correction_reads_the_other_rows_again_only_if_it_cancels_a_draw(heats):
    play_table(heats, "H1", (0, 2, 2, 9))
    record_draw(table=table(heats, "H1"), cards=[None, "2S", "3D", None], by=ADMIN)
    layout = read_backdrop(fresh(heats)).layout
    correct(heats, "H1", 1, 0, 2, 2, 8)
    assert read_backdrop(fresh(heats)).layout is layout
    correct(heats, "H1", 2, 0, 8, 8, 2)
    assert PublicView(fresh(heats)).standings.tables["H1"].needs_draw
    assert PublicView(fresh(heats)).whole == standings(heats)
