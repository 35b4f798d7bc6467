"""The organiser's pages, in an event of rounds or of individuals."""

import html
import re

import pytest

from tests.builders import (
    ADMIN,
    correct,
    enter,
    fresh,
    play_stage,
    player,
    seat,
    set_up,
    set_up_club,
    standings,
)
from tests.page_text import submit, text_of
from tournament.changes.check_in import check_in
from tournament.changes.events import change_privacy
from tournament.changes.previews import preview
from tournament.models import Event
from tournament.rules import RoundRules
from tournament.standings.history import describe
from tournament.standings.next_step import next_step

AT = "/e/club/control/"
LOW, HIGH = ["P1", "P2", "P3", "P4"], ["P5", "P6", "P7", "P8"]


def step(event):
    return next_step(fresh(event), standings(event)).title


def after_one_round(**rounds):
    """P1 and P5 are level at the top, then P2 and P6, and so on."""
    event = set_up_club(count=1, **rounds)
    seat(event, "round-1", LOW, HIGH)
    play_stage(event, "round-1")
    return event


def test_rounds_seated_at_the_start_are_played_in_order_and_published_with_no_final(admin_client):
    event = set_up_club(count=2)
    assert step(event) == "Seat round 1"
    seat(event, "round-1", LOW, HIGH)
    seat(event, "round-2", HIGH, LOW)
    enter(event, "R1-1", 1, 0, 1, 2, 3)
    assert step(event) == "Enter hands at R1-2"
    assert "R2-1" not in text_of(admin_client.get(AT))
    assert "R2-1" in text_of(admin_client.get(f"{AT}?round=2"))
    assert "once every round is over" in submit(admin_client.get(f"{AT}publish/")).text
    play_stage(event, "round-2")
    assert step(event) == "Enter hands at R1-2"
    enter(event, "R1-2", 1, 0, 1, 2, 4)
    page = admin_client.get(f"{AT}publish/")
    assert "Champion P5" in text_of(page)
    submit(page)
    assert step(event) == "See the results"


def test_the_draw_across_the_cut_is_a_step_and_a_card_is_corrected_with_a_reason(admin_client):
    event = after_one_round(cut=3)
    two, six = (f"card_{player(event, name).pk}" for name in ("P2", "P6"))
    assert step(event) == "Enter the draw across the cut"
    page = admin_client.get(f"{AT}draw/")
    assert "2 players are level. Berths left for them: 1." in text_of(page)
    submit(page, **{two: "2S", six: "2S"})
    assert not event.cut_draws.exists()
    submit(page, **{two: "2S", six: "3D"})
    assert step(event) == "Seat the final"
    seat(event, "final")
    page = submit(admin_client.get(f"{AT}draw/"), **{two: "3D", six: "2S"})
    assert event.cut_draws.count() == 1
    page = submit(page, reason="Mixed up")
    assert "Now through the cut: P6. No longer through the cut: P2." in text_of(page)
    submit(page)
    assert step(event) == "Review the seating: Final"
    assert "No longer through the cut: P2." in admin_client.get(f"{AT}stages/final/").text


@pytest.mark.django_db
def test_a_correction_tells_of_ranks_and_places_briefly_and_so_does_the_history():
    event = set_up_club(40, count=1)
    seat(event, "round-1", *([f"P{n + 4 * t}" for n in (1, 2, 3, 4)] for t in range(10)))
    play_stage(event, "round-1")
    told = [each.sentence for each in preview(event, lambda: correct(event, "R1-1", 1, 3, 1, 2, 0))]
    shifts = [
        "P4: rank 31 (table points 1, net −6) → rank 1 (table points 5, net +6).",
        "P1: rank 1 (table points 5, net +6) → rank 31 (table points 1, net −6).",
        "P4: Place 31 → Champion.",
        "P1: Champion → Place 31.",
    ]
    assert told[2:] == shifts
    told = [each.sentence for each in preview(event, lambda: correct(event, "R1-1", 1, 0, 9, 9, 9))]
    assert "The ranking changes for 27 other players." in told
    assert len(told) < 16
    correct(event, "R1-1", 1, 3, 1, 2, 0)
    assert describe(event.audit_entries.latest("revision")).endswith(" ".join(shifts))


def test_a_player_who_is_seated_but_leaves_is_pointed_out_until_they_are_back(admin_client):
    event = set_up_club(count=2)
    seat(event, "round-1", LOW, HIGH)
    one, notice = player(event, "P1").pk, "Round 1: still in its seating, but not playing: P1."
    for away, back in [("sit_out", "sit_in"), ("withdraw", "bring_back")]:
        page = submit(admin_client.get(f"{AT}attendance/?q=p1"), **{away: one})
        assert notice in page.text
        assert "P2" not in text_of(page)
        assert notice in admin_client.get(AT).text
        assert notice not in submit(page, **{back: one}).text
    page = admin_client.get(f"{AT}attendance/")
    enter(event, "R1-1", 1, 0, 1, 2, 3)
    assert "P1 has already played at R1-1" in submit(page, sit_out=one).text


