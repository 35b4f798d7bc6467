import re

import pytest
from django.http import HttpResponse

from tests.builders import ADMIN, correct, document, imported, official, seats, set_up, table
from tests.page_text import text_of
from tournament.changes.events import change_rules
from tournament.changes.penalties import penalise_team
from tournament.changes.publishing import publish_standings
from tournament.changes.substitutes import seat_substitute
from tournament.models import Event, Player, Role

FOR_THE_WALL = ["stages/heats/seating/", "stages/heats/cards/", "notice/"]
FOR_THE_HAND = ["stages/heats/sheets/", "certificates/"]


@pytest.fixture
def paper(client, organiser):
    client.force_login(organiser)
    return lambda path="", slug="cup": client.get(f"/e/{slug}/control/paper/{path}")


def leaves(response):
    """The text of each thing that prints."""
    found = re.findall(r'<article class="leaf.*?</article>', response.text, re.DOTALL)
    return [text_of(HttpResponse(each)) for each in found]


def links(response):
    return re.findall(r'href="/e/cup/control/paper/([^"]+)"', response.text)


def test_the_index_offers_what_the_event_is_ready_for(heats, paper):
    offered = links(paper())
    assert {"stages/heats/seating/", "stages/final/cards/", "grid/H4/"} <= set(offered)
    assert not {"stages/semis/seating/", "grid/S1/", "certificates/"} & set(offered)
    assert {paper(path).status_code for path in offered} == {200}


def test_a_page_opened_too_early_says_why_it_is_empty(event, paper):
    for path in ("stages/heats/seating/", "stages/heats/sheets/", "certificates/"):
        assert leaves(paper(path)) == []
        assert re.search("not seated yet|once the final is over", text_of(paper(path)))


def test_a_stage_that_the_event_lacks_is_not_found(client, db):
    client.force_login(official(set_up(semis=0), Role.ORGANISER))
    for kind in ("semis", "lunch"):
        assert client.get(f"/e/cup/control/paper/stages/{kind}/cards/").status_code == 404


def test_the_plan_gives_each_seat_its_current_player(heats, paper):
    seat_substitute(table=table(heats, "H2"), seat=2, from_hand=1, name="何五", team=None, by=ADMIN)
    [plan] = leaves(paper("stages/heats/seating/"))
    assert "1 Y08+ 2 Y08+ 2 何五 Stand-in 3 Y10 2 Y10 4 P&T 2 P&T H3" in plan


@pytest.mark.parametrize(("display", "shown"), [("short", "陳○晴"), ("hidden", "Player 1")])
def test_only_what_is_pinned_up_follows_the_name_setting(finished, paper, display, shown):
    Player.objects.filter(name="Y08+ 1").update(name="陳曉晴")
    penalise_team(team=finished.teams.first(), reason="陳曉晴 was given a hint", by=ADMIN)
    publish_standings(event=finished, note="With thanks to 陳曉晴", by=ADMIN)
    Event.objects.update(name_display=display)
    for path in FOR_THE_WALL:
        assert shown in leaves(paper(path))[0]
        assert "陳曉晴" not in paper(path).text
    for path in FOR_THE_HAND:
        assert "陳曉晴" in leaves(paper(path))[0]


def test_names_stay_text(finished, paper):
    Player.objects.filter(name="Y08+ 1").update(name="<i>Bea</i>")
    finished.teams.filter(name="Y08+").update(name="<i>Eights</i>")
    for path in [*FOR_THE_WALL, *FOR_THE_HAND, "grid/H1/"]:
        assert "<i>" not in paper(path).text
        assert "<i>Bea</i>" in text_of(paper(path))


def test_cards_can_be_printed_before_the_seating(event, paper):
    first, second = leaves(paper("stages/semis/cards/"))
    assert "S1" in first
    assert "S2" in second


def test_cards_carry_an_address_that_phones_can_reach(event, paper, settings, monkeypatch):
    monkeypatch.setattr(
        "tournament.web.pages.network.lan_addresses", lambda: ["192.168.1.5", "10.0.0.7"]
    )
    client = paper().client

    def cards(**query):
        return client.get("/e/cup/control/paper/stages/final/cards/", query, HTTP_HOST="localhost")

    assert "this QR code will not work" in text_of(cards())
    settings.ON_LAN = True
    assert "will not work" not in text_of(cards())
    assert "<title>http://192.168.1.5:80/e/cup/</title>" in cards().text
    assert "http://10.0.0.7:80/e/cup/" in leaves(cards(address="http://10.0.0.7:80"))[0]
    assert "http://192.168.1.5:80/e/cup/" in leaves(cards(address="http://example.com"))[0]


