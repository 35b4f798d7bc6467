"""Hidden names and a held-back final, on every route that a stranger can open."""

import re

import pytest
from django.db import transaction

from tests.builders import (
    ADMIN,
    attach,
    document,
    exported,
    fresh,
    imported,
    official,
    recorded_hand,
    table,
)
from tests.page_text import submit, text_of
from tests.strangers import TEAMS, all_that_a_stranger_sees
from tournament.changes.events import change_privacy
from tournament.changes.players import remove_player
from tournament.changes.publishing import publish_standings
from tournament.changes.recordings import uphold_result

NAMES = ["陳曉晴", "Jason Hollis", "Priya Nairobi", "歐陽子謙"]
SAID = "Mr Hollis and 曉晴 agreed"


def played(final_hand, slug="file"):
    """An event with a name in every place that staff can type one."""
    seats = [{"player": name, "team": team} for name, team in zip(NAMES, TEAMS, strict=True)]
    substitute = {"seat": 3, "from_hand": 2, "player": "Wilhelmina Quayle", "team": "Y10"}
    heat = {"seats": seats, "hands": [{"cards_left": [0, 1, 2, 3], "failed_to_block": 4}]}
    heat |= {"closed_early": SAID, "substitutions": [substitute], "draw": ["3D", "4D", "5D", None]}
    final = {"seats": seats, "hands": [final_hand], "closed_early": SAID}
    event = imported(
        document(
            {"kind": "heats", "tables": [heat]},
            {"kind": "final", "override": SAID, "tables": [final]},
            slug=slug,
            public=True,
            penalties=[{"team": "Y09", "reason": SAID}],
        )
    )
    for name in ("H1", "F1"):
        attach(event, name, 1, recorded_hand()[0] | {"id": SAID})
        uphold_result(table=table(event, name), number=1, version=1, reason=SAID, by=ADMIN)
    publish_standings(event=event, note=f"{SAID}: {final_hand}", by=ADMIN)
    return event


@pytest.mark.django_db
@pytest.mark.parametrize("display", ["short", "hidden"])
def test_no_public_route_gives_a_name_away_from_the_very_next_request(client, display):
    event = played({"cards_left": [0, 5, 6, 7]})
    secrets = ["曉", "Hollis", "Nairobi", "Quayle"] + ["Jason"] * (display == "hidden")

    def leaking():
        seen = all_that_a_stranger_sees(client, event)
        return {name for (name, _), text in seen.items() if any(each in text for each in secrets)}

    assert leaking() >= {"hall:board", "hall:projector", "hall:replay", "api:board", "api:stages"}
    change_privacy(event=event, name_display=display, by=ADMIN)
    assert leaking() == set()
    assert ("陳○晴" if display == "short" else "Player 1") in client.get("/e/file/").text


@pytest.mark.django_db
def test_while_the_final_is_held_back_its_result_changes_nothing_that_is_public(client):
    def seen_with(final_hand):
        with transaction.atomic():
            event = change_privacy(event=played(final_hand), final_held_back=True, by=ADMIN)
            seen = all_that_a_stranger_sees(client, event)
            transaction.set_rollback(True)
        return {route: without_ids_or_times(text) for route, text in seen.items()}

    one = seen_with({"cards_left": [0, 5, 6, 7]})
    other = seen_with({"cards_left": [13, 12, 2, 1], "timed_out": 2})
    assert ("hall:replay", "H1") in one
    assert ("hall:replay", "F1") not in one
    assert [route for route in one if one[route] != other[route]] == []
    assert "Held back for the ceremony" in one["hall:board", ""]


def without_ids_or_times(text):
    ids = r'[0-9a-f-]{36}|"id": ?\d+|(teams/|players/|team-)\d+'
    return re.sub(ids + r"|\d{4}-\d\d-\d\d[T ][\d:.]+", "", text)


def test_the_organiser_is_led_to_reveal_the_final_once_it_is_published(client, finished, organiser):
    client.force_login(organiser)
    submit(client.get("/e/cup/control/settings/privacy/"), final_held_back="on")
    publish_standings(event=finished, by=ADMIN)
    standings = client.get("/api/v1/events/cup/standings/").json()
    assert not standings["finished"]
    assert standings["stages"][-1]["tables"][0]["totals"] is None
    assert "Champion" in text_of(client.get("/e/cup/control/"))
    assert client.get("/api/v1/events/cup/next-step/").json()["code"] == "reveal"
    submit(client.get("/e/cup/control/reveal/"))
    assert "Champion" in text_of(client.get("/e/cup/"))


