"""Verdicts on records of either game, and the jobs that judge large uploads."""

import io
import shutil
import tempfile
from uuid import UUID

import msgspec
from django.core.files import File
from django.http import FileResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.judging import replay
from games.records.schema import MAX_RECORD_BYTES
from tournament.jobs.batches import judge_batch
from tournament.models import Job, JobState
from tournament.web.api.base import DaideeView
from tournament.web.api.fields import Integer, StrictSerializer
from tournament.web.pages.downloads import verdicts_response

RECORDS = {"application/json": OpenApiTypes.OBJECT, "application/x-ndjson": OpenApiTypes.STR}


class VerdictsSerializer(StrictSerializer):
    verdicts = serializers.ListField(child=serializers.DictField())


class JobSerializer(StrictSerializer):
    id = serializers.UUIDField()
    state = serializers.ChoiceField(JobState.choices)
    percent = Integer()
    summary = serializers.DictField()


class VerdictsView(DaideeView):
    permission_classes = [AllowAny]

    @extend_schema(request=RECORDS, responses={200: VerdictsSerializer, 202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Judge one record, or JSON Lines. Past 50 records or 1 MB, it is a job: sign in."""
        with tempfile.TemporaryFile() as body:
            stream = request.stream or io.BytesIO()
            if self.actor.user:
                shutil.copyfileobj(stream, body)
            else:
                body.write(stream.read(MAX_RECORD_BYTES + 1))
            body.seek(0)
            outcome = judge_batch(File(body, "records"), title=_("Sent to the API"), by=self.actor)
        if isinstance(outcome, Job):
            return Response(JobSerializer(outcome).data, status.HTTP_202_ACCEPTED)
        return Response({"verdicts": msgspec.to_builtins([each.verdict for each in outcome])})


class ReplaysView(DaideeView):
    permission_classes = [AllowAny]

    @extend_schema(request=OpenApiTypes.OBJECT, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request) -> Response:
        """One record's verdict, and every step that led to it."""
        text = (request.stream or io.BytesIO()).read(MAX_RECORD_BYTES + 1)
        return Response(msgspec.to_builtins(replay(text)))


class JobView(DaideeView):
    @extend_schema(responses=JobSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """How far one of your jobs has got."""
        return Response(JobSerializer(Job.objects.get(pk=id, owner=self.actor.user)).data)


class JobReportView(DaideeView):
    @extend_schema(responses={(200, "application/x-ndjson"): OpenApiTypes.STR})
    def get(self, request: Request, id: UUID) -> FileResponse:
        """A finished job's verdicts, one a line, as `daidee adjudicate --json` prints them."""
        return verdicts_response(Job.objects.get(pk=id, owner=self.actor.user))
