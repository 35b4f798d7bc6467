"""The reason for each result, in sentences that the hall can read."""

from collections.abc import Iterable, Sequence
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, override

from games.cards import Card, show_card
from games.catalogue import game_of
from games.translation import show_list
from scoring.hands import DEALT_AGAIN
from scoring.totals import Counting
from tournament.config.languages import CODES
from tournament.rules import HandResult
from tournament.standings.ranking_reasons import explain_score
from tournament.standings.teams import finalists_of
from tournament.standings.values import StageStanding, Standings, TableStanding, TeamStanding

MOST_TEAMS_NAMED = 8
"""In one reason. If each of many level teams named the rest, a page would grow as their square."""


def place_name(place: int) -> str:
    names = {1: _("Champion"), 2: _("Runner-up"), 3: _("Third"), 4: _("Fourth")}
    return names.get(place) or _("Place %(place)s") % {"place": place}


def seat_name(seat: int, player: str) -> str:
    return _("Seat %(seat)s: %(name)s") % {"seat": seat, "name": player}


def shown_reason(stored: str) -> str:
    """In the reader's language, if it is Daidee's own and so was stored in the sender's."""
    return str(DEALT_AGAIN) if stored in _dealt_again_in_every_language() else stored


@cache
def _dealt_again_in_every_language() -> set[str]:
    wordings = set()
    for language in CODES:
        with override(language):
            wordings.add(str(DEALT_AGAIN))
    return wordings


def explain_giving_up(stage: str, team: str, count: int) -> str:
    return ngettext(
        "%(stage)s: %(team)s gives up %(count)s berth.",
        "%(stage)s: %(team)s gives up %(count)s berths.",
        count,
    ) % {"stage": stage, "team": team, "count": count}


def explain_counting(counting: Counting) -> str:
    figures = {"played": counting.played, "counted": counting.counted}
    if counting.counted == counting.played:
        return (
            ngettext("%(played)s hand counts.", "All %(played)s hands count.", counting.played)
            % figures
        )
    if counting.penalty_hands_always_count:
        return (
            _(
                "The best %(counted)s of %(played)s hands count. "
                "A time-out or a missed block is never dropped."
            )
            % figures
        )
    return _("The best %(counted)s of %(played)s hands count.") % figures


def explain_advance(advance: int) -> str:
    return ngettext(
        "%(advance)s goes through from each table.",
        "%(advance)s go through from each table.",
        advance,
    ) % {"advance": advance}


def explain_result(result: HandResult) -> str:
    return game_of(result).describe(result)


def explain_draw(cards: Iterable[Card | None]) -> str:
    return show_list(show_card(card) if card else "–" for card in cards)


def explain_team(team: TeamStanding, standings: Standings) -> list[str]:
    return _explain_place(team, standings) + explain_penalties(team.penalties)


def explain_penalties(reasons: Iterable[str]) -> list[str]:
    return [_("Penalty, 1 point: %(reason)s") % {"reason": reason} for reason in reasons]


def _explain_place(team: TeamStanding, standings: Standings) -> list[str]:
    if team.forfeited and standings.rounds:
        return [_("Forfeit: none of its players is in the ranking.")]
    if team.forfeited:
        return [_("Forfeit: it seated nobody in the first stage.")]
    if team.scorers:
        return _explain_scorers(team, standings)
    if team.place is None:
        return _explain_progress(team, standings)
    finalists = standings.teams_in_the_final
    if team.final_total is None and finalists_of(team.team, standings):
        reason = ngettext(
            "Left the final part-way, so placed after the %(count)s team that stayed.",
            "Left the final part-way, so placed after the %(count)s teams that stayed.",
            finalists,
        ) % {"count": finalists}
    elif team.final_total is None:
        reason = ngettext(
            "Not in the final, so placed after the %(count)s team that was.",
            "Not in the final, so placed after the %(count)s teams that were.",
            finalists,
        ) % {"count": finalists}
    elif finalists == 1:
        reason = _("The only team in the final.")
    else:
        reason = _("Best total in the final: %(total)s.") % {"total": team.final_total}
    return [reason, *_explain_sharing(team, standings.teams_by_place[team.place])]


