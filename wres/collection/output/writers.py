"""Writes results to a file or to standard output, one line at a time, so that memory use stays flat."""

import csv
import json
import tempfile
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from wres.collection.output.sheets import write_sheets
from wres.collection.output.workbook import workbook_on
from wres.core.destination import binary_output, is_standard_output, text_output, unless_all_failed
from wres.core.errors import InputError
from wres.core.escaping import csv_text, json_text
from wres.extraction.results.extraction import Failure
from wres.extraction.results.rows import FIXED_COLUMNS, Getter, ItemColumns, Layout, Line, Rows, as_cell

if TYPE_CHECKING:
    from wres.loading.sources.loader import Loaded

Json = dict[str, Any]
_JSON = ("json", "jsonl")


def write_extractions(
    lines: Iterable[Line],
    format: str,
    out: Path | None,
    layout: Layout | None = None,
    fixed: Mapping[str, Getter] = FIXED_COLUMNS,
) -> None:
    """`lines` are results as JSON. A table has one row per item, and so has JSON with chosen columns."""
    layout = layout or Layout()
    layout.check(format)
    if layout.is_nested(format):
        return write_records(lines, format, out)
    lines = unless_all_failed(lines, out)
    with _output(format, out) as stream:
        if format == "xlsx":
            return write_sheets(lines, stream, layout, fixed)
        if format == "table" and not layout.chosen:
            from wres.collection.output.terminal import console_on, print_extraction

            console = console_on(stream)
            for line in lines:
                print_extraction(line, console, layout)
            return
        columns = ItemColumns(layout, fixed)
        # The header depends on the last page, so the lines wait on disk.
        with tempfile.TemporaryFile("w+", encoding="ascii") as spool:
            for line in lines:
                columns.learn(line)
                spool.write(json.dumps(line) + "\n")
            spool.seek(0)
            rows = (row for text in spool for row in columns.rows(json.loads(text)))
            _write_rows(columns.names, rows, format, stream, out)


def write_records(
    records: Iterable[Line],
    format: str,
    out: Path | None,
    columns: Sequence[str] = (),
    rows_of: Callable[[Line], Rows] | None = None,
    sheet: str | None = None,
) -> None:
    """Any other results: whole in JSON, else as rows under `columns`. Error lines have no row.

    By default a record is one row, and `columns` are its keys. A `sheet` with a name has dates and links.
    """
    records = unless_all_failed(records, out)
    rows_of = rows_of or (lambda record: [[as_cell(record.get(name)) for name in columns]])
    with _output(format, out) as stream:
        if format in _JSON:
            _write_json(records, format, stream)
        else:
            rows = (row for record in records if "error" not in record for row in rows_of(record))
            _write_rows(columns, rows, format, stream, out, sheet)


def _output(format: str, out: Path | None) -> AbstractContextManager[IO[Any]]:
    """Opened before the first line is asked for, so that a bad path costs no work."""
    return binary_output(out) if format == "xlsx" else text_output(out)


def _write_rows(
    names: Sequence[str], rows: Rows, format: str, stream: IO[Any], out: Path | None, sheet: str | None = None
) -> None:
    if format == "table":
        from wres.collection.output.terminal import console_on, print_table

        print_table(names, rows, console_on(stream))
    elif format in _JSON:
        _write_json((dict(zip(names, row, strict=True)) for row in rows), format, stream)
    elif format == "xlsx":
        with workbook_on(stream, rich=bool(sheet)) as book:
            book.add_table(names, rows, sheet)
    else:
        # A file is likely to be opened in Excel, and a pipe to be read by a program.
        write_csv(names, rows, stream, for_excel=format == "excel-csv" or not is_standard_output(out))


def _write_json(lines: Iterable[Line], format: str, stream: IO[str]) -> None:
    if format == "jsonl":
        for line in lines:
            stream.write(json_text(line) + "\n")
            stream.flush()
        return
    before = "["
    for line in lines:
        stream.write(f"{before}\n{textwrap.indent(json_text(line, indent=2), '  ')}")
        before = ","
    stream.write("[]\n" if before == "[" else "\n]\n")


def write_csv(names: Sequence[str], rows: Rows, stream: IO[str], *, for_excel: bool = False) -> None:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark."""
    stream.write("\ufeff" if for_excel else "")
    writer = csv.writer(stream, lineterminator="\r\n" if for_excel else "\n")
    writer.writerow(map(csv_text, names))
    for row in rows:
        writer.writerow([csv_text(cell) if isinstance(cell, str) else cell for cell in row])


def page_lines(pages: Iterable["Loaded"], describe: Callable[["Loaded"], Json]) -> Iterator[Json]:
    """A page that cannot be read becomes an error line."""
    for loaded in pages:
        try:
            line = describe(loaded)
        except InputError as error:
            line = {"error": asdict(Failure.of(error))}
        yield {"source": loaded.source, **line}
