"""Serializer parts that refuse what DRF would guess at, so that a slip never changes a result."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, Self

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.cards import PACK
from games.catalogue import TABLE_GAMES
from games.protocol import AnyGame
from scoring.validation import REASON_LENGTH
from tournament.rules import MOST_SEATS

_MOST_CARDS = max(len(PACK), *(len(game.pack) // len(game.seats) for game in TABLE_GAMES.values()))


class StrictSerializer(serializers.Serializer[Any]):
    """A JSON object. As input, it refuses a key that it does not declare."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            known = {name for name, field in self.fields.items() if not field.read_only}
            if unknown := [key for key in data if key not in known][:10]:
                raise serializers.ValidationError({key: [_("Unknown key.")] for key in unknown})
        return super().to_internal_value(data)


class GameSerializer(StrictSerializer):
    """Declares the keys of every game. With a `game` in its context, it has only that game's."""

    def keys_in(self, game: AnyGame) -> Collection[str]:
        raise NotImplementedError

    def get_fields(self) -> dict[str, "serializers.Field[Any, Any, Any, Any]"]:
        fields = super().get_fields()
        if "game" not in self.context:
            return fields
        of_games = {key for game in TABLE_GAMES.values() for key in self.keys_in(game)}
        foreign = of_games.difference(self.keys_in(self.context["game"]))
        return {key: field for key, field in fields.items() if key not in foreign}


class ReplySerializer(StrictSerializer):
    """A JSON object in a reply."""

    @classmethod
    def render(cls, instance: object) -> dict[str, Any]:
        """What `cls(instance).data` gives.

        DRF copies every field for each new serializer, which takes longer than to render them.
        So this reuses one, and its fields can have no `context`.
        """
        return cls._reused().to_representation(instance)

    @classmethod
    @cache
    def _reused(cls) -> Self:
        return cls()

    def to_representation(self, instance: Any) -> dict[str, Any]:
        """A mapping is a reply already, so it has the fields' names and not their sources."""
        if isinstance(instance, Mapping):
            return {name: value for name, value in instance.items() if name in self.fields}
        return super().to_representation(instance)


class Integer(serializers.IntegerField):
    """Not `"3"`, `3.0` or `true`."""

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return super().to_internal_value(data)


class Boolean(serializers.BooleanField):
    """Not `"yes"` or `1`."""

    def to_internal_value(self, data: Any) -> bool:
        if type(data) is not bool:
            self.fail("invalid", input=data)
        return data


class Reason(serializers.CharField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(max_length=REASON_LENGTH, required=required, allow_blank=not required)


def cards(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), max_length=_MOST_CARDS, **kwargs)


def holdings(**kwargs: Any) -> serializers.ListField:
    """Some cards for each seat."""
    return serializers.ListField(child=cards(), max_length=MOST_SEATS, **kwargs)


class ReasonSerializer(StrictSerializer):
    reason = Reason()


class ErrorSerializer(StrictSerializer):
    detail = serializers.CharField()


class EffectSerializer(StrictSerializer):
    sentence = serializers.CharField()
    is_decisive = Boolean(help_text="It touches who goes through, or a team's place.")


class PreviewSerializer(StrictSerializer):
    effects = EffectSerializer(many=True)
