"""Playing on phones, through the routes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.jiaxing_atom.table import ATOM
from scoring.models import PhoneDeal
from tests.builders import (
    ADMIN,
    correct,
    enter,
    fresh,
    official,
    recorded_hand,
    seat,
    set_up,
    set_up_club,
    standings,
    substitute,
    table,
    token_for,
    void_latest,
)
from tests.phone_tables import BY_SUIT, PhoneTable, bearing, seeded_deal
from tournament.changes.endings import close_table, reopen_table
from tournament.changes.erasing.database import delete_event
from tournament.changes.events import change_event, change_privacy, change_rules
from tournament.changes.phones.clocks import watch_clocks
from tournament.changes.previews import preview
from tournament.changes.self_service import change_self_service
from tournament.jobs.timekeeping import attend_to_tables
from tournament.models import Role
from tournament.standings.recorded import judged_hands_at
from tournament.web.api.play_fields import PlaySerializer

pytestmark = pytest.mark.django_db

# Seat 2 has no A, no 2 and no picture.
WEAK = [
    ["3D", *(f"{rank}{suit}" for rank in "JQK" for suit in "DCHS")],
    ["3C", *(f"{rank}{suit}" for rank in "456" for suit in "DCHS")],
    ["3H", *(f"{rank}{suit}" for rank in "789" for suit in "DCHS")],
    [],
]


def staff(event, role, *tables):
    return bearing(token_for(official(event, role, *tables)))


@pytest.fixture
def at():
    event = set_up(heats=2, semis=0, hands=2)
    seat(event, "heats")
    return PhoneTable(event, "H1", staff(event, Role.ORGANISER))


@pytest.fixture
def atom():
    event = set_up_club(5, game=ATOM, count=1)
    seat(event, "round-1")
    return PhoneTable(event, "R1-1", staff(event, Role.ORGANISER))


@pytest.fixture
def wait(monkeypatch):
    """Stops the time, and lets it pass with a server up or with none."""
    now = timezone.now()

    def pass_time(seconds, *, up=True):
        nonlocal now
        for step in [1] * seconds if up else [seconds]:
            now += timedelta(seconds=step)
            watch_clocks()
            attend_to_tables()

    monkeypatch.setattr(timezone, "now", lambda: now)
    return pass_time


def test_a_move_is_stored_once_and_only_if_it_is_the_next_and_legal(at):
    assert (at.view(1)["status"], at.view(1)["deal_id"]) == ("waiting", None)
    at.move(1, 1, "3D", status=409)
    dealt = at.deal(BY_SUIT)
    at.deal(status=409)
    assert (dealt["status"], dealt["turn"], dealt["cards"]) == ("playing", 1, None)
    revision = fresh(at.event).revision

    assert at.move(2, 1, "3C", status=400)["code"] == "out_of_turn"
    assert at.move(1, 1, "4D", status=400)["code"] == "must_open_with_3d"
    assert at.move(1, 1, "3S", status=400)["code"] == "card_not_held"
    assert at.move(1, 1, status=400)["code"] == "must_lead"
    at.move(1, 1, "3X", status=400)
    for number in (-1, 0, 2, 10**30):
        at.move(1, number, "3D", status=409)
    at.move(1, 1, "3D", hand=2, status=409)
    at.move(1, 1, "3D", deal_id=dealt["deal_id"] + 1, status=409)
    at.move(at.staff, 1, "3D", status=403)
    at.move(None, 1, "3D", status=401)
    assert at.view()["step"] == dealt["step"]

    moved = at.move(1, 1, "3D", "4D", "5D", "6D", "7D", deal_id=dealt["deal_id"])
    assert at.move(1, 1, "7d", "♦6", "5D", "4D", "3D", status=200)["step"] == moved["step"]
    at.move(1, 1, "3D", status=409)
    at.move(2, 2)
    at.move(3, 2, status=409)
    view = at.view(3)
    assert view["step"] > moved["step"] > dealt["step"]
    assert (view["seat"], view["cards"], view["cards_left"]) == (3, BY_SUIT[2], [8, 13, 13, 13])
    assert view.keys() == PlaySerializer().fields.keys()
    assert fresh(at.event).revision == revision


def test_the_last_move_stores_the_result_and_record_and_can_be_retried_after_the_next_deal(at):
    at.deal()
    over = at.play_out()
    [judged] = judged_hands_at(table(at.event, "H1")).values()
    assert (over["status"], over["hand"], over["next_hand"]) == ("finished", 1, 2)
    assert list(judged.entered.result.cards_left) == over["cards_left"]
    assert (judged.verdict.status, judged.is_disputed) == ("finished", False)
    assert over["points"] == [each["total"] for each in over["seats"]]

    last = over["moves"][-1]
    assert at.deal()["turn"] == last["seat"]
    at.move(last["seat"], len(over["moves"]), *last["cards"], status=200)
    assert at.play_out()["next_hand"] is None
    at.deal(status=409)


def test_a_table_changes_between_cards_and_phones_but_not_within_a_hand(at):
    enter(at.event, "H1", 1, 3, 0, 1, 2)
    assert (at.view()["status"], at.view()["hand"]) == ("waiting", 2)
    at.deal(hand=1, status=409)
    dealt = at.deal(BY_SUIT, hand=2)
    assert (dealt["turn"], dealt["order"]) == (2, [4, 3, 2, 1])
    hand = at.path.replace("play/", "hands/2/")
    assert at.staff.put(hand, {"cards_left": [0, 1, 2, 3]}).status_code == 409
    assert at.staff.put(f"{hand}record/", {"record": recorded_hand(2, 2)[0]}).status_code == 409
    assert at.staff.get(at.path.replace("play/", "desk/")).json()["next_hand"]["cards"] is None

    for _twice in range(2):
        voided = at.send(at.staff, "post", "2/void/", {"reason": "Flat battery"})
    assert (voided["status"], voided["hand"], voided["clock"]) == ("waiting", 2, None)
    assert at.staff.put(hand, {"cards_left": [0, 1, 2, 3]}).status_code == 201
    assert at.view()["step"] > voided["step"] > dealt["step"]


def test_voiding_a_hand_throws_in_the_next_and_its_replay_is_a_new_version(at):
    first = at.deal()
    at.play_out()
    at.deal()
    void_latest(at.event, "H1")
    assert (at.view()["status"], at.view()["hand"]) == ("waiting", 1)
    again = at.deal(BY_SUIT)
    assert (again["hand"], again["moves"]) == (1, [])
    at.move(1, 1, "3D", deal_id=first["deal_id"], status=409)
    at.play_out()
    assert table(at.event, "H1").latest_version(1).version == 3


def test_a_change_at_another_table_wakes_nobody_here(at):
    step = at.deal()["step"]
    enter(at.event, "H2", 1, 0, 1, 2, 3)
    attend_to_tables()
    assert at.view()["step"] == step
    change_privacy(event=at.event, name_display="hidden", by=ADMIN)
    view = at.view(1)
    assert view["step"] > step
    assert [each["name"].startswith("Player ") for each in view["seats"]] == [False, *[True] * 3]


def test_a_redeal_needs_weak_cards_and_no_play(at):
    first = at.deal(WEAK)
    at.send(1, "post", "1/redeal/", {}, 409)
    again = at.send(2, "post", "1/redeal/", {"deal_id": first["deal_id"]})
    assert (again["hand"], again["status"]) == (1, "playing")
    assert again["deal_id"] != first["deal_id"]
    at.send(2, "post", "1/redeal/", {"deal_id": first["deal_id"]}, 409)
    at.send(at.staff, "post", "1/void/", {"reason": "Again"})
    at.deal(WEAK)
    at.move(1, 1, "3D")
    assert "first play" in at.send(2, "post", "1/redeal/", {}, 409)["detail"]


def test_a_referee_has_daidee_shuffle_and_only_a_dealer_chooses(at):
    referee, dealer = (staff(at.event, role, "H1") for role in (Role.REFEREE, Role.DEALER))
    at.send(1, "post", "", {}, 403)
    assert "table's dealer" in at.send(referee, "post", "", {"deal": BY_SUIT}, 403)["detail"]
    assert "table's referee" in at.send(dealer, "put", "1/moves/1/time-out/", {}, 403)["detail"]
    at.send(dealer, "post", "", {"deal": BY_SUIT[:3]}, 400)
    at.send(dealer, "post", "", {"knife": "7"}, 400)
    at.send(referee, "post", "", {}, 201)
    at.send(referee, "post", "1/void/", {"reason": "A test"})
    at.send(dealer, "post", "", {"deal": BY_SUIT}, 201)


def test_a_private_event_and_a_held_back_final_are_for_the_table_alone(at):
    other = PhoneTable(at.event, "H2", at.staff).phones[1]
    at.deal()
    assert at.send(other, "get")["seat"] is None
    at.move(other, 1, "3D", status=403)
    change_event(event=at.event, public=False, by=ADMIN)
    at.send(None, "get", status=404)
    at.send(other, "get", status=403)
    assert at.view(2)["seat"] == 2

    event = set_up("final", heats=0, semis=0)
    seat(event, "final")
    change_privacy(event=event, final_held_back=True, by=ADMIN)
    final = PhoneTable(event, "F1", staff(event, Role.ORGANISER))
    final.deal()
    final.send(None, "get", status=403)
    assert {each["total"] for each in final.view(1)["seats"]} == {None}


def test_a_substitute_takes_over_the_cards(at):
    at.deal(BY_SUIT)
    leaver = at.phones[1]
    at.sit(1, substitute(at.event, None).player)
    assert at.send(leaver, "get")["cards"] is None
    at.move(leaver, 1, "3D", status=403)
    assert at.move(1, 1, "3D")["cards"] == BY_SUIT[0][1:]


def test_only_a_pause_or_downtime_extends_a_deadline(at, wait):
    def left():
        return at.view()["clock"]["seconds_left"]

    at.deal(BY_SUIT)
    wait(10)
    assert left() == 20
    step = at.view()["step"]
    wait(600, up=False)
    assert left() == 20
    assert at.view()["step"] > step

    for _twice in range(2):
        at.send(at.staff, "put", "1/pause/", {"paused": True})
        wait(5)
        wait(100, up=False)
    at.move(1, 1, "3D", status=409)
    for _twice in range(2):
        at.send(at.staff, "put", "1/pause/", {"paused": False})
    assert left() == 20
    wait(22)
    wait(50, up=False)
    assert left() == -52
    assert at.move(1, 1, "3D")["clock"]["seconds_left"] == 30


def test_a_clock_alone_rules_nothing_and_the_referee_can_once_it_has_run_out(at, wait):
    at.deal(BY_SUIT)
    at.move(1, 1, "3D")
    wait(29)
    at.send(at.staff, "put", "1/moves/2/time-out/", {}, 409)
    wait(5)
    at.send(3, "put", "1/moves/2/time-out/", {}, 403)
    at.send(at.staff, "put", "1/moves/1/time-out/", {}, 409)
    assert at.send(at.staff, "put", "1/moves/2/time-out/", {}, 201)["points"] == [24, 78, 39, 39]
    at.send(at.staff, "put", "1/moves/2/time-out/", {}, 200)
    at.move(2, 2, status=409)
    assert standings(at.event).tables["H1"].results[0].timed_out == 2


def test_daidee_moves_for_a_late_player_if_the_event_says_so(at, wait):
    at.deal(BY_SUIT)
    wait(31)
    assert at.view()["moves"] == []
    change_self_service(event=at.event, move_when_late=True, by=ADMIN)
    wait(30)
    assert at.view()["moves"] == [{"seat": 1, "cards": ["3D"]}]
    wait(1)
    assert at.view()["moves"][1:] == [{"seat": 2, "cards": []}]


def test_the_computer_plays_for_a_stand_in_and_the_last_who_is_ready_deals(at, wait):
    change_self_service(event=at.event, deal_when_ready=True, by=ADMIN)
    substitute(at.event, None)
    at.deal(BY_SUIT)
    wait(2)
    assert at.send(at.staff, "put", "computer/", {"plays": True})["moves"] == []
    while (view := at.view())["turn"]:
        wait(1) if view["turn"] == 1 else at.take_hint(view)

    at.send(2, "put", "1/ready/", status=409)
    for number in (2, 2, 3):
        view = at.send(number, "put", "2/ready/")
    assert [each["is_ready"] for each in view["seats"]] == [False, True, True, False]
    dealt = at.send(4, "put", "2/ready/")
    assert (dealt["hand"], dealt["status"]) == (2, "playing")
    assert at.send(4, "put", "2/ready/")["deal_id"] == dealt["deal_id"]


@pytest.mark.parametrize(("deal", "seconds"), [(BY_SUIT, 3), (WEAK, 8)])
def test_the_computer_leaves_time_to_claim_a_redeal_before_it_opens(at, wait, deal, seconds):
    substitute(at.event, None)
    at.deal(deal, computer_plays=True)
    wait(seconds - 1)
    assert at.view()["moves"] == []
    wait(1)
    assert len(at.view()["moves"]) == 1


def test_the_computer_plays_for_a_substitute_until_they_have_a_link(at, wait):
    at.send(at.staff, "put", "computer/", {"plays": True})
    between_hands = preview(at.event, lambda: substitute(at.event, None))
    at.deal(BY_SUIT)
    [effect] = preview(at.event, lambda: substitute(at.event, None))
    assert effect.sentence == "H1: the computer plays for Reserve, until they have a link."
    assert between_hands == [effect]
    reserve = substitute(at.event, None).player
    assert at.view()["seats"][0]["is_computer"]
    at.sit(1, reserve)
    wait(5)
    view = at.view(1)
    assert (view["seats"][0]["is_computer"], view["moves"]) == (False, [])


def test_a_correction_that_changes_the_leader_warns_of_the_hand_in_play(at):
    enter(at.event, "H1", 1, 0, 1, 2, 3)
    at.deal(BY_SUIT)

    def warnings(*cards_left):
        effects = preview(at.event, lambda: correct(at.event, "H1", 1, *cards_left))
        return [each.sentence for each in effects if "on phones" in each.sentence]

    assert warnings(0, 3, 2, 1) == []
    [warning] = warnings(1, 0, 2, 3)
    assert f"{at.view()['seats'][1]['name']} should have led it" in warning


def test_a_deal_that_closing_the_table_stops_does_not_come_back_with_it(at):
    at.deal(BY_SUIT)
    at.move(1, 1, "3D")
    close_table(table=table(at.event, "H1"), reason="No time", by=ADMIN)
    assert (at.view()["hand"], at.view()["prompt"]) == (1, "This table was closed early.")
    reopen_table(table=table(at.event, "H1"), reason="More time", by=ADMIN)
    assert (at.view(1)["status"], at.view(1)["cards"]) == ("waiting", [])
    assert at.deal(BY_SUIT)["moves"] == []


def test_nor_does_a_deal_that_fewer_hands_stop(at):
    enter(at.event, "H1", 1, 0, 1, 2, 3)
    at.deal(BY_SUIT)
    for hands in (1, 2):
        rules = {"hands_played": hands, "hands_counted": hands}
        change_rules(event=at.event, rules=rules, reason="The bell", by=ADMIN)
    assert at.view()["status"] == "waiting"
    enter(at.event, "H1", 2, 0, 1, 2, 3)


def test_a_player_has_one_hand_at_a_time_and_their_page_leads_to_it():
    event = set_up_club(4, count=2)
    for key in ("round-1", "round-2"):
        seat(event, key, ["P1", "P2", "P3", "P4"])
    organiser = staff(event, Role.ORGANISER)
    first, second = (PhoneTable(event, name, organiser) for name in ("R1-1", "R2-1"))
    second.deal(BY_SUIT)
    assert "at R2-1: P1, P2, P3, P4." in first.deal(status=409)["detail"]
    change_self_service(event=event, deal_when_ready=True, by=ADMIN)
    *_earlier, view = (first.send(second.phones[n], "put", "1/ready/") for n in (1, 2, 3, 4))
    assert (view["status"], [each["is_ready"] for each in view["seats"]]) == (
        "waiting",
        [False] * 4,
    )
    assert second.phones[1].get("/api/v1/events/club/me/").json()["next_table"] == "R2-1"
    second.send(organiser, "post", "1/void/", {"reason": "Too early"})
    assert second.phones[1].get("/api/v1/events/club/me/").json()["next_table"] == "R1-1"
    first.deal()


def test_those_who_are_ready_are_told_that_a_stand_in_is_not(at):
    change_self_service(event=at.event, deal_when_ready=True, by=ADMIN)
    substitute(at.event, None)
    prompts = [at.send(number, "put", "1/ready/")["prompt"] for number in (2, 3, 4)]
    assert ["stand-in" in each for each in prompts] == [False, False, True]


def test_ready_can_be_taken_back_until_the_hand_is_dealt(at):
    change_self_service(event=at.event, deal_when_ready=True, by=ADMIN)
    for number in (1, 2, 3):
        at.send(number, "put", "1/ready/")
    view = at.send(2, "delete", "1/ready/")
    assert at.send(2, "delete", "1/ready/") == view == at.send(2, "delete", "2/ready/")
    view = at.send(4, "put", "1/ready/")
    assert [each["is_ready"] for each in view["seats"]] == [True, False, True, True]
    assert at.send(2, "put", "1/ready/")["status"] == "playing"
    assert "just been dealt" in at.send(3, "delete", "1/ready/", status=409)["detail"]


def test_who_was_ready_for_a_hand_is_not_ready_for_its_replay(at):
    change_self_service(event=at.event, deal_when_ready=True, by=ADMIN)
    for number in (1, 2, 3):
        at.send(number, "put", "1/ready/")
    enter(at.event, "H1", 1, 0, 1, 2, 3)
    attend_to_tables()
    void_latest(at.event, "H1")
    view = at.send(4, "put", "1/ready/")
    assert [each["is_ready"] for each in view["seats"]] == [False, False, False, True]


@pytest.mark.parametrize("computer_first", [True, False])
def test_it_deals_when_the_computer_takes_the_last_seat_that_was_not_ready(at, computer_first):
    change_self_service(event=at.event, deal_when_ready=True, by=ADMIN)
    at.send(at.staff, "put", "computer/", {"plays": computer_first})
    for number in (2, 3, 4):
        at.send(number, "put", "1/ready/")
    substitute(at.event, None)
    attend_to_tables()
    if not computer_first:
        assert at.view()["status"] == "waiting"
        at.send(at.staff, "put", "computer/", {"plays": True})
    assert at.view()["status"] == "playing"


def test_the_notes_on_a_hand_name_who_played_it_and_give_way_to_a_correction(at):
    at.deal(BY_SUIT)
    view = at.play_out()
    winner = view["cards_left"].index(0) + 1
    assert view["seats"][winner - 1]["name"] in view["notes"][0]
    substitute(at.event, None, number=winner, from_hand=2)
    assert (at.view()["notes"], at.view()["seats"][winner - 1]["name"]) == (
        view["notes"],
        "Reserve",
    )
    correct(at.event, "H1", 1, *(0 if each == winner % 4 + 1 else 1 for each in (1, 2, 3, 4)))
    assert at.view()["notes"] == [
        "A correction or a change of rules has altered this hand's points."
    ]


def test_only_the_tables_own_staff_see_names_that_are_hidden(at):
    full = at.deal(BY_SUIT)
    change_privacy(event=at.event, name_display="hidden", by=ADMIN)
    own = at.view(staff(at.event, Role.REFEREE, "H1"))
    other = at.view(staff(at.event, Role.DEALER, "H2"))
    assert (own["seats"], own["prompt"]) == (full["seats"], full["prompt"])
    assert all(each["name"].startswith("Player ") for each in other["seats"])


def test_atoms_notes_begin_with_who_has_won(atom):
    atom.deal(
        [sorted(ATOM.pack)[first : first + 54] for first in range(0, 270, 54)], knife="7", banker=1
    )
    assert "Winning seats" in atom.play_out()["notes"][0]


def test_a_hand_is_played_out_under_the_rules_of_its_deal(at):
    flushes = [["3D", "4D", "5D", "6D", "2D"], ["3C", "5C", "7C", "9C", "JC"]]
    change_rules(event=at.event, rules={"flush_order": "suit_first"}, reason="Ours", by=ADMIN)
    at.deal(BY_SUIT)
    at.move(1, 1, *flushes[0][:3], "9D", "2D")
    at.move(2, 2, *flushes[1])
    change_rules(event=at.event, rules={"flush_order": "top_card"}, reason="Theirs", by=ADMIN)
    assert at.play_out()["status"] == "finished"
    assert judged_hands_at(table(at.event, "H1"))[1].is_disputed


def test_deleting_an_event_takes_its_moves(at):
    at.deal(BY_SUIT)
    at.move(1, 1, "3D")
    delete_event(event=at.event, by=ADMIN)
    assert not PhoneDeal.objects.exists()


def test_atom_has_a_call_and_no_time_out(atom, wait):
    dealt = atom.deal(seeded_deal(ATOM, 1), knife="7", banker=3)
    assert (dealt["status"], dealt["turn"], dealt["knife"]) == ("calling", 3, "7")
    atom.move(3, 1, atom.view(3)["cards"][0], status=409)
    assert atom.send(1, "put", "1/call/", {"card": "AS"}, 400)["code"] == "out_of_turn"
    assert atom.send(3, "put", "1/call/", {"card": "7S"}, 400)["code"] == "bad_call"
    assert atom.send(3, "put", "1/call/", {"card": "AS"}, 201)["call"] == "AS"
    atom.send(3, "put", "1/call/", {"card": "as"}, 200)
    atom.send(3, "put", "1/call/", {"card": "KS"}, 409)
    wait(31)
    assert atom.send(atom.staff, "put", "1/moves/1/time-out/", {}, 400)["code"] == "no_time_out"

    over = atom.play_out()
    [judged] = judged_hands_at(table(atom.event, "R1-1")).values()
    assert (judged.verdict.status, judged.is_disputed) == ("finished", False)
    assert [n for n, won in enumerate(over["points"], 1) if won > 0] == [
        *judged.entered.result.winners
    ]
