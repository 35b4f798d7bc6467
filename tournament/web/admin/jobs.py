from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tournament.access import Actor
from tournament.models import Job
from tournament.web.admin.read_only import ReadOnlyAdmin


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin[Job]):
    list_display = ["title", "kind", "owner", "state", "percent", "created_at"]
    list_filter = ["state"]
    search_fields = ["title", "owner__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        """A job belongs to a user, not to an event."""
        actor = Actor.of(request.user)
        return Job.objects.all() if actor.is_unrestricted else Job.objects.filter(owner=actor.user)
