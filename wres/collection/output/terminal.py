"""Tables for people to read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import IO, Any

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from wres.core.escaping import printable
from wres.extraction.results.rows import Cell, Line

WIDTH_IN_FILE = 160
GAP = "  "
# A column is cut no narrower than this. Columns that do not fit even so are left out, and named.
NARROWEST = 14
NARROWEST_TITLE = 36


def console_on(stream: IO[str]) -> Console:
    return Console(file=stream, width=None if stream.isatty() else WIDTH_IN_FILE, highlight=False)


def print_table(names: Sequence[str], rows: Iterable[Sequence[Cell]], console: Console) -> None:
    """One line a row. rich's own Table takes seconds over the thousands of rows that a page can have."""
    values = list(rows)
    texts = [[printable("" if cell is None else str(cell)) for cell in row] for row in [names, *values]]
    widths = _fit(names, [max(map(cell_len, column)) for column in zip(*texts, strict=True)], console.width)
    numeric = [not any(isinstance(row[column], str) for row in values) for column in range(len(widths))]
    header, *body = (GAP.join(map(_padded, row, widths, numeric)).rstrip() for row in texts)
    console.print(Text(header, "bold"), soft_wrap=True)
    console.file.write("".join(f"{line}\n" for line in [GAP.join("─" * width for width in widths), *body]))
    if left_out := texts[0][len(widths) :]:
        console.print(Text(f"No room for {', '.join(left_out)}. --format csv has every column.", "dim"))


def _fit(names: Sequence[str], wanted: Sequence[int], room: int) -> list[int]:
    """The widths of as many columns as fit. The spare room goes to them from left to right."""
    widths: list[int] = []
    room += len(GAP)
    for name, width in zip(names, wanted, strict=True):
        least = max(min(width, NARROWEST_TITLE if name == "title" else NARROWEST), 1)
        if least + len(GAP) > room and len(widths) > 1:
            break
        widths.append(least)
        room -= least + len(GAP)
    for column, width in enumerate(widths):
        extra = max(min(wanted[column] - width, room), 0)
        widths[column] += extra
        room -= extra
    return widths


def _padded(text: str, width: int, to_the_right: bool) -> str:
    if (spare := width - cell_len(text)) < 0:
        return set_cell_size(text, width - 1) + "…"
    return " " * spare + text if to_the_right else text + " " * spare


def print_extraction(line: Line, console: Console, labels: bool = False) -> None:
    """A source that failed prints nothing: its error line has gone to standard error."""
    if "error" in line:
        return
    if not line["rankings"]:
        console.print(Text(printable(f"{line['source']}: no ranking found")), soft_wrap=True)
    for ranking in line["rankings"]:
        items = ranking["items"]
        heading = ": ".join(filter(None, [line["source"], ranking["title"]]))
        facts = f"  {ranking['type']}, {len(items)} items, confidence {ranking['confidence']:.2f}"
        console.print(Text.assemble((printable(heading), "bold cyan"), (facts, "dim")))
        columns = _item_columns(items, labels)
        print_table(
            [name for name, _ in columns], zip(*(cells for _, cells in columns), strict=True), console
        )
        console.print()


def _item_columns(items: Sequence[Any], labels: bool) -> list[tuple[str, list[Cell]]]:
    fields = Counter(name for item in items for name in item["fields"])
    shown = {name: each.get("label") for item in items for name, each in item["fields"].items() if labels}
    columns: list[tuple[str, list[Cell]]] = [
        ("#", [item["position"] for item in items]),
        ("title", [item["title"] or item["text"] for item in items]),
        *(
            (shown.get(name) or name, [item["fields"].get(name, {}).get("text") for item in items])
            for name, _ in fields.most_common()
        ),
        *((part, [item[part] for item in items]) for part in ("description", "url", "thumbnail")),
    ]
    return [(name, cells) for name, cells in columns if any(cells)]
