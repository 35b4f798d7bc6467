"""Setting up an event, and changing its name, its privacy or its rules."""

from collections.abc import Mapping, Sequence

import msgspec
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame
from scoring.models import hands_of
from scoring.refusals import InvalidError
from scoring.validation import required_reason, validate
from tournament.access import Actor, require_creator
from tournament.changes.consequences import following_up
from tournament.changes.face import copy_face
from tournament.changes.format import change_format, check_hand_counts, check_hands_fit, lay_tables
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.rounds import change_rounds
from tournament.changes.self_service import SETTINGS, change_self_service
from tournament.changes.sign_ups import change_sign_up
from tournament.changes.teams import store_teams
from tournament.models import Action, Event, Official, Role, Stage, StageKind
from tournament.models.stages import KNOCK_OUT
from tournament.rules import DEFAULT_TEAMS, DEFAULT_TIME_ZONE, EVENT_RULES, AnyRules
from tournament.standings.planned_format import HAND_RULES, read_plan

SHEET_FORMAT = {StageKind.HEATS: 4, StageKind.SEMIS: 2, StageKind.FINAL: 1}


@transaction.atomic
def create_event(
    *,
    slug: str,
    name: str,
    rules: AnyRules,
    by: Actor,
    game: AnyGame = DEFAULT_GAME,
    public: bool = False,
    teams: Sequence[str] = DEFAULT_TEAMS,
    table_counts: Mapping[StageKind, int] = SHEET_FORMAT,
    time_zone: str = DEFAULT_TIME_ZONE,
) -> Event:
    """The user who creates an event is its first organiser. With no teams, it is of individuals."""
    require_creator(by)
    if not isinstance(rules, EVENT_RULES[game.name]):
        raise InvalidError(_("These are the rules of another game."), field="rules")
    event = Event(
        slug=slug, name=name.strip(), game_name=game.name, public=public, time_zone=time_zone
    )
    event.rules, event.individuals = rules, not teams
    validate(event)
    check_hand_counts(rules.hands_played, rules.hands_counted)
    try:
        event.save()
    except IntegrityError:
        raise slug_is_taken(slug) from None
    store_teams(event, teams, field="teams")
    for kind in KNOCK_OUT:
        table_count = 1 if kind is StageKind.FINAL else table_counts.get(kind, 0)
        lay_tables(Stage(event=event, kind=kind), table_count)
    if by.user:
        Official.objects.create(event=event, user=by.user, role=Role.ORGANISER)
    log_change(
        event,
        Action.EVENT_CREATED,
        by=by,
        name=event.name,
        rules={rule: getattr(rules, rule) for rule in HAND_RULES},
        table_counts=dict(event.stages.values_list("kind", "table_count")),
    )
    return event


def slug_is_taken(slug: str) -> InvalidError:
    message = _("The slug “%(slug)s” is taken by another event.") % {"slug": slug}
    return InvalidError(message, field="slug")


@transaction.atomic
def copy_event(*, event: Event, slug: str, name: str, by: Actor) -> Event:
    """A new event with this one's teams, rules and planned format, and no people or results."""
    event = lock_as_organiser(event.pk, by)
    plan = read_plan(event)
    copy = create_event(
        slug=slug,
        name=name,
        game=event.game,
        rules=msgspec.structs.replace(event.rules, **plan.hand_rules),
        public=event.public,
        teams=[team.name for team in event.teams.all()],
        table_counts={kind: plan.stages[kind].table_count for kind in KNOCK_OUT},
        time_zone=event.time_zone,
        by=by,
    )
    change_rounds(event=copy, rounds=plan.rounds, by=by, may_give_up=True)
    for stage in copy.stages.all():
        planned = plan.stages[stage.key]._asdict() | ({"table_count": 0} if stage.is_round else {})
        change_format(stage=stage, by=by, may_give_up=True, **planned)
    copy_face(event, copy, by)
    change_sign_up(event=copy, is_open=False, cap=event.sign_up_cap, by=by)
    change_self_service(event=copy, by=by, **{key: getattr(event, key) for key in SETTINGS})
    return change_privacy(event=copy, name_display=event.name_display, by=by)


@transaction.atomic
def change_privacy(
    *, event: Event, by: Actor, name_display: str | None = None, final_held_back: bool | None = None
) -> Event:
    """What `standings.public` keeps from the hall."""
    event = lock_as_organiser(event.pk, by)
    asked = {"name_display": name_display, "final_held_back": final_held_back}
    changed = {key: new for key, new in asked.items() if new not in (None, getattr(event, key))}
    if changed:
        for field, value in changed.items():
            setattr(event, field, value)
        validate(event)
        event.save()
        log_change(event, Action.PRIVACY_CHANGED, by=by, settings=changed)
    return event


@transaction.atomic
def change_event(
    *,
    event: Event,
    by: Actor,
    name: str | None = None,
    public: bool | None = None,
    time_zone: str | None = None,
) -> Event:
    """The slug never changes: it is in every link and QR code that has been handed out."""
    event = lock_as_organiser(event.pk, by)
    details = {
        "name": event.name if name is None else name.strip(),
        "public": event.public if public is None else public,
        "time_zone": event.time_zone if time_zone is None else time_zone,
    }
    if all(getattr(event, field) == value for field, value in details.items()):
        return event
    for field, value in details.items():
        setattr(event, field, value)
    validate(event)
    event.save()
    log_change(event, Action.EVENT_CHANGED, by=by, **details)
    return event


@transaction.atomic
def change_rules(
    *, event: Event, rules: Mapping[str, object], by: Actor, reason: str = ""
) -> Event:
    """Set the named rules. Once there are hands this rescores them, and needs a reason."""
    event = lock_as_organiser(event.pk, by)
    old = msgspec.structs.asdict(event.rules)
    if unknown := sorted(rules.keys() - old.keys()):
        raise InvalidError(
            _("This game has no rule “%(key)s”.") % {"key": unknown[0]}, field=unknown[0]
        )
    changed = {key: new for key, new in rules.items() if new != old[key]}
    if not changed:
        return event
    with following_up(event, by) as facts:
        event.rules = msgspec.structs.replace(event.rules, **changed)
        validate(event)
        check_hand_counts(event.hands_played, event.hands_counted)
        for stage in event.stages.all():
            check_hands_fit(stage)
    if reason or hands_of(event.game).filter(sheet__table__stage__event=event).exists():
        reason = required_reason(reason)
    event.save()
    log_change(event, Action.RULES_CHANGED, by=by, rules=changed, reason=reason, **facts)
    return event
