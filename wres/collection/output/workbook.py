"""Rows as an Excel workbook, one row in memory at a time."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, count, islice
from typing import IO, Any

from rich.cells import cell_len

from wres.core.errors import note
from wres.core.escaping import cell_text, printable
from wres.extraction.results.rows import Rows, Scalar, as_date

ROWS_IN_SHEET = 1_048_576
COLUMNS_IN_SHEET = 16_384
UNITS_IN_CELL = 32_767
LINKS_IN_SHEET = 65_530
LETTERS_IN_SHEET_NAME = 31
_ROWS_MEASURED = 30
_WIDEST = 45
LONG_CELLS = "Long cells"
# A text of this many characters fits a cell, even if each takes two UTF-16 units.
_PIECE = UNITS_IN_CELL // 2
# Excel reads `_x0041_` as the letter A, unless its underscore is written in that same way.
_EXCEL_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
# A defined name such as `wres.title` marks a heading in the page's words, so that the sheet can be read back.
NAME_PREFIX = "wres."
_NOT_IN_SHEET_NAME = re.compile(r"[\s\\/?*\[\]:'\U00010000-\U0010ffff]+")
_LINK = re.compile(r"https?://[^\s\x00-\x1f]{1,2070}")


def _width(column: Sequence[Scalar]) -> int:
    """With room to spare, since a number or a date that does not fit shows as ###."""
    return min(max(8, *(cell_len(str(cell)[:_WIDEST]) for cell in column)) + 3, _WIDEST)


class Book:
    """What exceeds one of Excel's sheets or cells continues in another, so nothing is lost."""

    def __init__(self, workbook: Any, rich: bool) -> None:
        self._workbook, self._rich = workbook, rich
        self._long_cells: Any = None
        self._sheet_names = {LONG_CELLS.casefold(), "history"}
        self._links = 0

    def add_table(
        self, names: Sequence[str], rows: Rows, title: str | None = None, renamed: Mapping[str, str] = {}
    ) -> None:
        """`renamed` gives the column's name for each heading that is a label of the page."""
        bands = [slice(at, at + COLUMNS_IN_SHEET) for at in range(0, len(names), COLUMNS_IN_SHEET)]
        if len(bands) > 1:
            note(f"a sheet holds {COLUMNS_IN_SHEET:,} columns, so the others continue on the next sheet.")
        first = list(islice(rows := iter(rows), _ROWS_MEASURED))
        widths = list(map(_width, zip(names, *first, strict=True)))
        sheets = [self._new_sheet(names[band], widths[band], title, renamed) for band in bands]
        for number, row in enumerate(chain(first, rows)):
            line = number % (ROWS_IN_SHEET - 1) + 2
            if number and line == 2:
                sheets = [self._new_sheet(names[band], widths[band], title, renamed) for band in bands]
            for sheet, band in zip(sheets, bands, strict=True):
                sheet.append([self._cell(sheet, line, at, value) for at, value in enumerate(row[band], 1)])
        # Each open sheet holds a file open.
        for sheet in sheets:
            sheet.close()

    def _new_sheet(
        self, names: Sequence[str], widths: Sequence[int], title: str | None, renamed: Mapping[str, str]
    ) -> Any:
        from openpyxl.styles import Font
        from openpyxl.utils import get_column_letter, quote_sheetname
        from openpyxl.workbook.defined_name import DefinedName

        sheet, self._links = self._workbook.create_sheet(self._free_name(title)), 0
        sheet.freeze_panes = "A2"
        header, bold = [self._text(sheet, 1, at, name) for at, name in enumerate(names, 1)], Font(bold=True)
        for at, (width, cell) in enumerate(zip(widths, header, strict=True), 1):
            cell.font = bold
            sheet.column_dimensions[get_column_letter(at)].width = width
            if re.fullmatch(r"\w{1,200}", name := renamed.get(names[at - 1], "")):
                place = f"{quote_sheetname(sheet.title)}!${get_column_letter(at)}$1"
                sheet.defined_names.add(DefinedName(NAME_PREFIX + name, attr_text=place))
        sheet.append(header)
        return sheet

    def _free_name(self, title: str | None) -> str:
        stem = _NOT_IN_SHEET_NAME.sub(" ", printable(title or "")).strip()
        stem = stem or f"Sheet{len(self._workbook.worksheets) + 1}"
        endings = (f" ({number})" if number > 1 else "" for number in count(1))
        names = (stem[: LETTERS_IN_SHEET_NAME - len(ending)].rstrip() + ending for ending in endings)
        name = next(name for name in names if name.casefold() not in self._sheet_names)
        self._sheet_names.add(name.casefold())
        return name

    def _cell(self, sheet: Any, line: int, column: int, value: Scalar) -> Any:
        if not isinstance(value, str):
            return value
        if self._rich and (day := as_date(value)):
            return day
        cell = self._text(sheet, line, column, value)
        if self._rich and self._links < LINKS_IN_SHEET and _LINK.fullmatch(value):
            cell.hyperlink, cell.style = cell_text(value), "Hyperlink"
            self._links += 1
        return cell

    def _text(self, sheet: Any, line: int, column: int, text: str) -> Any:
        if len(text) <= _PIECE or len(_escaped(text).encode("utf-16-le")) <= 2 * UNITS_IN_CELL:
            return _text_cell(sheet, text)
        if self._long_cells is None:
            note(f"a cell holds {UNITS_IN_CELL:,} characters. Longer texts are in the sheet {LONG_CELLS}.")
            self._long_cells = self._workbook.create_sheet(LONG_CELLS)
            self._long_cells.append(["sheet", "row", "column", "text, in pieces"])
        pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
        name, *cells = (_text_cell(self._long_cells, each) for each in (sheet.title, *pieces))
        self._long_cells.append([name, line, column, *cells])
        return _text_cell(sheet, f"{text[: _PIECE - 50]}… (whole in the sheet {LONG_CELLS})")


@contextmanager
def workbook_on(stream: IO[bytes], *, rich: bool = False) -> Iterator[Book]:
    """In a `rich` one, dates are dates and addresses are links."""
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    workbook = Workbook(write_only=True)
    try:
        yield Book(workbook, rich)
        if not workbook.worksheets:
            workbook.create_sheet()
        # A pipe gets the workbook only once it is whole.
        with tempfile.TemporaryFile() as whole:
            with zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as archive:
                ExcelWriter(workbook, archive).write_data()
            whole.seek(0)
            shutil.copyfileobj(whole, stream)
    except BaseException as error:
        for sheet in workbook.worksheets:
            # An open sheet would print a traceback when it is collected.
            with suppress(Exception):
                sheet.close()
        # Where lxml is installed, openpyxl writes through it, and a full disk comes back as this.
        if type(error).__name__ == "SerialisationError":
            raise OSError(0, f"the workbook cannot be written ({error})", tempfile.gettempdir()) from None
        raise


def _text_cell(sheet: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, _escaped(text))
    # openpyxl takes `=1+1` for a formula and `#N/A` for an error.
    cell.data_type = "s"
    return cell


def _escaped(text: str) -> str:
    return _EXCEL_ESCAPE.sub("_x005F_", cell_text(text))
