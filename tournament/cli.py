"""The `daidee` command. Django is imported late, so that `adjudicate` never loads it."""

import io
import os
import sys
from collections.abc import Sequence

from tournament.config.locales import CATALOGUES, shell_language

UNUSABLE_INPUT = 2
INTERRUPTED = 130

# Every other command finds the database checked, created and migrated.
WITHOUT_DATABASE = {
    "check",
    "collectstatic",
    "compilemessages",
    "diffsettings",
    "findstatic",
    "makemessages",
    "makemigrations",
    "migrate",
    "restore",
    "showmigrations",
    "spectacular",
    "sqlmigrate",
    "startapp",
    "startproject",
    "test",
    "update_translations",
}


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["adjudicate"]:
        from games import cli

        _translate_without_django()
        sys.exit(cli.main(arguments[1:]))

    # Windows would write a pipe in its own code page, which has no room for most names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(_run_without_tracebacks(arguments))


def _translate_without_django() -> None:
    if catalogue := CATALOGUES.get(shell_language()):
        import gettext
        from pathlib import Path

        from games.translation import translate_with

        folder = Path(__file__).with_name("locale")
        translate_with(gettext.translation("django", folder, [catalogue]).gettext)


def _run_without_tracebacks(arguments: Sequence[str]) -> int:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error as DatabaseError

    from scoring.refusals import RefusalError

    try:
        status = _run_django(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has enough. Python flushes again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except DatabaseError as error:
        return _give_up(f"the database cannot be used: {error}", error)
    except OSError as error:
        named = f"{error.filename}: {error.strerror}." if error.filename else str(error)
        return _give_up(named, error)
    except (ImproperlyConfigured, RefusalError) as error:
        return _give_up(str(error), error)
    return status


def _give_up(message: str, error: Exception) -> int:
    from django.apps import apps

    from tournament.config.storage import storage_trouble

    print(f"daidee: {message}", file=sys.stderr)
    # Nothing can be translated if it was the start of Django that failed.
    if apps.ready and (advice := storage_trouble(error)):
        print(advice, file=sys.stderr)
    return UNUSABLE_INPUT


def _run_django(arguments: Sequence[str]) -> int:
    import django
    from django.core.management import execute_from_command_line, get_commands

    from tournament import __version__

    name = arguments[0] if arguments else "help"
    if name in ("version", "--version"):
        print(__version__)
        return 0
    # Not `setdefault`: another project's settings may be left over in the user's shell.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    django.setup()
    if name not in ("help", "--help", "-h"):
        if name not in get_commands():
            print(f"daidee: there is no command {name!r}. Try `daidee help`.", file=sys.stderr)
            return UNUSABLE_INPUT
        if name not in WITHOUT_DATABASE and not {"--help", "-h"} & set(arguments):
            # Only now are there models to import.
            from tournament.management.migrating import migrate_database
            from tournament.management.soundness import check_database, check_not_emptied

            # A backup may yet save everything from a database that is unfit to write to.
            (check_not_emptied if name == "backup" else check_database)()
            migrate_database()
    execute_from_command_line(["daidee", *arguments])
    return 0
