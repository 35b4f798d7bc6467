"""Lets one template show a team or an individual, and link to their pages."""

from collections.abc import Mapping

from django import template
from django.urls import reverse
from django.utils.html import format_html

from tournament.standings.place_lists import list_places
from tournament.standings.values import (
    Entrant,
    Occupant,
    SeatStanding,
    TeamTag,
)
from tournament.templatetags.scoreboard import colour_of, team_chip

register = template.Library()
register.simple_tag(list_places)


@register.filter
def entrant_chip(entrant: Entrant, names: Mapping[int, str]) -> str:
    if isinstance(entrant, TeamTag):
        return team_chip(entrant)
    return format_html('<span class="name">{}</span>', names[entrant.id])


@register.filter
def side_chip(who: SeatStanding | Occupant) -> str:
    """Whom somebody plays for: a team, or nobody. An individual's name says it all."""
    return team_chip(who.team) if who.team or not who.entrant else ""


@register.filter
def seat_colour(seat: SeatStanding) -> str:
    """Its team's. Individuals have none, and take their seats'."""
    return f"colour-{seat.number - 1}" if seat.entrant and not seat.team else colour_of(seat.team)


@register.simple_tag(takes_context=True)
def hall_url(context: template.Context, name: str, **arguments: object) -> str:
    """The address of a hall's page. From a publication, it is that publication's own."""
    if number := context.get("edition"):
        arguments["number"] = number
    return reverse(f"hall:{name}", kwargs={"slug": context["event"].slug, **arguments})


@register.simple_tag(takes_context=True)
def entrant_url(context: template.Context, entrant: Entrant) -> str:
    return hall_url(context, "team" if isinstance(entrant, TeamTag) else "player", pk=entrant.id)
