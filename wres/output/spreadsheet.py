"""Rows as CSV or as an Excel workbook, one row in memory at a time."""

import csv
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO, Any

from wres.output.escaping import cell_text, csv_text
from wres.output.rows import Cell

Rows = Iterable[Sequence[Cell]]

ROWS_IN_SHEET = 1_048_576
# Excel reads `_x0041_` as the letter A, unless its underscore is written in that same way.
_EXCEL_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def write_csv(names: Sequence[str], rows: Rows, stream: IO[str]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(csv_text, names))
    for row in rows:
        writer.writerow([csv_text(cell) if isinstance(cell, str) else cell for cell in row])


def write_xlsx(names: Sequence[str], rows: Rows, stream: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    workbook = Workbook(write_only=True)
    try:
        sheet = _new_sheet(workbook, names)
        for number, row in enumerate(rows):
            if number and number % (ROWS_IN_SHEET - 1) == 0:
                sheet = _new_sheet(workbook, names)
            sheet.append([_text_cell(sheet, cell) if isinstance(cell, str) else cell for cell in row])
        # A pipe gets the workbook only once it is whole.
        with tempfile.TemporaryFile() as whole:
            with zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as archive:
                ExcelWriter(workbook, archive).write_data()
            whole.seek(0)
            shutil.copyfileobj(whole, stream)
    except BaseException as error:
        _abandon(workbook)
        # Where lxml is installed, openpyxl writes through it, and a full disk comes back as this.
        if type(error).__name__ == "SerialisationError":
            raise OSError(0, f"the workbook cannot be written ({error})", tempfile.gettempdir()) from None
        raise


def _abandon(workbook: Any) -> None:
    """An open sheet would print a traceback when it is collected."""
    for sheet in workbook.worksheets:
        with suppress(Exception):
            sheet.close()


def _new_sheet(workbook: Any, names: Sequence[str]) -> Any:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = workbook.create_sheet(f"Sheet{len(workbook.worksheets) + 1}")
    sheet.freeze_panes = "A2"
    header = [_text_cell(sheet, name) for name in names]
    for number, (name, cell) in enumerate(zip(names, header, strict=True), 1):
        cell.font = Font(bold=True)
        is_long = name in ("title", "description")
        sheet.column_dimensions[get_column_letter(number)].width = (
            40 if is_long else min(max(len(name) + 2, 12), 40)
        )
    sheet.append(header)
    return sheet


def _text_cell(sheet: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, _EXCEL_ESCAPE.sub("_x005F_", cell_text(text)))
    # openpyxl takes `=1+1` for a formula and `#N/A` for an error.
    cell.data_type = "s"
    return cell
