"""An event, its teams and their players."""

from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.big_two.points import HAND_SIZE
from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.protocol import AnyGame
from scoring.models import MOST_HANDS
from tournament.models.face import Face
from tournament.models.names import TAG_LENGTH, name_key, with_tag
from tournament.models.stand_ins import shown_name
from tournament.rules import (
    DEFAULT_TIME_ZONE,
    EVENT_GAMES,
    EVENT_RULES,
    MOST_PLAYERS,
    MOST_ROUNDS,
    MOST_TEAMS,
    AnyRules,
    RoundRules,
)

NAME_LENGTH = 200
HAND_COUNTS = [MinValueValidator(1), MaxValueValidator(MOST_HANDS)]
PLAYER_COUNTS = [MinValueValidator(1), MaxValueValidator(MOST_PLAYERS)]
COUNTED_WITHIN_PLAYED = Q(
    hands_counted__gte=1, hands_counted__lte=F("hands_played"), hands_played__lte=MOST_HANDS
)
TEAM_OR_INDIVIDUAL = Q(team__isnull=True) | Q(individual=False)


def validate_time_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValidationError(_("Name a time zone such as Asia/Hong_Kong.")) from None


def validate_rewards(rewards: Any) -> None:
    if not (
        isinstance(rewards, list | tuple)
        and 1 <= len(rewards) <= MOST_TEAMS
        and all(type(reward) is int and 0 <= reward <= 1_000_000 for reward in rewards)
    ):
        raise ValidationError(
            _("Give a whole number from 0 to 1,000,000 for each place, such as 5, 3, 2, 1.")
        )


def usual_table_points() -> list[int]:
    return list(RoundRules(count=1).table_points)


class NameDisplay(models.TextChoices):
    FULL = "full", _("In full")
    SHORT = "short", _("Shortened, such as 陳○晴 or Jason H.")
    HIDDEN = "hidden", _("Hidden, such as Player 7")


