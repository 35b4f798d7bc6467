"""Typing a paper score sheet in: a row for each hand, with the paper's own columns."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.big_two.points import Result
from games.big_two.seats import SEATS
from scoring.hands import check_hand, latest_versions
from scoring.models import CARDS_LEFT, MOST_HANDS, HandVersion, hands_of
from scoring.refusals import RefusalError
from tournament.access import Power
from tournament.changes.paper_sheets import PaperHand, record_hands
from tournament.models import Table
from tournament.standings.reading import read_names, read_table
from tournament.web.pages.forms import SheetForm, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page

CELLS = [*CARDS_LEFT, "timed_out", "failed_to_block"]


class CellField(forms.IntegerField):
    def __init__(self, label: str) -> None:
        # Not a number input, whose value the arrow keys and the mouse wheel would alter.
        widget = forms.TextInput({"inputmode": "numeric", "aria-label": label})
        super().__init__(required=False, widget=widget)

    def to_python(self, value: Any) -> int | None:
        """A cell with only a space in it looks empty, and is."""
        return super().to_python(value and value.strip())


class RowForm(forms.Form):
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)
    keeps_stored = forms.BooleanField(required=False)

    def __init__(
        self, data: Any, number: int, *, stored: HandVersion | None, hands_played: int
    ) -> None:
        super().__init__(data, prefix=str(number), initial=self._initial(stored))
        self.number, self.stored, self.hands_played = number, stored, hands_played
        self.hand: PaperHand | None = None
        """What was typed, once it has been found possible."""
        columns = [_("Seat %(number)s") % {"number": seat} for seat in SEATS]
        for name, column in zip(CELLS, [*columns, _("Timed out"), _("Did not block")], strict=True):
            label = _("Hand %(number)s, %(column)s") % {"number": number, "column": column}
            self.fields[name] = CellField(label)

    @staticmethod
    def _initial(stored: HandVersion | None) -> dict[str, object]:
        if stored is None or stored.void:
            return {}
        return {name: getattr(stored, name) for name in CELLS}

    def clean(self) -> None:
        typed, place = self.cleaned_data, {"number": self.number}
        if self.errors:
            raise forms.ValidationError(_("Hand %(number)s: type whole numbers only.") % place)
        if all(typed[name] is None for name in CELLS):
            return
        if missing := [name for name in CARDS_LEFT if typed[name] is None]:
            for name in missing:
                self.add_error(name, forms.Field.default_error_messages["required"])
            raise forms.ValidationError(
                _("Hand %(number)s: give all four seats' cards left. The winner has 0.") % place
            )
        cards_left = tuple(typed[name] for name in CARDS_LEFT)
        result = Result(cards_left, typed["timed_out"], typed["failed_to_block"])
        try:
            check_hand(self.number, result, hands_played=self.hands_played)
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        self.hand = PaperHand(self.number, result, typed["replaces"])

    @property
    def cells(self) -> list[forms.BoundField]:
        return [self[name] for name in CELLS]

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


def _rows(data: Any, table: Table) -> list[RowForm]:
    """If the stage was given fewer hands meanwhile, what was typed past them is still answered."""
    played = table.stage.counting.played
    stored = latest_versions(hands_of(table.stage.event.game).filter(sheet=table.sheet_id))
    return [
        RowForm(data, number, stored=stored.get(number), hands_played=played)
        for number in range(1, MOST_HANDS + 1)
        if number <= played or f"{number}-{CARDS_LEFT[0]}" in (data or ())
    ]


@staff_page(Power.REFEREE)
def grid(staff: StaffRequest, table: Table) -> HttpResponse:
    standing = read_table(table)
    form, rows = SheetForm(staff.posted, standing), _rows(staff.posted, table)
    faulty = [row for row in rows if row.errors]
    if form.is_valid() and not faulty:
        hands = [row.hand for row in rows if row.hand and not row.gives_way]
        with refusals_on(form):
            stored = record_hands(table=table, hands=hands, by=staff.actor, **form.cleaned_data)
            message = _saved(sum(each.is_new for each in stored))
            return staff.done(message, staff.url("referee:table", table.name))
    return staff.render(
        "paper/grid.html",
        table=standing,
        names=read_names(staff.event),
        form=form,
        rows=rows,
        faulty=faulty,
    )


def _saved(count: int) -> str:
    if not count:
        return _("There was no new hand to save.")
    return ngettext(
        "%(count)s hand is saved. Check the totals against the paper.",
        "%(count)s hands are saved. Check the totals against the paper.",
        count,
    ) % {"count": count}
