"""Puts a list that has been read on the event's roster, or shows what that would do."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from django.db import transaction
from django.utils.translation import gettext as _

from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser
from tournament.changes.players import add_players
from tournament.files.rosters.blocks import Listed
from tournament.models import Event, Team


class _Outcome(NamedTuple):
    name: str
    team: Team | None
    is_new: bool


class Entry(_Outcome):
    """It unpacks without its tag."""

    tag: str
    stand_in: bool

    def __new__(
        cls, name: str, team: Team | None, is_new: bool, tag: str = "", stand_in: bool = False
    ) -> Self:
        entry = super().__new__(cls, name, team, is_new)
        entry.tag, entry.stand_in = tag, stand_in
        return entry


@transaction.atomic
def import_roster(
    *, event: Event, players: Sequence[Listed], by: Actor, dry_run: bool = False
) -> list[Entry]:
    """A dry run makes the change and rolls it back, so it is refused whenever the change is."""
    known = set(lock_as_organiser(event.pk, by).players.values_list("pk", flat=True))
    people = [(each[0], each[1], getattr(each, "tag", "")) for each in players]
    stand_ins = {n for n, each in enumerate(players) if getattr(each, "stand_in", False)}
    stored = add_players(event=event, players=people, by=by, stand_ins_at=stand_ins)
    if dry_run:
        transaction.set_rollback(True)
    return [
        Entry(name, team, player.pk not in known, tag, event.individuals and player.is_stand_in)
        for (name, team, tag), player in zip(people, stored, strict=True)
    ]


def summarise(entries: Sequence[Entry], *, dry_run: bool = False) -> str:
    new = sum(entry.is_new for entry in entries)
    added = _("Players to add: %(count)s.") if dry_run else _("Players added: %(count)s.")
    sentences = [added % {"count": new}]
    if known := len(entries) - new:
        sentences.append(_("Already on the roster: %(count)s.") % {"count": known})
    return " ".join(sentences)


def report(entries: Sequence[Entry | Listed]) -> list[dict[str, str | bool | None]]:
    return [
        {"player": each.name, "team": each.team.name if each.team else None}
        | ({"tag": each.tag} if each.tag else {})
        | ({"stand_in": True} if each.stand_in else {})
        for each in entries
    ]
