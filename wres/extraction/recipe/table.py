"""The places in a list's items at which a recipe's column may stand."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from wres.extraction.columns.cells import is_picture_cell
from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.cells.lookup import CellsAt
from wres.extraction.fields.fields import columns_of
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.recipe.css import select_in
from wres.extraction.recipe.file import Column
from wres.extraction.recipe.selectors import column_selector
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Page
from wres.page.structure import content
from wres.page.structure.columns import align_columns


class Spots:
    def __init__(self, page: Page, items: Sequence[LabelledItem], knowledge: Knowledge) -> None:
        self.page, self.items = page, items
        self.context, self.texts = columns_of(page, items, knowledge)
        self.at = CellsAt(self.context.view, self.texts)

    @cached_property
    def pictures(self) -> list[Cells]:
        shows = is_picture_cell(self.page)
        columns = (
            [self.picture(*cell) for cell in each.cells.items() if shows[cell[1]]]
            for each in align_columns(self.page, self.items)
        )
        return [Cells(cells) for cells in columns if cells]

    def picture(self, item: int, element: int) -> Cell:
        """As a cell whose text is its address."""
        inside = (each.get("picture") for each in self.page.attributes[element : self.page.end[element]])
        address, at = next(filter(None, inside), ""), self.context.view.start[element]
        return Cell(item, element, at, at, address, address)

    def cells_of(self, part: str, items: Sequence[LabelledItem]) -> list[Cell]:
        cell = self.picture if part == "thumbnail" else self.at.cell
        found = (cell(number, item.parts[part]) for number, item in enumerate(items) if part in item.parts)
        return list(filter(None, found))

    def usable(self, name: str) -> Flags:
        """The elements that can hold a value of that name."""
        if name == "thumbnail":
            return self.page.subtree_sum(is_picture_cell(self.page)) > 0
        usable = self.page.text.length > 0
        usable[np.array([cell.element for cell in self.at.column_of], dtype=np.int64)] = True
        return usable

    def selected(self, column: Column) -> Cells | None:
        """What the column's selector matches."""
        assert column.selector
        found = self._matched(column, column.selector)
        return self._without_neighbours(found) if found and column.look else found

    def _matched(self, column: Column, selector: str) -> Cells | None:
        elements = select_in(self.page, self.items, selector, self.usable(column.name))
        if column.name == "thumbnail":
            return Cells([self.picture(*each) for each in elements.items()]) if elements else None
        return self.at.column(elements, column.piece)

    def _without_neighbours(self, found: Cells) -> Cells:
        """A missing part shifts the positions after it, but not the aligned columns."""
        cells = {cell.item: cell for cell in found.cells}
        homes = Counter(home for cell in found.cells if (home := self.at.column_of.get(cell)))

        def stands_beside(home: Cells) -> bool:
            others = (cell for cell in home.cells if (own := cells.get(cell.item)) and not own.meets(cell))
            return sum(1 for _ in others) > homes[home]

        strangers = set(filter(stands_beside, homes))
        strayed = {item for item, cell in cells.items() if self.at.column_of.get(cell) in strangers}
        if not strayed or len(strayed) == len(cells):
            return found
        kept = [cell for cell in found.cells if cell.item not in strayed]
        if (main := homes.most_common(1)[0][0]) not in strangers:
            kept += [cell for cell in main.cells if cell.item in strayed]
        return replace(found, cells=sorted(kept, key=lambda cell: cell.item))

    def selector_for(self, name: str, cells: Sequence[Cell], *, lasting: bool = True) -> str:
        # A cell that reaches down from an earlier row is in no later item.
        own = [cell for cell in cells if cell.element >= self.items[cell.item].element] or cells[:1]
        elements = {cell.item: cell.element for cell in own}
        same = self.context.view.inner
        if name == "thumbnail":
            same = content.numbered(a or e for e, a in enumerate(self.page.attribute("picture"))).tolist()
        return column_selector(self.page, self.items, elements, self.usable(name), same, lasting)

    def completed(self, column: Column, found: Cells, is_free: Callable[[Cell], bool]) -> Cells:
        """With the like cells of the items that are built otherwise, if more items had the column."""
        if len(found.cells) >= round((column.coverage or 1) * len(self.items)):
            return found
        like = self._matched(column, self.selector_for(column.name, found.cells, lasting=False))
        cells = {cell.item: cell for cell in (*filter(is_free, like.cells if like else ()), *found.cells)}
        return replace(found, cells=[cells[item] for item in sorted(cells)])
