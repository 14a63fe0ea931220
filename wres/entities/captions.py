"""What a page itself calls a column: the header above it, or the label before each cell."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from wres.entities.cells import Cell, Cells
from wres.entities.grid import grid_of, header_text
from wres.entities.knowledge import Knowledge
from wres.entities.page_view import PageView, view_of
from wres.page.labels import LabelledItem
from wres.page.page import Page

LABELLED = re.compile(r"([^\W\d][^:：|]{0,34}?) ?(?:：|:(?!//)(?<!\d:))\s*(.*)", re.DOTALL)
LONGEST_HEADER = 60


def add_captions(
    page: Page, items: Sequence[LabelledItem], columns: list[Cells], knowledge: Knowledge
) -> list[Cells]:
    """Set labels and headers. A column whose cells have different labels falls into one for each."""
    view = view_of(page)
    leaves = sorted((c for column in columns for c in column.cells if c.is_leaf and not c.unseen), key=_stop)
    stops = [leaf.stop for leaf in leaves]

    def before(cell: Cell) -> Cell | None:
        at = bisect_right(stops, cell.start) - 1
        return leaves[at] if at >= 0 and leaves[at].item == cell.item and not cell.unseen else None

    _add_labels(view, columns, before, len(items), knowledge)
    header_of = _headers(page, items)
    captioned = []
    for column in columns:
        by_label = defaultdict(list)
        for cell in column.cells:
            if not cell.is_label:
                by_label[cell.label].append(cell)
        for cells in by_label.values():
            part = Cells(cells, header_of(cells[0]))
            part.lead_in = _lead_in(part, before)
            captioned.append(part)
    return captioned


def _stop(cell: Cell) -> int:
    return cell.stop


def _add_labels(
    view: PageView,
    columns: list[Cells],
    before: Callable[[Cell], Cell | None],
    count: int,
    knowledge: Knowledge,
) -> None:
    cells = [cell for column in columns for cell in column.cells]
    names: dict[int, str] = {}
    inside: list[tuple[Cell, str, str]] = []
    for cell in cells:
        found = LABELLED.fullmatch(cell.reading) if ":" in cell.text or "：" in cell.text else None
        if found and found[2]:
            if cell.is_leaf or not LABELLED.search(found[2]):
                inside.append((cell, found[1], found[2]))
        elif found or (len(cell.text) < 36 and _is_term(view, cell)):
            cell.is_label, names[cell.start] = True, found[1] if found else cell.text
    if names:
        for cell in cells:
            if (previous := before(cell)) and previous.is_label and not cell.is_label:
                cell.label = names[previous.start]
    # A title may hold a colon too. A label recurs, or is a known word.
    uses = Counter(label for _, label in {(cell.item, label) for cell, label, _ in inside})
    values = Counter(label for label, _ in {(label, rest) for _, label, rest in inside})
    for cell, label, rest in inside:
        recurs = uses[label] >= max(2, 0.3 * count) and values[label] > 1
        if recurs or cell.start in names or 1.0 in knowledge.headers.find(label).values():
            cell.label, cell.reading = label, rest


def _is_term(view: PageView, cell: Cell) -> bool:
    if cell.is_piece or not any(view.tags[element] == "dt" for element in view.wrappers(cell.element)):
        return False
    return not view.link(cell.element)


def _lead_in(column: Cells, before: Callable[[Cell], Cell | None]) -> str:
    texts = {previous.text if (previous := before(cell)) else "" for cell in column.sample}
    text = texts.pop()
    return text if not texts and len(text) <= 30 and not re.search(r"\d", text) else ""


def _headers(page: Page, items: Sequence[LabelledItem]) -> Callable[[Cell], str]:
    view = view_of(page)
    row = items[0].element
    if view.tags[row] == "tr":
        table = view.parent[row] if view.tags[view.parent[row]] == "table" else view.parent[view.parent[row]]
        grid = grid_of(page, max(table, 0))
        if any(stacks := grid.headers(page)):
            above = {
                c: " ".join(s) for row in grid.places for c, s in zip(row[::-1], stacks[::-1], strict=True)
            }

            def in_grid(cell: Cell) -> str:
                element = cell.element
                while element and element not in above:
                    element = view.parent[element]
                return above.get(element, "")

            return in_grid
    heads = _header_line(page, items)

    def overhead(cell: Cell) -> str:
        left, right = page.boxes.x[cell.element], page.boxes.right[cell.element] if heads else 0
        over = [text for start, stop, text in heads if min(stop, right) - max(start, left) > 2]
        return over[0] if len(over) == 1 else ""

    return overhead


def _header_line(page: Page, items: Sequence[LabelledItem]) -> list[tuple[float, float, str]]:
    """Left, right and text of the headers in a line straight above rows that are no HTML table."""
    view, boxes, first = view_of(page), page.boxes, items[0].element
    if len(items) < 2 or boxes.y[items[1].element] < boxes.y[first] + boxes.height[first] - 2:
        return []
    earlier = np.arange(max(first - 200, 0), first)
    gap = boxes.y[first] - boxes.y[earlier] - boxes.height[earlier]
    as_wide = abs(boxes.width[earlier] - boxes.width[first]) < 0.1 * boxes.width[first]
    for line in earlier[as_wide & (gap > -3) & (gap < 25) & (boxes.height[earlier] < 90)][::-1].tolist():
        cells = [child for child in page.children[line] if not view.is_hidden[child] and view.has_text(child)]
        texts = [header_text(page, cell) for cell in cells]
        spread = (
            len(cells) > 2 and np.ptp(boxes.x[cells]) > boxes.width[first] / 2 and np.ptp(boxes.y[cells]) < 20
        )
        if spread and all(len(text) <= LONGEST_HEADER and not text[:1].isdigit() for text in texts):
            return [
                (boxes.x[c], boxes.x[c] + boxes.width[c], text) for c, text in zip(cells, texts, strict=True)
            ]
    return []
