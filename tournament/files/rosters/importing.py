"""Puts a list that has been read on the event's roster, or shows what that would do."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser
from tournament.changes.players import add_players
from tournament.files.rosters.blocks import Listed
from tournament.models import Event, Team


class Entry(NamedTuple):
    name: str
    team: Team | None
    is_new: bool


@transaction.atomic
def import_roster(
    *, event: Event, players: Sequence[Listed], by: Actor, dry_run: bool = False
) -> list[Entry]:
    """A dry run makes the change and rolls it back, so it is refused whenever the change is."""
    known = set(lock_as_organiser(event.pk, by).players.values_list("pk", flat=True))
    stored = add_players(event=event, players=players, by=by)
    if dry_run:
        transaction.set_rollback(True)
    return [
        Entry(*listed, is_new=player.pk not in known)
        for listed, player in zip(players, stored, strict=True)
    ]


def summarise(entries: Sequence[Entry], *, dry_run: bool = False) -> str:
    new = sum(entry.is_new for entry in entries)
    added = _("Players to add: %(count)s.") if dry_run else _("Players added: %(count)s.")
    sentences = [added % {"count": new}]
    if known := len(entries) - new:
        sentences.append(_("Already on the roster: %(count)s.") % {"count": known})
    return " ".join(sentences)


def report(entries: Sequence[Entry]) -> list[dict[str, str | None]]:
    return [{"player": name, "team": team.name if team else None} for name, team, _new in entries]
