import io
import ipaddress
import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import SystemCheckError
from django.utils.translation import gettext as _

from tournament.cli import UNUSABLE_INPUT
from tournament.config import checks
from tournament.config.data_folder import WINDOWS_FOLDER, goes_with_python
from tournament.management.base import DaideeCommand, unusable_input
from tournament.management.soundness import serving
from tournament.server.browser import has_desktop, open_once_listening
from tournament.server.running import claim_port, run_server
from tournament.web.pages.network import lan_addresses
from tournament.web.pages.signing_in.first_organiser import needs_first_organiser, welcome_path


class Command(DaideeCommand):
    help = "Runs Daidee: on this machine alone, or with --lan for the hall's phones too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given")
        parser.add_argument("--lan", action="store_true", help="let other devices connect")
        parser.add_argument(
            "--bind", metavar="ADDRESS", help="listen here, for a proxy on another machine"
        )
        parser.add_argument(
            "--no-browser", action="store_true", help="only print the first organiser's link"
        )

    def handle(self, *args: Any, port: int, lan: bool, bind: str | None, **options: Any) -> None:
        address = bind or ("0.0.0.0" if lan else "127.0.0.1")
        self.check_settings()
        try:
            ipaddress.IPv4Address(address)
        except ValueError:
            raise unusable_input(_("--bind takes an IPv4 address, such as 0.0.0.0.")) from None
        if not 1 <= port <= 65535:
            raise unusable_input(_("A port is a number from 1 to 65535."))
        try:
            claim_port(address, port)
        except OSError as error:
            raise unusable_input(
                _("Port %(port)s cannot be used (%(why)s). Is Daidee already running? Try --port.")
                % {"port": port, "why": error.strerror}
            ) from None
        if lan and not settings.PUBLIC_URL:
            settings.ON_LAN = True
            if not os.environ.get("DAIDEE_HOSTS"):
                settings.ALLOWED_HOSTS = ["*"]
        may_open = has_desktop() and not (options.get("no_browser") or settings.PUBLIC_URL)
        self.announce(address, port, in_browser=may_open)
        with serving():
            run_server(address, port)

    def check_settings(self) -> None:
        try:
            self.check(tags=[checks.TAG])
        except SystemCheckError as error:
            raise SystemCheckError(str(error), returncode=UNUSABLE_INPUT) from None

    def announce(self, address: str, port: int, *, in_browser: bool = False) -> None:
        host = address.replace("0.0.0.0", "127.0.0.1")
        here = settings.PUBLIC_URL or f"http://{host}:{port}"
        lines = [_("Daidee is at %(url)s") % {"url": f"{here}/"}]
        if settings.ON_LAN:
            lines += _for_phones(port)
        elif address == "127.0.0.1" and not settings.PUBLIC_URL:
            lines.append(_("Only this machine can open it. For phones, start it with --lan."))
        lines.append(_("Its data is in %(folder)s") % {"folder": settings.DATA_DIR})
        if goes_with_python(settings.DATA_DIR):
            warning = _(
                "Uninstalling Python will delete that folder, backups and all. "
                "Stop Daidee, and move it to %(folder)s"
            )
            lines.append(warning % {"folder": Path.home() / WINDOWS_FOLDER})
        if needs_first_organiser():
            link = f"{here}{welcome_path()}"
            invitation = _("Open this link to create the first organiser. It works once:")
            lines += ["", invitation, f"  {link}", ""]
            if in_browser:
                open_once_listening(link, address=host, port=port)
        self.stdout.write("\n".join([*lines, _("Press Ctrl+C to stop.")]))
        self.stdout.flush()


def _for_phones(port: int) -> list[str]:
    urls = [f"http://{address}:{port}/" for address in lan_addresses()]
    if not urls:
        return [_("This machine is on no network, so no phone can reach it yet.")]
    lines = [_("Phones on the same wifi open %(url)s") % {"url": url} for url in urls]
    return [*lines, _qr_code(urls[0])]


def _qr_code(address: str) -> str:
    text = io.StringIO()
    segno.make(address, micro=False).terminal(text, compact=True)
    return text.getvalue()
