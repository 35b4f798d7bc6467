"""Lists as schools keep them: what is guessed, what is said of it, and how to say otherwise."""

import io
import json
import tracemalloc
from datetime import date
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pytest
import xlwt
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from tests.builders import document, imported
from tests.workbooks import xlsx, zip_of

ODF = "urn:oasis:names:tc:opendocument:xmlns"


@pytest.fixture
def run(db, tmp_path, capsys):
    """The command's players, each as `name/team/tag`, and its advice."""
    imported(document(slug="cup"))

    def run(content, *flags):
        data = content.encode() if isinstance(content, str) else content
        (file := tmp_path / "list").write_bytes(data)
        call_command("import_roster", file, "--event", "cup", "--json", *flags)
        out, err = capsys.readouterr()
        players = ["/".join(map(str, each.values())) for each in json.loads(out)["players"]]
        return players, "\n".join(err.splitlines()[:-1])

    return run


CLEAN = {
    "姓,名,隊伍\n陳,家明,Y09\n歐陽,欣,Y09": ["陳家明/Y09", "歐陽欣/Y09"],
    "名字,姓氏,隊伍\n家明,陳,Y09": ["陳家明/Y09"],
    "First name,Middle name,Last name,Team\nAl,B,Ho,Y09\nCy,-,Ng,Y10": ["Al B Ho/Y09", "Cy Ng/Y10"],
    "Surname,Name,Team\nChan,Tai Man,Y09": ["Chan Tai Man/Y09"],
    "Surname,Name,Team\nChan,Chan Tai Man,Y09": ["Chan Tai Man/Y09"],
    "Student,Family name,Given name,Year\ns1021,Ho,Al,Y09": ["Ho Al/Y09"],
    "Name (surname first),Team\nHo Al,Y09": ["Ho Al/Y09"],
    "Q1 Name,(2) Year\nAl,Y09": ["Al/Y09"],
    "班別,學號,姓名,隊伍\n9A,3,陳家明,Y09\n9B,7,陳家明,Y09": ["陳家明/Y09/9A 3", "陳家明/Y09/9B 7"],
    "First name,Last name,Team\nVië Bînü-Voçlévî,Chan,Y09\nMei Ling,Ho,Y10\n": [
        "Vië Bînü-Voçlévî Chan/Y09",
        "Mei Ling Ho/Y10",
    ],
    f"Name,Team,Class\nAl,Y09,{'x' * 51}": ["Al/Y09"],
    "Name,Team,Class no.\nAl,Y09,12.0": ["Al/Y09/12"],
    "Name,Class\nAl,Y09": ["Al/Y09"],
    "Name,Team,Tag\nAl,Y09,9A 3\nBo,Y09,": ["Al/Y09/9A 3", "Bo/Y09"],
    'Players,Team\n"Chan, Tai Man",Y09\nNa,Y09': ["Chan, Tai Man/Y09", "Na/Y09"],
}


@pytest.mark.parametrize("content", CLEAN)
def test_a_list_that_leaves_no_doubt_gets_no_advice(run, content):
    assert run(content) == (CLEAN[content], "")


DOUBTFUL = [
    ("中文姓名,English name,Team\n陳一,Al,Y09\nN/A,Bo,Y09\n#N/A,Cy,Y09", "陳一 Bo Cy", "--name"),
    ("中文姓名,Surname,Given name,Team\n陳一,Chan,Al,Y09\n無,Ho,Bo,Y09", "陳一 Ho_Bo", "--name"),
    ("Name,First name,Last name,Team\nAl Ho,Albert,Ho,Y09", "Al_Ho", "--name"),
    ("Your name,Team,隊員一,隊員二\nMs Lau,Y09,Al,Bo", "Al Bo", "--name"),
    ("First name,Team\nAl,Y09", "Al", "--name"),
    ("Team,Name,\nY09,Chan,Tai Man", "Chan", "--name"),
    ("姓,名,隊伍\n陳,家明,Y09\n黃,,Y09", "陳家明 黃", "Only one part"),
    ("Student,Team\ns1021,Y09", "s1021", "--name"),
    (
        'Team,Members\nY09,"Al\nBo"\nY09,陳一、李二\nY09,"C, D, E"',
        "Al Bo 陳一 李二 C D E",
        "--names-are",
    ),
    ('Team,Name\nY09,"Al\nBo"', "Al_Bo", "--names-are"),
    ("Team,Name\nY09,陳家明 何美玲", "陳家明何美玲", "--names-are"),
    ("Name,Team\nAl Ho,Y09\nal ho,Y09", "Al_Ho al_ho", "--skip-repeats"),
    ("Name,Team\nAl,Y09\nN/A,Y09\n合共 21 人,Y09\n2,Total", "Al", "names nobody"),
]


