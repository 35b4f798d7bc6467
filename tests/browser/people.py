"""Somebody at a browser, who goes by the words on the page."""

import gettext
import os
import shutil
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.processes import PASSWORD, ROOT
from tournament.config.locales import CATALOGUES, language_for

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
SMALL_PROJECTOR = {"viewport": {"width": 1024, "height": 768}}

UNREADABLE = Path(__file__).with_name("unreadable.js").read_text()

expect.set_options(timeout=15_000)


# Chromium's own toolbar is a set of pages, which take over a second to draw for each person.
_TOOLBAR = """InitialWebUI PreloadTopChromeWebUI WebUIOmniboxAimPopup WebUIOmniboxPopup
    WebUIReloadButton"""
# Only the last such flag counts, so these repeat what Playwright's turns off.
_AS_PLAYWRIGHT = """AimEnabled AvoidCorsURLLoaderRestartOnRedirect
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding
    PreconnectToSearch ThirdPartyStoragePartitioning"""
CHROMIUM_FLAGS = [f"--disable-features={','.join(_TOOLBAR.split() + _AS_PLAYWRIGHT.split())}"]


def chromium_path():
    return os.environ.get("DAIDEE_CHROMIUM") or shutil.which("chromium")


class Person:
    """Words are given in English. Somebody who reads Chinese looks for their translation."""

    def __init__(self, context, origin, locale="en"):
        self.context = context
        self.locale = locale
        self._catalogue = gettext.translation(
            "django",
            ROOT / "tournament/locale",
            [CATALOGUES.get(language_for(locale), "en")],
            fallback=True,
        )
        self.problems = []
        self.origins = [origin]
        context.on("request", self._check_request)
        context.on("console", self._check_console)
        context.on("weberror", lambda event: self.problems.append(str(event.error)))
        self.page = context.new_page()

    def _check_request(self, request):
        if not request.url.startswith((*self.origins, "data:", "blob:")):
            self.problems.append(f"asked another host for {request.url}")

    def _check_console(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def words(self, english, **blanks):
        text = self._catalogue.gettext(english)
        return (text % blanks).format(**blanks) if blanks else text

    def go(self, path):
        self.page.goto(path)

    def click(self, name, **blanks):
        by_name = {"name": self.words(name, **blanks), "exact": True}
        button, link = (self.page.get_by_role(role, **by_name) for role in ("button", "link"))
        button.or_(link).first.click()
        self.page.wait_for_load_state()

    def fill(self, label, value):
        self.page.get_by_label(self.words(label), exact=True).fill(str(value))

    def tick(self, label):
        self.page.get_by_label(self.words(label), exact=True).check()

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def sees(self, *texts, within="body", **blanks):
        for text in (self.words(text, **blanks) for text in texts):
            expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def sign_in(self, username):
        self.go("/sign-in/")
        self.fill("Username", username)
        self.fill("Password", PASSWORD)
        self.click("Sign in")

    def tap_counts(self, *cards_left):
        for count in cards_left:
            self.page.locator("#keys").get_by_role("button", name=str(count), exact=True).tap()

    def enter_hand(self, *cards_left, ruling=None):
        self.tap_counts(*cards_left)
        if ruling:
            self.page.locator("#rulings").get_by_role("button", name=ruling).tap()
        self.page.locator("#save").tap()

    def has_sent_all(self):
        expect(self.page.locator("#connection")).to_have_text(self.words("Online"))

    def cannot_read(self, *, smallest):
        """The text that is cut, covered, off the screen or under `smallest` pixels high."""
        return self.page.locator("body").evaluate(UNREADABLE, smallest)

    def look(self, name, *, is_ours=True):
        """It does not scroll sideways, and axe finds nothing serious. A picture is optional."""
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width, name
        violations = Axe().run(self.page).response["violations"] if is_ours else []
        self.problems += [
            f"{name}: {each['id']}: {each['nodes'][0]['html'][:200]}"
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
        if folder := os.environ.get("DAIDEE_SCREENSHOTS"):
            name += "-zh" if "zh" in self.locale else ""
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
