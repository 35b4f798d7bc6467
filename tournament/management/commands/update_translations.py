import re
import subprocess
from argparse import ArgumentParser
from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages
from django.utils.translation import gettext as _

from tournament.config.locales import CATALOGUES
from tournament.management.base import DaideeCommand, unusable_input

SOURCE_FILES = {
    locale: Path("tournament", "locale", locale, "LC_MESSAGES", "django.po")
    for locale in CATALOGUES.values()
}
LOCALE, CATALOGUE = next(iter(SOURCE_FILES.items()))
"""The first to be filled in, and the one that a file with no header is taken to be for."""
SOURCES = {"games", "scoring", "templates", "tournament"}


class MakeMessages(makemessages.Command):
    # Guesses are mostly wrong here, where many sentences differ by the one word that matters.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


class Command(DaideeCommand):
    help = _("For developers: updates the Chinese catalogue, and prints what it lacks.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "filled_in",
            nargs="?",
            type=Path,
            metavar="FILE",
            help=_("what this command printed, with the Chinese filled in"),
        )

    def handle(self, *args: Any, filled_in: Path | None, **options: Any) -> None:
        root = settings.PACKAGE_DIR.parent
        if not (root / "manage.py").is_file():
            raise unusable_input(_("This command works only in a clone of Daidee's source."))
        if filled_in:
            catalogue = root / _meant_for(filled_in)
            _run("msgfmt", "--check-format", "--output-file=-", filled_in)
            _run("msgcat", "--use-first", filled_in, catalogue, "--output-file", catalogue)
        with chdir(root):
            _extract()
            missing = [_compile(catalogue) for catalogue in SOURCE_FILES.values()]
        # One language at a time, so that what is printed is a catalogue that can be handed back.
        self.stdout.write(next(filter(None, missing), ""), ending="")


def _meant_for(filled_in: Path) -> Path:
    header = re.search(r'"Language: (\w+)', filled_in.read_text("utf-8", errors="replace"))
    return SOURCE_FILES.get(header[1] if header else LOCALE, CATALOGUE)


def _compile(catalogue: Path) -> str:
    """Returns the messages that it lacks."""
    compiled = catalogue.with_suffix(".mo")
    _run("msgfmt", "--check-format", "--statistics", "--output-file", compiled, catalogue)
    return _run("msgattrib", "--untranslated", "--no-wrap", catalogue).decode()


def _extract() -> None:
    """With no line numbers and no date, the file changes only when a message does."""
    call_command(
        MakeMessages(),
        locale=list(SOURCE_FILES),
        ignore_patterns=[f"{each}/*" for each in Path().iterdir() if each.name not in SOURCES],
        add_location="file",
        no_obsolete=True,
        no_wrap=True,
        verbosity=0,
    )
    for catalogue in SOURCE_FILES.values():
        undated = re.sub(r'(?m)^"POT-Creation-Date: .*\n', "", catalogue.read_text("utf-8"))
        catalogue.write_text(undated, encoding="utf-8", newline="\n")


def _run(*command: str | Path) -> bytes:
    """One of GNU gettext's tools, which says for itself what is wrong and on which line."""
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise unusable_input(_("Mend the catalogue, and run this again."))
    return done.stdout
