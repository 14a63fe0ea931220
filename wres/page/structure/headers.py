"""The headers above a ranking's columns: those of its table, or a line of words over rows of boxes."""

from collections.abc import Callable, Sequence

import numpy as np

from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure.columns import align_columns
from wres.page.structure.table import Grid, grid_around, header_text, spans_table, widest_grid

LONGEST_HEADER = 60
# In pixels. A taller item is a card, whose parts stand in no columns.
TALLEST_ROW = 150


def header_cells(page: Page, items: Sequence[LabelledItem]) -> Callable[[int], list[int]]:
    """The header cells above any element of the items, from the top."""
    first = min(item.element for item in items)
    # Each table with the first of its rows that is an item.
    starts = {
        grid: grid.row_number[row]
        for row in sorted((item.element for item in items), reverse=True)
        if (grid := grid_around(page, row))
    }
    if grid_around(page, first) and any(
        stacks := _stacks(grid := widest_grid(reversed(starts)), starts[grid])
    ):
        columns = align_columns(page, items)
        # The headers are those of an item's first row.
        above = {
            element: stacks[column.place]
            for column in columns
            if column.place is not None and column.place < len(stacks)
            for item, element in column.cells.items()
            if element < page.end[items[item].element]
        }
        if above:
            return lambda element: above.get(element, [])
    heads = np.array(_header_line(page, items) or _header_siblings(page, items[0]), dtype=np.int64)
    left, right = page.boxes.x, page.boxes.right

    def overhead(element: int) -> list[int]:
        shared = np.minimum(right[heads], right[element]) - np.maximum(left[heads], left[element])
        return heads[shared > 2].tolist() if (shared > 2).sum() == 1 else []

    return overhead if len(heads) else lambda element: []


def _stacks(grid: Grid, first_row: int) -> list[list[int]]:
    """An item is no header. Where nothing marks one, a lone row of words above the items is."""
    if any(stacks := grid.headers(grid.places[: min(grid.header_rows, first_row)])):
        return stacks
    above = [number for number in range(first_row) if not spans_table(grid.places[number])]
    if len(above) != 1 or grid.has_amounts(above[0]) or not grid.has_amounts(first_row):
        return []
    return grid.headers([grid.places[above[0]]])


def _header_line(page: Page, items: Sequence[LabelledItem]) -> list[int]:
    """The headers in a line straight above rows that are no HTML table, or that are one of their own."""
    boxes, first = page.boxes, items[0].element
    is_stacked = len(items) > 1 and boxes.y[items[1].element] >= boxes.y[first] + boxes.height[first] - 2
    if is_stacked and boxes.height[first] <= TALLEST_ROW:
        earlier = np.arange(max(first - 200, 0), first)
        gap = boxes.y[first] - boxes.y[earlier] - boxes.height[earlier]
        inside = first + np.flatnonzero(page.shown[first : page.end[first]])
        spread = boxes.x[inside].max(initial=0) - boxes.x[first]
        slack = 0.1 * boxes.width[first]
        same_width = abs(boxes.width[earlier] - boxes.width[first]) < slack
        in_line = same_width & (abs(boxes.x[earlier] - boxes.x[first]) < slack)
        for line in earlier[in_line & (gap > -3) & (gap < 25) & (boxes.height[earlier] < 90)][::-1].tolist():
            cells = [child for child in page.children[line] if page.text.length[child]]
            is_spread = len(cells) > 2 and np.ptp(boxes.x[cells]) > min(spread, boxes.width[first]) / 2
            if is_spread and _is_line_of_words(page, cells) and _heads(page, cells, first):
                return cells
    return []


def _header_siblings(page: Page, item: LabelledItem) -> list[int]:
    """A CSS grid has no rows: its headers are the siblings before the first item's, one above each."""
    own, siblings = list(item.elements), page.children[page.parent[item.element]]
    before = [each for each in siblings if each < item.element][-len(own) :]
    is_row = 1 < len(own) == len(before) and np.ptp(page.boxes.x[own]) > 0
    is_above = is_row and np.allclose(page.boxes.x[before], page.boxes.x[own], atol=2)
    return before if is_above and _is_line_of_words(page, before) else []


def _is_line_of_words(page: Page, cells: list[int]) -> bool:
    texts = (header_text(page, cell) for cell in cells)
    are_words = all(len(text) <= LONGEST_HEADER and not text[:1].isdigit() for text in texts)
    return are_words and bool(np.ptp(page.boxes.y[cells]) < 20)


def _heads(page: Page, cells: list[int], item: int) -> bool:
    """Tabs and filters stand above a list too, but their edges are not those of what is in its rows."""
    boxes, inside = page.boxes, slice(item + 1, page.end[item])
    shown = page.shown[inside]
    gaps = [
        min(np.abs(side[inside][shown] - side[cell]).min(initial=99) for side in (boxes.x, boxes.right))
        for cell in cells
    ]
    return bool(np.mean(np.array(gaps) < 20) > 0.7)
