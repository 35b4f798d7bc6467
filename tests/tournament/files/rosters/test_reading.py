"""However a roster was saved or typed, it gives the same players, or says what is wrong."""

import io
import tracemalloc
import zipfile
import zlib
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scoring.refusals import InvalidError
from tests.builders import ADMIN
from tests.workbooks import PLAYERS, ROWS, xlsx, zip_of
from tournament.changes.teams import add_team
from tournament.files.rosters.reading import read_paste, read_roster

SHEET = "xl/worksheets/sheet1.xml"


def text(rows=ROWS, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def edited(data, old, new, *, method=zipfile.ZIP_DEFLATED):
    """The workbook with its first sheet's XML changed, as another program might write it."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", method) as copy:
        assert old in source.read(SHEET)
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, part.replace(old, new, 1) if name == SHEET else part)
    return file.getvalue()


@pytest.fixture
def roster(event):
    def roster(source):
        is_pasted = isinstance(source, str)
        return read_paste(source, event) if is_pasted else read_roster(io.BytesIO(source), event)

    return roster


@pytest.fixture
def read(roster):
    return lambda source: [(name, team and team.name) for name, team in roster(source).players]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950", "big5hkscs", "gbk", "gb18030"]
)
def test_every_encoding_separator_and_line_end_gives_the_same_players(read, encoding):
    for separator in ",;\t":
        for end in ("\n", "\r\n", "\r"):
            assert read(text(ROWS, separator, end).encode(encoding)) == PLAYERS


def test_western_accents_survive_excels_plain_csv(read):
    data = "Name,Team\r\nZoë Brontë,Y09\r\nRené Müller,Y10\r\n".encode("cp1252")
    assert read(data) == [("Zoë Brontë", "Y09"), ("René Müller", "Y10")]


LAYOUTS = {
    "clean": ROWS,
    "titles": [("班際鋤大DEE",), ("Name list",), ("Team", "all"), (), *ROWS],
    "blank rows": [row for each in ROWS for row in ((), ("", " "), each)],
    "reordered": [row[::-1] for row in ROWS],
    "extra columns": [("", "Class no.", "家長姓名", "姓名", "Team captain", "隊伍", "")]
    + [("", "7", "陳太", name, "no", team, "") for name, team in PLAYERS],
    "repeated headings": [*ROWS[:3], *ROWS[:1], *ROWS[3:]],
    "joined lists": [*ROWS[:3], ("Team", "Name"), *(row[::-1] for row in ROWS[3:])],
    "total": [*ROWS, ("Total", "6"), ("合計：6人",)],
    "unfilled places": [*ROWS[:2], ("", "Y08+"), *ROWS[2:]],
    "year beside team": [("年級", "姓名", "隊伍"), *(("Y09", *row) for row in PLAYERS)],
    "class beside year": [("班別", "姓名", "年級"), *(("4A", *row) for row in PLAYERS)],
    "empty team column": [("Team", "Name", "Year"), *(("", *row) for row in PLAYERS)],
    "two names": [("English name", "中文姓名", "Team")]
    + [(name, "", team) if name.isascii() else ("Sam", name, team) for name, team in PLAYERS],
    "numbered players": [("Player", "Name", "Team"), *(("1", *row) for row in PLAYERS)],
}


@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts_give_the_same_players_as_text_and_as_a_workbook(read, rows):
    assert read(text(rows)) == read(text(rows, "\t")) == read(xlsx(rows)) == PLAYERS


def test_headings_are_known_in_english_traditional_and_simplified(read):
    for headings in [
        ("Name", "Team"),
        (" PLAYER ", "team name"),
        ("Player's name", "Year group"),
        ("student_name", "Form"),
        ("Team member", "House"),
        ("Name (as on the student card) *", "Team:"),
        ("學生姓名", "年級"),
        ("姓　名", "所屬隊伍"),
        ("选手", "队伍"),
        ("参赛者姓名", "年级"),
        ("姓名 / Name", '"隊伍\nTeam"'),
        ("Ｎａｍｅ", "\ufeffＴｅａｍ"),
    ]:
        assert read(text([headings, *PLAYERS])) == PLAYERS, headings


def test_what_cannot_be_seen_makes_no_difference(read):
    typed = (
        "Name,Team\n 陳　一\u200b ,ｙ０８＋\n"
        "\ufeffＪａｓｏｎ\xa0 Ｈｏ\t, p & t\u200b\n⽂Zoe\u0308,Y 09\n\x1a"
    )
    assert read(typed) == [("陳一", "Y08+"), ("Jason Ho", "P&T"), ("文Zoë", "Y09")]


def test_a_name_is_otherwise_left_alone(read):
    names = ["O´Neil Ⅱ", "=1+1", "<b>Al</b>", "007", "Name", "Total", 'Al "Ace" Ho', "👩\u200d🏫"]
    rows = [ROWS[0], *((name, "Y09") for name in names)]
    assert read(text(rows)) == rows[1:]


def test_quoted_cells_hold_separators_and_line_breaks(read):
    typed = 'sep=;\na, title, with, commas\nName;Team;\n"Chan; Tai\r\nMan"; "Y09";\n"A ""B""" ;Y10'
    assert read(typed) == [("Chan; Tai Man", "Y09"), ('A "B"', "Y10")]


def test_a_list_typed_with_chinese_commas_is_read(read):
    assert read(text(ROWS, "，")) == PLAYERS


def test_a_stand_in_is_marked_as_one(read):
    assert read("Name,Team\nAl,莊員\nBo,Stand-In\n") == [("Al", None), ("Bo", None)]


def test_a_team_may_be_called_by_a_word_of_ours(event, read):
    for name in ("莊員", "House"):
        add_team(event=event, name=name, by=ADMIN)
    assert read("Name,Team\nAl,莊員\nPlayer,House") == [("Al", "莊員"), ("Player", "House")]


def test_what_was_chosen_or_passed_over_is_noted(roster):
    rows = [("Name", "Class", "Team"), ("陳?文", "4A", "Y09"), ("", "", "Y10")]
    assert roster(xlsx(rows, Notes=[("Bring cards",)])).notes == [
        "The sheet “Notes” has no headings for names and teams, and was passed over.",
        "Sheet “Roster”, row 2: “陳?文” may have lost a character when the file was saved.",
        "Sheet “Roster”, row 3: It names nobody, and was passed over.",
    ]


def test_a_merged_team_holds_for_its_rows_and_a_merged_name_is_one_player(read):
    rows = [("Entries",), ("Team", "Name"), ("Y09", "Al"), (), (None, "Bo"), ("Y10", "Cy")]
    merged = ["A1:B1", "A3:A5", "B3:B4"]
    assert read(xlsx(rows, merged=merged)) == [("Al", "Y09"), ("Bo", "Y09"), ("Cy", "Y10")]
    with pytest.raises(InvalidError, match="row 7: “Di” has no team"):
        read(xlsx([*rows, (None, "Di")], merged=merged))


def test_numbers_and_formulas_give_what_the_sheet_shows(event, read):
    add_team(event=event, name="2010", by=ADMIN)
    data = xlsx([ROWS[0], (7, 2010), ("=D1", "Y09")])
    data = edited(data, b"<v>2010</v>", b"<v>2010.0</v>")
    data = edited(data, b"><f>D1</f><v />", b' t="str"><f>D1</f><v>Al_x000D_</v>')
    assert read(data) == [("7", "2010"), ("Al", "Y09")]


def test_the_roster_is_found_among_other_sheets(read):
    assert read(xlsx([("Read me",)], Entries=ROWS, Old=ROWS[:2], hidden=["Old"])) == PLAYERS


def test_each_team_may_have_a_sheet(read):
    assert read(xlsx(ROWS[:2], Others=[ROWS[0], *ROWS[2:]])) == PLAYERS


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_the_size_that_a_sheet_declares_is_not_believed(read, size):
    assert read(edited(xlsx(), b"A1:B7", size)) == PLAYERS


def test_a_merge_of_the_whole_grid_costs_nothing(read):
    data = edited(xlsx(merged=["C1:D1"]), b"C1:D1", b"C1:XFD1048576")
    assert read(data) == PLAYERS


@pytest.mark.thorough
def test_ten_thousand_players_are_the_most(read):
    rows = "Title\nName,Team\n" + "Al,Y09\n\n" * 10_000
    assert len(read(rows)) == 10_000
    with pytest.raises(InvalidError, match="at most 10,000 rows"):
        read(rows + "Bo,Y09")


def four_gigabytes(*, declared):
    """One deflated megabyte of spaces, again and again. It is stored, then marked as deflated."""
    packer = zlib.compressobj(wbits=-15)
    megabyte = packer.compress(b" " * (1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(SHEET, megabyte * 4000 + packer.flush())
    data = bytearray(file.getvalue())
    entry = data.rindex(b"PK\x01\x02")
    data[8] = data[entry + 10] = zipfile.ZIP_DEFLATED
    data[entry + 24 : entry + 28] = declared.to_bytes(4, "little")
    return bytes(data)


@pytest.mark.parametrize(
    ("declared", "message"), [(4000 << 20, "unpacks to far more"), (100, "it is damaged")]
)
def test_a_workbook_of_four_gigabytes_is_refused_unopened(read, declared, message):
    data = four_gigabytes(declared=declared)
    tracemalloc.start()
    try:
        with pytest.raises(InvalidError, match=message):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


REFUSED = {
    "Row 5: The team “Y11” is unknown. This event's teams are Y08+, Y09, Y10, P&T.": lambda: (
        'Title\nName,Team\n\n"Al\nHo",Y09\nBo,Y11'
    ),
    "Sheet “Roster”, row 9: The team “Y11”": lambda: xlsx([*ROWS, (), ("Bo", "Y11")]),
    "Row 2: The team “Y11”": lambda: "Name,Year,Team\nAl,Y09,Y11",
    "Row 3: “Bo” has no team": lambda: "Name,Team\nAl,Y09\nBo",
    "Row 1: No column is headed Team": lambda: "Name,Age\nAl,12",
    "Row 2: No column is headed Name": lambda: "Title\nWho;Team\nAl;Y09",
    "No row has the headings": lambda: text(PLAYERS),
    "no names under the headings": lambda: "Name,Team\n",
    "nothing in this roster": lambda: b"",
    "Row 2: Columns A and C are both headed “Name”": lambda: "Name,Team,Name,Team\nAl,Y09,Bo,Y09",
    "Row 3: The columns “Year” and “Form” differ": lambda: "Name,Year,Form\nA,Y09,Y09\nB,Y09,Y10",
    "“Old”, row 2: “陳大文” is on the sheet “Roster” too": lambda: xlsx(Old=ROWS[:2]),
    "Row 2: A quotation mark is never closed": lambda: 'Name,Team,Note\nAl,Y09,"late\nBo,Y10,',
    "Row 3: A quotation mark": lambda: 'Name,Team,Note\nA,Y09\nB,Y09,"x\nC,Y10,"y"',
    "Row 2: It has more cells than headings": lambda: "Team,Name\nY09,Chan, Tai Man",
    "Row 2: The name was saved as “???”": lambda: "Name,Team\n???,Y09",
    "row 2: The name's formula gives #REF!": lambda: xlsx([ROWS[0], ("#REF!", "Y09")]),
    "Row 2: “陳一、李二” looks like several names": lambda: "Name,Team\n陳一、李二,Y09",
    "Row 2: A name is plain text of at most 200": lambda: f"Name,Team\n{'a' * 201},Y09",
    "far too long": lambda: f"Name,Team\n{'a' * 200_000},Y09",
    "has a password": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    "not a spreadsheet, or is text": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9,
    "not an xlsx workbook": lambda: zip_of("content.xml", "<office/>"),
    "it is damaged": lambda: xlsx()[:-100],
    "an xlsx workbook, or": lambda: edited(xlsx(), b"<work", b"<!DOCTYPE x><work"),
    "This is not an xlsx": lambda: edited(xlsx(), b"<", b"<", method=zipfile.ZIP_BZIP2),
    "at most 5 MB": lambda: bytes(5 * 1024 * 1024 + 1),
    "at most 10,000 rows": lambda: "Name,Team\n" + "Al,Y09\n" * 500_000,
    "10,000 rows": lambda: edited(xlsx(), b'<row r="7"', b'<row r="999999999999"'),
    "unpacks to far more": lambda: zip_of(SHEET, b" " * 30_000_000),
    "far more than a roster": lambda: zip_of(SHEET, b"<c/>" * 3_000_000),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_roster_that_cannot_be_used_is_refused_with_the_cause(read, message):
    with pytest.raises(InvalidError) as refusal:
        read(REFUSED[message]())
    assert message in str(refusal.value)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*',;"\n\r\t\0 ', "Name", "Team", "Y09", "\ud800", "陳"])))
def test_any_text_is_read_or_refused(read, pieces):
    with suppress(InvalidError):
        for name, team in read("Name,Team\n" + "".join(pieces)):
            assert (name.strip().encode().decode(), team) == (name, "Y09")
