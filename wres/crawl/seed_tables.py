"""A seeds file as rows of cells, however it was saved."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from wres.core.errors import UsageError

Row = tuple[int, list[str]]  # a line's number and its cells
IsAddress = Callable[[str], bool]

SAMPLE_ROWS = 1000
_SEPARATORS = "\t;,|^~ "
_WHOLE_LINE = "\x1f"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AS = "Save it as CSV, xlsx or text with one address a line."


def seed_tables(path: Path, is_address: IsAddress) -> list[Iterator[Row]]:
    """One table for a text file, and one a sheet for a workbook."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}. SEEDS is a file that lists addresses.") from None
    if content.startswith(b"PK\x03\x04"):
        return _sheets(path, content, is_address)
    text = _decode(content)
    if content.startswith(_OLD_EXCEL) or "\0" in text:
        raise UsageError(f"{path}: not a kind of file that Wres reads seeds from. {_SAVE_AS}")
    return [_rows(text, _separator(text, is_address, path.suffix.lower() == ".csv"))]


def _decode(content: bytes) -> str:
    if content[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return content.decode("utf-16", errors="replace")
    start = content[:200]
    if start.count(0) * 3 > len(start):
        order = "le" if start[1::2].count(0) > start[::2].count(0) else "be"
        return content.decode(f"utf-16-{order}", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    if separator == _WHOLE_LINE:
        yield from ((number, [line]) for number, line in enumerate(lines, 1))
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error:
        raise UsageError(
            f"a quote before line {reader.line_num} of the seeds never ends. Close it."
        ) from None


def _separator(text: str, is_address: IsAddress, is_csv: bool) -> str:
    """The separator that lays bare the most addresses."""
    if declared := re.match(r'"?sep=(.)"?\s', text):
        return declared[1]
    start = text[:100_000]

    def merit(separator: str) -> tuple[int, bool]:
        rows = [cells for _, cells in islice(_rows(start, separator), SAMPLE_ROWS)]
        widths = [len(cells) for cells in rows if any(map(is_address, cells))]
        # Addresses hold commas too. In a table every row does, and a lone row is one only in a CSV file.
        is_table = min(widths, default=0) > 1 and (is_csv or sum(len(cells) > 1 for cells in rows) > 1)
        return len(widths), is_table and separator in "\t;,|"

    return max([_WHOLE_LINE, *(mark for mark in _SEPARATORS if mark in start)], key=merit)


def _sheets(path: Path, content: bytes, is_address: IsAddress) -> list[Iterator[Row]]:
    import openpyxl

    def text_of(cell: Any) -> str:
        shown = "" if cell.value is None else str(cell.value)
        target = cell.hyperlink.target if cell.hyperlink else None
        return target if target and is_address(target) and not is_address(shown) else shown

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    except (zipfile.BadZipFile, KeyError, ValueError, OSError, SyntaxError):
        raise UsageError(f"{path}: not a readable xlsx workbook. {_SAVE_AS}") from None
    return [
        ((number, [text_of(cell) for cell in row]) for number, row in enumerate(sheet.iter_rows(), 1))
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]