@pytest.mark.parametrize(("content", "names", "advice"), DOUBTFUL)
def test_a_guess_that_could_be_wrong_names_its_flag(run, content, names, advice):
    players, said = run(content)
    assert players == [f"{name.replace('_', ' ')}/Y09" for name in names.split()]
    assert advice in said


SETTLED = [
    ("Title\nWho;Side\nAl;Y09", ["--name", "who", "--team", "Side"], ["Al/Y09"]),
    ("x,y,Team\nAl,Ho,Y09", ["--name", "y", "--name", "x"], ["Ho Al/Y09"]),
    ("中文姓名,English name,Team\n陳一,Al,Y09", ["--name", "English name"], ["Al/Y09"]),
    ("學生名單\n姓名\n陳一", ["--team-is", "y10"], ["陳一/Y10"]),
    ("Name,Team\nAl,Y09", ["--team-is", "Stand-in"], ["Al/None"]),
    ("A,Al,Y09\nB,Bo,Y10", ["--name", "B", "--team", "C"], ["Al/Y09", "Bo/Y10"]),
    ("x,y\nAl,Y09", ["--heading-row", "1", "--name", "A", "--team", "B"], ["Al/Y09"]),
    ("Name,Class\nAl,9A", ["--team-for", "9a=Y09"], ["Al/Y09"]),
    ("Name,Team\nAl,Y09\nBo,", ["--team-from-above"], ["Al/Y09", "Bo/Y09"]),
    ("Y09,Y10\nAl,Bo", ["--name", "Y10", "--team-is", "Y10"], ["Bo/Y10"]),
    ("Name,Team,ID,Class\nAl,Y09,s1,9A", ["--tag", "ID"], ["Al/Y09/s1"]),
    ("Name,Team,Class\nAl,Y09,9A", ["--tag", ""], ["Al/Y09"]),
    ('Team,Name\nY09,"Al\nBo"', ["--names-are", "players"], ["Al/Y09", "Bo/Y09"]),
    ("Name,Team\n陳健,Y09".encode("big5"), ["--encoding", "big5"], ["陳健/Y09"]),
    ("Name,Team\n陈健,Y09".encode("gbk"), ["--encoding", "gbk"], ["陈健/Y09"]),
]


@pytest.mark.parametrize(("content", "flags", "players"), SETTLED)
def test_what_is_said_is_not_guessed_and_gets_no_advice(run, content, flags, players):
    assert run(content, *flags) == (players, "")


REFUSED = [
    ("Name,Team\nAl,Y09\nBo,", [], "“Bo” has no team.*--team-from-above"),
    ("Name,Team\nAl,Y09", ["--name", "Name", "--name", "Who"], "No column is headed “Who”"),
    ("Name\nAl", [], "No column is headed Team.*--team-is TEAM"),
    ("Name,Team\nAl,Y09", ["--name", "Who"], "“Who”. The columns are Name, Team.*--name"),
    ("Name,Team\nAl,Y09", ["--tag", "No."], "“No.”.*--tag"),
    ("Name,Team\nAl,Y09", ["--sheet", "9A"], "no sheet “9A”"),
    ("Name,Team\nAl,Y09", ["--encoding", "hex"], "no encoding “hex”"),
    ("Name,Team\nAl,Y09", ["--team-for", "9A"], "CELL=TEAM"),
    ("Name,Team\nAl,Y09", ["--team-for", "9A=Y11"], "“Y11” is unknown"),
    ("Name,Team\n陳健,Y09".encode("big5"), ["--encoding", "utf-8"], "not in the encoding"),
    ("Name,Team\n陳健,Y11".encode("big5"), [], "Row 2.*not Unicode.*--encoding"),
    (
        f"Name,Team,Tag\nAl,Y09,{'x' * 51}",
        ["--tag", "Tag"],
        "Row 2: A tag is plain text of at most 50",
    ),
]