def test_a_latecomer_is_checked_in_and_led_to_a_stand_ins_seat(admin_client):
    event = set_up_club(7, count=2)
    check_in(event=event, players=[each.pk for each in event.players.all()], by=ADMIN)
    seat(event, "round-1", LOW, [*HIGH[:3], None])
    page = submit(admin_client.get(f"{AT}players/"), players="Late", stand_ins="Helper")
    assert "not in its seating: Late. A stand-in's seat at R1-2" in text_of(page)
    assert "They join in: Round 2." not in page.text
    assert player(event, "Late").checked_in
    helper = player(event, "Helper")
    assert helper.is_stand_in
    admin_client.post(f"{AT}players/{helper.pk}/", {"name": "Helper"})
    assert player(event, "Helper").individual


def test_checking_in_one_latecomer_makes_no_absentees_of_those_who_are_playing(admin_client):
    event = set_up_club(10, count=2)
    seat(event, "round-1", LOW, HIGH)
    here = event.players.filter(checked_in=True)
    for pressed, count in [("arrived", 9), ("nobody", 0), ("arrived", 1), ("everybody", 10)]:
        admin_client.post(f"{AT}check-in/", {pressed: player(event, "P9").pk})
        assert here.count() == count


def test_control_stays_short_with_fifty_tables_and_five_hundred_rounds(admin_client):
    event = set_up_club(200, count=500)
    seat(event, "round-1", *([f"P{n + 4 * t}" for n in (1, 2, 3, 4)] for t in range(50)))
    page = admin_client.get(AT)
    assert "R1-50" in text_of(page)
    assert len(text_of(page)) < 1500
    assert "P200" in text_of(admin_client.get(f"{AT}?full=1"))


def test_control_adds_a_round_and_drops_one_that_is_seated_but_not_one_that_is_played(admin_client):
    event = after_one_round(pairing="swiss")
    submit(submit(admin_client.get(f"{AT}settings/rounds/?count=2")))
    assert fresh(event).rounds == RoundRules(count=2, pairing="swiss")
    seat(event, "round-2", HIGH, LOW)
    submit(submit(admin_client.get(f"{AT}settings/rounds/?count=1"), reason="No time"))
    assert standings(event).finished
    page = submit(admin_client.get(f"{AT}settings/rounds/"), count=0, reason="No")
    assert "Round 1 is seated" in page.text


def test_settings_explain_a_cut_that_is_too_large(admin_client):
    event = set_up_club(3)
    change_privacy(event=event, final_held_back=True, by=ADMIN)
    page = submit(admin_client.get(f"{AT}settings/rounds/"), count=3, cut=100)
    assert "would reach it" in page.text
    assert fresh(event).rounds is None
    page = submit(page, cut=8)
    assert "The top 8 go through, but the players come to only 3" in page.text
    assert "A table has 4 seats, and the players come to 3" in page.text
    submit(admin_client.get(f"{AT}settings/rounds/"), cut="")
    assert not fresh(event).final_held_back
    for path in ("", "settings/", "settings/privacy/"):
        assert "final" not in text_of(admin_client.get(AT + path)).lower()


def test_teams_become_individuals_and_back_until_somebody_is_seated(admin_client):
    event, address = set_up("club"), f"{AT}settings/entrants/"
    submit(admin_client.get(address))
    assert len(standings(event).players) == 16
    submit(admin_client.get(address), teams="Red\nBlue")
    assert [each.team.name for each in standings(event).teams] == ["Red", "Blue"]
    event.players.update(team=event.teams.first())
    seat(event, "heats")
    assert "can no longer change" in submit(admin_client.get(address)).text


@pytest.mark.thorough
@pytest.mark.parametrize("rounds", [{}, {"cut": None}, {"cut": 3}])
def test_no_page_of_an_event_of_individuals_says_team(admin_client, rounds):
    event = after_one_round(**rounds) if rounds else set_up_club()
    paths = ["", "players/", f"players/{player(event, 'P1').pk}/", "check-in/", "attendance/"]
    paths += ["draw/", "publish/", "copy/", "history/", "settings/", "stages/final/format/"]
    paths += [f"settings/{each}/" for each in ("rounds", "rules", "privacy", "erase", "delete")]
    said = {}
    for language in ("en", "zh-hant", "zh-hans"):
        for path in paths:
            page = admin_client.get(AT + path, headers={"Accept-Language": language}, follow=True)
            assert page.status_code == 200
            said[path, language] = re.findall(r"(?i).{0,30}(?:team|隊|队).{0,30}", text_of(page))
    assert {key: found for key, found in said.items() if found} == {}


