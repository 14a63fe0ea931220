"""Aligning the insides of a group's items into columns, so that a missing part shifts nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wres.page.labels import LabelledItem
from wres.page.page import Page, per_page
from wres.page.structure import content
from wres.page.structure.table import grid_around, widest_grid

# Past this many pairs of slots and siblings, they are matched by tag and turn alone.
LARGEST_ALIGNMENT = 900
_NEVER_CELLS = ("script", "style", "noscript", "template", "br", "wbr")


@dataclass(frozen=True)
class AlignedColumn:
    """The same part of each item. `cells` maps an item's number to its element, where it has one."""

    cells: dict[int, int]
    # The number of the column that holds this one; None for the items' own elements.
    parent: int | None
    # Where the items are rows of a table, the place in its grid of the cell that this is or lies in.
    place: int | None = None
    # The items into which a table's cell reaches down, each with the item in which it starts.
    reaches: Mapping[int, int] = field(default_factory=dict)

    @property
    def spanned(self) -> dict[int, int]:
        """`cells`, with those that belong to an item because they reach down into its row."""
        shared = {item: self.cells[first] for item, first in self.reaches.items() if first in self.cells}
        return dict(sorted((shared | self.cells).items())) if shared else self.cells


class _Look(NamedTuple):
    tag: str
    classes: frozenset[str]
    font: int
    holds: int


def align_columns(page: Page, items: Sequence[LabelledItem]) -> list[AlignedColumn]:
    """Every element of every item, hidden ones too, in one column. A column precedes those inside it."""
    key, known = tuple(item.elements for item in items), _aligned(page)
    if key not in known:
        known[key] = _columns(page, items)
    return known[key]


@per_page
def _aligned(page: Page) -> dict[tuple[tuple[int, ...], ...], list[AlignedColumn]]:
    return {}


def _columns(page: Page, items: Sequence[LabelledItem]) -> list[AlignedColumn]:
    looks = _Looks(page, items)
    columns: list[AlignedColumn] = []
    waiting = [AlignedColumn(cells, None) for cells in _align_roots(items, looks)][::-1]
    while waiting:
        column, number = waiting.pop(), len(columns)
        columns.append(column)
        inside = _by_place(page, column.cells, number) if column.parent is None else []
        placed = {cell for each in inside for cell in each.cells.values()}
        rows = {
            item: children
            for item, cell in column.cells.items()
            if (children := [c for c in page.children[cell] if looks.is_cell[c] and c not in placed])
        }
        inside += [
            AlignedColumn(cells, number, column.place, column.reaches) for cells in _align(rows, looks)
        ]
        waiting += inside[::-1]
    return columns


def _by_place(page: Page, rows: dict[int, int], parent: int) -> list[AlignedColumn]:
    """The cells of a table's rows align by its grid, whatever they look like."""
    grids = {item: grid for item, row in rows.items() if (grid := grid_around(page, row))}
    if len(grids) < len(rows):
        return []
    widest = widest_grid(tables := dict.fromkeys(grids.values()))
    moved = {grid: found for grid in tables if (found := grid.places_in(widest))}
    if len(moved) < len(tables):
        return []
    cells: dict[int, dict[int, int]] = defaultdict(dict)
    reaches: dict[int, dict[int, int]] = defaultdict(dict)
    first_item: dict[int, int] = {}
    for item, grid in grids.items():
        row = grid.places[grid.row_number[rows[item]]]
        # A cell stands at its first place that is not one of signs.
        places = sorted(range(len(row)), key=grid.signs.__contains__)
        for cell, at in {row[at]: moved[grid][at] for at in reversed(places)}.items():
            if cell is None:
                continue
            own_row = int(page.parent[cell])
            if first_item.setdefault(cell, item) != item:
                reaches[at][item] = first_item[cell]
            elif own_row == rows[item] or grid.row_number[own_row] >= grid.header_rows:
                cells[at][item] = cell
    return [AlignedColumn(cells[at], parent, at, reaches[at]) for at in sorted(cells)]


def _align_roots(items: Sequence[LabelledItem], looks: "_Looks") -> list[dict[int, int]]:
    further = {number: list(item.continued_in) for number, item in enumerate(items) if item.continued_in}
    return [{number: item.element for number, item in enumerate(items)}, *_align(further, looks)]