def test_cards_warn_that_a_private_board_opens_for_staff_only(event, paper):
    assert "staff only" not in text_of(paper("stages/heats/cards/"))
    Event.objects.update(public=False)
    assert "staff only" in text_of(paper("stages/heats/cards/"))


def test_a_score_sheet_states_the_rules_in_force(heats, paper):
    rules = {"hands_played": 3, "double_from": 11, "block_liability": "always"}
    change_rules(event=heats, rules=rules | {"seconds_per_move": 20}, by=ADMIN)
    sheets, [blank] = (leaves(paper(f"stages/heats/{each}/")) for each in ("sheets", "blank-sheet"))
    assert len(sheets) == 4
    assert "H3 Seat 1 Y08+ 3 Y08+ Seat 2 Y09 3 Y09" in sheets[2]
    assert "Table Seat 1 Seat 2 Seat 3 Seat 4" in blank
    for sheet in (sheets[0], blank):
        assert "The best 2 of 3 hands count." in sheet
        assert "1 1→2→3→4 2 4→3→2→1 3 1→2→3→4 Total" in sheet
        assert "Points 0 1 2 3 4 5 6 7 8 9 10 22 24 39" in sheet
        assert "(20 seconds)" in sheet
        assert "whatever their cards were" in sheet


def test_nobody_draws_on_the_finals_sheet(event, paper):
    assert "Card drawn" in leaves(paper("stages/semis/blank-sheet/"))[0]
    assert "Card drawn" not in leaves(paper("stages/final/blank-sheet/"))[0]


def test_the_notice_is_provisional_until_it_is_published(finished, paper):
    [notice] = leaves(paper("notice/"))
    assert "Provisional results" in notice
    penalise_team(team=finished.teams.get(name="Y08+"), reason="A hint", by=ADMIN)
    publish_standings(event=finished, note="Well played", by=ADMIN)
    [notice] = leaves(paper("notice/"))
    assert "Provisional" not in notice
    assert re.search("Official result Publication 1 · .* · Well played", notice)
    assert "Champion Y08+ Best total in the final: 0. Penalty, 1 point: A hint 5 −1 4" in notice


def test_after_a_correction_paper_keeps_to_the_publication_and_warns(finished, paper):
    publish_standings(event=finished, by=ADMIN)
    before = {path: leaves(paper(path)) for path in ("notice/", "certificates/")}
    assert "have changed since" not in text_of(paper("notice/"))
    correct(finished, "F1", 1, 13, 13, 13, 0)
    for path, printed in before.items():
        assert leaves(paper(path)) == printed
        assert "have changed since" in text_of(paper(path))


def test_a_held_back_final_is_printed_only_for_the_ceremony(finished, paper):
    publish_standings(event=finished, note="Eights win", by=ADMIN)
    Event.objects.update(final_held_back=True)
    [notice] = leaves(paper("notice/"))
    assert "announced at the ceremony" in notice
    assert not re.search("Champion|Eights win|Official", notice)
    assert notice.count("?") == 4
    for path in ("notice/?after-ceremony", "certificates/"):
        assert "Champion" in leaves(paper(path))[0]
        assert "Keep it out of sight" in text_of(paper(path))
    assert Event.objects.get().final_held_back


def test_certificates_go_to_placed_teams_and_all_who_played_for_them(client, db):
    final = {
        "seats": seats("Y10", "Y09", "Y08+", None),
        "hands": [{"cards_left": [2, 2, 5, 0]}],
        "substitutions": [{"seat": 3, "from_hand": 1, "player": "Reserve", "team": "Y08+"}],
    }
    file = document(
        {"kind": "final", "tables": [final]},
        rules={"hands_played": 1, "hands_counted": 1},
        penalties=[{"team": "Y09", "reason": "A hint"}] * 4,
    )
    client.force_login(official(imported(file), Role.ORGANISER))
    page = client.get("/e/file/control/paper/certificates/")
    assert [re.search("Awarded to (.*) Signature", each)[1] for each in leaves(page)] == [
        "Y09 Player 1 Joint Champion",
        "Y10 Player 0 Joint Champion",
        "Y08+ Player 2 Reserve Third",
        "Player 1 who played for Y09 Joint Champion",
        "Player 0 who played for Y10 Joint Champion",
        "Player 2 who played for Y08+ Third",
        "Reserve who played for Y08+ Third",
    ]
    assert "not published" in text_of(page)
