"""The table of cells of one list, as recipes address it: by element, and with pictures and attributes."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np

from wres.extraction.fields import columns_of
from wres.extraction.knowledge import Knowledge
from wres.extraction.recipe.css import select_all_in
from wres.extraction.recipe.file import digest
from wres.extraction.recipe.selectors import class_names, column_selector, line_to
from wres.extraction.table.aligned import is_picture_cell
from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.compound import current_price
from wres.extraction.table.lookup import CellLookup
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Page
from wres.page.structure import content
from wres.page.structure.columns import align_columns


class ItemTable:
    """A `source` is the attribute that holds a column's values, or None for text."""

    def __init__(self, page: Page, items: Sequence[LabelledItem], knowledge: Knowledge) -> None:
        self.page, self.items = page, items
        self.context, self.texts = columns_of(page, items, knowledge)
        self.view = self.context.view
        self.at = CellLookup(self.view, self.texts)
        # Many columns ask the same questions.
        self.columns: Callable[[str | None], Sequence[TableColumn]] = cache(self._columns)
        self.usable: Callable[[str | None], Flags] = cache(self._usable)
        self.matches: Callable[[str, str | None], list[list[int]]] = cache(self._matches)
        self.signature: Callable[[int, int, bool], str] = cache(self._signature)

    def cell(self, source: str | None, item: int, element: int, piece: int | None = None) -> Cell | None:
        if source is None:
            return self.at.cell(item, element, piece)
        stop = self.page.end[element] if source == "picture" else element + 1
        text = next(filter(None, (each.get(source) for each in self.page.attributes[element:stop])), "")
        return (
            Cell(item, element, self.view.start[element], self.view.start[element], text, text)
            if text
            else None
        )

    def current_price(self, cell: Cell) -> Cell | None:
        return current_price(self.context, cell, self.at.by_item[cell.item])

    def _columns(self, source: str | None) -> Sequence[TableColumn]:
        if source is None:
            return self.texts
        has = self._has(source)
        columns = (
            [cell for item, at in each.cells.items() if has[at] and (cell := self.cell(source, item, at))]
            for each in align_columns(self.page, self.items)
        )
        return [TableColumn(cells) for cells in columns if cells]

    def _has(self, source: str) -> Flags:
        return is_picture_cell(self.page) if source == "picture" else self.page.has_attribute(source)

    def _usable(self, source: str | None) -> Flags:
        """The elements that can hold a value."""
        if source:
            return self.page.subtree_sum(self._has(source)) > 0 if source == "picture" else self._has(source)
        usable = self.page.text.length > 0
        usable[np.array([cell.element for cell in self.at.column_of], dtype=np.int64)] = True
        return usable

    def _matches(self, selector: str, source: str | None) -> list[list[int]]:
        """In each item. A table's empty cell is among them, because it keeps its position."""
        return select_all_in(self.page, self.items, selector, self.usable(source) | self._is_table_cell)

    @cached_property
    def _is_table_cell(self) -> Flags:
        return self.page.has_tag("td", "th")

    def header_over(self, cell: Cell) -> str:
        """The header of the table cell that it lies in."""
        line = line_to(self.page, cell.element, self.items[cell.item].element)
        return next(filter(None, (self._headers.get(self.view.inner[each]) for each in line)), "")

    @cached_property
    def _headers(self) -> dict[int, str]:
        return {c.element: each.header for each in self.texts if each.fills_table_column for c in each.cells}

    def inside(self, item: int) -> range:
        return range(self.items[item].element, self.page.end[self.items[item].elements[-1]])

    def candidates(self, source: str | None, item: int) -> list[Cell]:
        """Every cell that a selector could give in the item."""
        if source:
            elements = [e for e in self.inside(item) if self.usable(source)[e]]
            elements = [e for e in elements if source in self.page.attributes[e]]
        else:
            elements = [e for e in self.inside(item) if self.view.inner[e] == e and self.view.has_text(e)]
        cells = [] if source else self.at.by_item[item]
        spans = {(cell.start, cell.stop) for cell in cells}
        more = (self.cell(source, item, element) for element in elements)
        return [*cells, *(cell for cell in more if cell and (source or (cell.start, cell.stop) not in spans))]

    def part_cells(self, part: str, items: Sequence[LabelledItem]) -> list[Cell]:
        source = "picture" if part == "thumbnail" else None
        found = (self.cell(source, n, item.parts[part]) for n, item in enumerate(items) if part in item.parts)
        return list(filter(None, found))

    def _signature(self, item: int, element: int, lasting: bool) -> str:
        """A hash of the tags and classes from the item down to the element, and on to its text."""
        page, inner = self.page, self.view.inner[element]
        line = line_to(page, inner, self.items[item].element)
        # The later classes of a wrapper often name its categories or its state.
        steps = [
            [
                self.view.tags[e],
                *sorted(class_names(page, e, lasting)[: None if e in (element, inner) else 3]),
            ]
            for e in line
        ]
        return digest(*map(".".join, steps), str(page.depth[inner] - page.depth[element]))

    def same(self, source: str | None) -> Sequence[int]:
        """Equal numbers for the elements that give one value, as a text and its wrappers do."""
        if source == "picture":
            return self._same_picture
        return range(len(self.page)) if source else self.view.inner

    @cached_property
    def _same_picture(self) -> list[int]:
        return content.numbered(a or e for e, a in enumerate(self.page.attribute("picture"))).tolist()

    def selector_for(
        self, source: str | None, cells: Sequence[Cell], among: Sequence[int], lasting: bool
    ) -> str:
        """A selector that gives the cells, and nothing in the other items of `among`."""
        # A cell that reaches down from an earlier row is in no later item.
        own = [cell for cell in cells if cell.element >= self.items[cell.item].element] or cells[:1]
        number = {item: at for at, item in enumerate(among)}
        elements = {number[cell.item]: cell.element for cell in own}
        items = [self.items[item] for item in among]
        return column_selector(self.page, items, elements, self.usable(source), self.same(source), lasting)
