"""Parts of event files, and files that are refused, each with what it is told."""

import json

from tests.builders import document, seats

ONE_HAND = {"hands_played": 1, "hands_counted": 1}

WON = {"cards_left": [0, 1, 2, 3]}


def heat(*hands, **keys):
    return {"kind": "heats", "tables": [{"seats": seats(), "hands": list(hands)} | keys]}


def final(*teams, **keys):
    return {"kind": "final", "tables": [{"seats": seats(*teams)}]} | keys


SUBSTITUTE = {"seat": 1, "from_hand": 2, "player": "何五", "team": None}

REFUSALS = [
    (document(heat(WON, {"cards_left": [0, 1, 0, 3]})), r"H1: Hand 2: More than one .*seats 1, 3"),
    (document(heat({"cards_left": [1, 1, 1, 1]})), "H1: Hand 1: Nobody has 0"),
    (document(heat({"cards_left": [0, 14, 1, 1]})), "Seat 2 has 14 cards"),
    (document(heat({"cards_left": [0, 1, 1]})), "four seats, not 3"),
    (
        document(heat({"cards_left": [0, True, 1, 1]})),
        '^At H1, hand 1, item 2 of "cards_left": This should be a whole number, not true',
    ),
    (document(heat(WON | {"timed_out": 2})), "time-out ends a hand with no winner"),
    (document(heat(WON, WON | {"failed_to_block": 4})), "Hand 2: Seat 4 cannot be liable.*seat 2"),
    (
        document(heat(WON | {"timedout": 2})),
        'H1, hand 1: The key "timedout" is unknown.* timed_out',
    ),
    (document(heat(*[WON] * 8)), "H1: There is no hand 8"),
    (document(heat(seats=seats("Y08+", "Y99", None, None))), "H1 seat 2: The team “Y99”"),
    (
        document(heat(seats=seats("Y08+", "Y09"))),
        'H1, "seats": This list is too short.* at least 4',
    ),
    (document(heat(seats=[{"player": "No team"}] * 4)), 'H1, seat 1: The key "team" is missing'),
    (document(heat(seats=[{"player": " ", "team": None}] * 4)), "H1 seat 1: Name: .*blank"),
    (document(heat(draw=["KS", "♠K", None, None])), "H1: draw: K♠ is drawn twice"),
    (document(heat(draw=["BIG", None, None, None])), "H1: draw: “BIG” is not a card"),
    (document(heat(closed_early="")), "H1: closed_early: Give a reason"),
    (document(heat(substitutions=[SUBSTITUTE | {"seat": 5}])), "H1: Substitute 何五: .*no seat 5"),
    (document(heat(substitutions=[SUBSTITUTE | {"from_hand": 8}])), "1 to 7, not at 8"),
    (document(heat(), final()), "Final: Not settled yet: H1"),
    (document(heat(WON), final(), rules=ONE_HAND), "Final: Y10 has more seats"),
    (document(final(None, None, None, None)), "Final: .*not a stand-in"),
    (document(final() | {"tables": [{"seats": seats()}] * 2}), "The final is one table"),
    (document(final(), heat()), "in that order"),
    (document(heat(), heat()), "once each"),
    (document(heat() | {"advance": 0}), "Heats: Go through from each table"),
    (
        document(heat() | {"rules": {"double_from": 11}}),
        'item 1 of "stages", "rules": The key "double_from"',
    ),
    (document(heat() | {"tables": [{"seats": seats()}] * 257}), "too long.* at most 256"),
    (document(heat() | {"kind": "heat"}), '"kind": “heat” is not one of: .*heats, semis'),
    (document(heat(7), heat()), 'item 1 of "tables", hand 1: .* an object'),
    (document(**{"a` - at `$.stages[9].tables[9]": 1}), "is unknown"),
    (document(rules={"hands_played": 3}), r"^hands_counted: Hands counted \(5\).*played \(3\)"),
    (document(rules={"hands_played": 100}), "Hands played"),
    (document(rules={"rewards": [5, -3]}), "Rewards"),
    (document(rules={"double_from": 14}), "double_from"),
    (document(penalties=[{"team": "Y99", "reason": "A hint"}]), "Penalty 1: The team “Y99”"),
    (document(teams=["Y09", "y09"]), "Two teams"),
    (document(teams=[]), "at least one team"),
    (document(slug="not a slug"), "Slug"),
    (document(name="a\x00b"), "not text"),
    (document(name="\ud800"), "not text"),
    (document(time_zone="Mars/Olympus"), "time zone"),
    (document(format=3, future=True), "newer Daidee"),
    (document(publik=True), '^The key "publik" is unknown.* public,'),
    (b'{"format": 1,\n "slug": }', "line 2, column 10: This is not valid JSON"),
    (b'{"public": true, "public": false}', "'public' is given twice"),
    (json.dumps(document(name="班際"), ensure_ascii=False).encode("big5"), "Save it as UTF-8"),
    (b"", "stops before it is complete"),
    (b"[]", "one JSON object"),
    (b"[" * 500_000, "nested too deeply"),
    (b"1" * 5000, "too many digits"),
    (b" " * (20 * 1024 * 1024 + 1), "at most 20 MB"),
]