def test_a_copy_has_a_rounds_own_hands_but_not_what_was_changed_on_the_day(admin_client):
    event = set_up_club(count=2, cut=4)
    submit(admin_client.get(f"{AT}stages/round-2/format/"), hands_played=3, hands_counted=3)
    seat(event, "round-1", LOW, HIGH)
    submit(admin_client.get(f"{AT}stages/round-1/format/"), hands_played=2, hands_counted=2)
    submit(admin_client.get(f"{AT}settings/rounds/?count=3"))
    assert [stage.counting.played for stage in standings(event).stages] == [2, 3, 1, 1]
    submit(admin_client.get(f"{AT}copy/"), name="Again")
    copy = Event.objects.get(name="Again")
    assert [stage.counting.played for stage in standings(copy).stages] == [1, 3, 1]


@pytest.mark.django_db
def test_a_correction_in_a_knock_out_of_individuals_names_who_goes_through():
    event = set_up_club()
    seat(event, "heats", LOW, HIGH)
    play_stage(event, "heats")
    told = [each.sentence for each in preview(event, lambda: correct(event, "H1", 1, 0, 3, 2, 4))]
    assert "H1: going through: P1, P3. Before: P1, P2." in told


def test_a_leaver_who_changes_the_cut_is_confirmed_first_and_the_history_says_so(admin_client):
    event = after_one_round(cut=2)
    page = submit(admin_client.get(f"{AT}attendance/"), withdraw=player(event, "P1").pk)
    assert "Level across the cut, and to draw: P2, P6." in text_of(page)
    assert not player(event, "P1").withdrawn
    assert "P1 has withdrawn" in text_of(submit(page))
    assert "and to draw: P2, P6." in text_of(admin_client.get(f"{AT}history/"))


def test_attendance_offers_only_what_can_still_be_done(admin_client):
    event = after_one_round(cut=4)
    text = text_of(admin_client.get(f"{AT}attendance/"))
    assert ("Sit out" in text, "Drop out" in text) == (False, True)
    seat(event, "final")
    text = text_of(admin_client.get(f"{AT}attendance/"))
    assert ("Drop out" in text, "Final: already seated." in text) == (False, True)


def test_dropping_a_seated_round_says_what_goes_with_it(admin_client):
    event = set_up_club(5, count=2)
    seat(event, "round-1", ["P2", "P3", "P4", "P5"])
    seat(event, "round-2", LOW, byes=[player(event, "P5").pk])
    play_stage(event, "round-1")
    text = text_of(submit(admin_client.get(f"{AT}settings/rounds/?count=1"), reason="No time"))
    assert "Round 2 is dropped, with its seating." in text
    assert "these byes no longer count: P5." in text
    assert "(table points 1, net −6)" in text


def test_only_a_stand_in_is_called_one_in_a_hands_form(admin_client):
    seat(set_up_club(3, count=1), "round-1", ["P1", "P2", "P3", None])
    text = text_of(admin_client.get("/e/club/referee/R1-1/"))
    assert "Seat 1: P1 Seat 2: P2 Seat 3: P3 Seat 4: Stand-in 1 Stand-in" in text


def test_a_name_pasted_twice_is_pointed_out_and_the_two_are_told_apart(admin_client):
    event = set_up_club(2, count=1)
    page = submit(admin_client.get(f"{AT}players/"), players="Ben Ho\nBen Ho")
    assert "Added more than once: Ben Ho." in text_of(page)
    seat(event, "round-1")
    for address in (AT, f"{AT}stages/round-1/", "/e/club/referee/R1-1/", "/e/club/find/"):
        text = text_of(admin_client.get(address))
        assert set(re.findall(r"Ben Ho #(\d)", text)) == {"3", "4"}, address
        assert "P1 #" not in text


def test_the_spreadsheet_leaves_out_a_draw_that_decides_nothing_any_more(admin_client):
    event = after_one_round(cut=3)
    two, six = (f"card_{player(event, name).pk}" for name in ("P2", "P6"))
    submit(admin_client.get(f"{AT}draw/"), **{two: "2S", six: "3D"})
    assert "2♠" in admin_client.get("/e/club/results.csv").text
    correct(event, "R1-2", 1, 0, 1, 2, 9)
    assert "2♠" not in admin_client.get("/e/club/results.csv").text


def test_a_refusal_is_given_once_and_names_its_cause(admin_client):
    after_one_round(cut=3)
    plan = re.search(r'name="plan" value="([^"]+)"', admin_client.get(f"{AT}stages/final/").text)
    page = admin_client.post(f"{AT}stages/final/", {"plan": html.unescape(plan[1])})
    assert text_of(page).count("To seat this stage all the same") == 1
    page = submit(admin_client.get("/e/club/referee/penalties/"), player="P", reason="A hint")
    assert "No player is called “P”." in text_of(page)


def test_control_leads_to_the_desks_of_its_own_tables(admin_client):
    seat(set_up_club(count=1), "round-1", LOW, HIGH)
    set_up(slug="other")
    desks = re.search(r'href="([^"]+)">Dealing desk', admin_client.get(AT).text)[1]
    text = text_of(admin_client.get(desks, headers={"accept-language": "zh-CN"}))
    assert ("R1-2" in text, "H1" in text, "按赛事" in text) == (True, False, True)
