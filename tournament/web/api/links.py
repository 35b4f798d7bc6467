"""Players' private links."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.changes.links import issue_link, revoke_links
from tournament.web.api.base import EventView
from tournament.web.api.fields import StrictSerializer
from tournament.web.pages.signing_in.links import link_path


class LinkSerializer(StrictSerializer):
    url = serializers.CharField(help_text="It signs a phone in as the player.")
    token = serializers.CharField(help_text="The same for a program, as a `Bearer`.")


class LinkView(EventView):
    @extend_schema(request=None, responses={201: LinkSerializer})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Make a player's private link, and end any earlier one. It cannot be read again."""
        self.read_nothing()
        token = issue_link(player=self.event.players.get(pk=id), by=self.actor)
        link = {"url": request.build_absolute_uri(link_path(self.event, token)), "token": token}
        headers = {"Cache-Control": "no-store"}
        return Response(LinkSerializer(link).data, status.HTTP_201_CREATED, headers=headers)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Revoke a player's link."""
        revoke_links(event=self.event, players=[self.event.players.get(pk=id).pk], by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)
