"""What the records of every game share, and the error for one that cannot be judged."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct

MAX_RECORD_BYTES = 2**20

RulesT = TypeVar("RulesT", bound=Struct)
Seconds = Annotated[float, Meta(ge=0)]
Path = tuple[str | int, ...]
"""The keys and list positions that lead to a value in a record. Positions count from 0."""
InvalidCode = Literal["too_large", "not_json", "bad_field", "impossible_deal"]


class Record(
    Struct,
    tag_field="game",
    kw_only=True,
    frozen=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    """A game subclasses this, with its name as the `tag`."""

    id: str | None = None


def plain_rules(rules: RulesT, rules_type: type[RulesT]) -> RulesT:
    """A subclass of a game's rules, such as an event's, has keys that a record may not carry."""
    return rules_type(**{name: getattr(rules, name) for name in rules_type.__struct_fields__})


class InvalidRecordError(ValueError):
    """The record cannot be judged. The place is a `path` in it or, in bad JSON, a `position`."""

    def __init__(
        self,
        code: InvalidCode,
        cause: str,
        *,
        path: Path = (),
        position: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(cause)
        self.code = code
        self.path = path
        self.position = position
        """The line within the record, and the column. Both count from 1."""


class AnySpelling(StrEnum):
    """The base of the types that `any_spelling` makes."""


def any_spelling(values: Iterable[str], parse: Callable[[str], str]) -> Any:
    """A field type that takes whatever `parse` accepts, and gives one of `values`.

    As an enum, a value in its usual spelling is checked by the decoder as it reads, with no call
    into Python and no new string. Its members are strings, so the rules never know.
    """

    class Spelt(AnySpelling):
        @classmethod
        def _missing_(cls, value: object) -> "Spelt":
            return cls(parse(str(value)))

        def __repr__(self) -> str:
            return repr(self.value)

    return Spelt("Spelt", {value: value for value in values})  # type: ignore[call-arg]
