"""Results to a file or to standard output. Each writer takes its lines one by one, so memory stays flat."""

import json
import tempfile
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from wres.output.destination import binary_output, text_output
from wres.output.escaping import json_text
from wres.output.rows import ItemColumns, Line, as_cell
from wres.output.spreadsheet import Rows, write_csv, write_xlsx
from wres.output.terminal import console_on, print_extraction, print_table


def write_extractions(lines: Iterable[Line], format: str, out: Path | None) -> None:
    """`lines` are `Extraction.as_json()`. A spreadsheet has one row an item."""
    with _output(format, out) as stream:
        if format in ("json", "jsonl"):
            _write_json(lines, format, stream)
        elif format == "table":
            console = console_on(stream)
            for line in lines:
                print_extraction(line, console)
        else:
            with _with_columns(lines) as (names, rows):
                _write_rows(names, rows, format, stream)


def write_records(records: Iterable[Line], columns: Sequence[str], format: str, out: Path | None) -> None:
    """Any other results: whole in JSON, and their `columns` in a table, where error lines have no row."""
    rows = ([as_cell(record.get(name)) for name in columns] for record in records if "error" not in record)
    write_either(records, columns, rows, format, out)


def write_either(
    records: Iterable[Line], names: Sequence[str], rows: Rows, format: str, out: Path | None
) -> None:
    """The `records` where the format is JSON, else the `rows`. The other is never read."""
    with _output(format, out) as stream:
        if format in ("json", "jsonl"):
            _write_json(records, format, stream)
        else:
            _write_rows(names, rows, format, stream)


@contextmanager
def _output(format: str, out: Path | None) -> Iterator[IO[Any]]:
    """Opened before the first line is asked for, so that a bad path costs no work."""
    with (binary_output if format == "xlsx" else text_output)(out) as stream:
        yield stream


def _write_rows(names: Sequence[str], rows: Rows, format: str, stream: IO[Any]) -> None:
    if format == "table":
        print_table(names, rows, console_on(stream))
    elif format == "csv":
        write_csv(names, rows, stream)
    else:
        write_xlsx(names, rows, stream)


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


@contextmanager
def _with_columns(lines: Iterable[Line]) -> Iterator[tuple[list[str], Rows]]:
    """The header needs the fields of the last page, so the lines wait on disk."""
    columns = ItemColumns()
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        for line in lines:
            columns.learn(line)
            waiting.write(json.dumps(line) + "\n")
        waiting.seek(0)
        yield columns.names, (row for text in waiting for row in columns.rows(json.loads(text)))
