"""Who is acting, and what they may do. Pages, the API, the admin and every change ask here."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, User
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from scoring.refusals import ForbiddenError
from tournament.models import Event, Official, Phone, Player, Role, Series, StageKind, Table
from tournament.models.stand_ins import numbered_name


class Power(Enum):
    VIEW = auto()
    """See the board and the publications."""
    PLAY = auto()
    """Be one of the players; at a table, be one who has sat there. No role includes this."""
    WATCH = auto()
    """See the play on a table's phones: its players and staff, and whoever may see its scores."""
    SCORE = auto()
    """Enter and confirm a table's hands: its referee, or its players where they keep the score."""
    DEAL = auto()
    """Deal at a table."""
    OVERSEE = auto()
    """Deal to a table's phones, pause them and void their deal: its dealer, or its referee."""
    REFEREE = auto()
    """Enter and correct what happens at a table; with no table named, give a penalty."""
    ORGANISE = auto()
    """Everything else."""


PLAYERS_POWERS = (Power.PLAY, Power.WATCH, Power.SCORE)
"""What a player's link can give, even in a private event."""


class InEveryRound(NamedTuple):
    number: int


Duty = tuple[str, int | InEveryRound | None]
"""A role, and a table's id or its number in the rounds. None stands for no table."""


@dataclass(frozen=True)
class Actor:
    """Lives for one request or command, and reads its roles in an event once."""

    name: str
    user: User | None = None
    is_unrestricted: bool = False
    phone: Phone | None = None
    player: Player | None = None
    _duties: dict[int, set[Duty]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @classmethod
    def of(cls, user: AbstractBaseUser | AnonymousUser) -> Self:
        if not isinstance(user, User) or not user.is_active:
            return cls("")
        return cls(user.username, user, is_unrestricted=user.is_superuser)

    @classmethod
    def at(cls, phone: Phone) -> Self:
        """The holder of a slip, by the name that they gave."""
        return cls(str(phone), phone=phone)

    @classmethod
    def playing(cls, player: Player) -> Self:
        """By their number: the name is stored beside hands, and shown to the rest of the table."""
        return cls(numbered_name(player.number), player=player)

    @property
    def is_signed_in(self) -> bool:
        return bool(self.user or self.phone or self.player)

    @classmethod
    def command(cls, name: str) -> Self:
        """Whoever can run a command can open the database too."""
        return cls(f"daidee {name}", is_unrestricted=True)

    def duties_in(self, event: Event) -> set[Duty]:
        if event.pk not in self._duties:
            self._duties[event.pk] = self._read_duties(event)
        return self._duties[event.pk]

    def _read_duties(self, event: Event) -> set[Duty]:
        held: list[tuple[str, int | None, list[int]]] = []
        if self.user:
            offices = event.officials.filter(user=self.user)
            held += offices.values_list("role", "tables", "round_tables")
        elif self.phone and self.phone.is_admitted:
            slip = event.slips.filter(pk=self.phone.slip_id)
            held += ((Role.REFEREE, *row) for row in slip.values_list("tables", "round_tables"))
        return {
            (role, place)
            for role, table, numbers in held
            for place in (table, *map(InEveryRound, numbers))
        }


def may(actor: Actor, power: Power, event: Event, table: Table | None = None) -> bool:
    if power is Power.PLAY:
        return _plays(actor.player, event, table)
    if power is Power.SCORE:
        return may(actor, Power.REFEREE, event, table) or _keeps_score(actor.player, event, table)
    if power is Power.OVERSEE:
        return any(may(actor, each, event, table) for each in (Power.DEAL, Power.REFEREE))
    if power is Power.WATCH:
        return _may_watch(actor, event, table)
    if actor.is_unrestricted or (power is Power.VIEW and event.public):
        return True
    duties = actor.duties_in(event)
    roles = {role for role, _table in duties}
    if Role.ORGANISER in roles:
        return True
    if power in (Power.REFEREE, Power.DEAL):
        role = Role.REFEREE if power is Power.REFEREE else Role.DEALER
        if table is None:
            return role in roles
        return (role, InEveryRound(table.number) if table.stage.is_round else table.pk) in duties
    return power is Power.VIEW and bool(roles)


def _plays(player: Player | None, event: Event, table: Table | None) -> bool:
    if player is None or player.event_id != event.pk:
        return False
    return table is None or any(player.pk in each for each in table.occupants())


def _may_watch(actor: Actor, event: Event, table: Table | None) -> bool:
    is_held_back = event.final_held_back and table is not None and table.stage.is_final
    powers = (*([] if is_held_back else [Power.VIEW]), Power.PLAY, Power.OVERSEE)
    return any(may(actor, power, event, table) for power in powers)


def _keeps_score(player: Player | None, event: Event, table: Table | None) -> bool:
    """Not after a substitute has taken the seat."""
    if not (event.players_keep_score and player and table):
        return False
    return any(player.pk == each[-1] for each in table.occupants())


def acting_at(actor: Actor, event: Event, table: Table) -> Actor:
    """One phone may hold a slip and a player's link. At a table it is one or the other."""
    if actor.player is None:
        return actor
    if may(actor, Power.REFEREE, event, table):
        return replace(actor, player=None)
    return Actor.playing(actor.player)


def require(actor: Actor, power: Power, event: Event, table: Table | None = None) -> None:
    if may(actor, power, event, table):
        return
    if power is Power.PLAY:
        raise ForbiddenError(_("That needs the link of a player whom it concerns."))
    if power is Power.WATCH:
        raise ForbiddenError(_("Only this table's players and staff can see its play."))
    if actor.player and not (actor.user or actor.phone):
        if power is Power.SCORE and event.players_keep_score:
            message = _("You have no seat at this table now. Your own page shows where you sit.")
            raise ForbiddenError(message)
        raise ForbiddenError(_("A player cannot do that here. Ask a referee or the organiser."))
    if table and power is not Power.ORGANISE and may(actor, Power.OVERSEE, event, table):
        if power is Power.DEAL:
            raise ForbiddenError(_("Only this table's dealer or an organiser can do that."))
        raise ForbiddenError(_("Only this table's referee or an organiser can do that."))
    if table and power is not Power.ORGANISE:
        raise ForbiddenError(
            _("Table %(table)s is not yours. An organiser can assign it to you.")
            % {"table": table.name}
        )
    if power is Power.REFEREE:
        raise ForbiddenError(_("Only a referee or an organiser of this event can do that."))
    raise ForbiddenError(_("Only an organiser of this event can do that."))


def refereed_tables(actor: Actor, event: Event) -> list[Table]:
    tables = Table.objects.in_use(event)
    return [table for table in tables if may(actor, Power.REFEREE, event, table)]


def refereed_round_tables(actor: Actor, event: Event) -> list[int]:
    """The numbers that are assigned to the actor in every round."""
    places = (place for role, place in actor.duties_in(event) if role == Role.REFEREE)
    return sorted(place.number for place in places if isinstance(place, InEveryRound))


def dealt_tables(actor: Actor) -> QuerySet[Table]:
    """The tables of every event at which `may` lets the actor deal."""
    offices = Official.objects.filter(user=actor.user, role=Role.DEALER)
    own = Q(stage__event__in=organised_events(actor)) | Q(pk__in=offices.values("tables"))
    for event, numbers in offices.values_list("event", "round_tables"):
        own |= Q(stage__event=event, stage__kind=StageKind.ROUND, number__in=numbers)
    return Table.objects.filter(own, number__lte=F("stage__table_count"))


def may_create_events(actor: Actor) -> bool:
    """Any organiser can set up the next event. Others need Django's "add event" permission."""
    return actor.is_unrestricted or (
        actor.user is not None
        and (organised_events(actor).exists() or actor.user.has_perm("tournament.add_event"))
    )


def require_creator(actor: Actor) -> None:
    if not may_create_events(actor):
        raise ForbiddenError(_("Only an organiser can set up an event."))


def staffed_events(actor: Actor, *roles: Role) -> QuerySet[Event]:
    """The events in which the actor holds one of these roles, or any role if none is named."""
    if actor.is_unrestricted:
        return Event.objects.all()
    if actor.phone and (not roles or Role.REFEREE in roles):
        return Event.objects.filter(pk=actor.phone.slip.event_id)
    if actor.user is None:
        return Event.objects.none()
    offices = Official.objects.filter(user=actor.user, role__in=roles or Role.values)
    return Event.objects.filter(pk__in=offices.values("event"))


def organised_events(actor: Actor) -> QuerySet[Event]:
    return staffed_events(actor, Role.ORGANISER)


def visible_events(actor: Actor) -> QuerySet[Event]:
    return Event.objects.filter(Q(public=True) | Q(pk__in=staffed_events(actor)))


def organised_series(actor: Actor) -> QuerySet[Series]:
    if actor.is_unrestricted:
        return Series.objects.all()
    return actor.user.series.all() if actor.user else Series.objects.none()


def wholly_organised_series(actor: Actor) -> QuerySet[Series]:
    """Those in which no event has ever been one that the actor does not organise."""
    others = Event.objects.exclude(pk__in=organised_events(actor))
    return organised_series(actor).exclude(audit_entries__event__in=others)


def listed_series(actor: Actor) -> QuerySet[Series]:
    return Series.objects.filter(Q(public=True) | Q(pk__in=organised_series(actor)))


def require_series_organiser(actor: Actor, series: Series) -> None:
    if not organised_series(actor).contains(series):
        raise ForbiddenError(_("Only an organiser of this series can do that."))
