"""Events that between them show every form, and what to type into each form."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from knox.models import AuthToken

from games.catalogue import DEFAULT_GAME
from tests import builders
from tests.builders import ADMIN, enter, play_stage, play_table, seat, set_up, table
from tests.crests import picture
from tests.processes import PASSWORD
from tournament.access import Actor
from tournament.changes.attendance import sit_out, withdraw_player
from tournament.changes.calls import call_organiser
from tournament.changes.check_in import check_in
from tournament.changes.dealing import DeskVersion, record_deal
from tournament.changes.endings import close_table
from tournament.changes.events import change_privacy
from tournament.changes.face import change_crest, change_notice
from tournament.changes.links import issue_link
from tournament.changes.penalties import penalise_team
from tournament.changes.players import add_players
from tournament.changes.practice.opening import open_table
from tournament.changes.publishing import publish_standings
from tournament.changes.queries import query_hand
from tournament.changes.schedule import Slot, change_schedule
from tournament.changes.self_service import change_self_service
from tournament.changes.sign_ups import change_sign_up, refuse_entries
from tournament.changes.signing_up import Sender, sign_up
from tournament.changes.slips import join_with_code
from tournament.changes.substitutes import seat_substitute
from tournament.jobs.batches import MOST_ON_THE_SPOT
from tournament.models import Role
from tournament.web.accounts.letting_in import let_in_path
from tournament.web.organiser.attendance import BUTTONS
from tournament.web.pages.signing_in.first_organiser import welcome_path
from tournament.web.pages.signing_in.links import link_path

NEW_PASSWORD = "a-new-long-password"
# The walk opens each view once, and only these lead to some pages.
FULLER_PAGES = {
    "/e/cup/",
    "/e/cup/control/paper/",
    "/e/drawn/",
    "/e/drawn/control/paper/",
    "/e/drawn/places/",
    "/e/drawn/ranking/",
    "/e/drawn/search/?q=P",
    "/e/drawn/stages/round-1/",
    "/e/new/about/",
    "/e/old/",
    "/e/old/control/",
    "/e/old/control/paper/",
}


@dataclass
class Case:
    path: str
    typed: dict = field(default_factory=dict)
    rival: dict | None = None
    """What is typed otherwise in a second tab."""
    button: str | None = None
    """Its name or value. Otherwise it is the plain button of the page's last form."""
    second_button: str | None = None
    """The one to press on the page that shows what the form would do."""
    adds: bool = False
    """The form overwrites nothing, so a second tab's is as good as the first's."""
    stores: bool = True
    signed_in: bool = True
    prepare: Callable | None = None
    link: str = ""
    """A player's, which the browser opens first."""


def reasoned(path, **options):
    return Case(path, {"reason": "One reason"}, {"reason": "Another"}, **options)


def named(path, key="name", others=None, **options):
    return Case(path, {key: "One"} | (others or {}), {key: "Another"}, **options)


def cards(*counts, prefix=""):
    return {f"{prefix}cards_{seat}": count for seat, count in enumerate(counts, 1)}


def passwords(prefix="", password=NEW_PASSWORD):
    return {f"{prefix}password1": password, f"{prefix}password2": password}


def crest(colour):
    return {"crest": lambda: ContentFile(picture(colour=colour), "crest.png")}


