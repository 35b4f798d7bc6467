"""What else can happen at a table: a draw, a substitute, closing early."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournament.access import Power
from tournament.changes.endings import close_table, record_draw, reopen_table
from tournament.changes.substitutes import players_sitting, seat_substitute, withdraw_substitution
from tournament.models import Substitution, Table
from tournament.standings.proposal import those_present
from tournament.standings.reading import read_names, read_standings, read_table
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm, confirm_and_make
from tournament.web.pages.forms import ReasonForm, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page
from tournament.web.referee.forms import DrawForm, SheetReasonForm, SubstituteForm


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
        holder = None if fields.pop("is_stand_in") else standing.seats[fields["seat"] - 1].team
        team = staff.event.teams.get(pk=holder.id) if holder else None
        change = partial(seat_substitute, table=table, team=team, by=staff.actor, **fields)
        with refusals_on(form):
            return confirm_and_make(
                staff, change, message=_("The substitute is seated."), then=back
            )
    roster = those_present(list(staff.event.players.select_related("team")))
    sitting = players_sitting(read_standings(staff.event), table.name)
    return staff.render(
        "referee/substitute.html",
        form=form,
        title=_("Seat a substitute at %(table)s") % {"table": table.name},
        intro=_("The total belongs to the seat, so the substitute takes it over."),
        submit=_("Seat the substitute"),
        back=back,
        roster=[each for each in roster if each.pk not in sitting],
    )


@staff_page(Power.REFEREE)
def withdraw(staff: StaffRequest, table: Table, key: UUID) -> HttpResponse:
    substitution = Substitution.objects.get(key=key, seat__table=table)
    return ask_and_confirm(
        staff,
        ReasonForm(staff.posted),
        partial(withdraw_substitution, substitution=substitution),
        title=_("Withdraw the substitute %(name)s") % {"name": substitution.player.name},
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
