from typing import Any

from tournament.access import Actor
from tournament.management.base import find_event
from tournament.management.erasing import ErasingCommand
from tournament.web.pages.leaving import effects_of_deleting, start_deleting


class Command(ErasingCommand):
    help = "Removes an event whole, from the database and the automatic backups."

    def handle(self, *args: Any, slug: str, yes: bool, **options: Any) -> None:
        event = find_event(slug)
        self.confirm(event, effects_of_deleting(), yes=yes)
        self.finish(start_deleting(event, Actor.command("delete_event")))
