"""Who referees at each table, and which tables still need a slip."""

from collections import defaultdict
from datetime import datetime, time
from math import ceil
from zoneinfo import ZoneInfo

from django.db.models import Max

from tournament.models import Event, PhoneState, Role, Slip, StageKind, Table
from tournament.models.assignments import Assignee
from tournament.rules import MOST_TABLES
from tournament.standings.schedule import days_of, read_schedule


def referees_by_table(event: Event) -> defaultdict[str, set[str]]:
    """By the table's name. A slip that nobody has taken yet goes by its label."""
    officials = event.officials.filter(role=Role.REFEREE).select_related("user")
    named: list[tuple[Assignee, list[str]]] = [
        (each, [each.user.username]) for each in officials.prefetch_related("tables__stage")
    ]
    for slip in event.slips.usable().prefetch_related("tables__stage", "phones"):
        holders = [phone.name for phone in slip.phones.all() if phone.state == PhoneState.APPROVED]
        named.append((slip, holders or [slip.label]))
    rounds = event.stages.filter(kind=StageKind.ROUND, table_count__gt=0)
    referees = defaultdict(set)
    for assignee, names in named:
        in_rounds = [each.table_name(n) for n in assignee.round_tables for each in rounds]
        for table in (*in_rounds, *(each.name for each in assignee.tables.all())):
            referees[table].update(names)
    return referees


def slips_expiring_early(event: Event) -> list[Slip]:
    """Those that will not last until the event's announced or scheduled end, soonest first."""
    days = days_of(event, [stage.starts_at for stage in read_schedule(event)])
    if days is None:
        return []
    end = datetime.combine(days.last, time.max, ZoneInfo(event.time_zone))
    return list(event.slips.usable().filter(expires_at__lt=end).order_by("expires_at"))


def round_table_count(event: Event) -> int:
    """Enough for everybody on the roster, and for any round that is already seated."""
    if not event.round_count:
        return 0
    players = event.players.filter(withdrawn=False).exclude(team=None, individual=False).count()
    rounds = event.stages.filter(kind=StageKind.ROUND)
    seated: int = rounds.aggregate(most=Max("table_count", default=0))["most"]
    return min(max(ceil(players / len(event.game.seats)), seated), MOST_TABLES)


def without_a_slip(event: Event) -> tuple[list[Table], set[int]]:
    """The knock-out tables, and the numbers of those in the rounds."""
    slips = event.slips.usable()
    covered = {number for slip in slips for number in slip.round_tables}
    tables = (
        Table.objects.in_use(event).exclude(stage__kind=StageKind.ROUND).exclude(slips__in=slips)
    )
    return list(tables), set(range(1, round_table_count(event) + 1)) - covered
