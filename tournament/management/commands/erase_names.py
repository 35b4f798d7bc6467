from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from tournament.access import Actor
from tournament.management.base import find_event, unusable_input
from tournament.management.erasing import ErasingCommand
from tournament.web.pages.leaving import effects_of_erasing, start_erasing


class Command(ErasingCommand):
    help = "Takes every person's name out of an event and its automatic backups. The results stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--player", type=int, metavar="NUMBER", help="only the player with this number"
        )

    def handle(self, *args: Any, slug: str, yes: bool, player: int | None, **options: Any) -> None:
        event = find_event(slug)
        if player is not None and not 1 <= player <= event.last_player_number:
            raise unusable_input(_("No player has the number %(number)s.") % {"number": player})
        # One who was removed has no row, and is erased with any other who was.
        chosen = None if player is None else list(event.players.filter(number=player))
        self.confirm(event, effects_of_erasing(chosen), yes=yes)
        self.finish(start_erasing(event, Actor.command("erase_names"), chosen))
