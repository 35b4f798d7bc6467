"""What a board shows that no new hand can change. Most changes are hands, so it is seldom read."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from django.db.models import Q

from tournament.models import Action, Event, Publication
from tournament.standings.memo import LatestValues
from tournament.standings.reading import Layout
from tournament.standings.recorded import Stamps, has_records, read_stamps


class Backdrop(NamedTuple):
    layout: Layout
    names: dict[int, str]
    has_records: bool
    latest_publication: Publication | None
    numbers: Mapping[int, int] = MappingProxyType({})
    tags: Mapping[int, str] = MappingProxyType({})
    stamps: Stamps = MappingProxyType({})


backdrops: LatestValues[Backdrop] = LatestValues(most_keys=64)
_stamps: LatestValues[Stamps] = LatestValues(most_keys=64)

_NEW_HAND = Q(action__in=[Action.HAND_RECORDED, Action.HAND_CONFIRMED])
_CORRECTION_ALONE = Q(action=Action.HAND_CORRECTED) & ~Q(details__has_key="draws_cancelled")


def read_backdrop(event: Event) -> Backdrop:
    """At least as new as `event`. A change to anything but the hands has it read again."""
    version = last_change(event, but=_NEW_HAND | _CORRECTION_ALONE)
    backdrop = backdrops.get(event.pk, version, lambda: _read(event))
    if not backdrop.has_records:
        return backdrop
    # A correction ends a ruling that upheld the hand, even if the next one restores its result.
    stamps = _stamps.get(event.pk, last_change(event, but=_NEW_HAND), lambda: read_stamps(event))
    return backdrop._replace(stamps=stamps)


def last_change(event: Event, *, but: Q) -> object:
    others = event.audit_entries.filter(revision__lte=event.revision).exclude(but)
    # With its time, because a database restored from a copy counts the same revisions again.
    return others.order_by("revision").values_list("revision", "at").last()


def _read(event: Event) -> Backdrop:
    layout = Layout(event)
    players = list(event.players.all())
    return Backdrop(
        layout,
        {player.pk: player.name for player in players},
        has_records(event),
        event.publications.last(),
        {player.pk: player.number for player in players},
        {player.pk: player.tag for player in players},
    )
