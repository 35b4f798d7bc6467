"""An event's announcement, its notice to the hall, its crest and its teams' colours."""

import hashlib
import re
from base64 import b64decode, b64encode
from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.schedule import Slot, change_schedule, check_year
from tournament.models import Action, Crest, Event
from tournament.models.face import ANNOUNCED
from tournament.standings.colours import team_colours
from tournament.standings.schedule import read_schedule

_COLOUR = re.compile("#[0-9a-f]{6}")

# The history is told that a text changed, and not what it said: it may name people.


@transaction.atomic
def change_announcement(*, event: Event, details: Mapping[str, object], by: Actor) -> Event:
    """Set those of `ANNOUNCED` that `details` names."""
    event = lock_as_organiser(event.pk, by)
    before = [getattr(event, name) for name in ANNOUNCED]
    for name in details.keys() & ANNOUNCED:
        value = details[name]
        setattr(event, name, _tidied(value) if isinstance(value, str) else value)
    validate(event)
    check_year(event.starts_on, field="starts_on")
    check_year(event.ends_on, field="ends_on")
    if event.ends_on and not (event.starts_on and event.starts_on <= event.ends_on):
        raise InvalidError(_("A last day needs a first day that is not after it."), field="ends_on")
    if before != [getattr(event, name) for name in ANNOUNCED]:
        event.save(update_fields=ANNOUNCED)
        log_change(event, Action.ANNOUNCED, by=by)
    return event


def _tidied(text: str) -> str:
    return "\n".join(text.strip().splitlines())


@transaction.atomic
def change_notice(*, event: Event, notice: str, by: Actor) -> Event:
    """An empty one takes the notice down."""
    event = lock_as_organiser(event.pk, by)
    old, event.notice = event.notice, " ".join(notice.split())
    if event.notice != old:
        validate(event)
        event.save(update_fields=["notice"])
        log_change(event, Action.NOTICE_PUT_UP if event.notice else Action.NOTICE_TAKEN_DOWN, by=by)
    return event


@transaction.atomic
def change_colours(*, event: Event, colours: Mapping[int, str], by: Actor) -> Event:
    """By the teams' ids. A team that is left out has its usual colour."""
    event = lock_as_organiser(event.pk, by)
    if not colours.keys() <= set(event.teams.values_list("pk", flat=True)):
        raise InvalidError(_("This event has no such team."), field="colours")
    chosen = {str(team): colour.lower() for team, colour in colours.items()}
    if not all(map(_COLOUR.fullmatch, chosen.values())):
        raise InvalidError(_("Write a colour as #1f5fae."), field="colours")
    if chosen != event.colours:
        event.colours = chosen
        event.save(update_fields=["colours"])
        log_change(event, Action.COLOURS_CHANGED, by=by)
    return event


@transaction.atomic
def change_crest(*, event: Event, png: bytes | None, by: Actor) -> Event:
    """`png` is what `files.crests.read_crest` made. None takes the crest away."""
    event = lock_as_organiser(event.pk, by)
    digest = hashlib.sha256(png).hexdigest()[:16] if png else ""
    if digest != event.crest_digest:
        Crest.objects.filter(event=event).delete()
        if png:
            Crest.objects.create(event=event, png=b64encode(png).decode())
        event.crest_digest = digest
        event.save(update_fields=["crest_digest"])
        log_change(event, Action.CREST_CHANGED, by=by)
    return event


def copy_face(event: Event, copy: Event, by: Actor) -> None:
    """What holds from year to year: no date, no notice, and no invitation."""
    kept = {name: getattr(event, name) for name in ("host", "place", "house_rules")}
    change_announcement(event=copy, details=kept, by=by)
    teams = {team.name: team.pk for team in copy.teams.all()}
    colours = {teams[team.name]: colour for team, colour in team_colours(event).items()}
    change_colours(event=copy, colours=colours, by=by)
    if event.crest_digest:
        change_crest(event=copy, png=b64decode(event.crest.png), by=by)
    keys = {stage.key for stage in Event.objects.get(pk=copy.pk).stages.all() if stage.is_in_format}
    stages = (stage for stage in read_schedule(event) if stage.key in keys)
    slots = {stage.key: Slot(None, stage.minutes, stage.place) for stage in stages}
    change_schedule(event=copy, slots=slots, by=by)
