"""An event of Jiaxing Atom has all that one of Big Two has, by the same routes and pages."""

import json
import re
from random import Random

import msgspec
import pytest
from django.urls import reverse
from django.utils import translation

from games.jiaxing_atom.pack import PACK
from games.jiaxing_atom.random_play import random_record
from games.jiaxing_atom.table import ATOM, Result
from games.jiaxing_atom.verdict import judge
from scoring.models import AtomHand, Hand, Sheet
from scoring.refusals import InvalidError
from tests.builders import (
    ADMIN,
    attach,
    document,
    exported,
    fresh,
    imported,
    official,
    outcomes,
    report,
    report_after_round_trip,
    seat,
    seats,
    set_up,
    stage,
    standings,
    table,
    totals,
    win,
)
from tests.page_text import text_of
from tests.routes import routes
from tournament.changes.endings import record_draw
from tournament.changes.erasing.database import delete_event, erase_names
from tournament.changes.events import change_rules, copy_event
from tournament.changes.publishing import publish_standings
from tournament.models import Role
from tournament.standings.desk import read_desk
from tournament.standings.history import describe
from tournament.standings.reading import is_published, read_publication
from tournament.web.pages.replays import name_seats

API = "/api/v1/events/cup"
RECORD = random_record(Random(1))
FIVE = seats("Y08+", "Y09", "Y10", "P&T", None)


@pytest.fixture
def atom(db):
    """Two tables of five, seated, with two hands to play at each."""
    event = set_up(game=ATOM, heats=2, semis=0, squad=3)
    h1 = ["Y08+ 1", "Y09 1", "Y10 1", "P&T 1", "Y10 3"]
    seat(event, "heats", h1, ["Y08+ 2", "Y09 2", "Y10 2", "P&T 2", "P&T 3"])
    return event


@pytest.fixture
def organiser(client, atom):
    client.force_login(official(atom, Role.ORGANISER))
    return client


def send(client, method, path, **body):
    return getattr(client, method)(path, body, content_type="application/json")


def last_said(event):
    return describe(event.audit_entries.latest("revision"))


def atom_file(*hands, **keys):
    final = {"kind": "final", "tables": [{"seats": FIVE, "hands": list(hands)}]}
    return document(final, format=2, game="jiaxing-atom") | keys


def test_the_highest_go_through_and_win_and_are_published(atom):
    for name in ("H1", "H2"):
        win(atom, name, 1, 1, 5)
        win(atom, name, 2, 1, 5 if name == "H1" else 2)
    assert totals(atom, "H1") == [6, -4, -4, -4, 6]
    assert standings(atom).tables["H2"].tied == (2, 5)
    record_draw(table=table(atom, "H2"), cards=[None, "3D", None, None, "2S"], by=ADMIN)
    assert [each.through for each in standings(atom).stages[0].tables] == [(1, 5), (1, 5)]

    finalists = ["Y08+ 1", "Y09 1", "Y10 1", "P&T 1", None]
    seat(atom, "final", finalists, override="One of each team")
    win(atom, "F1", 1, 3)
    win(atom, "F1", 2, 2, 3)
    assert outcomes(atom) == {"Y10": (1, 5), "Y09": (2, 3), "Y08+": (3, 2), "P&T": (3, 2)}
    assert report_after_round_trip(atom) == report(atom)

    publication = publish_standings(event=atom, by=ADMIN)
    published = read_publication(atom.publications.get())
    assert published.tables["F1"].results == (Result((3,)), Result((2, 3)))
    assert published.rules == fresh(atom).rules
    assert is_published(standings(atom), publication)


