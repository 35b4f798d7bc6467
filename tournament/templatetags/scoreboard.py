"""Lets templates show the standings' values. No rule lives here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.cards import BIG_JOKER, SMALL_JOKER, Card, show_card
from games.protocol import AnyGame
from games.translation import show_list
from scoring.recordings import JudgedHand
from tournament.models import Team
from tournament.standings import explanations
from tournament.standings.colours import USUAL
from tournament.standings.desk import Desk
from tournament.standings.ladder import Line
from tournament.standings.prospects import Prospect, prospects
from tournament.standings.recorded import RecordMark
from tournament.standings.teams import by_place
from tournament.standings.values import SeatStanding, StageStanding, TableStanding, TeamTag

TEAM_COLOURS = len(USUAL)
SEAT_MARKS = "●▲■◆★▼✚✱"
JOKER_FACES = {BIG_JOKER: ("大", "★"), SMALL_JOKER: ("小", "★")}

register = template.Library()
register.filter(show_list)
register.filter(by_place)
register.filter(explanations.explain_advance)
register.filter(explanations.explain_counting)
register.filter(explanations.explain_result)
register.filter(explanations.explain_team)
register.filter(explanations.place_name)
register.simple_tag(explanations.explain_table)


@register.filter
def part(game: AnyGame, name: str) -> str:
    """The template of a game's own part of a page, for `{% include %}`."""
    return f"pages/games/{game.name}/{name}.html"


@register.filter
def name_in(player: int, names: dict[int, str]) -> str:
    return names[player]


@register.filter
def team_chip(team: Team | TeamTag | None) -> SafeString:
    if team is None:
        return format_html('<span class="team stand-in">{}</span>', _("Stand-in"))
    return format_html('<span class="team {}">{}</span>', colour_of(team), team.name)


@register.filter
def colour_of(team: Team | TeamTag | None) -> str:
    """Its usual colour's class, and the one by which the event's `colours.css` gives another."""
    return f"colour-{team.position % TEAM_COLOURS} team-{team.id}" if team else "no-colour"


@register.filter
def mark_of(seat: SeatStanding) -> str:
    """The shape that ties a seat to its line in a chart. A number would be read as a place."""
    return SEAT_MARKS[(seat.number - 1) % len(SEAT_MARKS)]


@register.filter
def seats_in(table: TableStanding, stage: StageStanding) -> list[tuple[SeatStanding, str]]:
    """Each seat with its `Prospect`, or with nothing."""
    found = prospects(table, stage)
    return [(seat, found.get(seat.number, "")) for seat in table.seats]


@register.filter
def fate(prospect: str, table: TableStanding | Line) -> str:
    if not prospect:
        return ""
    words = {
        Prospect.THROUGH: _("Through"),
        Prospect.WOULD_GO: _("Would go through"),
        Prospect.WOULD_DRAW: _("To draw") if table.needs_draw else _("Would draw"),
        Prospect.WON: explanations.place_name(1),
    }
    return format_html('<span class="fate {}">{}</span>', prospect, words[Prospect(prospect)])


@register.filter
def drawn_cards(cards: Sequence[Card]) -> SafeString:
    """As `assets/cards.js` draws them."""
    faces = format_html_join(
        "",
        '<span class="face {}"><b>{}</b>{}</span>',
        ((_ink(card), *JOKER_FACES.get(card, (card[:-1], show_card(card)[-1]))) for card in cards),
    )
    label = " ".join(map(show_card, cards))
    return format_html('<span class="faces" role="img" aria-label="{}">{}</span>', label, faces)


def _ink(card: Card) -> str:
    return "red" if card[-1] in "DH" or card == BIG_JOKER else "black"


@register.filter
def card_face(card: Card) -> SafeString:
    return format_html('<span class="card {}">{}</span>', _ink(card), show_card(card))


class Cell(NamedTuple):
    """One seat's part in one hand."""

    points: int
    cards_left: int
    """Or whatever else the game notes of a seat."""
    is_dropped: bool
    is_penalty: bool


def _cell(table: TableStanding, seat: SeatStanding, number: int) -> Cell:
    result = table.results[number - 1]
    return Cell(
        seat.tally.points[number - 1],
        table.game.figures(result)[seat.number - 1],
        number in seat.tally.dropped,
        table.game.offender(result) == seat.number,
    )


@register.filter
def cells_of_seat(table: TableStanding, seat: SeatStanding) -> list[Cell]:
    return [_cell(table, seat, number) for number in range(1, len(table.results) + 1)]


@register.filter
def cells_of_hand(table: TableStanding, number: int) -> list[Cell]:
    return [_cell(table, seat, number) for seat in table.seats]


@register.filter
def points(cell: Cell) -> SafeString:
    """Built here, not in a template: a board has hundreds of these."""
    if cell.is_dropped:
        return format_html('<s class="points" title="{}">{}</s>', _("Dropped"), cell.points)
    if cell.is_penalty:
        return format_html(
            '<b class="points penalty" title="{}">{}</b>', _("Penalty hand"), cell.points
        )
    return format_html('<span class="points">{}</span>', cell.points)


class ReplayLink(NamedTuple):
    number: int
    is_disputed: bool
    is_upheld: bool


@register.filter
def replays_at(
    recorded: Mapping[str, Mapping[int, JudgedHand] | Iterable[RecordMark]] | None,
    table: TableStanding,
) -> tuple[ReplayLink, ...]:
    own = (recorded or {}).get(table.name, ())
    hands = own.values() if isinstance(own, Mapping) else own
    return tuple(ReplayLink(h.number, h.is_disputed, h.is_upheld) for h in hands if h.is_over)


register.filter("seat_name", Desk.seat_name)
