"""An event as plain rows, and the edits that can be made to those."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from django.db.models import Model

from scoring.models import HAND_MODELS, Deal, Draw, MoveLog, PhoneDeal, PhoneMove, Recording, Sheet
from tournament.models import (
    Absence,
    AuditEntry,
    Bye,
    Call,
    Crest,
    CutDraw,
    Event,
    HandQuery,
    LiveTable,
    Official,
    Penalty,
    Phone,
    Player,
    PlayerEntry,
    Publication,
    Seat,
    SignUp,
    Slip,
    Stage,
    Substitution,
    Table,
    Team,
)

Row = dict[str, Any]
"""Values by column."""
Rows = dict[type[Model], list[Row]]
Select = Callable[[type[Model], str, Collection[object]], list[Row]]
"""Finds a model's rows that have one of these values in this column, in the order of their ids."""


class Edit(NamedTuple):
    model: type[Model]
    id: object
    changes: Row | None
    """None deletes the row."""


BELONGS_TO: dict[type[Model], type[Model]] = {
    Crest: Event,
    Team: Event,
    Player: Event,
    SignUp: Event,
    Stage: Event,
    Table: Stage,
    Seat: Table,
    Substitution: Seat,
    Penalty: Team,
    Bye: Stage,
    Absence: Stage,
    CutDraw: Event,
    Call: Table,
    LiveTable: Table,
    PlayerEntry: Player,
    HandQuery: Player,
    Official: Event,
    Official.tables.through: Official,
    Slip: Event,
    Slip.tables.through: Slip,
    Phone: Slip,
    AuditEntry: Event,
    Publication: Event,
}
"""Each model comes after all those that it refers to."""
ON_A_SHEET: tuple[type[Model], ...] = (*HAND_MODELS.values(), Draw, Deal, Recording, MoveLog)


def rows_of(event: Row, select: Select) -> Rows:
    """All that an event holds. Each model comes after those that it refers to."""
    rows: Rows = {Event: [event]}
    for model, owner in BELONGS_TO.items():
        rows[model] = select(model, f"{owner._meta.model_name}_id", ids_of(rows[owner]))
    rows[Penalty] += select(Penalty, "player_id", ids_of(rows[Player]))
    # A sheet knows nothing of events. Its seats say whose it is.
    sheets = {seat["sheet_id"] for seat in rows[Seat]}
    on_sheets: Rows = {model: select(model, "sheet_id", sheets) for model in ON_A_SHEET}
    on_sheets[PhoneDeal] = select(PhoneDeal, "deal_id", ids_of(on_sheets[Deal]))
    on_sheets[PhoneMove] = select(PhoneMove, "phone_deal_id", ids_of(on_sheets[PhoneDeal]))
    return {Sheet: select(Sheet, "id", sheets), **on_sheets, **rows}


def ids_of(rows: list[Row]) -> set[object]:
    return {row["id"] for row in rows}
