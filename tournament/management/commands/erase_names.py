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
        chosen = None if player is None else event.players.filter(number=player).first()
        if player is not None and chosen is None:
            raise unusable_input(_("No player has the number %(number)s.") % {"number": player})
        self.confirm(event, effects_of_erasing(chosen), yes=yes)
        self.finish(start_erasing(event, Actor.command("erase_names"), chosen))
