"""The stages of an event, their tables, and who sits at them."""

from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from games.big_two.seats import SEATS
from scoring.append_only import AppendOnly
from scoring.models import MOST_HANDS, Draw, Hand, Sheet
from scoring.totals import Counting
from scoring.validation import REASON_LENGTH
from tournament.models.events import COUNTED_WITHIN_PLAYED, HAND_COUNTS, Event, Player, Team
from tournament.models.withdrawable import Withdrawable
from tournament.rules import DEFAULT_ADVANCE, MOST_TABLES


class StageKind(models.TextChoices):
    HEATS = "heats", _("Heats")
    SEMIS = "semis", _("Semis")
    FINAL = "final", _("Final")

    @property
    def position(self) -> int:
        return list(StageKind).index(self)

    @property
    def letter(self) -> str:
        return self.value[0].upper()

    def table_name(self, number: int) -> str:
        return f"{self.letter}{number}"


class Stage(models.Model):
    """Every event has all three, created in order. One with no tables is left out."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="stages")
    kind = models.CharField(_("stage"), max_length=5, choices=StageKind)
    table_count = models.PositiveSmallIntegerField(
        _("tables"), validators=[MaxValueValidator(MOST_TABLES)]
    )
    advance = models.PositiveSmallIntegerField(
        _("go through from each table"),
        default=DEFAULT_ADVANCE,
        validators=[MinValueValidator(1), MaxValueValidator(len(SEATS))],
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
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "kind"], name="one_stage_of_a_kind"),
            models.CheckConstraint(
                condition=Q(kind__in=["heats", "semis"], table_count__lte=MOST_TABLES)
                | Q(kind="final", table_count=1),
                name="stage_tables",
            ),
            models.CheckConstraint(condition=Q(advance__range=(1, len(SEATS))), name="advance"),
            models.CheckConstraint(
                condition=Q(hands_played__isnull=True, hands_counted__isnull=True)
                | Q(COUNTED_WITHIN_PLAYED, hands_played__isnull=False, hands_counted__isnull=False),
                name="stage_hands",
            ),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_seated(self) -> bool:
        return self.seated_from is not None

    def is_built_on(self) -> bool:
        """Whether a later stage is seated."""
        return self.event.stages.filter(pk__gt=self.pk, seated_from__isnull=False).exists()

    @property
    def counting(self) -> Counting:
        return Counting(
            self.hands_played or self.event.hands_played,
            self.hands_counted or self.event.hands_counted,
            self.event.penalty_hands_always_count,
        )


class TableQuerySet(models.QuerySet["Table"]):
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
        ordering = ["stage_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="one_table_of_a_number"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return StageKind(self.stage.kind).table_name(self.number)

    def versions(self, number: int) -> models.QuerySet[Hand]:
        """Every version of a hand on the current sheet, oldest first."""
        return Hand.objects.filter(sheet=self.sheet_id, number=number).order_by("version")

    def latest_version(self, number: int) -> Hand | None:
        return self.versions(number).last()

    def latest_draw(self) -> Draw | None:
        return Draw.objects.filter(sheet=self.sheet_id).order_by("version").last()

    def substitutions(self) -> models.QuerySet["Substitution"]:
        """Those that stand on the current sheet."""
        standing = Substitution.objects.filter(seat__sheet=self.sheet_id, withdrawn_at=None)
        return standing.select_related("seat", "player", "team").order_by("pk")


class Seat(AppendOnly):
    """Who sat down first. The team is a fact about the seat: null makes it a stand-in's."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="seats")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="seats")

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_player_in_a_seat"),
            models.UniqueConstraint(fields=["sheet", "player"], name="one_seat_for_a_player"),
            models.CheckConstraint(condition=Q(number__in=SEATS), name="seat_number"),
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
