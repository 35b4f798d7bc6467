"""Referees, dealers and fellow organisers."""

import re
import unicodedata
from functools import partial
from typing import Any, Self

from django import forms
from django.contrib.auth.hashers import make_password
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.changes.officials import (
    appoint_official,
    assign_tables,
    dismiss_official,
    obstacle_to_reset,
    reset_password,
)
from tournament.models import Action, Event, Role, StageKind, Table
from tournament.models.assignments import Assignee, show_numbers
from tournament.rules import MOST_TABLES
from tournament.web.pages import rests_on
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page

# A password too is shown as it is typed: the organiser has to pass it on.
AS_TYPED = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"})


class TableNumbersField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return show_numbers(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        typed = re.sub(r"\s*[-–—~]\s*", "-", unicodedata.normalize("NFKC", super().clean(value)))
        numbers: set[int] = set()
        for part in re.findall(r"[^\s,、;]+", typed):
            run = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", part)
            first, last = (int(run[1]), int(run[2] or run[1])) if run else (0, 0)
            if not 1 <= first <= last <= MOST_TABLES:
                message = gettext("Give numbers from 1 to %(limit)s, such as 3, or 1-4, 7.")
                raise forms.ValidationError(message % {"limit": MOST_TABLES})
            numbers.update(range(first, last + 1))
        return sorted(numbers)


class TablesForm(forms.Form):
    def __init__(self, data: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        if event.round_count:
            self.fields["round_tables"] = TableNumbersField(
                label=_("Table numbers in the rounds"),
                help_text=_("Such as 3, or 1-4, 7. They hold in every round, seated yet or not."),
                max_length=1000,
                required=False,
            )
        knock_out = Table.objects.in_use(event).exclude(stage__kind=StageKind.ROUND)
        self.fields["tables"] = forms.ModelMultipleChoiceField(
            knock_out,
            label=_("Tables after the rounds") if event.round_count else _("Tables"),
            help_text=_("You can tick later stages now. An organiser can act at every table."),
            widget=forms.CheckboxSelectMultiple(attrs={"class": "inline"})
            if knock_out.exists()
            else forms.MultipleHiddenInput,
            required=False,
        )

    @classmethod
    def of(cls, assignee: Assignee, staff: StaffRequest) -> Self:
        held = {"tables": assignee.tables.all(), "round_tables": assignee.round_tables}
        return cls(staff.posted, staff.event, initial=held)


class AppointmentForm(TablesForm):
    username = forms.CharField(
        label=_("Username"),
        help_text=_("Letters and digits, with no spaces."),
        max_length=150,
        widget=AS_TYPED,
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters. Leave it empty if they already have an account."),
        required=False,
        widget=AS_TYPED,
    )
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Role.choices,
        coerce=Role,
        initial=Role.REFEREE,
        widget=forms.RadioSelect(attrs={"class": "inline"}),
    )


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("New password"),
        help_text=_("At least 8 characters. It signs them out wherever they are signed in."),
        widget=AS_TYPED,
    )


@staff_page(Power.ORGANISE, is_slow=True)
def officials(staff: StaffRequest) -> HttpResponse:
    form = AppointmentForm(staff.posted, staff.event)
    if form.is_valid():
        typed = _with_hash(form)

        def appoint() -> HttpResponse:
            official = appoint_official(event=staff.event, by=staff.actor, **typed)
            message = gettext("%(official)s is appointed.") % {"official": official}
            return staff.done(message, staff.url("organiser:officials"))

        with refusals_on(form):
            return staff.once(appoint)
    appointed = staff.event.officials.select_related("user").prefetch_related("tables__stage")
    return staff.render("organiser/officials.html", form=form, officials=appointed)


@staff_page(Power.ORGANISE)
def edit_official(staff: StaffRequest, pk: int) -> HttpResponse:
    official = get_object_or_404(staff.event.officials, pk=pk)
    form = TablesForm.of(official, staff)
    back = staff.url("organiser:officials")
    changes = rests_on.changes(Action.TABLES_ASSIGNED, user=official.user.username)
    if staff.accepts(form, changes):
        with refusals_on(form):
            assign_tables(official=official, by=staff.actor, **form.cleaned_data)
            return staff.done(gettext("The tables are assigned."), back)
    return staff.render(
        "organiser/official.html", form=form, title=str(official), back=back, official=official
    )


@staff_page(Power.ORGANISE)
def remove_official(staff: StaffRequest, pk: int) -> HttpResponse:
    official = get_object_or_404(staff.event.officials, pk=pk)
    form = forms.Form(staff.posted)
    back = staff.url("organiser:officials")
    named = {"name": official}
    if official.user.is_superuser:
        intro = gettext("%(name)s is a superuser, and can do everything even when off this list.")
        done = gettext("%(name)s is off the list, but as a superuser can still do everything.")
    else:
        intro = gettext("%(name)s loses this role at once. The account and its entries stay.")
        done = gettext("%(name)s is removed.")
    if form.is_valid():
        with refusals_on(form):
            dismiss_official(official=official, by=staff.actor)
            is_self = official.user == staff.actor.user
            return staff.done(done % named, "hall:home" if is_self else back)
    return staff.ask(
        form,
        title=gettext("Remove %(name)s?") % named,
        intro=intro % {"name": official.user.username},
        submit=gettext("Remove"),
        back=back,
    )


@staff_page(Power.ORGANISE, is_slow=True)
def new_password(staff: StaffRequest, pk: int) -> HttpResponse:
    official = get_object_or_404(staff.event.officials, pk=pk)
    form = PasswordForm(staff.posted)
    back = staff.url("organiser:officials")
    named = {"name": official.user.username}
    page = partial(
        staff.render,
        "organiser/reset_password.html",
        form=form,
        title=gettext("Reset the password of %(name)s") % named,
        submit=gettext("Reset the password"),
        back=back,
        obstacle=obstacle_to_reset(official.user, staff.actor),
    )
    if form.is_valid():
        typed = _with_hash(form)

        def reset() -> HttpResponse:
            # They may have been removed while the password was being hashed.
            official = get_object_or_404(staff.event.officials, pk=pk)
            if staff.is_stale(form, rests_on.changes(Action.PASSWORD_RESET, user=named["name"])):
                return page()
            reset_password(official=official, by=staff.actor, **typed)
            return staff.done(gettext("%(name)s can sign in with the new password.") % named, back)

        with refusals_on(form):
            return staff.once(reset)
    return page()


def _with_hash(form: forms.Form) -> dict[str, Any]:
    password = form.cleaned_data["password"]
    return form.cleaned_data | {"hashed": password and make_password(password)}
