"""What `erase_names` and `delete_event` share: asking first, and waiting for the backups."""

import sys
import time
from argparse import ArgumentParser

from django.core.management import CommandError
from django.utils.translation import gettext as _

from games.translation import show_list
from tournament.jobs.running import run_job
from tournament.management.base import DaideeCommand, unusable_input
from tournament.models import Event, Job, JobState
from tournament.models.names import name_key

_LOOK_AGAIN_SECONDS = 0.2


class ErasingCommand(DaideeCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--yes", action="store_true", help="do not ask first")

    def confirm(self, event: Event, effects: list[str], *, yes: bool) -> None:
        for effect in effects:
            self.tell(effect)
        if yes:
            return
        self.tell(_("To keep a copy, stop here and run: %(command)s") % {"command": _export(event)})
        self.tell(_("To go on, type the event's name, “%(name)s”.") % {"name": event.name})
        # Its slug will do, for a terminal in which the name cannot be typed.
        if name_key(sys.stdin.readline()) not in (name_key(event.name), name_key(event.slug)):
            raise unusable_input(_("Nothing was changed. To go on without being asked, add --yes."))

    def finish(self, job: Job) -> None:
        """A server that is running may take the job first."""
        while not job.is_over:
            run_job(job.pk)
            time.sleep(_LOOK_AGAIN_SECONDS)
            job.refresh_from_db()
        if job.state == JobState.FAILED:
            raise CommandError(
                _(
                    "The database is changed, but the backups could not all be. "
                    "Mend the cause, and start Daidee: it tries again every few minutes."
                )
            )
        message = _("Done. Automatic backups that were written again: %(count)s.")
        self.tell(message % {"count": job.summary["rewritten"]})
        if unreadable := job.summary["unreadable"]:
            message = _(
                "These backups are damaged, or from a newer Daidee, and may still hold the names: "
                "%(files)s."
            )
            raise CommandError(message % {"files": show_list(unreadable)})


def _export(event: Event) -> str:
    return f"daidee export_event {event.slug} --output {event.slug}.json"