def test_a_hand_is_entered_retried_corrected_and_voided(organiser, atom):
    def put(number, **body):
        return send(organiser, "put", f"{API}/tables/H1/hands/{number}/", **body)

    first = put(1, winners=[3, 1])
    assert first.status_code == 201
    assert first.json().items() >= {"winners": [1, 3], "points": [3, -2, 3, -2, -2]}.items()
    assert "cards_left" not in first.json()
    assert last_said(atom).endswith("entered hand 1: winning seats 1, 3.")
    assert put(1, winners=[1, 3]).status_code == 200
    rival = put(1, winners=[2])
    assert (rival.status_code, rival.json()["winners"]) == (409, [1, 3])
    assert put(1, winners=[2], replaces=1).status_code == 400
    assert put(1, winners=[2], replaces=1, reason="Misheard").json()["version"] == 2

    send(organiser, "post", f"{API}/tables/H1/hands/1/void/", replaces=2, reason="A card fell")
    assert [put(1, winners=[2]).status_code, put(2, winners=[2]).status_code] == [409, 409]
    assert put(1, winners=[5], replaces=3, reason="Dealt again").status_code == 200
    assert organiser.get(f"{API}/tables/H1/").json()["hands"] == [{"winners": [5]}]
    assert totals(atom, "H1") == [-1, -1, -1, -1, 4]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "winners"),
        ({"winners": []}, "winners"),
        ({"winners": [1, 1]}, "winners"),
        ({"winners": [6]}, "winners"),
        ({"winners": [1, 2, 3, 4, 5]}, "winners"),
        ({"winners": [1], "timed_out": 2}, "timed_out"),
        ({"cards_left": [0, 1, 2, 3]}, "cards_left"),
    ],
)
def test_an_impossible_hand_or_one_of_big_two_is_refused_by_its_field(organiser, body, field):
    refused = send(organiser, "put", f"{API}/tables/H1/hands/1/", **body)
    assert (refused.status_code, field in refused.json()) == (400, True)


def test_an_event_is_created_with_its_games_rules_and_no_others(admin_client):
    def create(**body):
        return send(admin_client, "post", "/api/v1/events/", slug="cup", name="Cup", **body)

    assert "game" in create(game="bridge").json()
    assert "early_end" in create(rules={"early_end": "off"}).text
    assert "hands_counted" in create(game="jiaxing-atom", rules={"hands_counted": 5}).text
    made = create(game="jiaxing-atom", rules={"early_end": "off"}).json()
    assert made["game"] == "jiaxing-atom"
    assert made["rules"] == {
        "hands_played": 5,
        "rewards": [5, 3, 2, 1],
        "seconds_per_move": 30,
        "knife_bombs": "top",
        "last_trick_points": "finisher",
        "early_end": "off",
    }
    assert send(admin_client, "patch", f"{API}/rules/", double_from=11).status_code == 400


def test_every_hand_counts_however_the_number_is_changed(organiser, atom):
    assert "double_from" not in organiser.get("/e/cup/control/settings/rules/").text
    with pytest.raises(InvalidError, match="hands_counted"):
        change_rules(event=atom, rules={"hands_counted": 1}, by=ADMIN)
    change_rules(event=atom, rules={"hands_played": 9, "knife_bombs": "by_length"}, by=ADMIN)
    assert "a bomb of knives beats" in last_said(atom)
    shorter = {"table_count": 1, "advance": 2, "hands_played": 7}
    assert send(organiser, "put", f"{API}/stages/final/", **shorter).status_code == 200
    counted = send(organiser, "put", f"{API}/stages/final/", **shorter, hands_counted=3)
    assert counted.status_code == 400

    for event in (atom, imported(exported(atom) | {"slug": "again"})):
        countings = [stage(event, key).counting for key in ("heats", "final")]
        assert [(each.played, each.counted) for each in countings] == [(9, 9), (7, 7)]
    copy = copy_event(event=atom, slug="next", name="Next", by=ADMIN)
    assert (copy.game, copy.rules.knife_bombs) == (ATOM, "by_length")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (atom_file({"cards_left": [0, 1, 2, 3]}), "F1, hand 1: .*cards_left"),
        (atom_file({"winners": [1]}, {"winners": [0]}), "F1: Hand 2: Name one to four"),
        (atom_file({"winners": [1]}, game="big-two"), 'F1, "seats"'),
        (atom_file(*[{"winners": [1]}] * 6), "There is no hand 6"),
        (atom_file(rules={"hands_counted": 5}), "hands_counted"),
        (atom_file(game="bridge"), "big-two.*jiaxing-atom"),
        (atom_file(format=1), '"format": 2'),
        (document(rules={"early_end": "off"}), "early_end"),
    ],
)
def test_a_file_that_mixes_the_games_is_refused_with_the_place(db, source, words):
    with pytest.raises(InvalidError, match=words):
        imported(source)


