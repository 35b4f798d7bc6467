"""An event's schedule as an iCalendar file."""

from collections.abc import Iterator
from datetime import date, timedelta

import icalendar

from tournament import __version__
from tournament.models import Event
from tournament.standings.schedule import read_schedule


def calendar_of(event: Event) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", f"-//Daidee//{__version__}//EN")
    calendar.add("version", "2.0")
    for entry in _entries(event):
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _entries(event: Event) -> Iterator[icalendar.Event]:
    """One for each stage that has a start. Without any, the event's days are one entry."""
    timed = [stage for stage in read_schedule(event) if stage.starts_at]
    for stage in timed:
        title = f"{stage.label} · {event.name}"
        yield _entry(event, stage.key, title, stage.starts_at, stage.ends_at, stage.place)
    if event.starts_on and not timed:
        day_after = (event.ends_on or event.starts_on) + timedelta(days=1)
        yield _entry(event, "event", event.name, event.starts_on, day_after, "")


def _entry(
    event: Event, key: str, title: str, start: date | None, end: date | None, room: str
) -> icalendar.Event:
    values = {
        # No change alters this, so a calendar that reads the file again moves its entry.
        "uid": f"{key}.{event.slug}.{event.created_at:%Y%m%d%H%M%S}@daidee",
        "sequence": event.revision,
        "dtstamp": event.revised_at,
        "summary": title,
        "dtstart": start,
        "dtend": end,
        "location": _location(room, event.place),
    }
    entry = icalendar.Event()
    for name, value in values.items():
        if value:
            entry.add(name, value)
    return entry


def _location(room: str, venue: str) -> str:
    return venue if room in venue.split(", ") else ", ".join(filter(None, [room, venue]))
