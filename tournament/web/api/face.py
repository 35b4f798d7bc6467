"""An event's announcement, schedule, notice, crest and colours."""

from datetime import datetime

from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.face import change_announcement, change_colours, change_crest, change_notice
from tournament.changes.schedule import Slot, change_schedule
from tournament.files.crests import MOST_BYTES, read_crest
from tournament.models import Event
from tournament.standings.colours import team_colours
from tournament.standings.schedule import read_schedule
from tournament.web.api.base import EventView
from tournament.web.api.fields import Integer, StrictSerializer


def text() -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True)


class Moment(serializers.DateTimeField):
    """A time without an offset could be the event's or the server's, and so is refused."""

    def enforce_timezone(self, value: datetime) -> datetime:
        if timezone.is_naive(value):
            raise serializers.ValidationError(_("Give the offset, as in 2027-03-04T14:30+08:00."))
        return super().enforce_timezone(value)


class AnnouncementSerializer(StrictSerializer):
    host = text()
    starts_on = serializers.DateField(required=False, allow_null=True)
    ends_on = serializers.DateField(required=False, allow_null=True)
    place = text()
    about = text()
    house_rules = text()
    how_to_enter = text()


class SlotSerializer(StrictSerializer):
    stage = serializers.CharField(source="key", help_text="Such as heats or round-2.")
    starts_at = Moment(required=False, allow_null=True)
    minutes = Integer(required=False, allow_null=True)
    place = text()
    ends_at = serializers.DateTimeField(read_only=True, allow_null=True)


class ScheduleSerializer(StrictSerializer):
    sittings = SlotSerializer(many=True)


class NoticeSerializer(StrictSerializer):
    notice = serializers.CharField(allow_blank=True, help_text="Empty while there is none.")


class ColourSerializer(StrictSerializer):
    team = Integer(help_text="Its id.")
    colour = serializers.CharField(help_text="Such as #1f5fae.")


class ColoursSerializer(StrictSerializer):
    colours = ColourSerializer(many=True)


class CrestSerializer(StrictSerializer):
    url = serializers.CharField(allow_null=True, help_text="Of a PNG. Null while there is none.")


class FaceView(EventView):
    to_read = Power.VIEW


class AnnouncementView(FaceView):
    @extend_schema(responses=AnnouncementSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The host, the dates, the venue and the organiser's plain text."""
        return Response(AnnouncementSerializer(self.event).data)

    @extend_schema(request=AnnouncementSerializer, responses=AnnouncementSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Set the keys that are given."""
        details = self.read(AnnouncementSerializer)
        event = change_announcement(event=self.event, details=details, by=self.actor)
        return Response(AnnouncementSerializer(event).data)


class ScheduleView(FaceView):
    @extend_schema(responses=ScheduleSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The stages that have a start, a length or a venue."""
        return Response(ScheduleSerializer({"sittings": read_schedule(self.event)}).data)

    @extend_schema(request=ScheduleSerializer, responses=ScheduleSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Set the stages that are named. What one of them leaves out is cleared."""
        slots = {}
        for sitting in self.read(ScheduleSerializer)["sittings"]:
            key = sitting.pop("key")
            slots[key] = Slot(**sitting)
        change_schedule(event=self.event, slots=slots, by=self.actor)
        return self.get(request, slug)


class NoticeView(FaceView):
    @extend_schema(responses=NoticeSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The organiser's notice to the hall."""
        return Response(NoticeSerializer(self.event).data)

    @extend_schema(request=NoticeSerializer, responses=NoticeSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Put up a notice in place of any other. An empty one takes it down."""
        event = change_notice(event=self.event, by=self.actor, **self.read(NoticeSerializer))
        return Response(NoticeSerializer(event).data)


class ColoursView(FaceView):
    @extend_schema(responses=ColoursSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The colours that have been chosen for teams."""
        return self.show(self.event)

    @extend_schema(request=ColoursSerializer, responses=ColoursSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Set them all. A team that is left out has its usual colour."""
        colours = {each["team"]: each["colour"] for each in self.read(ColoursSerializer)["colours"]}
        return self.show(change_colours(event=self.event, colours=colours, by=self.actor))

    def show(self, event: Event) -> Response:
        colours = [{"team": team.pk, "colour": each} for team, each in team_colours(event).items()]
        return Response(ColoursSerializer({"colours": colours}).data)


class CrestView(FaceView):
    @extend_schema(responses=CrestSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Where the host's crest is."""
        return self.show(self.event)

    @extend_schema(
        request={"application/octet-stream": OpenApiTypes.BINARY}, responses=CrestSerializer
    )
    def put(self, request: Request, slug: str) -> Response:
        """Set it from a PNG, JPEG, WebP, GIF or BMP of up to 10 MB, which is the whole body."""
        png = read_crest(request.stream.read(MOST_BYTES + 1) if request.stream else b"")
        return self.show(change_crest(event=self.event, png=png, by=self.actor))

    @extend_schema(responses=CrestSerializer)
    def delete(self, request: Request, slug: str) -> Response:
        """Take it away."""
        return self.show(change_crest(event=self.event, png=None, by=self.actor))

    def show(self, event: Event) -> Response:
        url = reverse("hall:crest", args=[event.slug], query={"v": event.crest_digest})
        return Response(CrestSerializer({"url": url if event.crest_digest else None}).data)


urlpatterns = [
    path("announcement/", AnnouncementView.as_view(), name="announcement"),
    path("schedule/", ScheduleView.as_view(), name="schedule"),
    path("notice/", NoticeView.as_view(), name="notice"),
    path("colours/", ColoursView.as_view(), name="colours"),
    path("crest/", CrestView.as_view(), name="crest"),
]
