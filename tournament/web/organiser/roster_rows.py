"""A roster file's own rows, each beside what it gives."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tournament.files.rosters.blocks import Line, Listed
from tournament.files.rosters.columns import LETTERS
from tournament.files.rosters.reading import Reading
from tournament.files.rosters.sheet import Row, Sheet
from tournament.files.rosters.tidying import tidy
from tournament.models.names import name_key, tag_key

# Past this, a browser takes too long over the columns that are not used.
_MOST_CELLS = 40_000
_LONGEST_CELL = 80


class Mark(NamedTuple):
    player: Listed
    is_known: bool = False
    is_repeated: bool = False


@dataclass
class ShownRow:
    key: str
    number: int
    cells: list[str]
    is_headings: bool
    is_left_out: bool
    line: Line | None
    marks: list[Mark] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        """A repeat is none once the other row is left out."""
        if self.line is None or self.is_left_out:
            return []
        repeats = any(mark.is_repeated for mark in self.marks)
        return [text for text, choice in self.line.notes if repeats or choice != "skip_repeats"]


class ShownSheet(NamedTuple):
    title: str
    letters: list[str]
    rows: list[ShownRow]


def shown_sheets(reading: Reading, left_out: Collection[str]) -> list[ShownSheet]:
    return [
        _shown_sheet(index, sheet, reading, left_out)
        for index, sheet in enumerate(reading.source.sheets)
        if any(block.sheet is sheet for block in reading.blocks)
    ]


def players_in(sheets: Collection[ShownSheet]) -> Iterator[tuple[ShownRow, Listed]]:
    for sheet in sheets:
        for row in sheet.rows:
            yield from ((row, player) for player in (row.line.players if row.line else ()))


def mark_players(kept: list[tuple[ShownRow, Listed]], are_new: list[bool]) -> None:
    keys = [(name_key(player.name), tag_key(player.tag)) for _row, player in kept]
    times = Counter(keys)
    for (row, player), key, is_new in zip(kept, keys, are_new, strict=True):
        row.marks.append(Mark(player, not is_new, times[key] > 1))


def _shown_sheet(
    index: int, sheet: Sheet, reading: Reading, left_out: Collection[str]
) -> ShownSheet:
    blocks = [block for block in reading.blocks if block.sheet is sheet]
    columns = sorted({n for row in sheet.rows for n, cell in enumerate(row.cells) if cell})
    if len(columns) * len(reading.lines) > _MOST_CELLS:
        used = ((*each.columns.names, *each.columns.tags, each.columns.team) for each in blocks)
        columns = sorted({n for each in used for n in each if n is not None})[:10] or columns[:4]
    lines = {line.row.number: line for line in reading.lines if line.sheet is sheet}
    tops = {block.top.number for block in blocks}

    def shown(row: Row) -> ShownRow:
        key = f"{index}-{row.number}"
        cells = ["\n".join(map(tidy, row.cell(n).splitlines())) for n in columns]
        cells = [cell[:_LONGEST_CELL] + "…" * (len(cell) > _LONGEST_CELL) for cell in cells]
        line = lines.get(row.number)
        return ShownRow(key, row.number, cells, row.number in tops, key in left_out, line)

    return ShownSheet(sheet.title, [LETTERS[n] for n in columns], list(map(shown, sheet.rows)))
