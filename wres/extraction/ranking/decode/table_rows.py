"""What a table's grid says about which of its rows are items, whatever their votes."""

import numpy as np

from wres.features.lists.runs import Runs
from wres.page.page import Flags, Indices, Page
from wres.page.structure import content
from wres.page.structure.table import grid_around, is_header_row

_FULL_ROW = 3


def settled_rows(page: Page, runs: Runs, is_item: Flags) -> Flags:
    """Between items a full row is one too, however it is highlighted. A cell across the table is none."""
    rows, is_item = runs.first.tolist(), is_item.copy()
    is_row = (page.tags[runs.first] == "tr") & (runs.first == runs.last)
    if (is_item & is_row).any():
        is_cell = page.has_tag("td", "th")
        cells = np.bincount(page.parent[is_cell], minlength=len(page))[rows]
        filled = np.bincount(page.parent[is_cell & (page.text.length > 0)], minlength=len(page))[rows]
        tables = content.numbered(grid_around(page, row) for row in rows)
        for table in np.unique(tables[is_item & is_row]):
            in_table = is_row & (tables == table)
            own = np.flatnonzero(is_item & in_table)
            if (usual := np.median(filled[own])) >= _FULL_ROW:
                is_item[own[0] : own[-1]] |= (in_table & (filled >= usual))[own[0] : own[-1]]
                is_item &= ~in_table | (cells > 1)
    return is_item & [not is_header_row(page, row) for row in rows]


def of_one_width(page: Page, first: Indices, is_item: Flags) -> Flags:
    """Tables with other numbers of columns are other lists: their cells would land in the wrong ones."""
    grids = (grid_around(page, element) for element in first.tolist())
    widths = np.array([len(grid.places[0]) if grid else 0 for grid in grids])
    kept = is_item & ((widths == 0) | (widths == np.bincount(widths[is_item]).argmax()))
    return kept if kept.sum() >= max(2, is_item.sum() / 3) else is_item
