"""Outside a game's own modules, nothing asks which game it is or takes Big Two for granted.

import-linter keeps the games' packages from being imported there. This looks for the other ways.
"""

import re

import pytest

from tests.processes import ROOT

OWN = re.compile(
    r"""big[-_]two | jiaxing[-_]atom
    # Big Two's recorder, and Atom's working out.
    | scoring/move_logs | api/moves | api/working_out
    # The tables that list the games.
    | scoring/models/__init__ | tournament/rules | pages/games/__init__ | pad/games\.js
    # What is written of one game on purpose: stored history, made-up play, the school's rule sheet.
    | /migrations/ | /moved\.py | management/demo | api/examples | organiser/new_event
    # A series adds up rewards, of which more is better in any game.
    | series/counting
    # Designs for tables of given sizes.
    | pairing/designs""",
    re.VERBOSE,
)
GAME = r"""["'](big-two|jiaxing-atom)["']"""
FAULTS = {
    "asks which game it is": rf"""(==|!=|\bin|\bcase)\W*{GAME} | {GAME}\s*(==|!=|in\b)
        | \bgame(_name|\.name)?\s+(==|!=|is)\s+(?!None|not\ None|UNSET|not\ UNSET|DEFAULT_GAME)""",
    "reaches for one game's rows": r"\b(Atom)?Hand\.objects | sheet\.(atom)?hands\b",
    "counts the seats itself": r"""(?i:\b(four|five)\ (seats|players)\b | seats\ 1\ to\ [45]\b)
        | (min_length|span)="?[45]\b | range\(1,\ [56]\)
        | (seats?|people|players)\b.{0,20}(==|!=|//|[*%/<>]=?)\ [45]\b""",
    "says which total is best": r"(?i:\b(lowest|highest)\ (total|score|hands|points|%\(counted))",
}


def faults_in(line):
    return [fault for fault, pattern in FAULTS.items() if re.search(pattern, line, re.VERBOSE)]


def test_no_shared_code_or_page_knows_which_game_it_serves():
    shared = [
        path
        for folder in ("scoring", "tournament", "templates")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js")
        and not OWN.search(path.relative_to(ROOT).as_posix())
    ]
    assert len(shared) > 300
    found = [
        f"{path.relative_to(ROOT)}:{number} {fault}: {line.strip()[:100]}"
        for path in shared
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        for fault in faults_in(line)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "line",
    [
        'if event.game_name == "big-two":',
        "{% if game.name != other %}",
        'if (state.game === "jiaxing-atom") {',
        "if event.game is ATOM:",
        "Hand.objects.filter(sheet=sheet)",
        "tables = len(players) // 4",
        "for seat in range(1, 5):",
        "min_length=4",
        "Seats 1 to 4 run anticlockwise.",
        "The lowest total is best.",
    ],
)
def test_each_way_of_knowing_is_noticed(line):
    assert faults_in(line)