class Event(Face):
    slug = models.SlugField(_("slug"), max_length=100, unique=True)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    game_name = models.CharField(
        max_length=20,
        choices=[(game.name, game.name) for game in EVENT_GAMES],
        default=DEFAULT_GAME.name,
        editable=False,
    )
    public = models.BooleanField(_("public"), default=False)
    time_zone = models.CharField(
        _("time zone"), max_length=64, default=DEFAULT_TIME_ZONE, validators=[validate_time_zone]
    )

    name_display = models.CharField(
        _("names on public pages"), max_length=10, choices=NameDisplay, default=NameDisplay.FULL
    )
    final_held_back = models.BooleanField(_("hold the final's scores back"), default=False)

    sign_up_open = models.BooleanField(_("sign-up is open"), default=False)
    sign_up_cap = models.PositiveIntegerField(
        _("most players"), null=True, blank=True, validators=PLAYER_COUNTS
    )
    self_check_in = models.BooleanField(_("players check themselves in"), default=False)
    players_keep_score = models.BooleanField(_("players keep the score"), default=False)
    has_let_players_score = models.BooleanField(default=False, editable=False)
    """Now or ever. Until it has, no read needs to look for unconfirmed hands."""
    deal_when_ready = models.BooleanField(_("deal to the phones when all are ready"), default=False)
    move_when_late = models.BooleanField(_("move for a player who is out of time"), default=False)
    has_used_phones = models.BooleanField(default=False, editable=False)
    """Until it has, no change needs to look for a hand that is in play on them."""

    hands_played = models.PositiveSmallIntegerField(_("hands played"), validators=HAND_COUNTS)
    hands_counted = models.PositiveSmallIntegerField(_("hands counted"), validators=HAND_COUNTS)
    penalty_hands_always_count = models.BooleanField(_("penalty hands always count"), default=True)
    double_from = models.PositiveSmallIntegerField(
        _("cards score double from"),
        validators=[MinValueValidator(1), MaxValueValidator(HAND_SIZE)],
        default=10,
    )
    rewards = models.JSONField(_("rewards"), validators=[validate_rewards])
    flush_order = models.CharField(
        _("flushes are compared by"),
        max_length=20,
        choices=[("top_card", _("their highest card")), ("suit_first", _("their suit first"))],
        default="top_card",
    )
    block_liability = models.CharField(
        _("a player who did not block is liable"),
        max_length=20,
        choices=[("if_it_mattered", _("if blocking would have worked")), ("always", _("always"))],
        default="if_it_mattered",
    )
    knife_bombs = models.CharField(
        _("a bomb of knives beats"),
        max_length=20,
        choices=[("top", _("every other bomb")), ("by_length", _("bombs that are no longer"))],
        default="top",
    )
    last_trick_points = models.CharField(
        _("a trick won by a player who is out goes to"),
        max_length=20,
        choices=[("finisher", _("that player")), ("next_leader", _("the next to lead"))],
        default="finisher",
    )
    early_end = models.CharField(
        _("a side wins early"),
        max_length=20,
        choices=[
            ("secured", _("once it has enough points that cannot be lost")),
            ("captured", _("once it has captured enough points")),
            ("off", _("never")),
        ],
        default="secured",
    )
    seconds_per_move = models.FloatField(
        _("seconds for a move"), validators=[MinValueValidator(1), MaxValueValidator(3600)]
    )

    individuals = models.BooleanField(default=False, editable=False)
    """It has no teams: players hold berths and take places for themselves."""
    round_count = models.PositiveSmallIntegerField(
        _("rounds"), default=0, validators=[MaxValueValidator(MOST_ROUNDS)]
    )
    pairing = models.CharField(
        _("who sits with whom"),
        max_length=10,
        choices=[
            ("rotation", _("Rotation: meet as many others as possible")),
            ("swiss", _("Swiss: meet those near you in the ranking")),
        ],
        default="rotation",
    )
    rank_by = models.CharField(
        _("players are ranked by"),
        max_length=12,
        choices=[
            ("table_points", _("table points, and then net")),
            ("net", _("net, and then table points")),
        ],
        default="table_points",
    )
    table_points = models.JSONField(
        _("table points"), default=usual_table_points, validators=[validate_rewards]
    )
    team_players = models.PositiveSmallIntegerField(
        _("players who score for a team"), default=4, validators=PLAYER_COUNTS
    )
    cut = models.PositiveSmallIntegerField(
        _("go through from the rounds"), null=True, blank=True, validators=PLAYER_COUNTS
    )

    last_player_number = models.PositiveIntegerField(default=0, editable=False)
    """The highest that was ever given, so that a removed player's number is not given again."""

    revision = models.PositiveIntegerField(_("revision"), default=0, editable=False)
    revised_at = models.DateTimeField(_("last changed"), default=timezone.now, editable=False)
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        constraints = [
            models.CheckConstraint(condition=COUNTED_WITHIN_PLAYED, name="event_hands"),
            models.CheckConstraint(
                condition=Q(double_from__range=(1, HAND_SIZE)), name="event_double_from"
            ),
            models.CheckConstraint(
                condition=Q(round_count__range=(1, MOST_ROUNDS))
                | Q(round_count=0, cut__isnull=True),
                name="event_rounds",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("hall:board", args=[self.slug])

    @property
    def game(self) -> AnyGame:
        return TABLE_GAMES[self.game_name]

    @property
    def rules(self) -> AnyRules:
        """Those of its own game. The other games' columns stay at their defaults, unread."""
        own = EVENT_RULES[self.game_name]
        values = {name: getattr(self, name) for name in own.__struct_fields__}
        return own(**values | {"rewards": tuple(self.rewards)})

    @rules.setter
    def rules(self, rules: AnyRules) -> None:
        for name in (*rules.__struct_fields__, "hands_counted"):
            setattr(self, name, getattr(rules, name))

    @property
    def rounds(self) -> RoundRules | None:
        if not self.round_count:
            return None
        values = {name: getattr(self, name) for name in RoundRules.__struct_fields__[1:]}
        return RoundRules(self.round_count, **values | {"table_points": tuple(self.table_points)})

    @rounds.setter
    def rounds(self, rounds: RoundRules | None) -> None:
        values = msgspec.structs.asdict(rounds or RoundRules(count=0))
        self.round_count = values.pop("count")
        for name, value in values.items():
            setattr(self, name, value)


def team_key(name: str) -> str:
    """Two names mean one team whatever their letter case, spacing or width."""
    return name_key(name)


class Team(models.Model):
    event = models.ForeignKey(Event, models.PROTECT, related_name="teams")
    name = models.CharField(_("team"), max_length=NAME_LENGTH)
    position = models.PositiveIntegerField(_("position"))

    class Meta:
        verbose_name = _("team")
        verbose_name_plural = _("teams")
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["event", "name"], name="one_team_of_a_name"),
            models.UniqueConstraint(fields=["event", "position"], name="one_team_in_a_position"),
        ]

    def __str__(self) -> str:
        return self.name


class Player(models.Model):
    """Somebody on the roster: a team's player, an individual, or else a stand-in."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="players")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="players")
    number = models.PositiveIntegerField(_("number"), editable=False)
    """Fixed for good. It stands for the player on public pages where their name does not."""
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    tag = models.CharField(_("tag"), max_length=TAG_LENGTH, blank=True, default="")
    """Tells namesakes apart: a class and number, say. It identifies a child as a name does."""
    individual = models.BooleanField(_("plays for themselves"), default=False)
    checked_in = models.BooleanField(_("checked in"), default=False)
    withdrawn = models.BooleanField(_("withdrawn"), default=False)
    link_digest = models.CharField(
        max_length=64, unique=True, null=True, blank=True, editable=False
    )
    """Of the token in their private link, if they have one."""

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_player_of_a_number"),
            models.CheckConstraint(condition=TEAM_OR_INDIVIDUAL, name="player_team_or_individual"),
        ]

    def __str__(self) -> str:
        return with_tag(self.shown_name, self.tag)

    @property
    def is_stand_in(self) -> bool:
        return self.team_id is None and not self.individual

    @property
    def shown_name(self) -> str:
        return shown_name(self.name)

    @property
    def tagged_name(self) -> str:
        """As the history keeps it."""
        return with_tag(self.name, self.tag)
