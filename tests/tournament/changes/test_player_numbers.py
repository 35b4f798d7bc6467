import pytest

from scoring.refusals import InvalidError
from tests.builders import ADMIN, document, exported, imported, seat, set_up
from tournament.changes.players import add_players, remove_player

pytestmark = pytest.mark.django_db


def roster(*names):
    return [{"player": name, "team": "Y09"} for name in names]


def numbers(event):
    return dict(event.players.values_list("name", "number"))


def remove(event, *names):
    for name in names:
        remove_player(player=event.players.get(name=name), by=ADMIN)


def test_a_removal_renumbers_nobody_and_frees_no_number():
    event = imported(document(roster=roster("A", "B", "C", "D")))
    remove(event, "B", "D")
    add_players(event=event, players=[("E", None)], by=ADMIN)
    assert numbers(event) == {"A": 1, "C": 3, "E": 5}


def test_each_event_counts_from_one_and_numbers_its_stand_ins_too():
    set_up("other")
    event = set_up(heats=1, semis=0)
    seat(event, "heats", ["Y08+ 1", "Y09 1", "Y10 1", None])
    assert list(event.players.values_list("number", flat=True)) == [1, 2, 3, 4, 5]


def test_numbers_and_the_gaps_between_them_survive_an_export():
    event = imported(document(roster=roster("A", "B", "C", "D", "E")))
    remove(event, "B", "E")
    file = exported(event)
    assert file["format"] == 1
    assert [entry.get("number") for entry in file["roster"]] == [None, 3, None]
    copy = imported(file | {"slug": "copy"})
    add_players(event=copy, players=[("F", None)], by=ADMIN)
    assert numbers(copy) == {"A": 1, "C": 3, "D": 4, "F": 6}


def test_a_file_cannot_give_one_number_twice():
    entries = roster("A", "B")
    entries[1]["number"] = 1
    with pytest.raises(InvalidError, match="Two players have the number 1"):
        imported(document(roster=entries))
