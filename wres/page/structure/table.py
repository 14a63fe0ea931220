"""An HTML table as a grid, in which a cell fills every place that it spans."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from wres.page.page import Page, Visibility, per_page
from wres.page.structure import content
from wres.page.styles import css_number
from wres.page.values.shapes import without_footnotes
from wres.page.values.words import tidy

# The cell at each place; None where the row is short.
Row = list[int | None]

# HTML's own limit on colspan.
WIDEST_SPAN = 1000
_CURRENCY = r"(?:[A-Z]{0,2}\$|[£¥\u20a0-\u20bf])"
_OPENING_SIGN = re.compile(rf"[(+−-]? ?{_CURRENCY}? ?[(+−-]?")
_CLOSING_SIGN = re.compile(rf"\)? ?(?:%|‰|{_CURRENCY})? ?\)?")
_AMOUNT = re.compile(r"\W{0,3}\d[\d.,' ]*\W{0,3}")
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True, eq=False)
class Grid:
    page: Page
    rows: list[int]
    places: list[Row]

    @cached_property
    def row_number(self) -> dict[int, int]:
        return {row: number for number, row in enumerate(self.rows)}

    @cached_property
    def header_rows(self) -> int:
        count = 0
        while count < len(self.rows) - 1 and self._is_header(count):
            count += 1
        return count

    def headers(self, rows: Sequence[Row] | None = None) -> list[list[int]]:
        """For each place, its stacked header cells from the top. A heading across the table is none."""
        rows = self.places[: self.header_rows] if rows is None else rows
        stacks = zip(*(row for row in rows if not spans_table(row)), strict=True)
        return [
            [cell for cell in dict.fromkeys(stack) if cell is not None and header_text(self.page, cell)]
            for stack in stacks
        ]

    @cached_property
    def captions(self) -> list[str]:
        """The text of each place's headers."""
        stacks = self.headers() or [[] for _ in self.places[0]]
        return [" ".join(header_text(self.page, cell) for cell in stack) for stack in stacks]

    def places_in(self, widest: "Grid") -> list[int] | None:
        """Where each of these columns stands in another table of the same list. None if it is another list.

        A section may lack a column, or have them in another order. The headers then say which is which.
        """
        width = len(self.places[0])
        if self is not widest and not (self.signs or widest.signs):
            own, theirs, found = self.captions, widest.captions, list[int]()
            for caption in own:
                is_known = caption and own.count(caption) == theirs.count(caption) == 1
                found.append(theirs.index(caption) if is_known else max(found, default=-1) + 1)
            shared = len(set(own) & set(theirs) - {""})
            is_alike = shared >= max(2, len(set(own) - {""}))
            if is_alike and len(set(found)) == width and max(found) < len(theirs):
                return found
        return list(range(width)) if width == len(widest.places[0]) else None

    @cached_property
    def signs(self) -> dict[int, int]:
        """From each place that holds only signs, as `$` or `)` in accounts, to the place of their number."""
        signs = {}
        for at in range(len(self.places[0]) if self.places else 0):
            if not (texts := self._own_texts(at, _is_sign)):
                continue
            for step, pattern in ((1, _OPENING_SIGN), (-1, _CLOSING_SIGN)):
                if all(map(pattern.fullmatch, texts)) and self._signs_go_with(at, at + step, texts):
                    signs[at] = at + step
                    break
        return signs

    def _own_texts(self, at: int, are_all: Callable[[str], object]) -> set[str]:
        """The texts of the body's cells that fill just this place; none unless all pass the test."""
        texts = set()
        for row in self.places[self.header_rows :]:
            if (cell := row[at]) is not None and row.count(cell) == 1 and (text := self._text(cell)):
                if not are_all(text):
                    return set()
                texts.add(text)
        return texts

    def _signs_go_with(self, at: int, other: int, signs: set[str]) -> bool:
        if not 0 <= other < len(self.places[0]):
            return False
        beside = (row[other] for row in self.places[self.header_rows :] if self._text(row[at]) in signs)
        if not any(_AMOUNT.fullmatch(self._text(cell)) for cell in beside):
            return False
        own, theirs = (headers[at], headers[other]) if (headers := self.headers()) else ([], [])
        # Dashes alone stand for missing values, unless one header covers them and the numbers.
        return own == theirs != [] or (not own and not signs <= {"-", "−"})

    def _text(self, cell: int | None) -> str:
        return "" if cell is None else tidy(self.page.text[cell])

    def _filled(self, number: int) -> list[int]:
        return [cell for cell in dict.fromkeys(self.places[number]) if cell is not None and self._text(cell)]

    def _is_header(self, number: int) -> bool:
        page, row, cells = self.page, self.rows[number], self._filled(number)
        if self._is_total(number):
            return False
        if page.tags[page.parent[row]] == "thead" or all(page.tags[cell] == "th" for cell in cells):
            return True
        if spans_table(self.places[number]):
            return not number

        def is_bold(cell: int) -> bool:
            style = page.styles.of(int(content.first_text_holder(page)[cell]))
            return css_number(style.get("font-weight", ""), 400) >= 600

        # Older pages mark a header by bold type alone. So do tables their winner.
        stands_out = len(cells) > 1 and all(map(is_bold, cells))
        return stands_out and not all(map(is_bold, self._filled(number + 1))) and not self.has_amounts(number)

    def has_amounts(self, number: int) -> bool:
        texts = [without_footnotes(self._text(cell)) for cell in self._filled(number)]
        return any(_AMOUNT.fullmatch(text) and not _YEAR.fullmatch(text) for text in texts)

    def _is_total(self, number: int) -> bool:
        """Amounts beneath a header row that they do not subdivide."""
        if not number or not self.has_amounts(number):
            return False
        above, row = self.places[number - 1], self.places[number]
        subdivides = len(set(zip(above, row, strict=True))) > len(set(above))
        return not subdivides and not spans_table(row) and len(self._filled(number - 1)) > 1


