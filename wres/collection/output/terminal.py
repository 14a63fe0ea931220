"""Tables for people to read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import IO

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from wres.core.escaping import printable
from wres.extraction.results.rows import ITEM_COLUMNS, ItemColumns, Layout, Line, RecipeColumn, Scalar

WIDTH_IN_FILE = 160
GAP = "  "
# A column is cut no narrower than this. Columns that do not fit even so are left out, and named.
NARROWEST = 14
NARROWEST_TITLE = 36


def console_on(stream: IO[str]) -> Console:
    return Console(file=stream, width=None if stream.isatty() else WIDTH_IN_FILE, highlight=False)


def print_table(names: Sequence[str], rows: Iterable[Sequence[Scalar]], console: Console) -> None:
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


def print_extraction(line: Line, console: Console, layout: Layout) -> None:
    """A source that failed prints nothing: its error line has gone to standard error."""
    if "error" in line:
        return
    if not line["rankings"]:
        console.print(Text(printable(f"{line['source']}: no ranking found")), soft_wrap=True)
    for _, ranking in layout.rankings(line):
        heading = ": ".join(filter(None, [line["source"], ranking["title"]]))
        facts = f"  {ranking['type']}, {len(ranking['items'])} items, confidence {ranking['confidence']:.2f}"
        console.print(Text.assemble((printable(heading), "bold cyan"), (facts, "dim")))
        as_shown = {"rankings": [{**ranking, "items": list(map(_as_shown, ranking["items"]))}]}
        columns = ItemColumns(replace(layout, texts=False, recipe_columns=_untyped(layout)), ITEM_COLUMNS)
        columns.learn(as_shown)
        print_table(["#", *columns.names[1:]], columns.rows(as_shown), console)
        console.print()
    if layout.is_main_list_only and (others := len(line["rankings"]) - 1) > 0:
        more = "1 more list" if others == 1 else f"{others} more lists"
        console.print(Text(f"The page has {more}. Add --all-rankings to see all.", "dim"))


def _as_shown(item: Line) -> Line:
    """A person reads each field as the page shows it, with its currency or unit."""
    fields = {
        name: {"text": field["text"], "value": field["text"] or field["value"], "label": field.get("label")}
        for name, field in item["fields"].items()
    }
    return {**item, "fields": fields}


def _untyped(layout: Layout) -> list[RecipeColumn]:
    return [column._replace(type=None) for column in layout.recipe_columns]
