"""Every route, as each role and as a stranger. A route that is not listed here fails the test."""

import re
from itertools import product
from uuid import uuid4

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import reverse
from rest_framework.test import APIClient

from tests.builders import (
    ADMIN,
    attach,
    fresh,
    official,
    phone,
    recorded_hand,
    series_with,
    set_up,
    standings,
    stranger,
    table,
)
from tests.routes import routes
from tournament.changes.calls import call_organiser
from tournament.changes.events import change_event
from tournament.changes.links import issue_link
from tournament.changes.penalties import penalise_team
from tournament.changes.publishing import publish_standings
from tournament.changes.self_service import change_self_service
from tournament.changes.slips import join_with_code
from tournament.changes.substitutes import seat_substitute
from tournament.models import Crest, HandQuery, Job, JobKind, JobState, Phone, Role
from tournament.models.links import digest_of
from tournament.web.pages.signing_in.identity import PHONE_KEY

ORGANISER = {"organiser"}
OWN_REFEREE = ORGANISER | {"referee", "slip"}
OWN_DEALER = ORGANISER | {"dealer"}
ANY_REFEREE = OWN_REFEREE | {"other table's referee", "other table's slip"}
STAFF = ANY_REFEREE | {"dealer"}
CREATORS = ORGANISER | {"other event's organiser"}
ACCOUNTS = (STAFF | CREATORS | {"stranger"}) - {"slip", "other table's slip"}
OWN_PLAYER = {"player", "player's program"}
SCORERS = OWN_REFEREE | OWN_PLAYER
ANY_PLAYER = OWN_PLAYER | {"other table's player"}
OUTSIDERS = {"anonymous", "revoked slip", "waiting phone", "other event's player"}
EVERYONE = ACCOUNTS | STAFF | ANY_PLAYER | OUTSIDERS
JOBS_OWNER = {"stranger"}
VIEWERS = "everyone if the event is public, and its staff if not"
WATCHERS = "the same, and the table's own players"
WEARERS = "the same, and all its players, whose pages need its crest, colours and rules"
IF_PRIVATE = {VIEWERS: STAFF, WATCHERS: STAFF | OWN_PLAYER, WEARERS: STAFF | ANY_PLAYER}