def _is_sign(text: str) -> object:
    return _OPENING_SIGN.fullmatch(text) or _CLOSING_SIGN.fullmatch(text)


def spans_table(row: Row) -> bool:
    return len(set(row)) == 1 < len(row)


def header_text(page: Page, cell: int) -> str:
    """What the header shows, or else what its icon is called."""
    return without_footnotes(tidy(page.text[cell])).strip(" :：▲▼△▽▴▾↑↓↕⇅") or icon_name(page, cell)


def icon_name(page: Page, element: int) -> str:
    """What an element without text says to those who cannot see it."""
    names, at = [], element
    while at < page.end[element]:
        spoken = page.own_text[at] if page.visibility[at] == Visibility.SCREEN_READER else ""
        said = (spoken, *(page.attributes[at].get(key, "") for key in ("aria-label", "alt", "title")))
        name = next(filter(None, map(tidy, said)), "") if page.visibility[at] != Visibility.HIDDEN else ""
        names += [name] if name else []
        at = int(page.end[at]) if name else at + 1
    return ", ".join(dict.fromkeys(names))


@per_page
def _grids(page: Page) -> dict[int, Grid]:
    return {}


def grid_of(page: Page, table: int) -> Grid:
    grids = _grids(page)
    if table not in grids:
        rows = _rows(page, table)
        grids[table] = Grid(page, rows, _places(page, rows))
    return grids[table]


def grid_around(page: Page, row: int) -> Grid | None:
    """The grid of which an element is a row, if it is one."""
    if page.tags[row] != "tr":
        return None
    parent = int(page.parent[row])
    grid = grid_of(page, parent if page.tags[parent] == "table" else max(int(page.parent[parent]), 0))
    return grid if row in grid.row_number else None


def widest_grid(grids: Iterable[Grid]) -> Grid:
    return max(grids, key=lambda grid: len(grid.places[0]))


def is_header_row(page: Page, element: int) -> bool:
    return bool((grid := grid_around(page, element)) and grid.row_number[element] < grid.header_rows)


def _shown(page: Page, elements: Sequence[int], *tags: str) -> list[int]:
    is_wanted = _is_rendered(page, *tags)
    return [element for element in elements if is_wanted[element]]


@per_page
def _is_rendered(page: Page, *tags: str) -> list[bool]:
    return (page.has_tag(*tags) & (page.visibility != Visibility.HIDDEN)).tolist()


def _rows(page: Page, table: int) -> list[int]:
    order = {"thead": 0, "tfoot": 2}
    sections = sorted(page.children[table], key=lambda child: order.get(str(page.tags[child]), 1))
    return _shown(page, [row for section in sections for row in (section, *page.children[section])], "tr")


def _span(page: Page, cell: int, name: str) -> int:
    digits = name in page.attributes[cell] and re.match(r"\s*(\d{1,6})", page.attributes[cell][name])
    return int(digits[1]) if digits else 1


def _places(page: Page, rows: list[int]) -> list[Row]:
    filled: list[dict[int, int]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        at = 0
        for cell in _shown(page, page.children[row], "td", "th"):
            while at in filled[number]:
                at += 1
            across = range(at, at + min(_span(page, cell, "colspan") or 1, WIDEST_SPAN))
            # A rowspan of 0 reaches the end of its section, and none reaches past it.
            for below in range(number, min(number + (_span(page, cell, "rowspan") or len(rows)), len(rows))):
                if page.parent[rows[below]] != page.parent[row]:
                    break
                filled[below].update(dict.fromkeys(across, cell))
    # A place at which no cell starts, as under colspan="100", is no column.
    starts = sorted({at for row in filled for at, cell in row.items() if row.get(at - 1) != cell})
    return [[row.get(at) for at in starts] for row in filled]