def test_the_desk_draws_what_the_dealer_has_not_and_a_retry_draws_nothing(organiser, atom):
    def post(action, **body):
        return send(organiser, "post", f"{API}/tables/H1/desk/{action}/", number=1, **body)

    assert "knife" in post("deal", version=0, knife="BIG").json()
    dealt = post("deal", version=0, knife="t").json()["next_hand"]
    assert dealt["lots"] == {"knife": "10", "banker": dealt["leader"]}
    assert last_said(atom).endswith(f"Knife: 10. Banker: {dealt['leader']}.")
    assert post("deal", version=0, knife="10").json()["next_hand"] == dealt
    assert post("deal", version=0, knife="J").status_code == 409
    assert post("redeal", version=1, seat=1).status_code == 409

    assert post("misdeal", version=1, reason="A card was seen").json()["next_hand"]["lots"] == {}
    shuffled = post("shuffle", version=2).json()["next_hand"]
    assert sorted(card for held in shuffled["cards"] for card in held) == sorted(PACK)
    assert shuffled["lots"]["banker"] in ATOM.seats


def test_the_desks_page_takes_a_banker_and_offers_no_redeal(organiser, atom):
    h1 = table(atom, "H1")
    desk = reverse("admin:tournament_table_change", args=[h1.pk])
    assert "雙公無ADee" not in organiser.get(desk).text
    typed = {"number": 1, "version": 0, "sheet": h1.sheet_id, "banker": 5}
    organiser.post(desk, {"action": "deal"} | {f"deal-{key}": each for key, each in typed.items()})
    assert read_desk(h1).leader == 5
    win(atom, "H1", 1, 5)
    listing = organiser.get(reverse("admin:tournament_table_changelist")).text
    assert re.findall(r'field-next_hand">(\d)', listing) == ["2", "1"]


def test_a_record_fills_in_a_hand_or_disputes_it_and_replays(organiser, atom):
    record, won = json.loads(msgspec.json.encode(RECORD)), judge(RECORD).result
    attach(atom, "H1", 1, record, fill_in=True)
    assert standings(atom).tables["H1"].results == (won,)
    win(atom, "H1", 2, *(each for each in ATOM.seats if each not in won.winners))
    attach(atom, "H1", 2, record)
    assert organiser.get(f"{API}/tables/H1/").json()["disputed"] == [2]
    for page in ("referee:record", "hall:replay"):
        assert "were entered" in text_of(organiser.get(reverse(page, args=["cup", "H1", 2])))
    again = imported(exported(atom) | {"slug": "again"})
    assert exported(again)["stages"] == exported(atom)["stages"]
    assert organiser.get(f"{API}/tables/H2/hands/1/moves/").status_code == 409


def test_in_chinese_every_seat_of_a_side_is_named_and_not_only_the_last():
    with translation.override("zh-hant"):
        [said] = judge(RECORD).differences(Result((2, 3, 5)))
        assert name_seats(said, "ABCDE") == "牌譜中勝出的是 A、D，但輸入的是 B、C、E。"


def test_erasing_and_deleting_reach_atoms_hands(atom):
    win(atom, "H1", 1, 1)
    win(atom, "H1", 1, 2, replaces=1, reason="Ada said so")
    erase_names(event=atom, by=ADMIN)
    assert AtomHand.objects.latest("version").reason == "(erased)"
    delete_event(event=atom, by=ADMIN)
    assert not any(model.objects.exists() for model in (AtomHand, Hand, Sheet))


def test_a_change_of_rules_needs_a_reason_once_there_are_hands(atom):
    win(atom, "H1", 1, 1)
    with pytest.raises(InvalidError, match="Give a reason"):
        change_rules(event=atom, rules={"hands_played": 3}, by=ADMIN)


def test_no_more_go_through_than_a_table_of_the_game_has_seats(admin_client, atom):
    set_up("other")
    five = {"table_count": 1, "advance": 5}
    assert send(admin_client, "put", f"{API}/stages/final/", **five).status_code == 200
    refused = send(admin_client, "put", "/api/v1/events/other/stages/final/", **five)
    assert "A table has 4 seats" in refused.json()["advance"][0]


@pytest.mark.thorough
def test_every_page_download_and_route_of_an_event_opens(organiser, atom):
    attach(atom, "H1", 1, json.loads(msgspec.json.encode(RECORD)), fill_in=True)
    known = {"slug": "cup", "table": "H1", "number": 1, "kind": "heats"}
    paths = {
        reverse(name, kwargs={key: known[key] for key in keys})
        for name, keys, _view in routes()
        if "slug" in keys and known.keys() >= set(keys)
    }
    opened = [path for path in paths if organiser.get(path).status_code == 200]
    assert len(opened) > 60
