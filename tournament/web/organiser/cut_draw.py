"""The draw between players who are level across the cut."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _

from games.cards import PACK
from tournament.access import Power
from tournament.changes.cut_draw import record_cut_draw
from tournament.models import CutDraw
from tournament.standings.reading import read_names, read_standings
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import confirm_and_make
from tournament.web.pages.forms import ReasonField, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


class CutDrawForm(forms.Form):
    """A card for each player in the tie, and for any other who is down as having drawn."""

    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, tied: tuple[int, ...], names: dict[int, str], latest: CutDraw | None
    ) -> None:
        self.stored = latest.by_player if latest else {}
        self.players = {f"card_{player}": player for player in (*tied, *self.stored)}
        cards = {name: self.stored.get(player, "") for name, player in self.players.items()}
        super().__init__(data, initial={"replaces": latest and latest.version, **cards})
        for name, player in self.players.items():
            self.fields[name] = forms.ChoiceField(
                label=names[player], required=False, choices=[(card, card) for card in PACK]
            )
        if self.stored:
            self.fields["reason"] = ReasonField(
                required=False, help_text=_("Needed only to change a card that is stored.")
            )

    @property
    def card_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.players]

    @property
    def cards(self) -> dict[int, str]:
        typed = {player: self.cleaned_data[name] for name, player in self.players.items()}
        return {player: card for player, card in typed.items() if card}

    @property
    def is_correction(self) -> bool:
        return not self.stored.items() <= self.cards.items()


@staff_page(Power.ORGANISE)
def draw(staff: StaffRequest) -> HttpResponse:
    standings = read_standings(staff.event)
    tied = standings.cut.tied if standings.cut else ()
    form = CutDrawForm(staff.posted, tied, read_names(staff.event), staff.event.cut_draws.last())
    back, message = staff.url("organiser:control"), _("The draw is saved.")
    if staff.accepts(form, rests_on.standings()):
        change = partial(record_cut_draw, event=staff.event, cards=form.cards, by=staff.actor)
        with refusals_on(form):
            if form.is_correction:
                why = {key: form.cleaned_data[key] for key in ("replaces", "reason")}
                return confirm_and_make(staff, partial(change, **why), message=message, then=back)
            change()
            return staff.done(message, back)
    still_in = [row.player for row in standings.ranking if not row.withdrawn]
    return staff.render(
        "organiser/cut_draw.html",
        form=form,
        title=_("The draw across the cut"),
        tied=tied,
        berths=len(set(still_in[: staff.event.cut]) & set(tied)),
        ranks=[PACK[start : start + 4] for start in range(0, len(PACK), 4)],
        back=back,
    )
