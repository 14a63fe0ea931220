"""What a page calls a value by the label or the words before it."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from wres.extraction.knowledge import Knowledge
from wres.extraction.roles.keys import name_from_classes
from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.page_view import PageView, view_of
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure.wording import split_label


def add_captions(
    page: Page, items: Sequence[LabelledItem], columns: list[TableColumn], knowledge: Knowledge
) -> list[TableColumn]:
    """Names overrule places: the cells of one label or class are one column, wherever each stands."""
    view = view_of(page)
    leaves = sorted((c for column in columns for c in column.cells if c.is_leaf and not c.unseen), key=_stop)
    stops = [leaf.stop for leaf in leaves]

    def before(cell: Cell) -> Cell | None:
        at = bisect_right(stops, cell.start) - 1
        return leaves[at] if at >= 0 and leaves[at].item == cell.item and not cell.unseen else None

    _add_labels(view, columns, before, len(items), knowledge)
    captioned: list[TableColumn] = []
    alike: dict[tuple[str, bool, int | None], list[TableColumn]] = defaultdict(list)
    for column in columns:
        kinds = defaultdict(list)
        for cell in column.cells:
            if not cell.is_label:
                # A struck-out price is another value than the price in its place in other items.
                is_old_price = view.is_struck[cell.element] and not column.fills_table_column
                kinds[cell.label, is_old_price].append(cell)
        for (label, is_old_price), cells in kinds.items():
            name = label or _class_name(page, cells[0])
            others = alike[name, is_old_price, column.table_column] if name else []
            taken = {cell.item for cell in cells}
            if other := next((o for o in others if taken.isdisjoint(cell.item for cell in o.cells)), None):
                other.cells = sorted(other.cells + cells, key=lambda cell: cell.item)
            else:
                captioned.append(replace(column, cells=cells))
                others.append(captioned[-1])
    for column in captioned:
        column.lead_in = "" if column.fills_table_column else _lead_in(column, before)
    return captioned


def _class_name(page: Page, cell: Cell) -> str:
    names = page.attributes[cell.element].get("class", "").split()
    return "" if cell.is_piece or not name_from_classes(names) else ".".join(["", *names])


def _stop(cell: Cell) -> int:
    return cell.stop


def _add_labels(
    view: PageView,
    columns: list[TableColumn],
    before: Callable[[Cell], Cell | None],
    count: int,
    knowledge: Knowledge,
) -> None:
    # What stands under a header has its name, even where it holds a colon.
    cells = [
        c for column in columns if not (column.header and column.fills_table_column) for c in column.cells
    ]
    candidates: dict[Cell, str] = {}
    inside: list[tuple[Cell, str, str]] = []
    for cell in cells:
        found = split_label(cell.reading)
        if found and found.value:
            if cell.is_leaf or not split_label(found.value):
                inside.append((cell, *found))
        elif found or (len(cell.text) < 36 and _is_term(view, cell)):
            candidates[cell] = found.label if found else cell.text
    # Items share their labels. One that each item has of its own, as in a glossary, is a value.
    uses = Counter(label for _, label in {(cell.item, label) for cell, label in candidates.items()})
    are_values = count > 1 and len(uses) > 0.8 * count and max(uses.values()) <= 0.2 * count + 1 < count
    names = {} if are_values else {cell.start: label for cell, label in candidates.items()}
    for cell in candidates if names else ():
        cell.is_label = True
    if names:
        for cell in cells:
            if (previous := before(cell)) and previous.is_label and not cell.is_label:
                cell.label = names[previous.start]
    # A title may hold a colon too. A label recurs, or is a known word.
    uses = Counter(label for _, label in {(cell.item, label) for cell, label, _ in inside})
    for cell, label, rest in inside:
        recurs = uses[label] >= max(2, 0.3 * count)
        if recurs or cell.start in names or 1.0 in knowledge.headers.find(label).values():
            cell.label, cell.reading = label, rest


def _is_term(view: PageView, cell: Cell) -> bool:
    if cell.is_piece or not any(view.tags[element] == "dt" for element in view.wrappers(cell.element)):
        return False
    return not view.link(cell.element)


def _lead_in(column: TableColumn, before: Callable[[Cell], Cell | None]) -> str:
    texts = {previous.text if (previous := before(cell)) else "" for cell in column.sample}
    text = texts.pop()
    return text if not texts and len(text) <= 30 and not re.search(r"\d", text) else ""