@per_page
def _fonts_and_contents(page: Page) -> tuple[list[int], list[int]]:
    fonts = content.numbered(
        (
            style.get("font-size"),
            style.get("font-weight"),
            style.get("color"),
            style.get("text-decoration-line"),
        )
        for style in page.styles.distinct
    )
    letters, digits = content.letter_count(page), content.digit_count(page)
    text_kind = np.select([digits * 3 > letters, letters > 80, letters > 0], [1, 2, 3], 0)
    holds = text_kind + 4 * (content.picture_count(page) > 0)
    return fonts[page.styles.index].tolist(), holds.tolist()


class _Looks(dict[int, _Look]):
    """What each element looks like, worked out when it is first asked for."""

    def __init__(self, page: Page, items: Sequence[LabelledItem]) -> None:
        self.tags, self.tokens = page.tags, content.class_tokens(page)
        self.fonts, self.holds = _fonts_and_contents(page)
        self.is_cell = ~page.has_tag(*_NEVER_CELLS)
        inside = (e for item in items for root in item.elements for e in range(root, page.end[root]))
        self.uses = Counter(name for element in inside for name in self.tokens[element])

    def __missing__(self, element: int) -> _Look:
        tag = self.tags.item(element)
        # A class that one item alone has is its identity, not its template's.
        shared = frozenset(name for name in self.tokens[element] if self.uses[name] > 1)
        self[element] = _Look("td" if tag == "th" else tag, shared, self.fonts[element], self.holds[element])
        return self[element]


def _align(rows: dict[int, list[int]], looks: _Looks) -> list[dict[int, int]]:
    """Fit each row of siblings to one list of slots, which grows where a row has something new."""
    patterns: dict[tuple[_Look, ...], list[int]] = {}
    for item, siblings in rows.items():
        patterns.setdefault(tuple(looks[sibling] for sibling in siblings), []).append(item)
    slots: list[tuple[_Look, dict[int, int]]] = []
    for pattern in sorted(patterns, key=lambda pattern: (-len(pattern), -len(patterns[pattern]))):
        matches = _match([look for look, _ in slots], pattern)
        merged: list[tuple[_Look, dict[int, int]]] = []
        used = 0
        for place, look in enumerate(pattern):
            if (slot := matches.get(place)) is None:
                merged.append((look, {}))
            else:
                merged += slots[used : slot + 1]
                used = slot + 1
            merged[-1][1].update((item, rows[item][place]) for item in patterns[pattern])
        slots = merged + slots[used:]
    return [dict(sorted(cells.items())) for _, cells in slots]


def _likeness(slot: _Look, look: _Look) -> float:
    if slot.tag != look.tag:
        return 0.0
    either = slot.classes | look.classes
    classes = len(slot.classes & look.classes) / len(either) if either else 0.5
    same_font, same_content = slot.font == look.font, slot.holds == look.holds
    if (
        not classes
        and slot.classes
        and look.classes
        and slot.tag != "td"
        and not (same_font and same_content)
    ):
        return 0.0
    return 1 + 3 * classes + same_font + same_content + (4 if slot.tag == "td" else 0)


def _match(slots: Sequence[_Look], pattern: Sequence[_Look]) -> dict[int, int]:
    """The order-keeping pairs (place in the pattern, slot) that are most alike in sum."""
    if len(slots) * len(pattern) > LARGEST_ALIGNMENT:
        return _match_in_turn(slots, pattern)
    # Filled from the end, so that of equal choices the earliest slot is taken.
    best = [[0.0] * (len(slots) + 1) for _ in range(len(pattern) + 1)]
    gain = [[_likeness(slot, look) for slot in slots] for look in pattern]
    for place in reversed(range(len(pattern))):
        for slot in reversed(range(len(slots))):
            paired = best[place + 1][slot + 1] + gain[place][slot]
            best[place][slot] = max(paired, best[place + 1][slot], best[place][slot + 1])
    matches, place, slot = {}, 0, 0
    while place < len(pattern) and slot < len(slots):
        if gain[place][slot] and best[place][slot] == best[place + 1][slot + 1] + gain[place][slot]:
            matches[place] = slot
            place, slot = place + 1, slot + 1
        elif best[place][slot] == best[place][slot + 1]:
            slot += 1
        else:
            place += 1
    return matches


def _match_in_turn(slots: Sequence[_Look], pattern: Sequence[_Look]) -> dict[int, int]:
    matches, start = {}, 0
    for place, look in enumerate(pattern):
        nearby = range(start, min(start + 8, len(slots)))
        if (slot := next((slot for slot in nearby if slots[slot].tag == look.tag), None)) is not None:
            matches[place] = slot
            start = slot + 1
    return matches
