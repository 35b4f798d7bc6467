"""Short ways to bring an event to the point where a test begins."""

import io
import json
from random import Random

import msgspec
from django.contrib.auth.models import User
from knox.models import AuthToken
from rest_framework.test import APIClient

from games.big_two.points import Result
from games.big_two.random_play import random_record
from games.catalogue import DEFAULT_GAME
from games.jiaxing_atom.table import Result as Won
from games.judging import judge
from tests.processes import PASSWORD
from tournament.access import Actor
from tournament.changes.events import create_event
from tournament.changes.hands import record_hand, void_hand
from tournament.changes.links import issue_link
from tournament.changes.officials import appoint_official
from tournament.changes.players import add_players
from tournament.changes.recordings import attach_record
from tournament.changes.rounds import change_rounds
from tournament.changes.seating import seat_stage
from tournament.changes.series.contests import add_contest, add_event
from tournament.changes.series.merges import merge_names
from tournament.changes.series.settings import create_series
from tournament.changes.slips import issue_slip, join_with_code, revoke_slip
from tournament.changes.substitutes import seat_substitute
from tournament.files.event_file.exporting import encode_event_file, export_event
from tournament.files.event_file.importing import import_event
from tournament.files.event_file.reading import read_event_file
from tournament.models import Event, StageKind
from tournament.rules import DEFAULT_TEAMS, EVENT_RULES, RoundRules, drops_hands
from tournament.standings.proposal import propose_seating
from tournament.standings.reading import read_people, read_standings
from tournament.standings.report import standings_report
from tournament.web.pages.lookups import table_in_format
from tournament.web.pages.signing_in.links import link_path

ADMIN = Actor.command("test")


def rules_of(game, hands, counted=None):
    counting = {"hands_counted": counted or hands} if drops_hands(game) else {}
    return EVENT_RULES[game.name](hands_played=hands, **counting)


def set_up(
    slug="cup",
    *,
    public=True,
    heats=4,
    semis=2,
    squad=None,
    hands=2,
    counted=None,
    game=DEFAULT_GAME,
):
    event = create_event(
        slug=slug,
        name=f"The {slug}",
        public=public,
        game=game,
        rules=rules_of(game, hands, counted),
        table_counts={StageKind.HEATS: heats, StageKind.SEMIS: semis},
        by=ADMIN,
    )
    numbers = range(1, (squad or heats or 1) + 1)
    players = [(f"{team} {number}", team) for team in event.teams.all() for number in numbers]
    add_players(event=event, players=players, by=ADMIN)
    return event


def set_up_club(
    players=8, slug="club", *, teams=(), hands=1, public=True, game=DEFAULT_GAME, **rounds
):
    """Players called P1, P2…, dealt round the teams if there are any. No `count`, no rounds."""
    rules = rules_of(game, hands)
    event = create_event(
        slug=slug, name=f"The {slug}", public=public, game=game, rules=rules, teams=teams, by=ADMIN
    )
    if rounds:
        change_rounds(event=event, rounds=RoundRules(**rounds), by=ADMIN)
    sides = list(event.teams.all()) or [None]
    people = [(f"P{n + 1}", sides[n % len(sides)]) for n in range(players)]
    add_players(event=event, players=people, by=ADMIN)
    return fresh(event)


def series_with(event):
    """A published event of the usual teams, a contest entered by hand, and a merge."""
    series = create_series(slug="year", name="The year", public=True, by=ADMIN)
    add_event(series=series, event=event, by=ADMIN)
    add_contest(series=series, name="Football", awards=[("Year 9", 5), ("Year 10", 3)], by=ADMIN)
    merge_names(series=series, name="Year 9", same_as="Y09", by=ADMIN)
    return series


def player(event, name):
    return event.players.get(name=name)


def official(event, role, *tables, name=None):
    name = name or f"{event.slug}-{role}"
    assigned = [table(event, each) for each in tables]
    return appoint_official(
        event=event, username=name, password=PASSWORD, role=role, tables=assigned, by=ADMIN
    ).user


def slip(event, *tables, **options):
    assigned = [table(event, each) for each in tables]
    return issue_slip(event=event, label="Slip", tables=assigned, by=ADMIN, **options)


