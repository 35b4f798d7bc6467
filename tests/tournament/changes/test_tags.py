"""A tag tells namesakes apart, on the roster, in a seat and in a file."""

from uuid import uuid4

import pytest

from scoring.refusals import InvalidError
from tests.builders import ADMIN, document, exported, imported, seats, standings, substitute
from tournament.changes.players import add_players


def add(event, *people):
    team = event.teams.get(name="Y09")
    return add_players(event=event, players=[(name, team, tag) for name, tag in people], by=ADMIN)


def test_namesakes_with_different_tags_are_two_people(event):
    [one], [other] = add(event, ("陳家明", "9A 3")), add(event, ("陳家明", "9B 7"))
    assert one != other
    assert add(event, ("陳家明", "９ｂ  7"), ("陳家明", "9A 3")) == [other, one]


def test_spacing_case_and_width_make_no_second_player(event):
    typed = add(event, ("陳　一", ""), ("ben ho", ""))
    assert add(event, ("陳一", ""), ("Ｂｅｎ Ho", "")) == typed


def test_a_missing_tag_fits_any_and_is_filled_in(event):
    [typed], [tagged] = add(event, ("Al", "")), add(event, ("Bo", "9A 1"))
    assert add(event, ("Al", "9A 2"), ("Bo", "")) == [typed, tagged]
    assert [event.players.get(pk=each.pk).tag for each in (typed, tagged)] == ["9A 2", "9A 1"]


def test_an_untagged_name_does_not_take_the_player_whom_a_later_row_tags(event):
    [tagged] = add(event, ("Al", "9A 1"))
    newcomer, known = add(event, ("Al", ""), ("Al", "9A 1"))
    assert (known, newcomer.tag) == (tagged, "")
    assert newcomer != tagged


def test_a_substitute_is_chosen_among_namesakes_by_their_tag(heats):
    _one, other = add(heats, ("陳家明", "9A 3"), ("陳家明", "9B 7"))
    with pytest.raises(InvalidError, match=r"Choose one: 陳家明 \(9A 3\), 陳家明 \(9B 7\)"):
        substitute(heats, "Y09", number=2, name="陳家明")
    key = uuid4()
    for _retry in range(2):
        assert substitute(heats, "Y09", number=2, name="陳家明 (9B 7)", key=key).player == other


def test_an_event_file_keeps_tags_and_seats_the_right_namesake(db):
    roster = [{"player": "陳一", "team": "Y08+", "tag": tag} for tag in ("4A 12", "4B 3")]
    untagged = {"player": "陳一", "team": "Y08+"}
    table = {
        "seats": [roster[1], untagged, *seats()[2:]],
        "substitutions": [roster[0] | {"seat": 1, "from_hand": 2}],
    }
    event = imported(document({"kind": "final", "tables": [table]}, format=2, roster=roster))
    file = exported(event)
    assert (file["format"], file["roster"][:3]) == (2, [*roster, untagged])
    assert file["stages"][0]["tables"] == [table]
    copy = imported(file | {"slug": "copy"})
    occupants = standings(copy).tables["F1"].seats[0].occupants
    assert [copy.players.get(pk=each.player).tag for each in occupants] == ["4B 3", "4A 12"]


def test_an_event_without_tags_is_exported_in_format_1(heats):
    assert exported(heats)["format"] == 1


def test_the_api_sets_keeps_and_clears_a_tag(event, api, organiser):
    client, url = api(organiser), "/api/v1/events/cup/players/"
    al = {"player": "Al", "team": "Y09"}
    [added] = client.post(url, {"players": [al | {"tag": "9A 3"}]}).json()["players"]
    url += f"{added['id']}/"
    assert [added["tag"], client.put(url, al).json()["tag"]] == ["9A 3", "9A 3"]
    assert client.put(url, al | {"tag": None}).json()["tag"] is None
    assert client.put(url, al | {"tag": "x" * 51}).status_code == 400
