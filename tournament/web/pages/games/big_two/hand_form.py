"""Big Two's form for a hand's result, which two pages show."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.big_two.points import HAND_SIZE, Result
from games.big_two.seats import SEATS, direction, seat_before
from tournament.standings.values import SeatStanding
from tournament.web.pages.games.entry import BaseHandForm

NOT_BLOCKED = "not_blocked"


class HandForm(BaseHandForm):
    ruling = forms.ChoiceField(label=gettext_lazy("Ruling"), required=False)

    def result_fields(self, labels: dict[int, str]) -> dict[str, forms.Field]:
        counts = {
            f"cards_{seat}": forms.IntegerField(
                label=label,
                min_value=0,
                max_value=HAND_SIZE,
                widget=forms.NumberInput(attrs={"inputmode": "numeric"}),
            )
            for seat, label in labels.items()
        }
        rulings = [
            ("", _("None")),
            (NOT_BLOCKED, _("The player before the winner did not block (頂大)")),
            *[(seat, _("%(who)s timed out") % {"who": label}) for seat, label in labels.items()],
        ]
        ruling = forms.ChoiceField(label=_("Ruling"), required=False, choices=rulings)
        return {**counts, "ruling": ruling}

    def initial_for(self, result: Result) -> dict[str, object]:
        cards = {f"cards_{seat}": result.cards_left[seat - 1] for seat in SEATS}
        return {**cards, "ruling": NOT_BLOCKED if result.failed_to_block else result.timed_out}

    @property
    def goes_up(self) -> bool:
        return direction(self.number) > 0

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
