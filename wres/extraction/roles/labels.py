"""The role that a page's labels give each column."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.fuzz import ratio

from wres.extraction.roles.controls import is_control
from wres.extraction.roles.features import ROLES
from wres.extraction.roles.scoring import FIELD, NOISE
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.page.labels import PARTS, Labels
from wres.page.values.shapes import without_footnotes

# No label says whether the column is worth keeping. It is none of the page's labelled roles, though.
UNLABELLED = -1
# Labels name whole elements, so they say nothing about a value in bare text.
UNKNOWN = -2
# It is worth keeping, but no label says as what.
WANTED = -3
MIN_SIMILARITY = 80


def role_labels(context: ListContext, columns: Sequence[TableColumn], labels: Labels) -> np.ndarray:
    """For each column an index into ROLES, or UNLABELLED, UNKNOWN or WANTED."""
    matches = {column: _match(context, column) for column in columns}
    roles = (_role(context, column, _best_name(context, matches, column), labels) for column in columns)
    return np.array(list(roles), dtype=np.int64)


class _Match(NamedTuple):
    """The label that most of a column's cells have, and the share that have it."""

    name: str | None
    precision: float


def _match(context: ListContext, column: TableColumn) -> _Match:
    cells = column.cells[:: -(-len(column.cells) // 24)]
    names = Counter(_label_of(context, column, cell) for cell in cells)
    if 2 * names.pop(None, 0) > len(cells):
        return _Match(None, 0)
    [(name, count)] = names.most_common(1)
    return _Match(name, count / len(cells))


def _best_name(
    context: ListContext, matches: Mapping[TableColumn, _Match], column: TableColumn
) -> str | None:
    """A post's box is its first paragraph wherever it has no second. A column that always is beats it."""
    name, precision = matches[column]
    for other, match in matches.items() if name and precision < 0.9 else ():
        is_better = match.precision > precision and (
            match.precision * len(other.cells) > precision * len(column.cells)
        )
        if match.name == name and is_better:
            cells = {cell.item: cell for cell in other.cells}
            if sum(c.item in cells and c.meets(cells[c.item]) for c in column.cells) > len(column.cells) / 2:
                return None
    return name


def _role(context: ListContext, column: TableColumn, name: str | None, labels: Labels) -> int:
    if name:
        return ROLES.index(name) if name in ROLES[FIELD:] else FIELD
    view, first = context.view, column.cells[0]
    labelled = context.items[first.item].cells
    overlapped = {name for name, at in labelled.items() if view.overlaps(at, first.start, first.stop)}
    if column.is_picture:
        return NOISE
    if first.unseen:
        return UNKNOWN
    if first.is_piece and not column.is_constant:
        is_prose = not overlapped.isdisjoint(PARTS) and not re.fullmatch(r"\W*\d{1,4}\W*", first.text)
        if not is_prose and (overlapped.difference(PARTS) or labels.is_generated):
            return WANTED
        is_stray = labels.complete and len(column.cells) < len(context.items) / 2
        return NOISE if is_prose or is_stray else UNKNOWN
    if labels.complete or overlapped:
        return NOISE
    if labels.is_generated:
        # A generated page varies only what its items have to say.
        if not first.is_leaf or is_control(context, column, first):
            return NOISE
        return WANTED if column.variety > 1 else UNLABELLED
    return UNLABELLED


def _label_of(context: ListContext, column: TableColumn, cell: Cell) -> str | None:
    view, item = context.view, context.items[cell.item]
    if column.is_picture:
        return "thumbnail" if item.thumbnail and cell.text == _picture(context, item.thumbnail) else None
    for name, element in item.cells.items():
        if name == "thumbnail" or not view.overlaps(element, cell.start, cell.stop):
            continue
        others = (
            at for key, at in item.cells.items() if key != "thumbnail" and not view.page.contains(element, at)
        )
        if any(cell.start <= view.start[at] < view.stop[at] <= cell.stop for at in others):
            continue
        if _is_same_value(cell, view.text(element), is_part=name in PARTS):
            return name
    return None


def _picture(context: ListContext, element: int) -> str | None:
    inside = context.view.page.attributes[element : context.view.end[element]]
    return next((each["picture"] for each in inside if "picture" in each), None)


def _is_same_value(cell: Cell, labelled: str, *, is_part: bool) -> bool:
    """With or without the words around it, such as its label."""
    text, labelled = without_footnotes(cell.text), without_footnotes(labelled)
    if is_part:
        return min(len(text), len(labelled)) >= 0.85 * max(len(text), len(labelled))
    if digits := re.findall(r"\d", labelled):
        is_most = len(labelled) - len(text) <= 16 or ratio(text, labelled) >= MIN_SIMILARITY
        return is_most and re.findall(r"\d", text) == digits and len(text) - len(labelled) <= 24
    return max(ratio(text, labelled), ratio(cell.reading, labelled)) >= MIN_SIMILARITY
