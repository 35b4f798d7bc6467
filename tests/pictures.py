"""Takes the manual's screenshots, of the demo: `python -m tests.pictures`."""

import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from games.cards import PACK
from tests.browser.card_table import PLAY, issue_link, move, pick
from tests.browser.hall import Hall
from tests.browser.people import CHROMIUM_FLAGS, PHONE, PROJECTOR, Person, chromium_path
from tests.processes import ROOT, Daidee

PICTURES = ROOT / "docs/pictures"
LOCALES = {"en": "en-GB", "zh": "zh-HK"}


def take(browser, server, token, language, locale):
    url = server.url

    def person(screen):
        return Person(browser.new_context(base_url=url, locale=locale, **screen), url, locale)

    hall = person(PROJECTOR)
    hall.go("/e/demo-live/")
    hall.click("Projector")
    hall.page.locator("body.idle").wait_for()
    hall.page.screenshot(path=PICTURES / f"projector-{language}.png")

    referee = person(PHONE | {"device_scale_factor": 2})
    referee.sign_in("head")
    referee.go("/e/demo-live/referee/H1/pad/")
    referee.has_sent_all()
    referee.tap_counts(3, 0, 10, 5)
    referee.page.screenshot(path=PICTURES / f"pad-{language}.png")

    player = person(PHONE | {"device_scale_factor": 2, "reduced_motion": "reduce"})
    at_the_card_table(player, Hall(server, token, f"phones-{language}"))
    player.page.screenshot(path=PICTURES / f"card-table-{language}.png")


def at_the_card_table(player, hall):
    """Seat 2's phone, with a pair to beat and a higher one chosen."""
    rest = [card for card in PACK if card not in ("3D", "3S", "9C", "9H")]
    Random(2).shuffle(rest)
    deal = [["3D", "3S", *rest[:11]], ["9C", "9H", *rest[11:22]], rest[22:35], rest[35:]]
    hall.call("POST", PLAY, {"deal": deal})
    move(hall, issue_link(hall, 1), 1, "3D", "3S")
    player.go(issue_link(hall, 2)["url"])
    player.click("Your cards are dealt: play")
    pick(player, "9C", "9H")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Daidee(Path(folder, "data")) as daidee:
        daidee.run("demo")
        token = daidee.superuser_token()
        server = daidee.serve()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=chromium_path(), args=CHROMIUM_FLAGS
            )
            for language, locale in LOCALES.items():
                take(browser, server, token, language, locale)
