"""The stages of an event, their tables, and who sits at them."""

import re
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from scoring.append_only import AppendOnly
from scoring.models import MOST_HANDS, Draw, HandVersion, Sheet, hands_of
from scoring.totals import Counting
from scoring.validation import REASON_LENGTH
from tournament.models.events import (
    COUNTED_WITHIN_PLAYED,
    HAND_COUNTS,
    TEAM_OR_INDIVIDUAL,
    Event,
    Player,
    Team,
)
from tournament.models.face import Sitting
from tournament.models.withdrawable import Withdrawable
from tournament.rules import DEFAULT_ADVANCE, MOST_ROUNDS, MOST_SEATS, MOST_TABLES


class StageKind(models.TextChoices):
    """What a stage is called. Its position and letter are those of the school's format."""

    HEATS = "heats", _("Heats")
    SEMIS = "semis", _("Semis")
    FINAL = "final", _("Final")
    ROUND = "round", _("Rounds")

    @property
    def position(self) -> int:
        return list(StageKind).index(self)

    @property
    def letter(self) -> str:
        return self.value[0].upper()

    def table_name(self, number: int) -> str:
        return f"{self.letter}{number}"


KNOCK_OUT = (StageKind.HEATS, StageKind.SEMIS, StageKind.FINAL)


class Onward(models.TextChoices):
    """How players go on from a stage."""

    BY_TABLE = "by_table"
    BY_RANKING = "by_ranking"
    NONE = "none"


def usual_place(kind: str) -> dict[str, Any]:
    """The position, key, prefix and way onward that a kind has in the school's format."""
    kind = StageKind(kind)
    onward = Onward.NONE if kind is StageKind.FINAL else Onward.BY_TABLE
    return {"position": kind.position, "key": kind.value, "prefix": kind.letter, "onward": onward}


def round_place(number: int) -> dict[str, Any]:
    """Rounds have the positions below 0, so that adding one moves no other stage."""
    return {
        "position": number - 1 - MOST_ROUNDS,
        "key": f"round-{number}",
        "prefix": f"R{number}-",
        "onward": Onward.BY_RANKING,
    }


def round_number(key: str) -> int:
    return int(key.removeprefix("round-"))


def stage_label(key: str) -> str:
    """A stage's name. Its key is its kind, and a number after a hyphen if the kind repeats."""
    kind, _hyphen, number = key.partition("-")
    if kind == StageKind.ROUND:
        return _("Round %(number)s") % {"number": number}
    return f"{StageKind(kind).label} {number}".strip()


