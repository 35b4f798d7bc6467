"""An event file's `face`: the announcement, schedule, notice, crest and colours."""

from base64 import b64decode

from django.utils.translation import gettext as _
from msgspec import UNSET, UnsetType

from scoring.refusals import InvalidError
from tournament.access import Actor
from tournament.changes.face import change_announcement, change_colours, change_crest, change_notice
from tournament.changes.schedule import Slot, change_schedule
from tournament.files.crests import read_crest
from tournament.files.event_file.places import at
from tournament.files.event_file.schema import FaceEntry, SittingEntry
from tournament.models import Event
from tournament.models.events import team_key
from tournament.models.face import ANNOUNCED
from tournament.standings.colours import team_colours
from tournament.standings.schedule import read_schedule


def face_of(event: Event) -> FaceEntry | UnsetType:
    """Unset for an event that uses none of it."""
    face = FaceEntry(
        **{name: getattr(event, name) for name in ANNOUNCED},
        notice=event.notice,
        colours={team.name: colour for team, colour in team_colours(event).items()},
        crest=b64decode(event.crest.png) if event.crest_digest else None,
        schedule=[
            SittingEntry(stage.key, stage.starts_at, stage.minutes, stage.place)
            for stage in read_schedule(event)
        ],
    )
    return UNSET if face == FaceEntry() else face


def store_face(event: Event, face: FaceEntry, by: Actor) -> None:
    details = {name: getattr(face, name) for name in ANNOUNCED}
    change_announcement(event=event, details=details, by=by)
    change_notice(event=event, notice=face.notice, by=by)
    with at("colours"):
        teams = {team_key(team.name): team.pk for team in event.teams.all()}
        if not teams.keys() >= set(map(team_key, face.colours)):
            raise InvalidError(_("This event has no such team."))
        colours = {teams[team_key(name)]: colour for name, colour in face.colours.items()}
        change_colours(event=event, colours=colours, by=by)
    with at("crest"):
        change_crest(event=event, png=read_crest(face.crest) if face.crest else None, by=by)
    with at("schedule"):
        slots = {
            each.stage: Slot(each.starts_at, each.minutes, each.place) for each in face.schedule
        }
        change_schedule(event=event, slots=slots, by=by)
