"""Rows as CSV."""

import csv
from collections.abc import Sequence
from typing import IO

from wres.core.escaping import csv_text
from wres.extraction.results.rows import Rows


def write_csv(names: Sequence[str], rows: Rows, stream: IO[str], *, for_excel: bool = False) -> None:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark."""
    stream.write("\ufeff" if for_excel else "")
    writer = csv.writer(stream, lineterminator="\r\n" if for_excel else "\n")
    writer.writerow(map(csv_text, names))
    for row in rows:
        writer.writerow([csv_text(cell) if isinstance(cell, str) else cell for cell in row])