class Stage(Sitting):
    """One step of an event's format. With no tables it is left out, or is an unseated round."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="stages")
    kind = models.CharField(_("stage"), max_length=5, choices=StageKind)
    position = models.SmallIntegerField(_("position"), editable=False)
    key = models.SlugField(editable=False, db_index=False)
    """Names the stage in addresses and in the history."""
    prefix = models.CharField(max_length=10, editable=False)
    """Begins its tables' names, as H does in H1. It never ends in a digit."""
    onward = models.CharField(max_length=10, choices=Onward, editable=False)
    table_count = models.PositiveSmallIntegerField(
        _("tables"), validators=[MaxValueValidator(MOST_TABLES)]
    )
    advance = models.PositiveSmallIntegerField(
        _("go through from each table"),
        default=DEFAULT_ADVANCE,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_SEATS)],
    )
    # Null, both or neither, where the stage follows the event.
    hands_played = models.PositiveSmallIntegerField(
        _("hands played"), null=True, blank=True, validators=HAND_COUNTS
    )
    hands_counted = models.PositiveSmallIntegerField(
        _("hands counted"), null=True, blank=True, validators=HAND_COUNTS
    )

    seating_version = models.PositiveIntegerField(_("seating version"), default=0, editable=False)
    override = models.CharField(_("override"), max_length=REASON_LENGTH, blank=True)
    # Who had gone through when the seating was last decided: see `berths.seating_basis`.
    # Null while the stage is not seated.
    seated_from = models.JSONField(_("seated from"), null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("stage")
        verbose_name_plural = _("stages")
        ordering = ["event_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["event", "position"], name="one_stage_in_a_position"),
            models.UniqueConstraint(fields=["event", "key"], name="one_stage_of_a_key"),
            models.UniqueConstraint(fields=["event", "prefix"], name="one_stage_of_a_prefix"),
            models.CheckConstraint(condition=Q(kind__in=StageKind.values), name="stage_kind"),
            models.CheckConstraint(
                condition=Q(onward__in=Onward.values, table_count__lte=MOST_TABLES)
                & ~Q(onward=Onward.NONE.value, table_count__gt=1),
                name="stage_tables",
            ),
            models.CheckConstraint(condition=Q(advance__range=(1, MOST_SEATS)), name="advance"),
            models.CheckConstraint(
                condition=Q(hands_played__isnull=True, hands_counted__isnull=True)
                | Q(COUNTED_WITHIN_PLAYED, hands_played__isnull=False, hands_counted__isnull=False),
                name="stage_hands",
            ),
        ]

    def __init__(self, *args: Any, **fields: Any) -> None:
        place = usual_place(fields["kind"]) if fields.get("kind") in KNOCK_OUT else {}
        super().__init__(*args, **place | fields)

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return stage_label(self.key)

    @property
    def is_final(self) -> bool:
        return self.onward == Onward.NONE

    @property
    def is_round(self) -> bool:
        return self.onward == Onward.BY_RANKING

    @property
    def is_in_format(self) -> bool:
        if self.is_round:
            return round_number(self.key) <= self.event.round_count
        return bool(self.table_count)

    def table_name(self, number: int) -> str:
        return f"{self.prefix}{number}"

    @property
    def is_seated(self) -> bool:
        return self.seated_from is not None

    def is_built_on(self) -> bool:
        """Whether a later stage is seated."""
        later = self.event.stages.filter(position__gt=self.position)
        return later.filter(seated_from__isnull=False).exists()

    @property
    def counting(self) -> Counting:
        return Counting(
            self.hands_played or self.event.hands_played,
            self.hands_counted or self.event.hands_counted,
            self.event.penalty_hands_always_count,
        )


TABLE_NAME = re.compile(r"([A-Z](?:[0-9]{1,3}-)?)([1-9][0-9]{0,2})")
"""A stage's prefix, and a table's number."""


class TableQuerySet(models.QuerySet["Table"]):
    def called(self, name: str) -> Self:
        if parts := TABLE_NAME.fullmatch(name):
            return self.filter(stage__prefix=parts[1], number=int(parts[2]))
        return self.none()

    def in_use(self, event: Event) -> Self:
        """A table that a smaller format leaves out keeps its row, for its old sheets."""
        return self.filter(stage__event=event, number__lte=F("stage__table_count")).select_related(
            "stage__event", "sheet"
        )


class Table(models.Model):
    """Exists before it is seated, so that referees can be assigned ahead."""

    stage = models.ForeignKey(Stage, models.PROTECT, related_name="tables")
    number = models.PositiveSmallIntegerField(_("number"))
    sheet = models.OneToOneField(
        Sheet, models.PROTECT, null=True, blank=True, verbose_name=_("current sheet")
    )

    objects = TableQuerySet.as_manager()

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        ordering = ["stage__event_id", "stage__position", "number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="one_table_of_a_number"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.stage.table_name(self.number)

    def versions(self, number: int) -> models.QuerySet[HandVersion]:
        """Every version of a hand on the current sheet, oldest first."""
        hands = hands_of(self.stage.event.game)
        return hands.filter(sheet=self.sheet_id, number=number).order_by("version")

    def latest_version(self, number: int) -> HandVersion | None:
        return self.versions(number).last()

    def latest_draw(self) -> Draw | None:
        return Draw.objects.filter(sheet=self.sheet_id).order_by("version").last()

    def substitutions(self) -> models.QuerySet["Substitution"]:
        """Those that stand on the current sheet."""
        standing = Substitution.objects.filter(seat__sheet=self.sheet_id, withdrawn_at=None)
        return standing.select_related("seat", "player", "team").order_by("pk")

    def occupants(self) -> list[list[int]]:
        """For each seat of the current sheet, the ids of who sat down and of each substitute."""
        seats = self.seats.filter(sheet=self.sheet_id).values_list("pk", "player")
        players = {seat: [player] for seat, player in seats}
        for seat, player in (
            self.substitutions().order_by("from_hand").values_list("seat", "player")
        ):
            players[seat].append(player)
        return list(players.values())


class Seat(AppendOnly):
    """Who sat down first, and for whom: a team, themselves, or as a stand-in for nobody."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="seats")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="seats")
    individual = models.BooleanField(_("plays for themselves"), default=False)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_player_in_a_seat"),
            models.UniqueConstraint(fields=["sheet", "player"], name="one_seat_for_a_player"),
            models.CheckConstraint(
                condition=Q(number__in=tuple(range(1, MOST_SEATS + 1))), name="seat_number"
            ),
            models.CheckConstraint(condition=TEAM_OR_INDIVIDUAL, name="seat_team_or_individual"),
        ]

    def __str__(self) -> str:
        return _("Seat %(number)s") % {"number": self.number}


class Substitution(Withdrawable):
    """A player who takes over a seat and its total."""

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="substitutions")
    from_hand = models.PositiveSmallIntegerField(_("from hand"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="substitutions")
    team = models.ForeignKey(
        Team, models.PROTECT, null=True, blank=True, related_name="substitutions"
    )

    class Meta:
        verbose_name = _("substitution")
        verbose_name_plural = _("substitutions")
        constraints = [
            models.UniqueConstraint(
                fields=["seat", "from_hand"],
                condition=Q(withdrawn_at__isnull=True),
                name="one_substitute_at_a_time",
            ),
            models.CheckConstraint(
                condition=Q(from_hand__range=(1, MOST_HANDS)), name="substitution_hand"
            ),
        ]

    def __str__(self) -> str:
        return _("%(player)s from hand %(hand)s") % {"player": self.player, "hand": self.from_hand}
