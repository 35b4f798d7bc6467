"""What else can happen at a table: a draw, a substitute, closing early."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.cards import PACK, show_card
from scoring.models import Draw
from tournament.access import Power
from tournament.changes.endings import close_table, record_draw, reopen_table
from tournament.changes.substitutes import players_sitting, seat_substitute, withdraw_substitution
from tournament.models import Substitution, Table
from tournament.models.events import NAME_LENGTH
from tournament.models.stages import round_number
from tournament.standings.explanations import seat_name
from tournament.standings.presence import those_present
from tournament.standings.reading import read_names, read_standings, read_table
from tournament.standings.values import TableStanding
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm, confirm_and_make
from tournament.web.pages.forms import (
    ReasonField,
    ReasonForm,
    SheetForm,
    SheetReasonForm,
    refusals_on,
)
from tournament.web.pages.staff import StaffRequest, staff_page


class DrawForm(SheetForm):
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, table: TableStanding, names: dict[int, str], *, stored: Draw | None
    ) -> None:
        self.seats = table.seats
        self.drawn = [seat.drawn for seat in table.seats]
        cards = {f"card_{seat.number}": seat.drawn for seat in table.seats}
        super().__init__(data, table, replaces=stored and stored.version, **cards)
        faces = [(card, show_card(card)) for card in reversed(PACK)]
        for seat in table.seats:
            if seat.number in table.tied or seat.drawn:
                self.fields[f"card_{seat.number}"] = forms.ChoiceField(
                    label=seat_name(seat.number, names[seat.player]),
                    required=False,
                    choices=[("", _("Has not drawn")), *faces],
                )
        if stored:
            self.fields["reason"] = ReasonField(
                required=False, help_text=_("Needed only to change a card that is stored.")
            )

    @property
    def cards(self) -> Sequence[str | None]:
        return [self.cleaned_data.get(f"card_{seat.number}") or None for seat in self.seats]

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
        label=gettext_lazy("Who takes the seat?"),
        help_text=gettext_lazy("A name that is not on the roster is added to it."),
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"list": "roster", "autocomplete": "off"}),
    )
    is_stand_in = forms.BooleanField(
        label=gettext_lazy("They are a stand-in, not a team-mate"),
        help_text=gettext_lazy("The seat then counts for no team, and cannot go through."),
        required=False,
    )
    from_hand = forms.IntegerField(label=gettext_lazy("From hand"), min_value=1)

    def __init__(self, data: Any, table: TableStanding, names: dict[int, str]) -> None:
        from_hand = table.next_hand or max(len(table.results), 1)
        super().__init__(data, table, key=uuid4(), from_hand=from_hand)
        self.fields["seat"] = forms.TypedChoiceField(
            label=_("Who leaves?"),
            coerce=int,
            choices=[
                (seat.number, seat_name(seat.number, names[seat.player])) for seat in table.seats
            ],
            widget=forms.RadioSelect,
        )
        if not any(each.team for seat in table.seats for each in seat.occupants):
            del self.fields["is_stand_in"]


@staff_page(Power.REFEREE)
def draw(staff: StaffRequest, table: Table) -> HttpResponse:
    standing = read_table(table)
    form = DrawForm(staff.posted, standing, read_names(staff.event), stored=table.latest_draw())
    back = staff.table_url(table.name)
    if staff.accepts(form, rests_on.results(table)):
        sheet, reason = form.cleaned_data["sheet"], form.cleaned_data.get("reason")
        change = partial(record_draw, table=table, cards=form.cards, sheet=sheet, by=staff.actor)
        message = _("The draw is saved.")
        with refusals_on(form):
            if reason or form.takes_a_card_back:
                change = partial(change, replaces=form.cleaned_data["replaces"], reason=reason)
                return confirm_and_make(staff, change, message=message, then=back)
            change()
            return staff.done(message, back)
    return staff.ask(
        form,
        title=_("The draw at %(table)s") % {"table": table.name},
        intro=_("Each player in the tie draws a card from one pack. 2♠ is highest, and 3♦ lowest.")
        if standing.tied
        else _("Nobody is level across the line at this table, so no draw is needed."),
        submit=_("Save the draw"),
        back=back,
    )


@staff_page(Power.REFEREE)
def substitute(staff: StaffRequest, table: Table) -> HttpResponse:
    standing, names = read_table(table), read_names(staff.event)
    form = SubstituteForm(staff.posted, standing, names)
    back = staff.table_url(table.name)
    if staff.accepts(form, rests_on.substitutes(table)):
        fields = dict(form.cleaned_data)
        holder = (
            None if fields.pop("is_stand_in", True) else standing.seats[fields["seat"] - 1].team
        )
        team = staff.event.teams.get(pk=holder.id) if holder else None
        change = partial(seat_substitute, table=table, team=team, by=staff.actor, **fields)
        with refusals_on(form):
            return confirm_and_make(
                staff, change, message=_("The substitute is seated."), then=back
            )
    roster = those_present(list(staff.event.players.select_related("team")))
    standings = read_standings(staff.event)
    taken = set(players_sitting(standings, table.name))
    intro = _("The total belongs to the seat, so the substitute takes it over.")
    if table.stage.is_round:
        played = standings.round_stages[round_number(table.stage.key) - 1]
        occupants = (each for seat in played.seats() for each in seat.occupants)
        taken |= {each.player for each in (*occupants, *played.byes)}
        intro = _(
            "The substitute plays the seat out, and earns nothing. Whoever leaves gets the last "
            "place's table points, and the seat's net only if it is below 0."
        )
    elif staff.event.individuals:
        intro = _(
            "A substitute is a stand-in. The seat then takes no place, and cannot go through."
        )
    return staff.render(
        "referee/substitute.html",
        form=form,
        title=_("Seat a substitute at %(table)s") % {"table": table.name},
        intro=intro,
        submit=_("Seat the substitute"),
        back=back,
        roster=[each for each in roster if each.pk not in taken],
    )


@staff_page(Power.REFEREE)
def withdraw(staff: StaffRequest, table: Table, key: UUID) -> HttpResponse:
    substitution = get_object_or_404(Substitution, key=key, seat__table=table)
    return ask_and_confirm(
        staff,
        ReasonForm(staff.posted),
        partial(withdraw_substitution, substitution=substitution),
        title=_("Withdraw the substitute %(name)s") % {"name": substitution.player},
        intro=_("For a substitution entered by mistake. The seat goes back to who held it."),
        submit=_("Withdraw the substitution"),
        back=staff.table_url(table.name),
        message=_("The substitution is withdrawn."),
        rests_on=rests_on.substitutes(table),
    )


@staff_page(Power.ORGANISE)
def close(staff: StaffRequest, table: Table) -> HttpResponse:
    return ask_and_confirm(
        staff,
        SheetReasonForm(staff.posted, read_table(table)),
        partial(close_table, table=table),
        title=_("Close %(table)s early") % {"table": table.name},
        intro=_(
            "It then counts as having played all its hands. "
            "The board shows your reason if names are in full."
        ),
        submit=_("Close the table"),
        back=staff.table_url(table.name),
        message=_("The table is closed."),
        rests_on=rests_on.results(table),
    )


@staff_page(Power.ORGANISE)
def reopen(staff: StaffRequest, table: Table) -> HttpResponse:
    return ask_and_confirm(
        staff,
        SheetReasonForm(staff.posted, read_table(table)),
        partial(reopen_table, table=table),
        title=_("Reopen %(table)s") % {"table": table.name},
        intro=_("It then goes on to play the rest of its hands."),
        submit=_("Reopen the table"),
        back=staff.table_url(table.name),
        message=_("The table is open again."),
        rests_on=rests_on.results(table),
    )
