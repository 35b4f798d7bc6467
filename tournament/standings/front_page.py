"""The public events: those being played, those to come, and those past, with their champions."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import DateField, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, Coalesce

from tournament.models import Event, Player, Publication, Stage
from tournament.standings.public import public_name
from tournament.standings.schedule import Days, days_of

IDLE = timedelta(days=1)
"""After so long with no change, and nothing more in its schedule, an event is past."""


class Listing(NamedTuple):
    event: Event
    days: Days | None
    champions: list[str]


def public_events(now: datetime) -> dict[str, QuerySet[Event]]:
    """Each is in just one of `playing`, `coming` and `past`."""
    stages = Stage.objects.filter(event=OuterRef("pk"))
    starts = stages.exclude(starts_at=None).values("starts_at")
    latest = Publication.objects.filter(event=OuterRef("pk")).order_by("-number")
    events = Event.objects.filter(public=True).annotate(
        first_start=Subquery(starts.order_by("starts_at")[:1]),
        last_start=Subquery(starts.order_by("-starts_at")[:1]),
        publication=Subquery(latest.values("pk")[:1]),
        published_at=Subquery(latest.values("published_at")[:1]),
        day=Coalesce("starts_on", Cast("first_start", DateField())),
        last_day=Coalesce("ends_on", "starts_on", Cast("last_start", DateField())),
    )
    has_begun = Q(Exists(stages.filter(seated_from__isnull=False)))
    has_days_left = Q(last_day__isnull=False, last_day__gte=(now - IDLE).date())
    results = Publication.objects.filter(event=OuterRef("pk"), snapshot__finished=True)
    is_undecided = ~Q(Exists(results)) | Q(final_held_back=True)
    playing = has_begun & is_undecided & (Q(revised_at__gte=now - IDLE) | has_days_left)
    coming = ~has_begun & (Q(last_day__isnull=True) | has_days_left)
    ended = Coalesce("last_day", Cast(Coalesce("published_at", "created_at"), DateField()))
    return {
        "playing": events.filter(playing).order_by("-pk"),
        "coming": events.filter(coming).order_by(F("day").asc(nulls_last=True), "-pk"),
        "past": events.exclude(playing | coming).order_by(ended.desc(), "-pk"),
    }


def listings(events: Iterable[Any]) -> list[Listing]:
    """For some of `public_events`, in two queries however many they are."""
    events = list(events)
    champions = _champions([event for event in events if not event.final_held_back])

    def days(event: Any) -> Days | None:
        starts = [event.first_start, event.last_start]
        return days_of(event, starts) or days_of(event, [event.published_at])

    return [Listing(event, days(event), champions.get(event.pk, [])) for event in events]


def _champions(events: list[Any]) -> dict[int, list[str]]:
    """As last published. Every version of a snapshot has `teams`; its tables are left unread."""
    latest = Publication.objects.filter(pk__in=[event.publication for event in events])
    champions: dict[int, list[str]] = {}
    individuals = []
    for event, teams, players in latest.values_list(
        "event", "snapshot__teams", "snapshot__players"
    ):
        champions[event] = [row["team"]["name"] for row in teams if row["place"] == 1]
        individuals += [row["player"] for row in players or () if row["place"] == 1]
    displays = {event.pk: event.name_display for event in events}
    for player in Player.objects.filter(pk__in=individuals):
        name = public_name(displays[player.event_id], player.name, player.number)
        champions[player.event_id].append(name)
    return champions
