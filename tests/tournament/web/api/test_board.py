"""The board's and the sheet's JSON. DRF gives null for a `source` that it cannot follow, so each
field that may be null is seen here with a value."""

from tests.builders import enter, play_table, substitute, void_latest
from tournament.web.api.board import BoardSerializer

CUP = "/api/v1/events/cup"


def test_a_sheet_in_play_gives_its_next_hand_and_who_has_sat(api, heats, organiser):
    enter(heats, "H1", 1, 4, 0, 2, 3)
    enter(heats, "H1", 2, 4, 0, 2, 3)
    void_latest(heats, "H1")
    substitute(heats, None, from_hand=2)
    sheet = api(organiser).get(f"{CUP}/tables/H1/").json()
    assert [sheet[key] for key in ("next_hand", "next_leader", "next_replaces")] == [2, 2, 2]
    assert sheet["would_go_through"] == [2, 3]
    first, second = sheet["seats"][0]["occupants"]
    assert (first["team"], first["from_hand"]) == ("Y08+", 1)
    assert (second["player"], second["team"], second["from_hand"]) == ("Reserve", None, 2)


def test_a_drawn_table_is_the_same_on_its_sheet_and_on_the_board(api, heats, organiser):
    client, cards = api(organiser), [None, "3D", "2S", None]
    play_table(heats, "H1", (0, 1, 1, 3))
    sheet = client.put(f"{CUP}/tables/H1/draw/", {"cards": cards}, format="json").json()
    assert (sheet["draw_version"], sheet["tied"], sheet["through"]) == (1, [2, 3], [1, 3])
    assert [seat["drawn"] for seat in sheet["seats"]] == cards
    assert [seat["total"] for seat in sheet["seats"]] == [0, 2, 2, 6]
    on_board = client.get(f"{CUP}/board/").json()["stages"][0]["tables"][0]
    assert on_board == {key: sheet[key] for key in on_board}


def test_the_board_gives_each_team_what_the_standings_give_it(api, finished, organiser):
    board, standings = (api(organiser).get(f"{CUP}/{x}/").json() for x in ("board", "standings"))
    assert [team["total"] for team in board["teams"]] == [team["reward"] for team in board["teams"]]
    assert board["teams"][0]["reward"] == 5
    for shown, team in zip(board["teams"], standings["teams"], strict=True):
        assert team == {key: shown[key] for key in team}


def test_a_program_may_hand_a_reply_back_to_its_serializer(api, finished, organiser):
    reply = api(organiser).get(f"{CUP}/board/").json()
    assert BoardSerializer(reply).data == reply
    assert BoardSerializer(data=reply).is_valid()


def test_a_hand_gives_its_ruling_and_its_time_in_the_events_zone(api, heats, organiser):
    enter(heats, "H1", 1, 1, 2, 3, 4, timed_out=4)
    enter(heats, "H1", 2, 0, 2, 3, 4, failed_to_block=2)
    first, second = (api(organiser).get(f"{CUP}/tables/H1/hands/{n}/").json() for n in (1, 2))
    assert (first["timed_out"], second["failed_to_block"]) == (4, 2)
    assert first["points"] == [1, 2, 3, 6]
    assert first["entered_at"].endswith("+08:00")
