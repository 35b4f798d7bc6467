"""What a pad learns when it asks for its table."""

from tests.builders import attach, correct, enter, recorded_hand


def sheet(client, name):
    return client.get(f"/api/v1/events/cup/tables/{name}/").json()


def test_a_table_names_its_disputed_hands_for_as_long_as_they_are(api, heats, referee):
    client, (record, result) = api(referee), recorded_hand()
    enter(heats, "H1", 1, 13, 13, 13, 0)
    assert sheet(client, "H1")["disputed"] == []
    attach(heats, "H1", 1, record)
    assert sheet(client, "H1")["disputed"] == [1]
    correct(heats, "H1", 1, *result.cards_left)
    assert sheet(client, "H1")["disputed"] == []


def test_only_the_tables_of_a_marked_stage_say_so(api, semis, organiser):
    client = api(organiser)
    assert not sheet(client, "S1")["marked"]
    correct(semis, "H1", 1, 0, 9, 2, 3)
    assert [sheet(client, name)["marked"] for name in ("H1", "S1")] == [False, True]
