"""The audit log as plain sentences. Entries store facts, so each reader gets their own language."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_noop as _

from games.cards import show_card
from games.catalogue import TABLE_GAMES, read_result
from games.translation import show_list
from tournament.models import Action, AuditEntry, Event, Role
from tournament.models.assignments import show_round_tables
from tournament.models.stages import stage_label
from tournament.models.stand_ins import number_of_player, shown_name
from tournament.standings.explanations import (
    explain_draw,
    explain_giving_up,
    explain_result,
    shown_reason,
)
from tournament.standings.reading import read_names
from tournament.standings.shifts import explain_outcomes, explain_ranks

SENTENCES = {
    Action.EVENT_CREATED: _("%(who)s created the event “%(name)s”."),
    Action.EVENT_CHANGED: _("%(who)s set the event to “%(name)s”, %(public)s, %(time_zone)s."),
    Action.PRIVACY_CHANGED: _("%(who)s changed what the public sees: %(settings)s."),
    Action.ANNOUNCED: _("%(who)s changed the announcement."),
    Action.SCHEDULE_CHANGED: _("%(who)s changed the schedule of: %(stages)s."),
    Action.NOTICE_PUT_UP: _("%(who)s put up a notice."),
    Action.NOTICE_TAKEN_DOWN: _("%(who)s took the notice down."),
    Action.CREST_CHANGED: _("%(who)s changed the crest."),
    Action.COLOURS_CHANGED: _("%(who)s changed the teams' colours."),
    Action.RULES_CHANGED: _("%(who)s changed the rules: %(rules)s."),
    Action.FORMAT_CHANGED: _(
        "%(stage)s: %(who)s set the format. Tables: %(tables)s; through from each: %(advance)s; "
        "hands counted: %(counted)s of %(played)s."
    ),
    Action.ROUNDS_CHANGED: _("%(who)s set the rounds: %(rounds)s."),
    Action.TEAM_ADDED: _("%(who)s added the team %(team)s."),
    Action.TEAM_RENAMED: _("%(who)s renamed the team %(old)s to %(team)s."),
    Action.TEAM_REMOVED: _("%(who)s removed the team %(team)s."),
    Action.PLAYERS_ADDED: _("%(who)s added to the roster: %(players)s."),
    Action.PLAYER_CHANGED: _("%(who)s changed %(old)s to %(player)s (%(team)s)."),
    Action.PLAYER_REMOVED: _("%(who)s removed %(player)s from the roster."),
    Action.PLAYER_WITHDRAWN: _("%(who)s withdrew %(player)s."),
    Action.PLAYER_RETURNED: _("%(who)s brought %(player)s back."),
    Action.SITTING_OUT: _("%(stage)s: %(who)s noted that %(player)s sits it out."),
    Action.SITTING_IN: _("%(stage)s: %(who)s noted that %(player)s plays after all."),
    Action.CHECKED_IN: _("%(who)s checked in: %(players)s."),
    Action.CHECKED_OUT: _("%(who)s marked as not here: %(players)s."),
    Action.SIGN_UP_CHANGED: _("%(who)s changed sign-up: %(settings)s."),
    Action.LINKS_ISSUED: _("%(who)s made a private link for: %(players)s."),
    Action.LINKS_REVOKED: _("%(who)s revoked the private link of: %(players)s."),
    Action.SELF_SERVICE_CHANGED: _("%(who)s changed what players may do: %(settings)s."),
    Action.OFFICIAL_APPOINTED: _("%(who)s appointed %(user)s: %(role)s."),
    Action.TABLES_ASSIGNED: _("%(who)s set the tables of %(user)s: %(tables)s."),
    Action.OFFICIAL_DISMISSED: _("%(who)s removed %(user)s as %(role)s."),
    Action.PASSWORD_RESET: _("%(who)s reset the password of %(user)s."),
    Action.SLIP_ISSUED: _("%(who)s issued the slip “%(slip)s” for: %(tables)s."),
    Action.SLIP_CHANGED: _("%(who)s set the tables of the slip “%(slip)s”: %(tables)s."),
    Action.SLIP_REVOKED: _("%(who)s revoked the slip “%(slip)s”."),
    Action.SLIPS_PRINTED: _("%(who)s printed the slips for %(address)s."),
    Action.PHONE_JOINED: _("%(who)s signed in with a slip."),
    Action.PHONE_RENAMED: _("%(who)s changed their name from %(old)s."),
    Action.PHONE_WAITING: _("%(who)s asked to sign in with a slip that is already in use."),
    Action.PHONE_APPROVED: _("%(who)s let in the phone of %(phone)s."),
    Action.PHONE_REFUSED: _("%(who)s shut out the phone of %(phone)s."),
    Action.ORGANISER_CALLED: _("%(table)s: %(who)s called the organiser."),
    Action.CALL_ANSWERED: _("%(table)s: %(who)s answered the call."),
    Action.DEALT: _("%(table)s: %(who)s dealt hand %(hand)s."),
    Action.SHUFFLED: _("%(table)s: %(who)s had Daidee shuffle hand %(hand)s."),
    Action.DEALT_TO_PHONES: _("%(table)s: %(who)s dealt hand %(hand)s to the phones."),
    Action.CHOSEN_FOR_PHONES: _(
        "%(table)s: %(who)s chose the cards of hand %(hand)s, and dealt them to the phones."
    ),
    Action.REDEAL_ALLOWED: _("%(table)s: %(who)s allowed seat %(seat)s a redeal of hand %(hand)s."),
    Action.REDEAL_TOO_STRONG: _(
        "%(table)s: %(who)s refused seat %(seat)s a redeal of hand %(hand)s: too good a hand."
    ),
    Action.REDEAL_TOO_LATE: _(
        "%(table)s: %(who)s refused seat %(seat)s a redeal of hand %(hand)s: play had begun."
    ),
    Action.MISDEAL_VOIDED: _("%(table)s: %(who)s voided the deal of hand %(hand)s."),
    Action.STAGE_SEATED: _("%(stage)s: %(who)s seated %(tables)s."),
    Action.STAGE_RESEATED: _("%(stage)s: %(who)s reseated it. New sheets: %(tables)s."),
    Action.STAGE_UNSEATED: _("%(stage)s: %(who)s cleared the seating."),
    Action.SEATING_KEPT: _("%(stage)s: %(who)s kept the seating as it is."),
    Action.HANDS_IMPORTED: _("%(table)s: %(who)s imported its hands, %(count)s in all."),
    Action.HAND_RECORDED: _("%(table)s: %(who)s entered hand %(hand)s: %(result)s."),
    Action.HAND_CORRECTED: _("%(table)s: %(who)s entered hand %(hand)s anew: %(result)s."),
    Action.HAND_VOIDED: _("%(table)s: %(who)s voided hand %(hand)s (%(result)s)."),
    Action.HAND_CONFIRMED: _("%(table)s: %(who)s confirmed hand %(hand)s."),
    Action.HAND_QUERIED: _("%(table)s: %(who)s queried hand %(hand)s."),
    Action.QUERY_CLOSED: _("%(table)s: %(who)s closed the query of %(player)s on hand %(hand)s."),
    Action.RECORD_ATTACHED: _("%(table)s: %(who)s attached a record to hand %(hand)s."),
    Action.RECORD_WITHDRAWN: _("%(table)s: %(who)s took the record off hand %(hand)s."),
    Action.RESULT_UPHELD: _("%(table)s: %(who)s let hand %(hand)s stand in spite of its record."),
    Action.DRAW_RECORDED: _("%(table)s: %(who)s entered the draw: %(cards)s."),
    Action.CUT_DRAWN: _("%(who)s entered the draw across the cut."),
    Action.TABLE_CLOSED: _("%(table)s: %(who)s closed the table early."),
    Action.TABLE_REOPENED: _("%(table)s: %(who)s reopened the table."),
    Action.SUBSTITUTE_SEATED: _(
        "%(table)s: %(who)s gave seat %(seat)s to %(player)s from hand %(hand)s."
    ),
    Action.SUBSTITUTE_WITHDRAWN: _("%(table)s: %(who)s withdrew the substitute %(player)s."),
    Action.PENALTY_GIVEN: _("%(who)s gave %(team)s a penalty."),
    Action.PENALTY_WITHDRAWN: _("%(who)s withdrew a penalty of %(team)s."),
    Action.PUBLISHED: _("%(who)s published the standings, as publication %(number)s."),
    Action.NAME_ERASED: _("%(who)s erased a player's name, and all reasons and notes."),
    Action.NAMES_ERASED: _("%(who)s erased all names, reasons and notes."),
}


def describe(entry: AuditEntry) -> str:
    """What was done, and what followed."""
    return describer()(entry)


def describer() -> Callable[[AuditEntry], str]:
    """`describe` for many entries: it reads each event's names once."""
    names_in = cache(read_names)

    @cache
    def players_in(event: Event) -> dict[int, str]:
        return {player.number: str(player) for player in event.players.all()}

    def describe_entry(entry: AuditEntry) -> str:
        names = names_in(entry.event) if _NAMING_PLAYERS & entry.details.keys() else {}
        who = entry.actor
        if number := number_of_player(who):
            who = players_in(entry.event).get(number, who)
        return " ".join([_what_was_done(entry, who), *_what_followed(entry.details, names)])

    return describe_entry


