"""What the games' forms for a hand's result have in common."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _

from games.protocol import AnyGame
from scoring.hands import DEALT_AGAIN, check_hand
from scoring.models import HAND_MODELS, HandVersion
from scoring.refusals import RefusalError
from tournament.changes.paper_sheets import PaperHand
from tournament.standings.explanations import seat_name
from tournament.standings.values import TableStanding
from tournament.web.pages.forms import ReasonField, SheetForm


class BaseHandForm(SheetForm):
    """One hand, entered or corrected with no JavaScript. A game adds the fields of its result."""

    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)
    reason = ReasonField(required=False)

    def __init__(
        self,
        data: Any,
        table: TableStanding,
        names: dict[int, str],
        *,
        number: int,
        stored: HandVersion | None,
    ) -> None:
        super().__init__(data, table, **self._initial(stored))
        self.number = number
        self.seats = table.seats
        labels = {seat.number: seat_name(seat.number, names[seat.player]) for seat in table.seats}
        self.fields.update(self.result_fields(labels))

    def _initial(self, stored: HandVersion | None) -> dict[str, object]:
        if stored is None:
            return {}
        if stored.void:
            return {"replaces": stored.version, "reason": str(DEALT_AGAIN)}
        return {**self.initial_for(stored.result), "replaces": stored.version}

    def result_fields(self, labels: dict[int, str]) -> dict[str, forms.Field]:
        """`labels` names each seat."""
        raise NotImplementedError

    def initial_for(self, result: Any) -> dict[str, object]:
        raise NotImplementedError

    @property
    def result(self) -> Any:
        raise NotImplementedError


class BaseRowForm(forms.Form):
    """One hand in the grid for typing a paper sheet in. A game says what its cells are."""

    game: ClassVar[AnyGame]
    ruling_columns: ClassVar[tuple[Any, ...]] = ()
    """The headings of the cells after the seats'. Each cell is a column of the game's results."""

    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)
    keeps_stored = forms.BooleanField(required=False)

    def __init__(
        self, data: Any, number: int, *, stored: HandVersion | None, hands_played: int
    ) -> None:
        self.columns = HAND_MODELS[self.game.name].result_columns
        stands = stored and not stored.void
        initial = {name: getattr(stored, name) for name in self.columns} if stands else {}
        super().__init__(data, prefix=str(number), initial=initial)
        self.number, self.stored, self.hands_played = number, stored, hands_played
        self.hand: PaperHand | None = None
        """What was typed, once it has been found possible."""
        seats = [_("Seat %(number)s") % {"number": seat} for seat in self.game.seats]
        for name, column in zip(self.columns, [*seats, *self.ruling_columns], strict=True):
            label = _("Hand %(number)s, %(column)s") % {"number": number, "column": column}
            self.fields[name] = self.cell_field(label)

    def cell_field(self, label: str) -> forms.Field:
        raise NotImplementedError

    def check_is_whole(self) -> None:
        """Raise `ValidationError` if a row that was begun lacks a cell."""

    def clean(self) -> None:
        if self.errors:
            message = _("Hand %(number)s: type whole numbers only.") % {"number": self.number}
            raise forms.ValidationError(message)
        values = [self.cleaned_data[name] for name in self.columns]
        if all(value is None or value is False for value in values):
            return
        self.check_is_whole()
        result = HAND_MODELS[self.game.name].result_from(values)
        try:
            check_hand(self.number, result, hands_played=self.hands_played, game=self.game)
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        self.hand = PaperHand(self.number, result, self.cleaned_data["replaces"])

    @property
    def cells(self) -> list[forms.BoundField]:
        return [self[name] for name in self.columns]

    @property
    def is_rival(self) -> bool:
        return bool(self.hand and self.stored and self.hand.rivals(self.stored))

    @property
    def missed_the_void(self) -> bool:
        """Whether only the void, which this page now shows, kept this from being saved."""
        if not (self.hand and self.stored and self.is_rival):
            return False
        return self.hand._replace(replaces=self.stored.version).follows_void(self.stored)

    @property
    def gives_way(self) -> bool:
        return self.is_rival and self.cleaned_data["keeps_stored"]
