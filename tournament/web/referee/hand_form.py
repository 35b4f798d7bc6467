"""Big Two's form for a hand's result, which two pages show."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.big_two.points import HAND_SIZE, Result
from games.big_two.seats import SEATS, seat_before
from scoring.hands import DEALT_AGAIN
from scoring.models import Hand
from tournament.standings.explanations import seat_name
from tournament.standings.values import SeatStanding, TableStanding
from tournament.web.pages.forms import ReasonField, SheetForm

NOT_BLOCKED = "not_blocked"


class HandForm(SheetForm):
    ruling = forms.ChoiceField(label=gettext_lazy("Ruling"), required=False)
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)
    reason = ReasonField(required=False)

    def __init__(
        self,
        data: Any,
        table: TableStanding,
        names: dict[int, str],
        *,
        number: int,
        stored: Hand | None,
    ) -> None:
        super().__init__(data, table, **self._initial(stored))
        self.number = number
        self.seats = table.seats
        for seat in table.seats:
            self.fields[f"cards_{seat.number}"] = forms.IntegerField(
                label=seat_name(seat.number, names[seat.player]),
                min_value=0,
                max_value=HAND_SIZE,
                widget=forms.NumberInput(attrs={"inputmode": "numeric"}),
            )
        self.fields["ruling"] = forms.ChoiceField(
            label=_("Ruling"),
            required=False,
            choices=[
                ("", _("None")),
                (NOT_BLOCKED, _("The player before the winner did not block (頂大)")),
                *[
                    (
                        seat.number,
                        _("%(who)s timed out")
                        % {"who": seat_name(seat.number, names[seat.player])},
                    )
                    for seat in table.seats
                ],
            ],
        )

    @staticmethod
    def _initial(stored: Hand | None) -> dict[str, object]:
        if stored is None:
            return {}
        if stored.void:
            return {"replaces": stored.version, "reason": str(DEALT_AGAIN)}
        cards = {f"cards_{seat}": stored.result.cards_left[seat - 1] for seat in SEATS}
        ruling = NOT_BLOCKED if stored.failed_to_block else stored.timed_out
        return {**cards, "ruling": ruling, "replaces": stored.version}

    @property
    def card_fields(self) -> list[tuple[SeatStanding, forms.BoundField]]:
        return [(seat, self[f"cards_{seat.number}"]) for seat in self.seats]

    @property
    def result(self) -> Result:
        cards = tuple(self.cleaned_data[f"cards_{seat}"] for seat in SEATS)
        ruling = self.cleaned_data["ruling"]
        if ruling == NOT_BLOCKED and 0 in cards:
            return Result(cards, failed_to_block=seat_before(cards.index(0) + 1, self.number))
        return Result(cards, timed_out=int(ruling) if ruling.isdigit() else None)
