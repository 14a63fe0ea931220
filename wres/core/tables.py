"""The tables in a CSV file or a workbook: a header, wherever it stands, and the rows under it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wres.core.errors import InputError
from wres.core.limits import read_file
from wres.core.sheets import SAMPLE_ROWS, Row, Sheet, is_workbook, text_sheet, workbook_sheets
from wres.core.text import decode


@dataclass(frozen=True)
class TextTable:
    # For messages: the file, and in a workbook the sheet.
    name: str
    header: list[str]
    # Each is as wide as the header.
    rows: list[Row]
    # None in a workbook.
    separator: str | None = None

    def column(self, *headings: str) -> int | None:
        """The place of the first of these headings that the table has, in any letter case."""
        own = [plain_heading(cell) for cell in self.header]
        return next((own.index(each) for each in map(plain_heading, headings) if each in own), None)


def plain_heading(cell: str) -> str:
    return " ".join(cell.split()).casefold().rstrip(".: ")


def read_table(path: Path, heading: str) -> TextTable:
    """The first table in a file that has a column of this name."""
    content = read_file(path)
    tables = tables_in(content if is_workbook(content) else decode(content, path), str(path), [heading])
    if not tables:
        raise InputError(f"{path}: no column is named {heading!r}. Check its spelling in the header.")
    return tables[0]


def tables_in(
    content: str | bytes,
    name: str,
    headings: Sequence[str],
    usual: Collection[str] = (),
    by_name: bool = False,
) -> list[TextTable]:
    """Of CSV text or a workbook's bytes, one table for each sheet that has one of `headings`.

    `usual` are further headings, which help to tell the header from the lines above it.
    With `by_name`, a workbook of Wres is headed by its columns' names and not by the page's labels.
    """
    headings = [plain_heading(each) for each in headings]
    if isinstance(content, bytes):
        sheets = [_headed_by_names(each) if by_name else each for each in workbook_sheets(content, name)]
    else:
        sheets = [text_sheet(content, name, lambda cell: plain_heading(cell) in headings)]
    return [table for sheet in sheets if (table := _table(sheet, headings, usual))]


def _headed_by_names(sheet: Sheet) -> Sheet:
    if not sheet.column_names:
        return sheet
    rows = list(sheet.rows)
    # A user may have put a caption above the header.
    filled = ({at for at, cell in enumerate(row.cells) if cell} for row in rows)
    top = next(
        (n for n, places in enumerate(filled) if len(places) > 1 and places >= {*sheet.column_names}), None
    )
    if top is not None:
        rows[top].cells[:] = [sheet.column_names.get(at, cell) for at, cell in enumerate(rows[top].cells)]
    return replace(sheet, rows=iter(rows))


def _table(sheet: Sheet, headings: Sequence[str], usual: Collection[str]) -> TextTable | None:
    rows = list(sheet.rows)
    if (top := _header_row(rows[:SAMPLE_ROWS], headings, usual)) is None:
        return None
    header, body = rows[top].cells, []
    for line, cells in rows[top + 1 :]:
        if sheet.separator and any(cells[len(header) :]):
            raise InputError(
                f"{sheet.name}: line {line} has more cells than the header. "
                f'Put a text that holds {sheet.separator!r} in "quotes", or give every column a heading.'
            )
        # Files that were joined repeat their header.
        if (cells := (cells + [""] * len(header))[: len(header)]) != header:
            body.append(Row(line, cells))
    return TextTable(sheet.name, header, body, sheet.separator)


def _header_row(rows: Sequence[Row], headings: Sequence[str], usual: Collection[str]) -> int | None:
    """Of the rows that hold one of `headings`: the one with the most known names, that the most rows fit."""
    widths = [sum(map(bool, row.cells)) for row in rows]
    scores = {}
    for at, (_, cells) in enumerate(rows):
        names, filled = set(map(plain_heading, cells)), list(filter(None, cells))
        known = len(names & {*headings, *usual})
        # As `Title:,Best films` does.
        is_caption = known == 1 and filled[0].endswith(":") and not filled[-1].endswith(":")
        if not names.isdisjoint(headings) and not is_caption:
            first = min(headings.index(name) for name in names.intersection(headings))
            scores[at] = (known, -first, widths[at + 1 :].count(widths[at]))
    return max(scores, key=lambda at: scores[at], default=None)
