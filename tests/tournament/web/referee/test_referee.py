import pytest

from scoring.models import Hand
from tests.builders import correct, enter, play_table, seat, standings, totals
from tests.page_text import form_values, submit, text_of

H1 = "/e/cup/referee/H1/"


def cards(*counts):
    return {f"cards_{seat}": str(count) for seat, count in enumerate(counts, 1)}


@pytest.fixture
def client(client, heats, referee):
    client.force_login(referee)
    return client


def test_a_referee_sees_only_their_own_tables(client):
    page = text_of(client.get("/e/cup/referee/"))
    assert "H1" in page
    assert "H2" not in page


def test_a_hand_sent_twice_is_stored_once(client, heats):
    page = client.get(H1)
    for _ in range(2):
        assert submit(page, **cards(0, 3, 10, 13)).redirect_chain == [(H1 + "pad/?lang=en", 302)]
    assert Hand.objects.count() == 1


def test_the_liable_seat_follows_the_hands_direction(client, heats):
    for _ in range(2):
        submit(client.get(H1), ruling="not_blocked", **cards(1, 0, 2, 3))
    assert totals(heats, "H1") == [6, 0, 6, 0]


def test_the_page_says_who_leads_and_which_way(client, heats):
    enter(heats, "H1", 1, 5, 2, 9, 2, timed_out=3)
    assert "P&T 1 leads. Play goes clockwise: 4→3→2→1." in text_of(client.get(H1))


def test_a_refused_hand_keeps_what_was_typed(client):
    typed = cards(0, 3, 0, 13) | {"ruling": "not_blocked"}
    page = submit(client.get(H1), **typed)
    assert "Hand 1: More than one player has 0 cards (seats 1, 3)" in page.text
    assert form_values(page).items() >= typed.items()
    assert not Hand.objects.exists()


def test_the_second_of_two_rival_results_is_shown_both_and_must_choose(client, heats):
    stale = client.get(H1)
    enter(heats, "H1", 1, 0, 1, 2, 3)
    rival = submit(stale, **cards(0, 1, 2, 9))
    assert "Stored" in rival.text
    assert "cards left 0, 1, 2, 3" in rival.text
    assert "cards left 0, 1, 2, 9" in rival.text
    assert "Give a reason" in submit(rival).text
    effect = submit(rival, reason="I counted again")
    assert totals(heats, "H1") == [0, 1, 2, 3]
    submit(effect)
    assert totals(heats, "H1") == [0, 1, 2, 9]


def test_a_hand_typed_before_a_reseating_is_not_stored_for_the_new_players(client, heats):
    stale = client.get(H1)
    seat(heats, "heats", ["Y08+ 2", "Y09 2", "Y10 2", "P&T 2"], replaces=1)
    assert "reseated" in submit(stale, **cards(0, 1, 2, 3)).text
    assert not Hand.objects.exists()


def test_an_effect_that_has_changed_since_it_was_shown_is_shown_again(client, heats):
    play_table(heats, "H1")
    effect = submit(client.get(H1 + "hands/1/"), reason="Misread", **cards(0, 1, 2, 9))
    assert "goes from 6 to 12" in effect.text
    correct(heats, "H1", 2, 0, 1, 2, 4)
    assert "goes from 7 to 13" in submit(effect).text
    assert totals(heats, "H1")[3] == 7


def test_a_voided_hand_is_entered_again_from_the_table(client, heats):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    submit(submit(client.get(H1 + "hands/1/void/"), reason="Misdeal"))
    submit(client.get(H1), **cards(4, 0, 4, 4))
    assert totals(heats, "H1") == [4, 0, 4, 4]


def test_a_wrong_card_in_a_draw_is_changed_only_with_a_reason(client, heats):
    play_table(heats, "H1", (0, 4, 4, 9))
    submit(client.get(H1 + "draw/"), card_2="KS", card_3="4D")
    assert "Give a reason" in submit(client.get(H1 + "draw/"), card_3="").text
    refused = submit(client.get(H1 + "draw/"), card_3="2S")
    assert "already down as drawing 4♦" in refused.text
    submit(submit(refused, reason="Misread"))
    assert standings(heats).tables["H1"].through == (1, 3)


def test_a_substitute_is_seated_and_withdrawn(client, heats):
    submit(client.get(H1 + "substitute/"), seat="2", name="何五")
    assert "何五 took over from Y09 1 at hand 1." in client.get(H1).text
    key = heats.players.get(name="何五").substitutions.get().key
    submit(client.get(f"{H1}substitute/{key}/withdraw/"), reason="Slip")
    assert "何五" not in client.get(H1).text


def test_a_double_tap_gives_one_penalty(client, heats):
    page = client.get("/e/cup/referee/penalties/")
    for _ in range(2):
        submit(page, team=heats.teams.first().pk, reason="A hint")
    assert standings(heats).teams[0].penalties == ("A hint",)
