"""A CSV file or a workbook as rows of text, however it was saved."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import islice, tee
from typing import Any, NamedTuple

from wres.core.errors import InputError
from wres.core.escaping import unguarded
from wres.core.limits import MAX_BYTES, too_large

SAMPLE_ROWS = 1000
SEPARATORS = "\t;,|"
# As a separator, it leaves every line whole.
_NO_SEPARATOR = "\x1f"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AS = "Save it as CSV or xlsx."


class Row(NamedTuple):
    # Where it starts, from 1.
    line: int
    # Without the space around them.
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    # For messages: the file, and in a workbook the sheet.
    name: str
    # Without the empty ones.
    rows: Iterator[Row]
    # None in a workbook.
    separator: str | None = None
    # In a workbook that Wres wrote, the names behind headings that are a page's labels, by column from 0.
    column_names: Mapping[int, str] = field(default_factory=dict)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", _OLD_EXCEL))


def text_sheet(
    text: str,
    name: str,
    sought: Callable[[str], bool] | None = None,
    separators: str = SEPARATORS,
    is_csv: bool = True,
) -> Sheet:
    """Detect the delimiter, and split the text by it.

    It is the one that gives the most rows a `sought` cell or, without that, the most rows several cells.
    """
    if "\0" in text:
        raise InputError(f"{name}: it holds NUL bytes, so it is no plain text. {_SAVE_AS}")
    csv.field_size_limit(MAX_BYTES)
    text = text.rstrip("\x1a")
    start = text[:100_000]

    def score(separator: str) -> tuple[int, bool, int]:
        rows = list(islice(_reader(io.StringIO(start, newline=None), separator), SAMPLE_ROWS))
        widths = [len(cells) for cells in rows if (any(map(sought, cells)) if sought else any(cells[1:]))]
        if sought is None:
            return len(widths), False, 0
        # Cells hold commas too. In a table every row does, and a lone row is one only in a CSV file.
        is_table = min(widths, default=0) > 1 and (is_csv or sum(len(cells) > 1 for cells in rows) > 1)
        alike = sum(len(cells) in widths[-1:] for cells in rows)
        return len(widths), is_table and separator in SEPARATORS, alike

    declared = re.match(r'"?sep=(.)"?\s', text)
    present = (mark for mark in separators if mark in start)
    separator = declared[1] if declared else max([_NO_SEPARATOR, *present], key=score)
    return Sheet(name, _text_rows(text, name, separator), separator)


def _reader(lines: Iterator[str] | list[str], separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _text_rows(text: str, name: str, separator: str) -> Iterator[Row]:
    lines, behind = tee(io.StringIO(text, newline=None))
    reader, line = _reader(lines, separator), 1
    for cells in reader:
        # `"Weird Al" Yankovic` may pass, but a quote that takes in later lines must be a proper one.
        if len(spanned := list(islice(behind, reader.line_num - line + 1))) > 1:
            try:
                next(_reader(spanned, separator, strict=True))
            except csv.Error:
                raise InputError(f"{name}: a quote in line {line} is never closed. Close it.") from None
        if any(cells := [unguarded(cell).strip() for cell in cells]):
            yield Row(line, cells)
        line = reader.line_num + 1


def workbook_sheets(content: bytes, name: str, shown: Callable[[str, str], str] | None = None) -> list[Sheet]:
    """The visible sheets. `shown` makes one text of a cell's text and the target of its link."""
    from openpyxl import load_workbook

    if content.startswith(_OLD_EXCEL):
        raise InputError(f"{name}: it is an old xls workbook, or has a password. {_SAVE_AS}")
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_BYTES:
            raise too_large(f"{name}: the unpacked workbook", MAX_BYTES, "bytes")
        with warnings.catch_warnings(action="ignore"):
            # The fast read-only mode does not load links.
            book = load_workbook(io.BytesIO(content), read_only=shown is None, data_only=True)
            return [
                Sheet(
                    f"{name}, sheet {sheet.title}",
                    iter(list(_workbook_rows(sheet, shown))),
                    None,
                    _column_names(sheet),
                )
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, OSError, SyntaxError) as error:
        raise InputError(f"{name}: not a whole xlsx workbook ({error}). {_SAVE_AS}") from None


def _workbook_rows(sheet: Any, shown: Callable[[str, str], str] | None) -> Iterator[Row]:
    if shown is None:
        # The size that a sheet states may be out of date.
        sheet.reset_dimensions()
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells = [_cell_text(cell.value) for cell in row]
        for at, cell in enumerate(row):
            if shown and cell.hyperlink and cell.hyperlink.target:
                cells[at] = shown(cells[at], cell.hyperlink.target)
        if any(cells):
            yield Row(line, cells)


def _column_names(sheet: Any) -> dict[int, str]:
    from openpyxl.utils import column_index_from_string

    return {
        column_index_from_string(cell[1]) - 1: name.removeprefix("wres.")
        for name, defined in sheet.defined_names.items()
        if name.startswith("wres.") and (cell := re.search(r"!\$([A-Z]{1,3})\$\d+$", defined.value))
    }


def _cell_text(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")
    return "" if value is None else str(value).replace("_x005F_", "_").strip()
