"""Teams and their players."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.translation import show_list
from tournament.access import Power
from tournament.changes.check_in import check_in_latecomers
from tournament.changes.players import add_players, change_player, remove_player
from tournament.changes.teams import add_team, change_entrants, remove_team, rename_team
from tournament.files.rosters.tidying import is_total
from tournament.models import Action, Event, Player, Team
from tournament.models.events import NAME_LENGTH
from tournament.models.names import TAG_LENGTH, name_key
from tournament.standings.attendance import coming_round
from tournament.standings.briefly import show_briefly
from tournament.standings.namesakes import reads_alike
from tournament.standings.reading import read_standings
from tournament.web.pages import rests_on
from tournament.web.pages.forms import LinesField, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page

_ENTRANTS_CHANGED = rests_on.changes(Action.RULES_CHANGED, rules__has_key="individuals")


class RosterForm(forms.Form):
    """A box of names for each team, or one for individuals, and one for the stand-ins."""

    def __init__(self, data: Any, teams: Sequence[Team]) -> None:
        super().__init__(data)
        boxes = {f"team_{team.pk}": team for team in teams} if teams else {"players": None}
        self.teams = {**boxes, "stand_ins": None}
        labels = {"players": _("Add players"), "stand_ins": _("Add stand-ins")}
        for name, team in self.teams.items():
            label = _("Add to %(team)s") % {"team": team.name} if team else labels[name]
            self.fields[name] = LinesField(label=label, required=False)

    def clean(self) -> None:
        sent = (box for box in self.data if box.startswith(("team_", "players")))
        gone = (box for box in sent if box not in self.teams)
        if names := [name for box in gone for name in LinesField().to_python(self.data[box])]:
            problem = _("Nothing was saved. These are for a list that has been removed: %(names)s.")
            self.add_error(None, problem % {"names": show_list(names)})
        # One comma may be "Chan, Tai Man". More are a list.
        for box in self.teams:
            for line in self.cleaned_data.get(box, []):
                if len(re.split(r"[,，;；]", line)) > 2 or "、" in line or "\t" in line:
                    problem = _("“%(line)s” looks like several names. Put one on each line.")
                    self.add_error(box, problem % {"line": line[:50]})

    @property
    def players(self) -> list[tuple[str, Team | None]]:
        """Those of the teams, and the stand-ins."""
        return self._typed_in(box for box in self.teams if box != "players")

    @property
    def individuals(self) -> list[tuple[str, Team | None]]:
        return self._typed_in(self.teams.keys() & {"players"})

    def _typed_in(self, boxes: Iterable[str]) -> list[tuple[str, Team | None]]:
        typed = ((name, self.teams[box]) for box in boxes for name in self.cleaned_data[box])
        return [(name, team) for name, team in typed if not is_total(name)]


class NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=NAME_LENGTH)


class PlayerForm(NameForm):
    tag = forms.CharField(
        label=gettext_lazy("Tag"),
        help_text=gettext_lazy("Optional. It tells namesakes apart: a class and number, say."),
        max_length=TAG_LENGTH,
        required=False,
    )

    def __init__(self, data: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        if event.individuals:
            self.fields["stand_in"] = forms.BooleanField(
                label=_("A stand-in"),
                help_text=_("They fill an empty seat, and take no place. Past seats still count."),
                required=False,
            )
            return
        self.fields["team"] = forms.ModelChoiceField(
            event.teams.all(),
            label=_("Team"),
            required=False,
            empty_label=_("None: a stand-in"),
            help_text=(
                _("Once they are seated for another team, all their table points count for it.")
                if event.round_count
                else _("Seats that they have already taken keep their team.")
            ),
        )


@staff_page(Power.ORGANISE)
def players(staff: StaffRequest) -> HttpResponse:
    form = RosterForm(staff.posted, list(staff.event.teams.all()))
    roster = list(staff.event.players.all())
    if staff.accepts(form, rests_on.erasures()):
        with refusals_on(form):
            listed = _add(staff, form)
            known = len(set(listed) & set(roster))
            message = _("Players added: %(count)s.") % {"count": len(listed) - known}
            if known:
                message += " " + _("Already on the roster: %(count)s.") % {"count": known}
            _warn_of_namesakes(staff, set(listed) - set(roster))
            standings = read_standings(staff.event)
            if standings.seated_stages and (stage := coming_round(standings)) and not stage.tables:
                message += " " + _("They join in: %(stage)s.") % {"stage": stage.label}
            return staff.done(message, staff.url("organiser:control"))
    squads = defaultdict(list)
    for player in roster:
        box = f"team_{player.team_id}" if player.team_id else "stand_ins"
        squads["players" if player.individual else box].append(player)
    columns = [(team, squads[box], form[box]) for box, team in form.teams.items()]
    last = staff.event.audit_entries.filter(rests_on.removed_names()).order_by("revision").last()
    has_removed = last is not None and last.action == Action.PLAYER_REMOVED
    return staff.render(
        "organiser/players.html", form=form, columns=columns, has_removed=has_removed
    )


@transaction.atomic
def _add(staff: StaffRequest, form: RosterForm) -> list[Player]:
    event, by = staff.event, staff.actor
    listed = add_players(event=event, players=form.individuals, by=by)
    listed += add_players(event=event, players=form.players, stand_ins=True, by=by)
    check_in_latecomers(event=event, players=[player.pk for player in listed], by=by)
    return listed


def _warn_of_namesakes(staff: StaffRequest, added: set[Player]) -> None:
    """A name that is pasted twice makes two players, which may be a slip."""
    times = Counter((each.team_id, name_key(each.tagged_name)) for each in added)
    twice = {str(each) for each in added if times[each.team_id, name_key(each.tagged_name)] > 1}
    if twice:
        warning = _("Added more than once: %(names)s. Remove the extra one, or give them tags.")
        messages.warning(staff.request, warning % {"names": show_briefly(sorted(twice))})


@staff_page(Power.ORGANISE)
def edit_player(staff: StaffRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(staff.event.players, pk=pk)
    initial = model_to_dict(player) | {"stand_in": player.is_stand_in}
    form = PlayerForm(staff.posted, staff.event, initial=initial)
    back = staff.url("organiser:players")
    is_stale = staff.is_stale(form, rests_on.player(player) | _ENTRANTS_CHANGED)
    with refusals_on(form):
        if "remove" in staff.request.POST and not is_stale:
            remove_player(player=player, by=staff.actor)
            return staff.done(_("%(name)s is removed.") % {"name": player}, back)
        if form.is_valid():
            typed = {"team": None} | form.cleaned_data
            saved = change_player(player=player, by=staff.actor, **typed)
            _warn_of_twin(staff, saved)
            if staff.event.individuals and saved.tagged_name != player.tagged_name:
                _warn_of_series(staff)
            return staff.done(_("The player is saved."), back)
    title = f"{player} #{player.number}"
    return staff.render("organiser/player.html", form=form, title=title, player=player, back=back)


def _warn_of_twin(staff: StaffRequest, player: Player) -> None:
    others = staff.event.players.exclude(pk=player.pk)
    if twin := next((each for each in others if reads_alike(each, player)), None):
        warning = _("Player #%(number)s, %(name)s, reads the same. Give them different tags.")
        messages.warning(staff.request, warning % {"number": twin.number, "name": twin})


def _warn_of_series(staff: StaffRequest) -> None:
    if staff.event.contests.exists():
        warning = _(
            "This event is in a series, which now uses the new name. If its other contests have "
            "the old one, join the two names there."
        )
        messages.warning(staff.request, warning)


@staff_page(Power.ORGANISE)
def entrants(staff: StaffRequest) -> HttpResponse:
    """Teams or individuals."""
    form = forms.Form(staff.posted)
    back = staff.url("organiser:settings")
    if staff.event.individuals:
        form.fields["teams"] = LinesField(label=_("Teams"), help_text=_("One a line."))
        title = _("Play in teams")
        intro = _("Everybody on the roster becomes a stand-in, until you give them a team.")
    else:
        title = _("Play as individuals")
        intro = _("The teams are removed. Their players stay, and each plays for themselves.")
    if staff.accepts(form, _ENTRANTS_CHANGED):
        with refusals_on(form):
            teams = form.cleaned_data.get("teams", [])
            change_entrants(event=staff.event, teams=teams, by=staff.actor)
            return staff.done(_("The event is saved."), back)
    return staff.ask(form, title=title, intro=intro, submit=title, back=back)


@staff_page(Power.ORGANISE)
def new_team(staff: StaffRequest) -> HttpResponse:
    if staff.event.individuals:
        return redirect(staff.url("organiser:settings"))
    form = NameForm(staff.posted)
    back = staff.url("organiser:settings")
    if form.is_valid():
        with refusals_on(form):
            add_team(event=staff.event, by=staff.actor, **form.cleaned_data)
            return staff.done(_("The team is added."), back)
    return staff.ask(form, title=_("Add a team"), submit=_("Add the team"), back=back)


@staff_page(Power.ORGANISE)
def edit_team(staff: StaffRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(staff.event.teams, pk=pk)
    form = NameForm(staff.posted, initial={"name": team.name})
    back = staff.url("organiser:settings")
    is_stale = staff.is_stale(form, rests_on.changes(Action.TEAM_RENAMED, team=team.name))
    with refusals_on(form):
        if "remove" in staff.request.POST and not is_stale:
            remove_team(team=team, by=staff.actor)
            return staff.done(_("%(name)s is removed.") % {"name": team.name}, back)
        if form.is_valid():
            if rename_team(team=team, by=staff.actor, **form.cleaned_data).name != team.name:
                _warn_of_series(staff)
            return staff.done(_("The team is saved."), back)
    return staff.render("pages/staff/edit.html", form=form, title=team.name, back=back)
