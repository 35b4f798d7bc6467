"""What is to be taken out of an event, in a form that names nobody and can wait in a job."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

from tournament.changes.erasing.accounts import without_usernames
from tournament.changes.erasing.names import without_names
from tournament.changes.erasing.rows import Edit, Select, ids_of, rows_of
from tournament.changes.erasing.series import out_of_series, series_of
from tournament.models import AuditEntry, Event, SignUp


class Erasure(Struct, frozen=True):
    id: UUID
    event: int
    created_at: datetime
    """The event's. After a restore, another event may be given the same id."""
    deletes: bool = False
    keep: list[int] | None = None
    """The ids of the players whose names stay. None erases everybody's, the staff's too."""
    jobs: list[UUID] = []
    """The event's jobs, whose rows are gone and whose files are to follow."""
    keep_entries: list[int] = []
    """The sign-ups that stay. In a backup, an erased player's may still be waiting by name."""

    def edits(self, select: Select) -> list[Edit]:
        """None where the event is not, or where this has been done already."""
        event = next(iter(select(Event, "id", {self.event})), None)
        if event is None or datetime.fromisoformat(str(event["created_at"])) != self.created_at:
            return []
        rows = rows_of(event, select)
        if any(entry["details"].get("erasure") == str(self.id) for entry in rows[AuditEntry]):
            return []
        if self.deletes:
            edits = [Edit(model, row["id"], None) for model in rows for row in rows[model]]
        else:
            edits = list(without_names(rows, self.keep))
            entries = ids_of(rows[SignUp]).difference(self.keep_entries)
            edits += [Edit(SignUp, entry, None) for entry in entries]
        if self.keep is None:
            edits += without_usernames(rows, select, stem=f"erased-{self.id.hex[:4]}-")
        for series in series_of(self.event, select):
            edits += out_of_series(series, rows, select, keep=self.keep, deletes=self.deletes)
        return edits
