"""The product against data from outside it."""

import csv
import json
from collections import Counter

import pytest
from django.db import transaction

from tests.builders import document, imported, report, report_after_round_trip, standings
from tests.outside_data import SHARED
from tournament.standings.reading import read_names

pytestmark = [pytest.mark.reference_data, pytest.mark.django_db]


def in_any_order(standings):
    lists = standings.keys() & {"teams", "players", "ranking"}
    return standings | {key: sorted(standings[key], key=who) for key in lists}


def who(row):
    return [row.get(key) or "" for key in ("player", "tag", "team")]


@pytest.mark.parametrize("cases", ["events.jsonl", "formats.jsonl"])
@pytest.mark.thorough
def test_every_event_case_gives_its_standings_before_and_after_a_round_trip(cases):
    lines = (SHARED / "cases" / cases).read_text(encoding="utf-8").splitlines()
    assert lines
    for case in map(json.loads, lines):
        # PostgreSQL slows as thousands of savepoints pile up in the test's one transaction.
        with transaction.atomic():
            event = imported(case["input"])
            assert in_any_order(report(event)) == in_any_order(case["expected"]), event.slug
            assert report_after_round_trip(event) == report(event), event.slug
            transaction.set_rollback(True)


def sittings_of_2013():
    """Each sitting's names and hands. The book does not say which way play went, so a sitting
    starts a new table wherever a liable seat would not be the one before the winner."""
    sittings = []
    for line in (SHARED / "data/big-two-2013/scores.txt").read_text(encoding="utf-8").splitlines():
        words = line.partition("#")[0].split()
        if len(words) != 4:
            continue
        if not words[0][0].isdigit():
            sittings.append((words, []))
            continue
        hand = {"cards_left": [int(word.rstrip("t")) for word in words]}
        for seat, word in enumerate(words, 1):
            if word.endswith("t"):
                hand["failed_to_block"] = seat
                if len(sittings[-1][1]) % 2:
                    sittings.append((sittings[-1][0], []))
        sittings[-1][1].append(hand)
    return sittings


@pytest.mark.thorough
def test_the_score_book_of_2013_as_one_event_gives_every_published_total_and_net():
    rounds = [
        {
            "kind": "round",
            "rules": {"hands_played": len(hands), "hands_counted": len(hands)},
            "tables": [{"seats": [{"player": name} for name in names], "hands": hands}],
        }
        for names, hands in sittings_of_2013()
        if hands
    ]
    keys = {"rules": {"double_from": 11}, "rounds": {"count": len(rounds), "rank_by": "net"}}
    event = imported(document(*rounds, format=2, teams=[], **keys))
    names, losses, tables = read_names(event), Counter(), standings(event).tables.values()
    for seat in (seat for table in tables for seat in table.seats):
        losses[names[seat.player]] += seat.tally.total

    with (SHARED / "data/big-two-2013/totals.tsv").open(encoding="utf-8") as file:
        published = {row["name"]: row for row in csv.DictReader(file, delimiter="\t")}
    assert sum(len(table.results) for table in tables) == 1104
    assert losses.total() == int(published.pop("*")["real_losses"]) == 18482
    assert len(published) == 20
    assert dict(losses) == {name: int(row["real_losses"]) for name, row in published.items()}
    nets = {row["player"]: row["net"] for row in report(event)["ranking"]}
    assert nets == {name: int(row["net_score"]) for name, row in published.items()}