@pytest.mark.parametrize(("content", "flags", "message"), REFUSED)
def test_a_refusal_names_its_cause(run, content, flags, message):
    with pytest.raises(CommandError, match=message):
        run(content, *flags)


def test_text_that_is_not_unicode_is_never_read_in_silence(run):
    for encoding in ("cp950", "gb18030"):
        assert "--encoding" in run("Name,Team\n鄧雅琪,Y09\nIvy Wong,Y09".encode(encoding))[1]


def test_repeats_are_left_out_when_asked(run):
    assert run("Name,Team\nAl Ho,Y09\nal ho,Y09", "--skip-repeats")[0] == ["Al Ho/Y09"]


def test_namesakes_from_two_lists_are_two_and_a_list_saved_again_adds_nobody(run):
    assert run("班別,學號,姓名,隊伍\n9A,03,陳家明,Y09")[1] == ""
    assert run("班別,學號,姓名,隊伍\n9A,3,陳家明,Y09")[1] == ""
    assert "陳家明 (9A 03) is on the roster" in run("班別,學號,姓名,隊伍\n9B,7,陳家明,Y09")[1]


def test_sheets_are_classes_or_teams_and_can_be_chosen(run):
    classes = xlsx([("Name", "Year"), ("Al", "Y09")], Other=[("Name", "Year"), ("Bo", "Y09")])
    players, said = run(classes)
    assert (players, "--sheet" in said) == (["Al/Y09", "Bo/Y09"], True)
    assert run(classes, "--sheet", "other") == (["Bo/Y09"], "")
    teams = xlsx([("Read me",)], Y09=[("Name",), ("Al",)], Y10=[("Name",), ("Cy",)])
    assert run(teams)[0] == ["Al/Y09", "Cy/Y10"]


def test_the_route_takes_the_same_choices(event, api, organiser):
    url = "/api/v1/events/cup/roster/?name=y&name=x&team_for=9A%3DY09&tag=Class"
    reply = api(organiser).post(url, b"x,y,Class\nAl,Ho,9A", content_type="text/csv")
    assert reply.json()["players"] == [{"player": "Ho Al", "team": "Y09", "tag": "9A"}]
    assert "nmae" in api(organiser).post(f"{url}&nmae=x", b"", content_type="text/csv").json()


# One list in each kind of workbook: a heading over two columns, a team merged down its rows, a
# hidden row, a class number, and a hidden sheet.
ROWS = [
    ("Team", "Name", None, "Class no."),
    ("Y09", "Chan", "Tai Man", 3),
    (None, "Ho", "Al", 4),
    ("Y10", "Left", "Early", 5),
]


