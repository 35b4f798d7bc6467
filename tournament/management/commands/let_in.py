from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from tournament.management.accounts import find_user
from tournament.management.base import DaideeCommand
from tournament.web.accounts.letting_in import let_in_path


class Command(DaideeCommand):
    help = "Prints a link at which a user chooses a new password, even while locked out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")
        parser.add_argument("--port", type=int, default=8000, help="as given to serve")

    def handle(self, *args: Any, username: str, port: int, **options: Any) -> None:
        origin = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(origin + let_in_path(find_user(username)))