# Who may read (GET), and who may write (anything else).
ROUTES = {
    "healthz readyz": EVERYONE,
    "accounts:welcome accounts:let_in": set(),
    # No superuser is among these people.
    "accounts:backups accounts:download_backup accounts:restore api:backup": set(),
    "accounts:sign_in": EVERYONE,
    "accounts:sign_out": EVERYONE,
    "accounts:password": ACCOUNTS,
    "accounts:join api:join": EVERYONE,
    "accounts:reach": set(),
    # An empty frame, which asks the API for all that it shows.
    "referee:pad": EVERYONE,
    "referee:recorder api:moves api:finish_moves": OWN_REFEREE,
    "api:table api:hand api:confirm_hand api:call api:work_out": SCORERS,
    "player:link player:withdraw api:own_entry": EVERYONE,
    # Sign-up is closed here. While it is open, its form is for everyone.
    "player:sign_up api:sign_up": VIEWERS,
    "organiser:sign_ups organiser:sign_up_settings api:sign_ups api:sign_up_settings": ORGANISER,
    "player:own player:check_in player:leave api:own_page api:check_self_in": ANY_PLAYER,
    "player:query player:mend player:confirm api:query_hand": OWN_PLAYER,
    "referee:answer_query api:close_query": OWN_REFEREE,
    "organiser:links organiser:self_service organiser:settle": ORGANISER,
    "api:link api:self_service api:doubts": ORGANISER,
    "api:play": (WATCHERS, OWN_REFEREE | OWN_DEALER),
    "api:play_pause api:play_void api:play_computer": OWN_REFEREE | OWN_DEALER,
    "api:play_move api:play_call api:play_hint api:play_redeal api:play_ready": OWN_PLAYER,
    "player:card_table player:replay": OWN_PLAYER,
    "hall:watch": VIEWERS,
    "referee:card_table": OWN_REFEREE | OWN_DEALER,
    "api:play_time_out": OWN_REFEREE,
    "api:desk api:deal api:shuffle api:redeal api:misdeal": OWN_DEALER,
    "organiser:slips organiser:slip organiser:print_slips organiser:network": ORGANISER,
    "organiser:answer_request api:calls api:answer_call": ORGANISER,
    "api:slips api:slip api:slips_printed api:phone": ORGANISER,
    "hall:home hall:language": EVERYONE,
    "practice:start practice:join practice:table practice:replay": EVERYONE,
    # No role opens these, but any bearer's secret does, until it is found to have no such table.
    "api:open_practice api:practice_move api:practice_call": {"player's program"},
    "api:practice api:practice_seat api:practice_hint": set(),
    "api:practice_redeal api:practice_ready": set(),
    "hall:table hall:team hall:rules hall:projector hall:board_code": VIEWERS,
    "organiser:reveal organiser:privacy organiser:copy organiser:check_in": ORGANISER,
    "api:privacy api:copy api:check_in api:heartbeats": ORGANISER,
    "organiser:erase_names organiser:erase_player organiser:delete_event": ORGANISER,
    "api:erase_names api:erase_player api:delete_event": ORGANISER,
    "organiser:erase_removed api:erase_removed": ORGANISER,
    "organiser:erasure": JOBS_OWNER,
    "judge:judge api:verdicts api:replays": EVERYONE,
    "judge:job judge:report api:job api:job_report": JOBS_OWNER,
    "hall:replay api:hand_replay": VIEWERS,
    "referee:record api:record api:take_recorded_result api:uphold_result": OWN_REFEREE,
    "hall:board hall:results hall:publication": VIEWERS,
    "hall:ranking hall:places hall:stage hall:player hall:find_table hall:search": VIEWERS,
    "hall:checker hall:crib api:check": EVERYONE,
    "api:event_check": VIEWERS,
    "hall:staff": STAFF,
    "referee:tables referee:penalties": ANY_REFEREE,
    "referee:table referee:hand referee:void referee:draw": OWN_REFEREE,
    "referee:substitute referee:withdraw_substitute": OWN_REFEREE,
    "referee:close referee:reopen referee:withdraw_penalty": ORGANISER,
    "organiser:new_event organiser:upload_event": CREATORS,
    "organiser:control organiser:publish organiser:history organiser:download": ORGANISER,
    "organiser:players organiser:player organiser:new_team organiser:team": ORGANISER,
    "organiser:officials organiser:official organiser:remove_official": ORGANISER,
    "organiser:reset_password api:reset_password": ORGANISER,
    "organiser:settings organiser:details organiser:rules organiser:format": ORGANISER,
    "organiser:rounds organiser:entrants organiser:attendance organiser:cut_draw": ORGANISER,
    "organiser:seating organiser:keep_seating organiser:clear_seating": ORGANISER,
    "rosters:upload api:roster downloads:page downloads:pack api:pack api:pack_file": ORGANISER,
    "downloads:csv downloads:xlsx api:results_csv api:results_xlsx": VIEWERS,
    "paper:index paper:seating_plan paper:table_cards paper:notice paper:certificates": ORGANISER,
    "paper:score_sheets paper:blank_sheet paper:player_numbers paper:referees_guide": ORGANISER,
    "paper:find_table": ORGANISER,
    "paper:grid api:hands": OWN_REFEREE,
    # The series is public, and the event's organiser keeps it.
    "series:table series:projector series:code series:csv series:xlsx": EVERYONE,
    "api:series_table api:series_csv api:series_xlsx": EVERYONE,
    "series:new": CREATORS,
    "api:series_list": (EVERYONE, CREATORS),
    "series:control series:settings series:history series:delete series:add_event": ORGANISER,
    "series:add_contest series:contest series:remove_contest": ORGANISER,
    "series:add_merge series:undo_merge api:merges api:merge api:contests api:contest": ORGANISER,
    "api:series api:series_events api:series_history api:delete_series": ORGANISER,
    "api:root api:schema api:reference": EVERYONE,
    "api:events api:event_files": (EVERYONE, CREATORS),
    "api:event api:teams api:stages api:publications": (VIEWERS, ORGANISER),
    "api:standings api:board api:publication": VIEWERS,
    "api:players": (ANY_REFEREE, ORGANISER),
    "api:tables api:penalties": ANY_REFEREE,
    "api:hand_versions api:void api:draw": OWN_REFEREE,
    "api:substitutions api:withdraw_substitution": OWN_REFEREE,
    "api:rules api:next_step api:history api:file api:team api:player": ORGANISER,
    "api:officials api:official api:close api:reopen api:withdraw_penalty": ORGANISER,
    "api:rounds api:entrants api:sitting_out api:cut_draw": ORGANISER,
    "api:format api:proposal api:seating api:keep_seating api:clear_seating": ORGANISER,
    "hall:crest hall:colours hall:event_checker hall:event_crib": WEARERS,
    "hall:about hall:calendar": VIEWERS,
    "organiser:announcement organiser:notice organiser:crest organiser:colours": ORGANISER,
    "organiser:schedule organiser:start_sitting paper:poster": ORGANISER,
    "api:announcement api:schedule api:notice api:crest api:colours": (VIEWERS, ORGANISER),
}
ALLOWED = {name: who for names, who in ROUTES.items() for name in names.split()}


