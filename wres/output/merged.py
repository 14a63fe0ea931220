"""A merged ranking: a row a thing, and a column for each source's position."""

from collections.abc import Sequence
from pathlib import Path

from wres.output.destination import text_output
from wres.output.escaping import printable
from wres.output.rows import Cell
from wres.output.terminal import console_on, print_table
from wres.output.writers import write_either
from wres.ranking.merge import MergedItem

COLUMNS = ("position", "title", "score")


def write_merged(items: Sequence[MergedItem], format: str, out: Path | None) -> None:
    sources = list(items[0].positions) if items else []
    rows: list[list[Cell]] = [[i.position, i.title, i.score, *i.positions.values()] for i in items]
    if format != "table":
        names = [f"source {source}" if source in COLUMNS else source for source in sources]
        write_either((item.as_json() for item in items), [*COLUMNS, *names], rows, format, out)
        return
    # Addresses are too long to head a column of small numbers.
    keys = [f"[{number}]" for number in range(1, len(sources) + 1)]
    whole = all(item.score.is_integer() for item in items)
    for row, item in zip(rows, items, strict=True):
        row[2] = int(item.score) if whole else f"{item.score:.4f}"
    with text_output(out) as stream:
        print_table(["#", "title", "score", *keys], rows, console_on(stream))
        stream.write("\n" + "".join(f"{k} {printable(s)}\n" for k, s in zip(keys, sources, strict=True)))