def before_the_day():
    event = set_up("new", heats=1, semis=0, squad=2)
    player, here = event.players.all()[:2]
    check_in(event=event, players=[here.pk], present=True, by=ADMIN)
    team = event.teams.create(name="Empty", position=9)
    referee = builders.official(event, Role.REFEREE).offices.get()
    official = f"/e/new/control/officials/{referee.pk}/"
    at = "/e/new/control/"
    colour = f"team_{team.pk}"
    change_notice(event=event, notice="Lunch is at one", by=ADMIN)
    change_crest(event=event, png=picture(), by=ADMIN)
    change_schedule(event=event, slots={"heats": Slot(minutes=30)}, by=ADMIN)
    file = {"file": lambda: ContentFile(json.dumps(builders.document()), "event.json")}
    return [
        named("/events/new/", others={"reading": "5-of-7"}, adds=True),
        Case("/events/import/", file, {}),
        named(f"{at}copy/", adds=True),
        named(f"{at}players/", "stand_ins", adds=True),
        named(f"{at}players/{player.pk}/"),
        Case(f"{at}players/{player.pk}/", button="remove"),
        Case(
            f"{at}roster/", {"paste": "Name,Team\nA,Y09"}, {"paste": "Name,Team\nB,Y09"}, adds=True
        ),
        Case(f"{at}roster/", {"paste": "Name,Team\nA,Y09"}, second_button="again", stores=False),
        named(f"{at}teams/new/", adds=True),
        named(f"{at}teams/{team.pk}/"),
        Case(f"{at}teams/{team.pk}/", button="remove"),
        *(Case(f"{at}check-in/", button=name) for name in ("arrived", "absent", "team")),
        named(f"{at}officials/", "username", {"password": NEW_PASSWORD}, adds=True),
        Case(official, {"tables": table(event, "H1").pk}, {"tables": table(event, "F1").pk}),
        Case(f"{official}remove/"),
        Case(f"{official}password/", {"password": NEW_PASSWORD}, {"password": NEW_PASSWORD * 2}),
        Case(f"{at}players/{player.pk}/erase/"),
        Case(f"{at}players/removed/erase/"),
        Case(f"{at}settings/erase/", {"name": event.name}, {}),
        Case(f"{at}settings/delete/", {"name": event.name}, {}),
        named(f"{at}settings/event/"),
        named(f"{at}settings/announcement/", "host"),
        named(f"{at}settings/schedule/", "heats_place"),
        Case(f"{at}settings/colours/", {colour: "#ffee00"}, {colour: "#000000"}),
        Case(f"{at}settings/crest/", crest("red"), crest("blue")),
        Case(f"{at}settings/crest/", button="remove"),
        named(f"{at}notice/", "notice"),
        Case(f"{at}notice/", button="remove"),
        Case(f"{at}stages/heats/start/", rival={}),
        Case(f"{at}settings/privacy/", {"final_held_back": "on"}, {"name_display": "short"}),
        Case(f"{at}settings/rules/", {"rewards": "4, 3, 2, 1"}, {"rewards": "9, 3, 2, 1"}),
        Case(f"{at}stages/heats/format/", {"hands_played": 3}, {"hands_played": 4}),
        Case(f"{at}stages/heats/", rival={"H1_1": ""}),
    ]


def during_the_heats():
    event = set_up("cup", heats=5, squad=5)
    seat(event, "heats")
    h1, h2, _h3, h4, h5 = (table(event, f"H{number}") for number in range(1, 6))
    enter(event, "H1", 1, 1, 2, 3, 4, timed_out=3)
    builders.attach(event, "H1", 1, builders.recorded_hand()[0])
    record_deal(table=h2, seen=DeskVersion(1, 0, h2.sheet_id), by=ADMIN)
    play_table(event, "H3", (0, 2, 2, 3))
    enter(event, "H4", 1, 0, 1, 2, 3)
    close_table(table=h4, reason="Late", by=ADMIN)
    substitution = seat_substitute(table=h5, seat=1, name="Sub", team=None, from_hand=1, by=ADMIN)
    teams = list(event.teams.all())
    penalty = penalise_team(team=teams[0], reason="Noise", by=ADMIN)
    call_organiser(table=h1, by=ADMIN)
    used, unused = builders.phone(event, "H1").slip, builders.slip(event, "H2")
    join_with_code(code=used.code, name="Waiting")
    at, referee = "/e/cup/control/", "/e/cup/referee/"
    desk = "/admin/tournament/table/{.pk}/change/".format
    return [
        *(Case(at, button=name) for name in ("answer", "approve", "refuse")),
        named(f"{at}slips/", "label", {"tables": h1.pk}, adds=True),
        Case(f"{at}slips/", button="missing"),
        Case(f"{at}slips/", button="address"),
        Case(f"{at}slips/{used.pk}/", {"tables": h2.pk}, {"tables": h4.pk}),
        Case(f"{at}slips/{used.pk}/", button="remove"),
        named("/join/", others={"code": unused.code}, signed_in=False, adds=True),
        reasoned(f"{at}stages/heats/clear/"),
        Case(f"{at}downloads/"),
        Case(f"{at}paper/grid/H2/", cards(0, 1, 2, 3, prefix="1-"), {"1-cards_2": 9}),
        Case(f"{referee}H2/", cards(0, 1, 2, 3), {"cards_2": 9}),
        Case(f"{referee}H3/hands/2/", {"cards_2": 8, "reason": "Misread"}, {"cards_2": 9}),
        reasoned(f"{referee}H3/hands/2/void/"),
        Case(
            f"{referee}H2/hands/1/record/",
            {"record": json.dumps(builders.recorded_hand()[0])},
            {"record": json.dumps(builders.recorded_hand(seed=2)[0])},
        ),
        Case(
            f"{referee}H1/hands/1/record/",
            {"decision": "uphold", "reason": "Agreed"},
            {"decision": "take"},
        ),
        Case(f"{referee}H3/draw/", {"card_2": "2S", "card_3": "3D"}, {"card_2": "AS"}),
        named(f"{referee}H2/substitute/", others={"seat": 1}),
        reasoned(f"{referee}H5/substitute/{substitution.key}/withdraw/"),
        reasoned(f"{referee}H1/close/"),
        reasoned(f"{referee}H4/reopen/"),
        named(f"{referee}penalties/", "reason", {"team": teams[1].pk}, adds=True),
        reasoned(f"{referee}penalties/{penalty.key}/withdraw/"),
        Case(desk(h5), button="shuffle"),
        Case(desk(h5), button="deal"),
        Case(desk(h5), button="phones"),
        named(desk(h2), "misdeal-reason", button="misdeal"),
        Case(
            desk(h2),
            {"redeal-cards": "3D 4D 5D 6D 7D 8D 9D 3C 4C 5C 6C 7C 8C"},
            {},
            button="redeal",
        ),
    ]


