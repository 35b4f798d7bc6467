"""What comes out of the printer, and the grid under a typist's fingers."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.hall import Hall
from tests.browser.people import PHONE
from tests.builders import document
from tests.processes import http

pytestmark = pytest.mark.thorough

TEAMS = ["中六級理科班及畢業校友聯隊", "Parents and Teachers Association", "Y10", "Y11"]
NAMES = [
    "歐陽司徒慧敏",
    "Christopher Alexander Featherstonehaugh-Wong",
    "陳大文 Chan Tai Man",
    "Bea",
]
PAGES = {
    "stages/heats/seating": 2,
    "stages/final/seating": 1,
    "stages/heats/cards": 5,
    "stages/heats/sheets": 5,
    "stages/heats/blank-sheet": 1,
    "certificates": 4 + 20,
    "guide": 2,
}


def played_out(shared_server, slug, teams=TEAMS, names=NAMES, title="班際鋤大DEE 2026", heats=5):
    """Heats, and a final of the first heat's players."""
    server, token = shared_server
    tables = [
        {
            "seats": [
                {"player": f"{name} {n}", "team": team}
                for name, team in zip(names, teams, strict=True)
            ],
            "hands": [{"cards_left": [0, 3, 4, 13]}] * 7,
        }
        for n in range(heats)
    ]
    final = {"kind": "final", "override": "One of each", "tables": tables[:1]}
    file = document({"kind": "heats", "tables": tables}, final, slug=slug, name=title, teams=teams)
    assert http(f"{server.url}/api/v1/event-files/", file, token=token)[0] == 201
    return f"/e/{slug}/control/paper/"


@pytest.fixture
def organiser(person, shared_server):
    def arrive(*screen, **options):
        each = person(shared_server[0], *screen, **options)
        each.sign_in("head")
        return each

    return arrive


@pytest.fixture
def printed(tmp_path):
    """`printed(somebody)` is the text of each page that their browser prints, all on A4."""
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext, from Poppler")

    def pages(somebody):
        pdf = tmp_path / "printed.pdf"
        somebody.page.pdf(path=pdf, prefer_css_page_size=True, display_header_footer=True)
        assert "(A4)" in subprocess.check_output(["pdfinfo", pdf], encoding="utf-8")
        text = subprocess.check_output(["pdftotext", "-layout", pdf, "-"], encoding="utf-8")
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    return pages


@pytest.mark.parametrize("language", ["en", "zh-hant"])
def test_each_printable_fills_its_pages_and_no_more(shared_server, organiser, printed, language):
    paper, head = played_out(shared_server, f"long-{language}"), organiser()
    for path, count in PAGES.items():
        head.go(f"{paper}{path}/?lang={language}")
        pages = printed(head)
        assert len(pages) == count, path
        assert all("2026" in page for page in pages), path
        assert not any("Daidee" in page or "/control/" in page for page in pages), path
        assert ("歐陽司徒慧敏" in pages[0]) == ("blank" not in path and path != "guide"), path


def test_the_longest_names_allowed_stay_on_their_card_or_certificate(
    shared_server, organiser, printed
):
    longest = ["名" * 198, "W" * 198, "字" * 198, "Long name " * 19]
    paper = played_out(shared_server, "longest", longest, longest, "賽" * 200)
    head = organiser()
    for path in ("stages/heats/cards", "certificates"):
        head.go(f"{paper}{path}/")
        assert len(printed(head)) == PAGES[path]


