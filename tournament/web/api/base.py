"""What every route settles before its own work: who is asking, about what, and may they."""

from collections.abc import Callable
from typing import Any

from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS, AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.refusals import InvalidError
from tournament.access import PLAYERS_POWERS, Actor, Power, acting_at, require
from tournament.changes.previews import preview
from tournament.models import Event, Table
from tournament.web.api.authentication import IsSignedIn, api_actor
from tournament.web.api.fields import PreviewSerializer, StrictSerializer
from tournament.web.pages.lookups import visible_event, visible_table


class DaideeView(APIView):
    permission_classes = [IsAuthenticated]
    actor: Actor

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.actor = api_actor(request)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        if isinstance(response, Response) and hasattr(self, "actor") and self.actor.player:
            add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)

    def read(self, serializer: type[StrictSerializer], *, partial: bool = False) -> dict[str, Any]:
        body = serializer(data=self.request.data, partial=partial, context=self.body_context())
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def read_nothing(self) -> None:
        """For a write that takes no keys, and so refuses any."""
        self.read(StrictSerializer)

    def body_context(self) -> dict[str, Any]:
        return {}


class EventView(DaideeView):
    to_read = Power.ORGANISE
    to_write = Power.ORGANISE
    can_preview = False
    event: Event
    table: Table

    @property
    def power(self) -> Power:
        return self.to_read if self.request.method in ("GET", "HEAD") else self.to_write

    @property
    def is_preview(self) -> bool:
        return self.request.query_params.get("preview") == "true"

    def get_permissions(self) -> list[BasePermission]:
        is_open = self.power in (Power.VIEW, Power.WATCH) and self.request.method in SAFE_METHODS
        return [AllowAny() if is_open else IsSignedIn()]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        slug, table, player = kwargs["slug"], None, self.actor.player
        # A private event is hidden from its players too, but for what is theirs to do.
        is_own = player and player.event.slug == slug and self.power in PLAYERS_POWERS
        needs = Power.PLAY if is_own else Power.VIEW
        if "table" in kwargs:
            table = self.table = self.find_table(slug, kwargs["table"], needs)
        self.event = table.stage.event if table else visible_event(slug, self.actor, needs)
        self.require_power(table)
        if table and self.power is Power.SCORE:
            self.actor = acting_at(self.actor, self.event, table)
        asked = request.query_params.get("preview", "false")
        if asked not in (("true", "false") if self.can_preview else ("false",)):
            message = _("It is true or false, and only a route that documents it has a preview.")
            raise InvalidError(message, field="preview")

    def find_table(self, slug: str, name: str, needs: Power) -> Table:
        return visible_table(slug, name, self.actor, needs)

    def require_power(self, table: Table | None) -> None:
        require(self.actor, self.power, self.event, table)

    def body_context(self) -> dict[str, Any]:
        return {"game": self.event.game, "individuals": self.event.individuals}

    def preview_of(self, change: Callable[[], object]) -> Response | None:
        """The answer to `?preview=true`, if that was asked."""
        if not self.is_preview:
            return None
        if self.power is Power.SCORE:
            # Its sentences name anybody in full.
            require(self.actor, Power.REFEREE, self.event, self.table)
        return Response(PreviewSerializer({"effects": preview(self.event, change)}).data)
