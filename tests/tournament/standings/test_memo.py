import weakref

from tournament.standings.memo import LatestValues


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