def seating_rounds():
    event = builders.set_up_club(8, "swaps", count=3)
    seat(event, "round-1")
    add_players(event=event, players=[("Late", None)], by=ADMIN)
    first, second = (f"/e/swaps/control/stages/round-{number}/" for number in (1, 2))
    return [
        Case(second, rival={"override": "Another"}),
        Case(second, button="all"),
        Case(second, {"pick": ["1-1", "2-1"]}, button="swap", stores=False),
        Case(first, button="add_table", stores=False),
    ]


def running_rounds():
    event = builders.set_up_club(9, "drawn", count=1, cut=3)
    seat(event, "round-1", ["P1", "P2", "P3", "P4"], ["P5", "P6", "P7", "P8"])
    play_stage(event, "round-1")
    card = f"card_{builders.player(event, 'P2').pk}"
    door = builders.set_up_club(4, "door", count=2)
    here, resting, gone, _late = door.players.all()
    check_in(event=door, players=[here.pk, resting.pk], by=ADMIN)
    sit_out(player=resting, stage=builders.stage(door, "round-1"), by=ADMIN)
    withdraw_player(player=gone, by=ADMIN)
    at = "/e/door/control/"
    return [
        named("/events/new/?format=open", adds=True),
        Case("/events/new/?format=open", button="work_out", stores=False),
        Case("/e/drawn/control/draw/", {card: "2S"}, {card: "AS"}),
        Case(f"{at}settings/rounds/", {"count": 3}, {"count": 4}),
        named(f"{at}settings/entrants/", "teams"),
        *(Case(f"{at}check-in/", button=name) for name in ("everybody", "nobody")),
        *(Case(f"{at}attendance/", button=name) for name in BUTTONS),
    ]


def players_keeping_score():
    event = builders.set_up_club(4, "own", count=1, hands=2)
    seat(event, "round-1", ["P1", "P2", "P3", "P4"])
    [late] = add_players(event=event, players=[("Late", None)], by=ADMIN)
    change_self_service(event=event, self_check_in=True, players_keep_score=True, by=ADMIN)
    one, other = (builders.player(event, name) for name in ("P1", "P2"))
    enter(event, "R1-1", 1, 0, 1, 2, 3, by=Actor.playing(one))
    query = query_hand(table=table(event, "R1-1"), number=1, words="No", by=Actor.playing(one))
    playing = {"link": link_path(event, issue_link(player=other, by=ADMIN)), "signed_in": False}
    at, own = "/e/own/control/", "/e/own/me/"
    return [
        Case(f"{at}settings/players/", {"self_check_in": ""}, {"players_keep_score": ""}),
        Case(f"{at}players/links/"),
        Case(f"{at}players/links/", {"whose": "all"}, {}, button="revoke"),
        *(Case(at, button=name) for name in ("close", "confirm")),
        named(f"/e/own/referee/R1-1/queries/{query.key}/", "answer"),
        Case(own, stores=False, **playing),
        Case(own, button="right", **playing),
        Case(own, button="here", link=link_path(event, issue_link(player=late, by=ADMIN))),
        named(f"{own}R1-1/query/", "words", **playing),
        Case(f"{own}R1-1/hands/1/", {"cards_2": 8, "reason": "Misread"}, {"cards_2": 9}, **playing),
    ]


def keeping_a_series(event):
    series, at = builders.series_with(event), "/s/year/control/"
    series.organisers.add(builders.official(event, Role.ORGANISER))
    contest, merge = f"{at}contests/{series.contests.last().pk}/", series.merges.get()
    return [
        named("/series/new/", adds=True),
        named(f"{at}settings/"),
        Case(f"{at}events/"),
        named(f"{at}contests/", others={"awards": "Y09, 5"}, adds=True),
        Case(contest, {"awards": "Y09, 5"}, {"awards": "Y09, 3"}),
        Case(f"{contest}remove/"),
        Case(f"{at}merges/", {"name": "Year 10", "same_as": "Y10"}, {}),
        Case(f"{at}merges/{merge.pk}/undo/"),
        Case(f"{at}delete/", {"name": series.name}, {}),
    ]


