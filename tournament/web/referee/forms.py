from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.big_two.points import HAND_SIZE, Result
from games.big_two.seats import SEATS, seat_before
from games.cards import PACK, show_card
from scoring.hands import DEALT_AGAIN
from scoring.models import Draw, Hand
from tournament.models import Event, Team
from tournament.models.events import NAME_LENGTH
from tournament.standings.explanations import seat_name
from tournament.standings.values import SeatStanding, TableStanding
from tournament.web.pages.forms import ReasonField, SheetForm

NOT_BLOCKED = "not_blocked"


def _who(seat: SeatStanding, names: dict[int, str]) -> str:
    return seat_name(seat.number, names[seat.player])


class SheetReasonForm(SheetForm):
    reason = ReasonField()


class VoidForm(SheetReasonForm):
    replaces = forms.IntegerField(widget=forms.HiddenInput)


class HandForm(SheetForm):
    ruling = forms.ChoiceField(label=_("Ruling"), required=False)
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
                label=_who(seat, names),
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
                    (seat.number, gettext("%(who)s timed out") % {"who": _who(seat, names)})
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


class DrawForm(SheetForm):
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, table: TableStanding, names: dict[int, str], *, stored: Draw | None
    ) -> None:
        self.drawn = [seat.drawn for seat in table.seats]
        cards = {f"card_{seat.number}": seat.drawn for seat in table.seats}
        super().__init__(data, table, replaces=stored and stored.version, **cards)
        faces = [(card, show_card(card)) for card in reversed(PACK)]
        for seat in table.seats:
            if seat.number in table.tied or seat.drawn:
                self.fields[f"card_{seat.number}"] = forms.ChoiceField(
                    label=_who(seat, names),
                    required=False,
                    choices=[("", _("Has not drawn")), *faces],
                )
        if stored:
            self.fields["reason"] = ReasonField(
                required=False, help_text=_("Needed only to change a card that is stored.")
            )

    @property
    def cards(self) -> Sequence[str | None]:
        return [self.cleaned_data.get(f"card_{seat}") or None for seat in SEATS]

    @property
    def takes_a_card_back(self) -> bool:
        was_shown = self.cleaned_data["replaces"] is not None
        return was_shown and any(
            old and not new for old, new in zip(self.drawn, self.cards, strict=True)
        )


class SubstituteForm(SheetForm):
    key = forms.UUIDField(widget=forms.HiddenInput)
    seat = forms.TypedChoiceField(coerce=int)
    name = forms.CharField(
        label=_("Who takes the seat?"),
        help_text=_("A name that is not on the roster is added to it."),
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"list": "roster", "autocomplete": "off"}),
    )
    is_stand_in = forms.BooleanField(
        label=_("They are a stand-in, not a team-mate"),
        help_text=_("The seat then counts for no team, and cannot go through."),
        required=False,
    )
    from_hand = forms.IntegerField(label=_("From hand"), min_value=1)

    def __init__(self, data: Any, table: TableStanding, names: dict[int, str]) -> None:
        from_hand = table.next_hand or max(len(table.results), 1)
        super().__init__(data, table, key=uuid4(), from_hand=from_hand)
        self.fields["seat"] = forms.TypedChoiceField(
            label=_("Who leaves?"),
            coerce=int,
            choices=[(seat.number, _who(seat, names)) for seat in table.seats],
            widget=forms.RadioSelect,
        )


class PenaltyForm(forms.Form):
    key = forms.UUIDField(widget=forms.HiddenInput)
    team = forms.ModelChoiceField(Team.objects.none())
    reason = ReasonField(
        label=_("What happened?"), help_text=_("The board shows this if names are in full.")
    )

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial={"key": uuid4()})
        self.fields["team"] = forms.ModelChoiceField(
            event.teams.all(), label=_("Team"), widget=forms.RadioSelect
        )
