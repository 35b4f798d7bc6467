"""What Daidee's own commands share: exit status 2 for bad input, and text that stays text."""

import re
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.validators import slug_re
from django.utils.translation import gettext as _

from scoring.refusals import RefusalError
from tournament.cli import UNUSABLE_INPUT
from tournament.config.data_folder import SECRET_KEY_FILE
from tournament.config.storage import sqlite_files
from tournament.models import Event

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A name must not be able to move the cursor or recolour the terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def unusable_input(message: str) -> CommandError:
    return CommandError(printable(message), returncode=UNUSABLE_INPUT)


class DaideeCommand(BaseCommand):
    # They take a fifth of a second, and `daidee check` runs them when wanted.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except RefusalError as refusal:
            raise unusable_input(str(refusal)) from None

    def tell(self, message: str) -> None:
        """Messages go to standard error, which leaves standard output to results."""
        self.stderr.write(printable(message), style_func=str)


def find_event(slug: str) -> Event:
    if slug_re.match(slug) and (event := Event.objects.filter(slug=slug).first()):
        return event
    raise unusable_input(_("There is no event “%(slug)s”.") % {"slug": slug})


def output_path(name: str) -> Path:
    """A file that may be replaced."""
    path = Path(name).resolve()
    if path in {each.resolve() for each in [settings.DATA_DIR / SECRET_KEY_FILE, *sqlite_files()]}:
        problem = _("Daidee keeps its own data in that file. Choose another name.")
    elif path.exists() and not path.is_file():
        problem = _("Name a file to save to, and not a folder or a device.")
    else:
        return path
    raise unusable_input(f"{name}: {problem}")


def open_input(name: str) -> AbstractContextManager[IO[bytes]]:
    """`-` is standard input."""
    return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")
