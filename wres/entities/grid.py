"""An HTML table as a grid, in which a cell fills every place that it spans."""

import re
from dataclasses import dataclass

from wres.entities.page_view import view_of
from wres.page.page import Page, per_page
from wres.page.styles import css_number

# HTML's own limit on colspan.
WIDEST_SPAN = 1000


@dataclass(frozen=True)
class Grid:
    rows: list[int]
    # For each row, the cell at each place; None where the row is short.
    places: list[list[int | None]]
    header_rows: int

    def headers(self, page: Page) -> list[list[str]]:
        """For each column, its stacked headers from the top. A heading across the table is none of them."""
        rows = [row for row in self.places[: self.header_rows] if len(set(row)) > 1 or len(row) == 1]
        stacks = (
            dict.fromkeys(cell for cell in stack if cell is not None) for stack in zip(*rows, strict=True)
        )
        return [[text for cell in stack if (text := header_text(page, cell))] for stack in stacks]


def header_text(page: Page, cell: int) -> str:
    """What the header shows, or else what its icon is called."""
    if text := view_of(page).text(cell).strip(" :：▲▼↑↓↕⇅"):
        return text
    names = (
        page.attributes[e].get(key)
        for e in range(cell, page.end[cell])
        for key in ("aria-label", "title", "alt")
    )
    return next(filter(None, names), "")


@per_page
def _grids(page: Page) -> dict[int, Grid]:
    return {}


def grid_of(page: Page, table: int) -> Grid:
    grids = _grids(page)
    if table not in grids:
        rows = _rows(page, table)
        places = _places(page, rows)
        grids[table] = Grid(rows, places, _count_header_rows(page, rows, places))
    return grids[table]


def _rows(page: Page, table: int) -> list[int]:
    view = view_of(page)
    order = {"thead": 0, "tfoot": 2}
    sections = sorted(page.children[table], key=lambda child: order.get(view.tags[child], 1))
    rows = (row for section in sections for row in (section, *page.children[section]))
    return [row for row in rows if view.tags[row] == "tr" and not view.is_hidden[row]]


def _span(page: Page, cell: int, name: str) -> int:
    digits = re.match(r"\s*(\d{1,6})", page.attributes[cell].get(name, ""))
    return int(digits[1]) if digits else 1


def _places(page: Page, rows: list[int]) -> list[list[int | None]]:
    view = view_of(page)
    filled: list[dict[int, int]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        at = 0
        for cell in page.children[row]:
            if view.tags[cell] not in ("td", "th") or view.is_hidden[cell]:
                continue
            while at in filled[number]:
                at += 1
            across = range(at, at + min(_span(page, cell, "colspan") or 1, WIDEST_SPAN))
            # A rowspan of 0 reaches the end of its section, and none reaches past it.
            for below in range(number, min(number + (_span(page, cell, "rowspan") or len(rows)), len(rows))):
                if view.parent[rows[below]] != view.parent[row]:
                    break
                filled[below].update(dict.fromkeys(across, cell))
    # A place at which no cell starts, as under colspan="100", is no column.
    starts = sorted({at for row in filled for at, cell in row.items() if row.get(at - 1) != cell})
    return [[row.get(at) for at in starts] for row in filled]


def _count_header_rows(page: Page, rows: list[int], places: list[list[int | None]]) -> int:
    view = view_of(page)

    def is_bold(cell: int) -> bool:
        return css_number(page.styles.of(view.inner[cell]).get("font-weight", ""), 400) >= 600

    def filled(row: list[int | None]) -> list[int]:
        return [cell for cell in dict.fromkeys(row) if cell is not None and view.has_text(cell)]

    count = 0
    for row, cells in zip(rows[:-1], map(filled, places), strict=False):
        marked = view.tags[view.parent[row]] == "thead" or all(view.tags[cell] == "th" for cell in cells)
        below = filled(places[count + 1])
        # Older pages mark a header by bold type alone.
        stands_out = len(cells) > 1 and all(map(is_bold, cells)) and not all(map(is_bold, below))
        spans_table = len(set(places[count])) == 1 < len(places[count])
        if not (marked or stands_out or (spans_table and not count)):
            break
        count += 1
    return count
