"""The formats that a new event is offered, and the form that fits one to the day."""

from functools import cached_property
from typing import Literal, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.protocol import AnyGame
from scoring.models import MOST_HANDS
from tournament.rules import MOST_ROUNDS, MOST_TABLES, RoundRules
from tournament.standings import suggested_format
from tournament.standings.suggested_format import Outline


class Format(NamedTuple):
    title: object
    summary: object
    has_teams: bool = False
    pairing: Literal["rotation", "swiss"] | None = None
    """None where there are no rounds."""
    has_cut: bool = False


SCHOOL = Format(_("School cup"), _("Teams play heats, semis and a final."), has_teams=True)
FORMATS = {
    "school": SCHOOL,
    "open": Format(
        _("Open tournament"),
        _("Individuals play rounds, and the best go on to a final."),
        pairing="swiss",
        has_cut=True,
    ),
    "club": Format(
        _("Club evening"),
        _("Individuals meet new people each round, and the ranking decides."),
        pairing="rotation",
    ),
    "league": Format(
        _("Team league"),
        _("Everybody plays every round, and each team's best four score."),
        has_teams=True,
        pairing="rotation",
    ),
    "knock-out": Format(_("Knock-out"), _("Individuals play heats, semis and a final.")),
}


class PlanForm(forms.Form):
    """Always bound, so that there is a path to draw before anything is typed."""

    players = forms.IntegerField(label=_("Players expected"), min_value=2)
    minutes = forms.IntegerField(label=_("Minutes to hand"), min_value=1)
    rounds = forms.IntegerField(
        label=_("Number of rounds"), required=False, min_value=1, max_value=MOST_ROUNDS
    )
    hands = forms.IntegerField(
        label=_("Hands at a table"), required=False, min_value=1, max_value=MOST_HANDS
    )
    cut = forms.IntegerField(label=_("How many go through"), required=False, min_value=2)

    def __init__(self, query: QueryDict, format: Format, game: AnyGame) -> None:
        super().__init__({"players": 24, "minutes": 180, **query.dict()})
        self.format, self.game = format, game
        if not format.pairing:
            del self.fields["rounds"]
        if not format.has_cut:
            del self.fields["cut"]

    def clean(self) -> None:
        players, cut = (self.cleaned_data.get(name) or 0 for name in ("players", "cut"))
        most = suggested_format.most_in_a_knock_out(self.game)
        too_many = gettext("Heats, semis and a final can take at most %(limit)s players.")
        if cut > most:
            self.add_error("cut", too_many % {"limit": most})
        elif cut > players > 0:
            self.add_error("cut", gettext("That is more than the players expected."))
        if players > most and not self.format.pairing:
            advice = gettext("Choose a format with rounds.")
            self.add_error("players", f"{too_many % {'limit': most}} {advice}")
        elif players > (seats := MOST_TABLES * len(self.game.seats)):
            problem = gettext("A round seats at most %(limit)s players.")
            self.add_error("players", problem % {"limit": seats})

    @property
    def own_figures(self) -> list[forms.BoundField]:
        return [self[name] for name in Outline._fields if name in self.fields]

    @property
    def has_own_figures(self) -> bool:
        return any(field.value() for field in self.own_figures)

    @cached_property
    def outline(self) -> Outline | None:
        if not self.is_valid():
            return None
        typed = self.cleaned_data
        day = typed["players"], typed["minutes"], self.game
        if self.format.pairing:
            suggested = suggested_format.suggest_rounds(*day, with_cut=self.format.has_cut)
        else:
            suggested = suggested_format.suggest_knock_out(*day)
        return suggested._replace(**{key: typed[key] for key in Outline._fields if typed.get(key)})

    def round_rules(self, outline: Outline) -> RoundRules | None:
        pairing = self.format.pairing
        return RoundRules(outline.rounds, pairing, cut=outline.cut or None) if pairing else None

    def path(self) -> list[str]:
        assert self.outline
        rounds, _hands, cut = self.outline
        stages = (kind.label for kind in self.outline.stages(self.game))
        return list(suggested_format.path_of(self.cleaned_data["players"], rounds, cut, stages))

    def timing(self) -> str:
        assert self.outline
        return gettext(
            "Hands at each table: %(hands)s. That takes about %(minutes)s minutes, if a hand takes "
            "%(hand)s and finding new seats takes %(seats)s."
        ) % {
            "hands": self.outline.hands,
            "minutes": self.outline.minutes(self.game),
            "hand": suggested_format.MINUTES_A_HAND[self.game.name],
            "seats": suggested_format.MINUTES_TO_SIT_DOWN,
        }

    def warnings(self) -> list[str]:
        assert self.outline
        found = list(
            suggested_format.headcount_warnings(self.cleaned_data["players"], None, self.game)
        )
        if self.outline.minutes(self.game) > self.cleaned_data["minutes"]:
            found.append(gettext("That is longer than you have."))
        return found