def _what_was_done(entry: AuditEntry, who: str) -> str:
    words = {key: _WORDS.get(key, _plain)(value) for key, value in entry.details.items()}
    if numbers := entry.details.get("round_tables"):
        words["tables"] = show_list([show_round_tables(numbers), *entry.details["tables"]])
    if "individual" in words:
        words["team"] = gettext("player")
    # A penalty names a team or a player, in the one sentence.
    words.setdefault("team", words.get("player"))
    sentence = gettext(SENTENCES[Action(entry.action)]) % {**words, "who": who}
    if not words.get("reason"):
        return sentence
    return gettext("%(sentence)s Reason: %(reason)s") % {**words, "sentence": sentence}


_NAMING_PLAYERS = {
    "drawn",
    "byes",
    "seats_changed",
    "brought_forward",
    "berths_changed",
    "berths_given_up",
    "ranks_shifted",
    "cut_shifted",
    "places_shifted",
}


def _what_followed(facts: Mapping[str, Any], names: Mapping[int, str]) -> Iterator[str]:
    if lots := facts.get("lots"):
        labels = {lot.key: lot.label for game in TABLE_GAMES.values() for lot in game.lots()}
        for key, label in labels.items():
            if key in lots:
                yield gettext("%(label)s: %(drawn)s.") % {"label": label, "drawn": lots[key]}
    if "thrown_in" in facts:
        yield gettext("The cards of hand %(thrown_in)s were thrown in.") % facts
    for player, card in facts.get("drawn", ()):
        yield gettext("%(name)s drew %(card)s.") % {"name": names[player], "card": show_card(card)}
    if "byes" in facts:
        yield gettext("Byes: %(names)s.") % {"names": _plain([names[pk] for pk in facts["byes"]])}
    for player in facts.get("brought_forward", ()):
        yield gettext("The substitute %(name)s plays the replay.") % {"name": names[player]}
    for each in facts.get("hands_dropped", ()):
        sentence = ngettext(
            "%(table)s: hand %(count)s no longer counts.",
            "%(table)s: hands 1 to %(count)s no longer count.",
            each["count"],
        )
        yield sentence % each
    for each in facts.get("seats_changed", ()):
        people = {"left": names[each["left"]], "took": names[each["took"]]}
        yield gettext("%(left)s left %(table)s seat %(seat)s, and %(took)s took it.") % (
            each | people
        )
    for table in facts.get("draws_cancelled", ()):
        yield gettext("%(table)s: the draw is cancelled.") % {"table": table}
    if "cut_draw_cancelled" in facts:
        yield gettext("The draw across the cut is cancelled.")
    for each in facts.get("berths_changed", ()):
        yield gettext("%(table)s: going through: %(new)s. Before: %(old)s.") % {
            "table": each["table"],
            "new": _through(each["after"], names),
            "old": _through(each["before"], names),
        }
    for each in facts.get("berths_given_up", ()):
        who = each["team"] if "team" in each else names[each["player"]]
        yield explain_giving_up(stage_label(facts["stage"]), who, each["count"])
    yield from explain_ranks(facts, names)
    yield from explain_outcomes(facts, names)