def signing_up():
    event = builders.set_up_club(0, "entering")
    change_sign_up(event=event, is_open=True, cap=None, by=ADMIN)
    token, _refused = (
        sign_up(event=event, key=uuid4(), name=name, sender=Sender("")) for name in "AB"
    )
    waiting, refused = event.sign_ups.values_list("pk", flat=True)
    refuse_entries(event=event, entries=[refused], by=ADMIN)
    at = "/e/entering/control/sign-up/"
    return [
        named("/e/entering/sign-up/", signed_in=False, adds=True),
        Case(link_path(event, token), signed_in=False),
        Case(f"{at}settings/", {"cap": 8}, {"cap": 9}),
        *(Case(at, {"entries": waiting}, {}, name) for name in ("approve", "refuse")),
        *(Case(f"{at}?ended", {"entries": refused}, {}, name) for name in ("restore", "delete")),
    ]


def later_on():
    events = [set_up(slug, heats=2, semis=0, hands=1) for slug in ("marked", "done", "old")]
    marked, done, old = events
    for event in events:
        seat(event, "heats")
        play_stage(event, "heats")
        seat(event, "final")
    builders.correct(marked, "H1", 1, 3, 2, 1, 0)
    play_stage(done, "final")
    play_stage(old, "final")
    publish_standings(event=old, by=ADMIN)
    change_privacy(event=done, final_held_back=True, by=ADMIN)
    return [
        *seating_rounds(),
        *running_rounds(),
        *signing_up(),
        *keeping_a_series(old),
        *players_keeping_score(),
        reasoned("/e/marked/control/stages/final/keep/"),
        named("/e/done/control/publish/", "note"),
        Case("/e/done/control/reveal/"),
        Case("/admin/tournament/event/", {"action": "publish", "_selected_action": done.pk}, {}),
    ]


def outside_events(superuser):
    user = User.objects.create_user("somebody", password=PASSWORD)
    group = Group.objects.create(name="Group")
    record = json.dumps(builders.recorded_hand()[0])
    batch = "\n".join([record] * (MOST_ON_THE_SPOT + 1))
    sign_in = {"username": superuser.username, "password": PASSWORD}
    change = {"old_password": PASSWORD} | passwords("new_")
    other = NEW_PASSWORD * 2
    users, groups, tokens = "/admin/auth/user/", "/admin/auth/group/", "/admin/knox/authtoken/"
    token = AuthToken.objects.create(user)[0]

    game = DEFAULT_GAME
    code = open_table(game=game, rules=game.rules_type(), with_friends=True, token="", address="")

    def nobody_organises():
        User.objects.update(is_active=False)

    return [
        named(welcome_path(), "username", passwords(), signed_in=False, prepare=nobody_organises),
        # A true backup replaces the tables, and so is sent in `tests/browser/test_backups.py`.
        Case(
            f"{welcome_path()}restore/",
            {"file": lambda: ContentFile(b"no zip", name="backup.zip")},
            stores=False,
            signed_in=False,
            prepare=nobody_organises,
        ),
        Case(let_in_path(user), passwords("new_"), passwords("new_", other), signed_in=False),
        Case("/sign-in/", sign_in, signed_in=False, stores=False),
        Case("/admin/login/", sign_in, signed_in=False, stores=False),
        Case("/", stores=False),
        Case("/admin/", stores=False),
        Case("/password/", change, passwords("new_", other)),
        Case("/admin/password_change/", change, passwords("new_", other)),
        Case("/practice/", signed_in=False),
        Case("/practice/", button="with_friends"),
        Case("/practice/join/", {"code": code}, {}),
        Case("/judge/", {"record": record}, stores=False),
        Case("/judge/", {"record": f"{record}\n{record}"}, stores=False),
        Case("/judge/", {"record": batch}, {}, adds=True),
        named(f"{users}add/", "username", passwords(), adds=True),
        named(f"{users}{user.pk}/change/", "first_name"),
        Case(f"{users}{user.pk}/password/", passwords(), passwords(password=other)),
        Case(f"{users}{user.pk}/password/", {"usable_password": "false"}, {}, "unset-password"),
        Case(f"{users}{user.pk}/delete/"),
        Case(users, {"action": "delete_selected", "_selected_action": user.pk}, {}),
        named(f"{groups}add/", adds=True),
        named(f"{groups}{group.pk}/change/"),
        Case(f"{groups}{group.pk}/delete/"),
        Case(groups, {"action": "delete_selected", "_selected_action": group.pk}, {}),
        Case(f"{tokens}add/", {"user": user.pk}, {}, adds=True),
        Case(tokens, {"action": "delete_selected", "_selected_action": token.pk}, {}),
        Case(f"{tokens}{token.pk}/delete/"),
        Case(f"{tokens}{token.pk}/change/", {"token_key": "one"}, {"token_key": "another"}),
    ]
