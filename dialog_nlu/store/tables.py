"""CSV as spreadsheets and people write it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from os import PathLike
from typing import NamedTuple

from dialog_nlu.errors import FileError
from dialog_nlu.text.normalize import lookup_key

_DELIMITERS = ",\t;|，；、"
_ROWS_SAMPLED = 30
_NOT_IN_A_NAME = re.compile(r"[\s_*:#-]|\(.*\)")
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@＝＋－＠\t\r]|(?:[\d$¥(.][\d\s.,:/%eE)年月日時分+-]*|(?i:true|false))\Z)")

Names = Mapping[str, Sequence[str]]
"""For each column, the headings that it can have, the preferred first."""


class Table(NamedTuple):
    columns: dict[str, int]
    """The place of each column that the header names; empty if there is no header."""
    rows: list[tuple[int, list[str]]]
    """Those below the header that are not blank, each with its line number."""


def read_table(path: str | PathLike[str], text: str, names: Names, needed: Sequence[str]) -> Table:
    """The header is the first row that names all the `needed` columns. What stands above it is a title."""
    headers = (
        (-len(columns), line, delimiter, columns)
        for delimiter in _DELIMITERS
        for line, cells in _sample(text, delimiter)
        if (columns := _columns(cells, names)).keys() >= set(needed)
    )
    _, header_line, delimiter, columns = min(headers, key=lambda header: header[:2], default=(0, 0, "", {}))
    delimiter = delimiter or max(_DELIMITERS, key=lambda mark: sum(len(row) > 1 for _, row in _sample(text, mark)))
    rows, end = [], 0
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            line, end = end + 1, reader.line_num
            cells = [unguarded(cell.strip()) for cell in cells]
            is_header = columns and len(cells) > max(columns.values()) and _repeats_header(cells, columns, names)
            if line > header_line and any(cells) and not is_header and not (line == 1 and cells[0].startswith("sep=")):
                rows.append((line, cells))
    except csv.Error as error:
        problem = f'is not valid CSV ({error}): close the quote, and write a " inside a quoted cell as ""'
        raise FileError(path, end + 1, problem) from error
    return Table(columns, rows)


def cell_of(cells: Sequence[str], columns: Mapping[str, int], name: str) -> str:
    place = columns.get(name, len(cells))
    return cells[place] if place < len(cells) else ""


def _sample(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in islice(filter(any, reader), _ROWS_SAMPLED))


def _heading(cell: str) -> str:
    return _NOT_IN_A_NAME.sub("", lookup_key(cell)) if len(cell) < 40 else ""


def _columns(cells: list[str], names: Names) -> dict[str, int]:
    headings = [_heading(cell) for cell in cells]
    places = {column: [headings.index(name) for name in names[column] if name in headings] for column in names}
    return {column: found[0] for column, found in places.items() if found}


def _repeats_header(cells: list[str], columns: Mapping[str, int], names: Names) -> bool:
    """As in two files that were joined."""
    return len(columns) > 1 and all(_heading(cells[place]) in names[column] for column, place in columns.items())


def guarded(cell: str) -> str:
    """The cell with an apostrophe in front if a spreadsheet would not leave it as text."""
    return f"'{cell}" if _NEEDS_GUARD.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def table_bytes(rows: Iterable[Sequence[str | float]]) -> bytes:
    """UTF-8 with a BOM, without which Excel takes a file for Shift_JIS. Text is quoted, so no locale splits it."""
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig")
