"""What a person can say in place of a guess, and what Daidee says of its guesses."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext as _
from msgspec import Struct, convert

from scoring.refusals import InvalidError


class NamesAre(StrEnum):
    """What to make of several columns of names."""

    PARTS = "parts"
    EITHER = "either"
    """The first that is filled."""
    PLAYERS = "players"
    """A player for each column, and for each line of a cell."""


class Choices(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Whatever is None is guessed. A column is given by its heading or its letter."""

    encoding: str | None = None
    sheet: tuple[str, ...] | None = None
    heading_row: int | None = None
    """0 if there are no headings."""
    name: tuple[str, ...] | None = None
    names_are: NamesAre | None = None
    team: str | None = None
    team_is: str | None = None
    team_from_sheet: bool = False
    team_from_above: bool = False
    """A blank cell in the team's column means the team above it."""
    team_for: dict[str, str] = {}
    """The event's team for what a cell says."""
    tag: tuple[str, ...] | None = None
    hidden_rows: bool = False
    skip_repeats: bool = False

    @classmethod
    def as_typed(cls, options: Mapping[str, Any]) -> Self:
        """From flags or a query, where `team_for` is a list of CELL=TEAM and a tag may be empty."""
        said = {key: options[key] for key in cls.__struct_fields__ if options.get(key) is not None}
        if not all("=" in pair for pair in said.get("team_for", ())):
            raise InvalidError(_("Write CELL=TEAM, such as 9A=Y09."), field="team_for")
        said["team_for"] = dict(pair.split("=", 1) for pair in said.get("team_for", ()))
        if "tag" in said:
            said["tag"] = list(filter(None, said["tag"]))
        return convert(said, cls)


GUESS = Choices()


class Remark(NamedTuple):
    text: str
    settled_by: str = ""
    """The fields of `Choices` that settle it, if any do, with spaces between them."""

    def refusal(self) -> "UnsettledError":
        return UnsettledError(self.text, self.settled_by)


class UnsettledError(InvalidError):
    def __init__(self, message: str, settled_by: str = "") -> None:
        super().__init__(message)
        self.remark = Remark(message, settled_by)
