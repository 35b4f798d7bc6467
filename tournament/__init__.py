"""Events, teams and people, with the pages, the API and the command that serve them."""

from tournament.moved import keep_old_names

__version__ = "0.2.0"

keep_old_names()