def methods_of(view):
    if hasattr(view, "cls"):
        return [
            name for name in ("get", "post", "put", "patch", "delete") if hasattr(view.cls, name)
        ]
    return ["get", "post"]


def is_turned_away(response):
    to_sign_in = response.status_code == 302 and re.match(r"/(sign-in|join)/", response.url)
    return response.status_code in (401, 403, 404) or bool(to_sign_in)


def seated_at(event, name):
    return [event.players.get(pk=seat.player) for seat in standings(event).tables[name].seats]


@pytest.fixture
def people(finished):
    """An account, a slip's phone, or the token of a player's link."""
    other, h1, h2 = set_up("other"), seated_at(finished, "H1"), seated_at(finished, "H2")
    change_self_service(event=finished, self_check_in=True, players_keep_score=True, by=ADMIN)
    return {
        "player": issue_link(player=h1[1], by=ADMIN),
        "player's program": issue_link(player=h1[2], by=ADMIN),
        "other table's player": issue_link(player=h2[1], by=ADMIN),
        "other event's player": issue_link(player=other.players.first(), by=ADMIN),
        "organiser": official(finished, Role.ORGANISER),
        "referee": official(finished, Role.REFEREE, "H1"),
        "other table's referee": official(finished, Role.REFEREE, "H2", name="other-referee"),
        "dealer": official(finished, Role.DEALER, "H1"),
        "other event's organiser": official(other, Role.ORGANISER),
        "stranger": stranger(),
        "anonymous": None,
        "slip": phone(finished, "H1"),
        "other table's slip": phone(finished, "H2"),
        "revoked slip": phone(finished, "H1", revoked=True),
        "waiting phone": join_with_code(code=finished.slips.first().code, name="Second"),
    }


