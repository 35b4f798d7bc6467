"""What a board shows that no new hand can change. Most changes are hands, so it is seldom read."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from tournament.models import Action, Event, Publication
from tournament.standings.memo import LatestValues
from tournament.standings.reading import Layout
from tournament.standings.recorded import Stamps, read_stamps


class Backdrop(NamedTuple):
    layout: Layout
    names: dict[int, str]
    has_records: bool
    latest_publication: Publication | None
    numbers: Mapping[int, int] = MappingProxyType({})
    tags: Mapping[int, str] = MappingProxyType({})
    stamps: Stamps = MappingProxyType({})


backdrops: LatestValues[Backdrop] = LatestValues(most_keys=64)


def read_backdrop(event: Event) -> Backdrop:
    """At least as new as `event`. Any other change than a new hand has it read again."""
    others = event.audit_entries.filter(revision__lte=event.revision).exclude(
        action=Action.HAND_RECORDED
    )
    # With its time, because a database restored from a copy counts the same revisions again.
    last_change = others.order_by("revision").values_list("revision", "at").last()
    return backdrops.get(event.pk, last_change, lambda: _read(event))


def _read(event: Event) -> Backdrop:
    layout = Layout(event)
    players = list(event.players.all())
    stamps = read_stamps(event)
    return Backdrop(
        layout,
        {player.pk: player.name for player in players},
        bool(stamps),
        event.publications.last(),
        {player.pk: player.number for player in players},
        {player.pk: player.tag for player in players},
        stamps,
    )
