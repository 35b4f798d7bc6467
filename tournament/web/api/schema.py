"""What drf-spectacular cannot see for itself."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, PolymorphicProxySerializer

from tournament.web.api.examples import REQUEST_EXAMPLES
from tournament.web.api.fields import ErrorSerializer, PreviewSerializer, StrictSerializer

PREVIEW = OpenApiParameter(
    "preview", bool, description="Store nothing, and answer with what the change would do."
)


def or_preview(serializer: type[StrictSerializer]) -> PolymorphicProxySerializer:
    name = serializer.__name__.removesuffix("Serializer")
    return PolymorphicProxySerializer(f"{name}OrPreview", [serializer, PreviewSerializer], None)


class ApiSchema(AutoSchema):
    def get_tags(self) -> list[str]:
        """One section for each module of views."""
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__.removesuffix('View')}"

    def get_examples(self) -> list[OpenApiExample]:
        examples = REQUEST_EXAMPLES.get(self.get_operation_id(), {})
        return [OpenApiExample(name, body, request_only=True) for name, body in examples.items()]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            operation["responses"]["4XX"] = {
                "description": "Refused. Nothing was stored.",
                "content": {"application/json": {"schema": error}},
            }
        return operation


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "tournament.web.pages.signing_in.identity.BearerAuthentication"
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class SlipScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "tournament.web.api.authentication.SlipAuthentication"
    name = "slip"
    priority = 1

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": "apiKey", "in": "cookie", "name": "sessionid"}


class LinkScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "tournament.web.api.authentication.LinkAuthentication"
    name = "link"
    priority = 1

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        description = "A player's link sets it. It ends in the event's slug."
        return {"type": "apiKey", "in": "cookie", "name": "player-SLUG", "description": description}


class PracticeScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "tournament.web.api.authentication.PracticeAuthentication"
    name = "practice"
    priority = 1

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        description = "A secret that you make up, of 20 to 200 characters. It holds your seat."
        return {"type": "http", "scheme": "bearer", "description": description}