def phone(event, *tables, revoked=False):
    joined = join_with_code(code=slip(event, *tables).code, name="Holder")
    if revoked:
        revoke_slip(slip=joined.slip, by=ADMIN)
    return joined


def link(player, client=None):
    """A phone that has opened a new link of the player's."""
    client = client or APIClient()
    client.get(link_path(player.event, issue_link(player=player, by=ADMIN)))
    return client


def stranger():
    return User.objects.create_user("stranger")


def token_for(user):
    return AuthToken.objects.create(user)[1]


def table(event, name):
    return table_in_format(event, name)


def stage(event, kind):
    return fresh(event).stages.get(key=kind)


def fresh(event):
    return Event.objects.get(pk=event.pk)


def seating_of(event, *tables):
    """From players' names to ids. None stays a stand-in."""
    ids = dict(event.players.values_list("name", "pk"))
    return [[name and ids[name] for name in names] for names in tables]


def seat(event, kind, *tables, **options):
    seating = seating_of(event, *tables) if tables else propose_seating(stage(event, kind))
    return seat_stage(stage=stage(event, kind), seating=seating, by=ADMIN, **options)


def enter(event, name, number, *cards_left, by=ADMIN, **options):
    rulings = [options.pop(key, None) for key in ("timed_out", "failed_to_block")]
    result = Result(cards_left, *rulings)
    return record_hand(table=table(event, name), number=number, result=result, by=by, **options)


def win(event, name, number, *winners, by=ADMIN, **options):
    """Enter a hand of Atom."""
    at = table(event, name)
    return record_hand(table=at, number=number, result=Won(winners), by=by, **options)


def correct(event, name, number, *cards_left, replaces=1, **options):
    return enter(event, name, number, *cards_left, replaces=replaces, reason="Misread", **options)


def void_latest(event, name):
    number = len(standings(event).tables[name].results)
    at = table(event, name)
    replaces = at.latest_version(number).version
    void_hand(table=at, number=number, replaces=replaces, reason="Misdeal", by=ADMIN)


def substitute(event, team, *, at="H1", number=1, from_hand=1, name="Reserve", **options):
    return seat_substitute(
        table=table(event, at),
        seat=number,
        from_hand=from_hand,
        name=name,
        team=team and event.teams.get(name=team),
        by=ADMIN,
        **options,
    )


def play_table(event, name, cards_left=(0, 1, 2, 3)):
    for number in range(1, table(event, name).stage.counting.played + 1):
        enter(event, name, number, *cards_left)


def play_stage(event, kind):
    played = stage(event, kind)
    for number in range(1, played.table_count + 1):
        play_table(event, played.table_name(number))


def recorded_hand(number=1, leader=None, seed=1):
    """A whole hand as a parsed record, and its result."""
    record = random_record(Random(seed), number=number, leader=leader)
    return json.loads(msgspec.json.encode(record)), judge(record).result


def attach(event, name, number, record, **options):
    attach_record(table=table(event, name), number=number, record=record, by=ADMIN, **options)


def standings(event):
    return read_standings(fresh(event))


def report(event):
    return standings_report(event.slug, standings(event), read_people(event))


def totals(event, name):
    return [each.tally.total for each in standings(event).tables[name].seats]


def outcomes(event):
    return {team["team"]: (team["place"], team["total"]) for team in report(event)["teams"]}


def seats(*teams):
    return [
        {"player": f"Player {n}", "team": team} for n, team in enumerate(teams or DEFAULT_TEAMS)
    ]


def document(*stages, **keys):
    head = {"format": 1, "slug": "file", "name": "From a file", "teams": list(DEFAULT_TEAMS)}
    return head | {"stages": list(stages)} | keys


def imported(source):
    data = source if isinstance(source, bytes) else json.dumps(source).encode()
    return import_event(file=read_event_file(io.BytesIO(data)), by=ADMIN)


def exported(event):
    return json.loads(encode_event_file(export_event(event)))


def report_after_round_trip(event):
    copy = imported(exported(event) | {"slug": f"{event.slug}-again"})
    return report(copy) | {"slug": event.slug}
