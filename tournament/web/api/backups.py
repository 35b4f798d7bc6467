"""A backup of everything, for a program that keeps copies elsewhere."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from tournament.web.api.base import DaideeView
from tournament.web.pages.backups import backup_response


class BackupView(DaideeView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The only renderer is for errors, so `Accept: application/zip` must not be refused."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(tags=["downloads"], responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponse:
        """A new backup of every event and account, for a superuser."""
        return backup_response(self.actor)