def _explain_scorers(team: TeamStanding, standings: Standings) -> list[str]:
    rows = [row for row in standings.ranking if row.player in team.scorers]
    scorers = ngettext(
        "Scores with its %(count)s player, at rank %(ranks)s.",
        "Scores with its %(count)s highest players, at ranks %(ranks)s.",
        len(rows),
    ) % {"count": len(rows), "ranks": show_list(row.rank for row in rows)}
    level = standings.teams_by_place[team.place] if team.place else [team]
    return [scorers, *explain_score([row.score for row in rows]), *_explain_sharing(team, level)]


def _explain_sharing(team: TeamStanding, level: Sequence[TeamStanding]) -> list[str]:
    others = len(level) - 1
    if not others:
        return []
    if others > MOST_TEAMS_NAMED:
        shared = ngettext(
            "Shares the place with %(count)s other team.",
            "Shares the place with %(count)s other teams.",
            others,
        )
        return [shared % {"count": others}]
    shared = (
        _("Shares the title with %(teams)s.")
        if team.place == 1
        else _("Shares the place with %(teams)s.")
    )
    return [shared % {"teams": show_list(each.team.name for each in level if each is not team)}]


def _explain_progress(team: TeamStanding, standings: Standings) -> list[str]:
    notes = []
    for stage in standings.seated_stages[-1:]:
        seats = stage.seats_by_team.get(team.team, 0)
        if not stage.is_round:
            held = ngettext("%(stage)s: %(count)s seat.", "%(stage)s: %(count)s seats.", seats)
            notes.append(held % {"stage": stage.label, "count": seats})
        if berths := stage.berths_by_team.get(team.team):
            won = ngettext("%(count)s berth won.", "%(count)s berths won.", berths)
            notes.append(won % {"count": berths})
    return notes


def explain_table(table: TableStanding, stage: StageStanding, names: dict[int, str]) -> list[str]:
    """Whatever the figures on the sheet do not say by themselves."""
    return [
        *_explain_unconfirmed(table.unconfirmed),
        *_explain_rulings(table, names),
        *_explain_substitutes(table, names),
        *_explain_ending(table, stage, names),
    ]


def _explain_unconfirmed(hands: Sequence[int]) -> list[str]:
    sentence = ngettext(
        "? Hand %(hands)s counts, but is not confirmed yet.",
        "? Hands %(hands)s count, but are not confirmed yet.",
        len(hands),
    )
    return [sentence % {"hands": show_list(map(str, hands))}] if hands else []


def _explain_rulings(table: TableStanding, names: dict[int, str]) -> list[str]:
    notes = []
    for number, result in enumerate(table.results, 1):
        offender, ruling = table.game.offender(result), table.game.ruling(result)
        if offender and ruling:
            player = table.seats[offender - 1].player_at(number)
            notes.append(ruling.sentence % {"hand": number, "name": names[player]})
    return notes


def _explain_substitutes(table: TableStanding, names: dict[int, str]) -> list[str]:
    notes = []
    for seat in table.seats:
        for before, after in zip(seat.occupants, seat.occupants[1:], strict=False):
            note = (
                _("%(new)s took over from %(old)s at hand %(hand)s, making it a stand-in's seat.")
                if before.entrant and not after.entrant
                else _("%(new)s took over from %(old)s at hand %(hand)s.")
            )
            people = {"new": names[after.player], "old": names[before.player]}
            notes.append(note % {**people, "hand": after.from_hand})
    return notes


def _explain_ending(table: TableStanding, stage: StageStanding, names: dict[int, str]) -> list[str]:
    notes = []
    if table.closed_early:
        notes.append(_("Closed early: %(reason)s") % {"reason": table.closed_early})
    if table.complete and not stage.is_round and not all(seat.entrant for seat in table.seats):
        notes.append(
            _("A stand-in takes no place.")
            if stage.is_final
            else _("A stand-in never goes through.")
        )
    if table.tied:
        tied = [table.seats[number - 1] for number in table.tied]
        note = (
            _("Level on %(total)s, so each draws a card: %(players)s.")
            if table.needs_draw
            else _("Level on %(total)s, and the higher card goes through: %(players)s.")
        )
        players = show_list(
            f"{names[seat.player]} {show_card(seat.drawn)}" if seat.drawn else names[seat.player]
            for seat in tied
        )
        notes.append(note % {"total": tied[0].tally.total, "players": players})
    return notes
