"""The elements inside a ranking's items, each with its item and its column."""

from collections.abc import Sequence

import numpy as np

from wres.features.lists.runs import Runs
from wres.learning.model.stage import Features
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Indices, Page, per_page
from wres.page.structure import content
from wres.page.structure.columns import align_columns
from wres.page.structure.sets import Sets

# An item's title, description and thumbnail are among its first so many texts or pictures.
MAX_CELLS = 120


@per_page
def text_wrapper(page: Page) -> Indices:
    """The largest element with the same text as each."""
    length = page.text.length
    return content.top_of_chain(page, (length > 0) & (length == length[page.parent]))


@per_page
def is_text_cell(page: Page) -> Flags:
    """Of elements that share one text, the smallest."""
    wrapped = text_wrapper(page) != np.arange(len(page))
    return page.shown & (page.text.length > 0) & (np.bincount(page.parent[wrapped], minlength=len(page)) == 0)


@per_page
def is_picture_cell(page: Page) -> Flags:
    """An image that has not loaded takes no room, or a pixel or two, and is still its item's picture."""
    is_unloaded = content.is_picture_of_any_size(page) & page.has_tag("img") & (page.boxes.area < 5)
    return content.is_picture(page) | is_unloaded


class AlignedItems:
    """For each element of the page, the number of its item and of its column, or -1."""

    def __init__(self, page: Page, items: Sequence[LabelledItem]) -> None:
        self.page = page
        self.runs = Runs(page, [item.element for item in items], [item.elements[-1] for item in items])
        self.item, self.column = np.full(len(page), -1), np.full(len(page), -1)
        for number, column in enumerate(align_columns(page, items)):
            self.item[list(column.cells.values())] = list(column.cells)
            self.column[list(column.cells.values())] = number


class ItemCells:
    """Some elements of a grid, in document order."""

    def __init__(self, grid: AlignedItems, flags: Flags) -> None:
        self.page, self.grid = grid.page, grid
        elements = np.flatnonzero(flags & (grid.item >= 0))
        if len(elements):
            elements = elements[Sets(grid.item[elements]).before(np.ones(len(elements))) < MAX_CELLS]
        self.elements = elements
        self.items = Sets(grid.item[elements], len(grid.runs))
        self.columns = Sets(np.unique(grid.column[elements], return_inverse=True)[1])

    def __len__(self) -> int:
        return len(self.elements)

    def sample(self, most: int) -> Indices:
        """Up to so many rows of each column, evenly spread."""
        order = np.argsort(self.columns.of_row, kind="stable")
        columns = Sets(self.columns.of_row[order])
        turn, size = columns.before(np.ones(len(self))), columns.size[columns.of_row]
        return np.sort(order[turn * most % size < most])

    def column_mean(self, values: np.ndarray) -> np.ndarray:
        return self.columns.mean(values)[self.columns.of_row]

    def column_distinct(self, values: np.ndarray) -> np.ndarray:
        return (self.columns.distinct(values) / self.columns.size)[self.columns.of_row]

    def item_max(self, values: np.ndarray) -> np.ndarray:
        return self.items.max(values)[self.items.of_row]

    def against_item_max(self, values: np.ndarray) -> np.ndarray:
        return content.share(values, self.item_max(values))

    def of_item(self, values: np.ndarray) -> np.ndarray:
        return values[self.items.of_row]

    def under(self, flags: Flags) -> np.ndarray:
        """Whether a flagged element lies on the way from the item, itself left out, to each cell."""
        counts = self.page.ancestor_count(flags & (self.grid.item >= 0) & (self.grid.column > 0))
        return counts[self.elements] > 0

    def place_features(self) -> Features:
        boxes, items, at = self.page.boxes, self.grid.runs.boxes, self.elements
        return {
            "coverage": self.columns.size[self.columns.of_row] / len(self.grid.runs),
            "x": content.share(boxes.x[at] - self.of_item(items.x), self.of_item(items.width)),
            "y": content.share(boxes.y[at] - self.of_item(items.y), self.of_item(items.height)),
            "width_share": content.share(boxes.width[at], self.of_item(items.width)),
            "height_share": content.share(boxes.height[at], self.of_item(items.height)),
            "cells_in_item": self.of_item(self.items.size),
            "cells_before": self.items.before(np.ones(len(self))),
            "text_before": self.page.text.start[at]
            - self.of_item(self.page.text.start[self.grid.runs.first]),
            "in_link": content.in_link(self.page)[at],
        }