def test_an_event_file_keeps_names_hidden(finished):
    change_privacy(event=finished, name_display="hidden", final_held_back=True, by=ADMIN)
    copy = imported(exported(fresh(finished)) | {"slug": "copy"})
    assert (copy.name_display, copy.final_held_back) == ("hidden", True)


def board_names(client):
    board = client.get("/api/v1/events/file/board/").json()
    return [seat["occupants"][0]["player"] for seat in board["stages"][0]["tables"][0]["seats"]]


def seated(names, reserves=(), **keys):
    seats = [{"player": name, "team": team} for name, team in zip(names, TEAMS, strict=True)]
    roster = [{"player": name, "team": "Y09"} for name in reserves]
    stage = {"kind": "final", "tables": [{"seats": seats}]}
    return imported(document(stage, roster=roster, public=True, **keys))


@pytest.mark.django_db
def test_shortened_names_that_read_alike_get_their_numbers(client):
    seated(["陳曉晴", "陳子晴", "Jason Ho", "何美玲（Mary）"], ["JASON Hui"], name_display="short")
    assert board_names(client) == ["陳○晴 #2", "陳○晴 #3", "Jason H. #4", "何○玲"]


@pytest.mark.django_db
def test_removing_a_reserve_changes_no_hidden_name(client):
    event = seated(NAMES, ["Reserve"], name_display="hidden")
    remove_player(player=event.players.get(name="Reserve"), by=ADMIN)
    assert board_names(client) == ["Player 2", "Player 3", "Player 4", "Player 5"]


@pytest.mark.django_db
def test_the_staff_can_tell_a_player_their_number(client):
    event = seated(NAMES, ["Reserve"], name_display="hidden")
    client.force_login(official(event, "organiser"))
    assert "3 Jason Hollis" in text_of(client.get("/e/file/control/paper/numbers/"))
    assert "Jason Hollis #3" in text_of(client.get("/e/file/control/check-in/"))
    players = client.get("/e/file/control/players/").text
    assert re.search(r'<li value="3"><a [^>]*>Jason Hollis<', players)
    roster = client.get("/api/v1/events/file/players/").json()["players"]
    assert (roster[2]["number"], roster[2]["player"]) == (3, "Jason Hollis")


@pytest.mark.django_db
@pytest.mark.parametrize("display", ["full", "short", "hidden"])
def test_a_reason_is_shown_or_withheld_whole_and_never_mangled(client, display):
    reason = "A Canadian visitor helped Chloe Lee"
    penalties = [{"team": "Y09", "reason": reason}]
    names = ["Ian", "李嘉欣 Chloe Lee", "Bea", "Cy"]
    event = seated(names, name_display=display, penalties=penalties)
    seen = {name: text for (name, _), text in all_that_a_stranger_sees(client, event).items()}
    client.force_login(official(event, "organiser"))
    seen["notice"] = client.get("/e/file/control/paper/notice/").text
    if display == "full":
        shown_on = {name for name, text in seen.items() if reason in text}
        assert shown_on >= {"hall:board", "api:board", "downloads:csv", "notice"}
    else:
        assert [name for name, text in seen.items() if re.search("Canadi|Chloe", text)] == []
        assert "(withheld)" in seen["hall:board"]


def notes_shown(client):
    """Where the words of the latest note can be read."""
    pages = ["/e/cup/", "/e/cup/results/", "/api/v1/events/cup/publications/"]
    pages.append("/e/cup/control/paper/notice/")
    return ["Well played" in client.get(page, follow=True).text for page in pages]


@pytest.mark.parametrize("display", ["short", "hidden"])
def test_a_note_written_under_the_warning_is_shown_unless_the_final_is_held_back(
    client, finished, organiser, display
):
    change_privacy(event=finished, name_display=display, by=ADMIN)
    client.force_login(organiser)
    form = client.get("/e/cup/control/publish/")
    assert "Write it for the public" in text_of(form)
    submit(form, note="Well played")
    assert all(notes_shown(client))
    change_privacy(event=finished, final_held_back=True, by=ADMIN)
    assert not any(notes_shown(client))


def test_a_programs_note_is_withheld_until_it_says_that_it_is_public(client, finished, organiser):
    def publish(**body):
        path, body = "/api/v1/events/cup/publications/", {"note": "Well played"} | body
        return client.post(path, body, "application/json").json()["number"]

    client.force_login(organiser)
    assert publish() == 1
    assert all(notes_shown(client))
    change_privacy(event=finished, name_display="short", by=ADMIN)
    assert not any(notes_shown(client))
    assert [publish(note_is_public=True), publish(note_is_public=True), publish()] == [2, 2, 2]
    assert all(notes_shown(client))