@pytest.fixture
def address(finished, people):
    team, key = finished.teams.first(), uuid4()
    penalise_team(team=team, reason="A hint", key=key, by=ADMIN)
    h1 = table(finished, "H1")
    seat_substitute(table=h1, seat=1, from_hand=2, name="Reserve", team=team, key=key, by=ADMIN)
    attach(finished, "H1", 1, recorded_hand()[0])
    job = Job(id=key, kind="judge_records", owner=people["stranger"], state=JobState.DONE)
    job.report.save("report", ContentFile(b"{}"))
    finished.jobs.create(kind=JobKind.RESULTS_PACK, state=JobState.DONE, report=job.report.name)
    call_organiser(table=h1, key=key, by=ADMIN)
    Crest.objects.create(event=finished)
    HandQuery.objects.create(key=key, player=seated_at(finished, "H1")[0], table=h1, number=1)
    publish_standings(event=finished, by=ADMIN)
    rows = {"team": team, "player": finished.players.first(), "official": finished.officials.last()}
    rows |= {"slip": finished.slips.first(), "phone": people["slip"]}
    rows |= dict.fromkeys(["remove_official", "reset_password"], rows["official"])
    rows["erase_player"] = rows["link"] = rows["player"]
    rows["erasure"] = Job.objects.create(kind=JobKind.ERASURE, owner=people["stranger"])
    series = series_with(finished)
    series.organisers.add(people["organiser"])
    rows |= dict.fromkeys(["contest", "remove_contest"], series.contests.last())
    rows |= dict.fromkeys(["merge", "undo_merge"], series.merges.get())
    values = {
        "series": "year",
        "slug": "cup",
        "table": "H1",
        "number": 1,
        "move": 1,
        "kind": "heats",
    }
    values["token"] = issue_link(player=seated_at(finished, "H2")[2], by=ADMIN)
    finished.sign_ups.create(name="Late", link_digest=digest_of(values["token"]))

    def address(name, arguments):
        row = rows.get(name.partition(":")[2])
        return reverse(
            name, kwargs={each: values.get(each, row.pk if row else key) for each in arguments}
        )

    return address


def test_every_route_has_its_line():
    assert {name for name, _, _ in routes()} == ALLOWED.keys()


@pytest.mark.parametrize("public", [True, False])
@pytest.mark.thorough
def test_every_route_lets_in_exactly_those_it_should(finished, people, address, public):
    change_event(event=finished, public=public, by=ADMIN)
    revision = fresh(finished).revision
    wrong = []
    for who, user in people.items():
        client = APIClient()
        if isinstance(user, Phone):
            session = client.session
            session[PHONE_KEY] = user.pk
            session.save()
        elif who == "player's program":
            client.credentials(HTTP_AUTHORIZATION=f"Bearer {user}")
        elif isinstance(user, str):
            # The cookie is set by hand, so that a link can be tried on another event.
            client.cookies["player-cup"] = user
        elif user:
            client.force_login(user)
        session = client.cookies.copy()
        for name, arguments, view in routes():
            if who == "player's program" and not name.startswith("api:"):
                continue
            # Whether the event is public matters only to its own routes.
            for method in methods_of(view) if public or "slug" in arguments else ():
                allowed = ALLOWED[name]
                allowed = allowed[method != "get"] if isinstance(allowed, tuple) else allowed
                if isinstance(allowed, str):
                    allowed = EVERYONE if public else IF_PRIVATE[allowed]
                with transaction.atomic():
                    client.cookies = session.copy()
                    response = getattr(client, method)(address(name, arguments))
                    changed = fresh(finished).revision != revision
                    transaction.set_rollback(True)
                if response.status_code == 405:
                    continue
                is_hidden = not public and "slug" in arguments and who not in STAFF
                if (
                    is_turned_away(response) == (who in allowed)
                    or (changed and who not in allowed)
                    or (is_hidden and who in ACCOUNTS - allowed and response.status_code != 404)
                ):
                    wrong.append(f"{who}: {method} {name}: {response.status_code}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.thorough
def test_no_write_of_the_api_takes_an_unknown_key(finished, people, address, admin_user, api):
    clients = [api(admin_user), APIClient(headers={"Authorization": f"Bearer {people['player']}"})]
    refused, taken = set(), set()
    for name, arguments, view in routes():
        methods = {"post", "put", "patch"}.intersection(methods_of(view))
        for client, method in product(clients, methods if name.startswith("api:") else ()):
            with transaction.atomic():
                response = getattr(client, method)(address(name, arguments), {"colour_of": 1})
                transaction.set_rollback(True)
            if response.status_code < 300:
                taken.add(name)
            elif b"colour_of" in response.content:
                refused.add(name)
    # These answer 200 with a verdict, which is that the record is invalid.
    assert taken == {"api:verdicts", "api:replays"}
    assert refused >= {"api:link", "api:play_ready", "api:check_self_in", "api:hand"}