def as_xlsx():
    workbook = Workbook()
    for sheet in (workbook.active, workbook.create_sheet("Old")):
        for row in ROWS:
            sheet.append(row)
    workbook["Old"].sheet_state = "hidden"
    workbook.active.merge_cells("B1:C1")
    workbook.active.merge_cells("A2:A3")
    workbook.active.row_dimensions[4].hidden = True
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def as_strict_xlsx():
    with ZipFile(io.BytesIO(as_xlsx())) as source, ZipFile(file := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            part = source.read(name).decode()
            for kind in ("spreadsheetml", "officeDocument"):
                part = part.replace(
                    f"schemas.openxmlformats.org/{kind}/2006", f"purl.oclc.org/ooxml/{kind}"
                )
            copy.writestr(name, part)
    return file.getvalue()


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def as_xls():
    workbook = xlwt.Workbook()
    for title in ("List", "Old"):
        sheet = workbook.add_sheet(title, cell_overwrite_ok=True)
        sheet.merge(0, 0, 1, 2)
        sheet.merge(1, 2, 0, 0)
        for number, row in enumerate(ROWS):
            for column, value in enumerate(row):
                sheet.write(number, column, value)
        sheet.row(3).hidden = True
        sheet.visibility = title == "Old"
    return saved(workbook)


def ods(rows):
    names = " ".join(f'xmlns:{n}="{ODF}:{n}:1.0"' for n in ("office", "style", "table", "text"))
    return zip_of(
        "content.xml",
        f"<office:document-content {names}><office:automatic-styles>"
        '<style:style style:name="off">'
        '<style:table-properties table:display="false"/></style:style>'
        "</office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="List">{rows}</table:table>'
        f'<table:table table:name="Old" table:style-name="off">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    )


def ods_row(cells, attributes="", spans=None):
    def cell(column, value):
        if value is None:
            return "<table:covered-table-cell/>"
        text = escape(str(value)).replace(" ", "<text:s/>")
        comment = "<office:annotation><text:p>A comment</text:p></office:annotation>"
        span = (spans or {}).get(column, "")
        return f"<table:table-cell {span}>{comment}<text:p>{text}</text:p></table:table-cell>"

    rest = '<table:table-cell table:number-columns-repeated="16380"/>'
    inside = "".join(cell(*each) for each in enumerate(cells))
    return f"<table:table-row {attributes}>{inside}{rest}</table:table-row>"


def as_ods():
    return ods(
        ods_row(ROWS[0], spans={1: 'table:number-columns-spanned="2"'})
        + ods_row(ROWS[1], spans={0: 'table:number-rows-spanned="2"'})
        + ods_row(ROWS[2])
        + ods_row(ROWS[3], 'table:visibility="filter"')
        + ods_row([], 'table:number-rows-repeated="1048572"')
    )


@pytest.mark.parametrize("workbook", [as_xlsx, as_strict_xlsx, as_xls, as_ods])
def test_every_kind_of_workbook_gives_the_same_players(run, workbook):
    players, said = run(workbook())
    assert players == ["Chan Tai Man/Y09/3", "Ho Al/Y09/4"]
    assert said.endswith(
        "row 4: It is hidden, and was passed over. To say otherwise: --hidden-rows"
    )
    assert run(workbook(), "--hidden-rows") == ([*players, "Left Early/Y10/5"], "")


def test_a_class_that_became_a_date_is_said_to_have(run):
    old = xlwt.Workbook()
    sheet = old.add_sheet("List")
    for column, (heading, value) in enumerate([("Name", "Al"), ("Class", date(2026, 9, 10))]):
        sheet.write(0, column, heading)
        sheet.write(1, column, value, xlwt.easyxf(num_format_str="d-mmm"))
    new = xlsx([("Name", "Class"), ("Al", date(2026, 9, 10))])
    for content in (new, saved(old), "Name,Class\nAl,10-Sep"):
        with pytest.raises(CommandError, match="turned what was typed into a date"):
            run(content)
    assert run(new, "--team-for", "2026-09-10=Y09") == (["Al/Y09"], "")


def test_no_kind_of_workbook_can_claim_its_way_past_the_limits(run):
    sparse = xlwt.Workbook()
    sheet = sparse.add_sheet("List")
    for row in range(12_000):
        sheet.write(row, 99, 1)
    repeated = ods(ods_row(["Al"], 'table:number-rows-repeated="999999999999"'))
    for content in (saved(sparse), repeated):
        tracemalloc.start()
        try:
            with pytest.raises(CommandError, match="at most 10,000 rows"):
                run(content)
            assert tracemalloc.get_traced_memory()[1] < 20_000_000
        finally:
            tracemalloc.stop()