def _through(outcome: list[tuple[int, str]] | str, names: Mapping[int, str]) -> str:
    if isinstance(outcome, str):
        return gettext("to be drawn") if outcome == "draw" else gettext("not settled")
    people = (f"{names[player]} ({team})" if team else names[player] for player, team in outcome)
    return show_list(people) or gettext("nobody")


def _plain(value: Any) -> str:
    if isinstance(value, list):
        return show_list(value) or gettext("none")
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    return str(value)


def _settings(changed: dict[str, Any]) -> str:
    phrases = []
    for field in Event._meta.fields:
        if field.name in changed:
            value = changed[field.name]
            shown = dict(field.flatchoices)[value] if field.choices else _plain(value)
            label = gettext("individuals") if field.name == "individuals" else field.verbose_name
            phrases.append(f"{label}: {shown}")
    return "; ".join(phrases)


def _rounds(rounds: dict[str, Any] | None) -> str:
    if rounds is None:
        return gettext("none")
    return _settings(rounds | {"round_count": rounds["count"], "cut": rounds["cut"] or []})


_WORDS: dict[str, Callable[[Any], object]] = {
    "cards": explain_draw,
    "player": shown_name,
    "players": lambda names: _plain(list(map(shown_name, names))),
    "public": lambda public: gettext("public") if public else gettext("private"),
    "reason": shown_reason,
    "result": lambda result: explain_result(read_result(result)),
    "role": lambda role: Role(role).label,
    "rounds": _rounds,
    "rules": _settings,
    "settings": _settings,
    "stage": stage_label,
    "stages": lambda keys: show_list(map(stage_label, keys)),
    "team": lambda team: team or gettext("stand-in"),
}