def test_every_page_of_a_long_sheet_names_its_table(shared_server, organiser, printed):
    Hall(*shared_server, slug="marathon", hands_played=99)
    head = organiser()
    head.go("/e/marathon/control/paper/stages/heats/sheets/")
    pages = printed(head)
    first_table = pages[: len(pages) // 2]
    assert all("H1" in page and "陳一" in page for page in first_table)
    assert re.findall(r"(\d+) [14]→", " ".join(first_table)) == [str(n) for n in range(1, 100)]
    assert re.search("99 1→.* Total .* Time-out", first_table[-1])


def test_every_page_of_a_provisional_notice_says_so(shared_server, organiser, printed):
    head = organiser()
    head.go(played_out(shared_server, "notice", heats=20) + "notice/")
    pages = printed(head)
    assert len(pages) > 1
    assert all("Provisional" in page for page in pages)


def test_no_slip_is_cut_in_two(hall, organiser, printed):
    for _each in range(6):
        hall.slip()
    head = organiser()
    head.go(f"/e/{hall.slug}/control/paper/")
    head.click("Referees' slips")
    head.click(f"Print for {hall.server.url}")
    slips = [(page.count("Referee 1"), page.count("For one phone")) for page in printed(head)]
    assert slips == [(4, 4), (2, 2)]


def test_a_dark_screen_shows_and_prints_black_on_white(shared_server, organiser):
    paper, head = played_out(shared_server, "dark"), organiser(color_scheme="dark")
    # A pictured card keeps the colour of its suit.
    inks = """() => [...new Set([...document.querySelectorAll('.leaf :not(.face, .face *)')]
        .map((each) => getComputedStyle(each).color))]"""
    for path in [*PAGES, "notice"]:
        head.go(f"{paper}{path}/")
        for media in ("screen", "print"):
            head.page.emulate_media(media=media)
            assert head.page.evaluate(inks) == ["rgb(0, 0, 0)"], path
        expect(head.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_the_pages_fit_a_phone(shared_server, organiser):
    paper, head = played_out(shared_server, "phone"), organiser(PHONE)
    for path in ["", *(f"{each}/" for each in PAGES), "notice/", "grid/H1/"]:
        head.go(paper + path)
        head.look(f"paper-{path.replace('/', '-')}phone")


def type_in(typist, keys):
    for key in keys.split():
        (typist.page.keyboard.type if key.isdigit() else typist.page.keyboard.press)(key)


def test_a_sheet_is_typed_in_without_the_mouse(hall, organiser):
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [0, 1, 2, 3]})
    head = organiser()
    head.go(f"/e/{hall.slug}/control/paper/")
    head.look("paper-index")
    head.click("H1")
    expect(head.page.get_by_label("Hand 2, Seat 1")).to_be_focused()
    type_in(head, "5 Enter 6 Enter 2 Enter 9 Tab 2 Enter")
    type_in(head, "0 Enter 0 Enter 10 Enter 13 Control+Enter")
    head.sees("Hand 3: More than one player has 0 cards")
    expect(head.page.get_by_label("Hand 3, Seat 1")).to_be_focused()
    head.look("paper-grid-error")

    type_in(head, "ArrowRight 4 ArrowUp ArrowUp 8 Shift+Enter ArrowDown")
    expect(head.page.get_by_label("Hand 2, Seat 1")).to_be_focused()
    type_in(head, "Control+Enter")
    head.sees("Hand 1 is stored with a different result.")
    head.look("paper-grid-rival")
    assert hall.hands() == [[0, 1, 2, 3]]

    head.tick("Keep the stored one")
    head.page.get_by_label("Hand 7, Seat 4").focus()
    type_in(head, "Enter Enter")
    head.sees("2 hands are saved.")
    assert hall.hands() == [[0, 1, 2, 3], [5, 6, 2, 9], [0, 4, 10, 13]]


def test_the_grid_needs_no_javascript(hall, organiser):
    head = organiser(java_script_enabled=False)
    head.go(f"/e/{hall.slug}/control/paper/grid/H1/")
    head.page.get_by_label("Hand 1, Seat 1").focus()
    type_in(head, "0 Tab 4 Tab 4 Tab 7 Tab Tab 4 Enter")
    head.sees("1 hand is saved.", "黃老師 did not block")
    assert hall.hands() == [[0, 4, 4, 7]]
