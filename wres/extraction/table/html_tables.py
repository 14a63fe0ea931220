"""The values in one column of a table: with their signs, from their icons, or one to a line."""

import re
from collections.abc import Sequence

from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.page_view import PageView
from wres.page.labels import LabelledItem
from wres.page.structure import content
from wres.page.structure.columns import AlignedColumn
from wres.page.structure.table import Grid, grid_around, header_text, icon_name
from wres.page.values.words import tidy

_AMOUNT = re.compile(r"\W{0,3}\d[\d.,' ]*(?: ?[^\d\s]{1,4})?")
_LOSS = re.compile(r"([^\w(]*)\( ?(\W?\d[\d.,' ]*?) ?(%?) ?\) ?(%?)")
_MARK_CLASSES = {
    "Yes": re.compile(r"\b(?:check|checkmark|tick|yes)\b"),
    "No": re.compile(r"\b(?:cross|times|xmark|no(?![\w-]))\b"),
}


def table_cells(
    view: PageView, items: Sequence[LabelledItem], column: AlignedColumn, number: int, heads: Sequence[int]
) -> list[TableColumn]:
    """One column; one for each line where cells stack their values; none for a column of signs."""
    page, place = view.page, column.place
    header = " ".join(header_text(page, head) for head in heads)
    cells = []
    for item, element in column.spanned.items():
        grid = grid_around(page, view.parent[element])
        if grid and place in grid.signs:
            return []
        cell = whole_cell(view, item, element) or _icon_cell(view, items[item], item, element)
        if cell and grid and grid.signs and not cell.unseen:
            _take_signs(view, grid, cell, element, place)
        cells += [cell] if cell else []
    _read_losses(cells)
    return _by_line(view, cells, number, heads) or [TableColumn(cells, number, True, header)]


def whole_cell(view: PageView, item: int, element: int) -> Cell | None:
    start, stop, inner = view.start[element], view.stop[element], view.inner[element]
    text = tidy(view.string[start:stop])
    return Cell(item, inner, start, stop, text, view.reading(inner) or text) if text else None


def _icon_cell(view: PageView, item: LabelledItem, number: int, element: int) -> Cell | None:
    """An icon stands for its name. A larger picture, or one that is named as the item, is no value."""
    page, inside = view.page, slice(element, view.end[element])
    if inside.stop == element + 1 and not page.attributes[element]:
        return None
    if content.is_large_picture(page)[inside].any():
        return None
    classes = " ".join(each.get("class", "") for each in page.attributes[inside])
    marks = (mark for mark, pattern in _MARK_CLASSES.items() if pattern.search(classes))
    boxes = (
        each for each in page.attributes[inside] if each.get("type") == "checkbox" and "disabled" in each
    )
    text = next(("Yes" if "checked" in each else "No" for each in boxes), "")
    entered = (each["value"] for each in page.attributes[inside] if each.get("value"))
    text = text or tidy(next(entered, "")) or icon_name(page, element) or next(marks, "")
    if not text or (len(text) > 3 and any(view.text(cell) == text for cell in page.children[item.element])):
        return None
    return Cell(number, element, view.start[element], view.start[element], text, text)


def _take_signs(view: PageView, grid: Grid, cell: Cell, element: int, place: int | None) -> None:
    row = grid.places[grid.row_number[view.parent[element]]]
    for at, number_at in grid.signs.items():
        sign = row[at]
        if number_at == place and sign is not None and sign != element and (text := view.text(sign)):
            cell.start, cell.stop = min(cell.start, view.start[sign]), max(cell.stop, view.stop[sign])
            before, after = (text, "") if at < number_at else ("", text)
            cell.text, cell.reading = before + cell.text + after, before + cell.reading + after


def _read_losses(cells: Sequence[Cell]) -> None:
    """Among plain amounts, one in brackets is below zero."""
    losses = {cell: found for cell in cells if (found := _LOSS.fullmatch(cell.reading))}
    if losses and any(_AMOUNT.fullmatch(cell.reading) for cell in cells if cell not in losses):
        for cell, found in losses.items():
            cell.reading = "-" + "".join(found.groups()).strip()


def _by_line(view: PageView, cells: Sequence[Cell], number: int, heads: Sequence[int]) -> list[TableColumn]:
    """Amounts on two lines are two values, and so are two lines under a header of two lines."""
    lines = [view.lines(cell.element) for cell in cells]
    most = max(map(len, lines), default=0)
    if not 1 < most < 5:
        return []
    captions = [tidy(view.string[a:b]) for a, b in view.lines(view.inner[heads[-1]])] if heads else []
    is_headed = len(captions) == most and sum(len(each) == most for each in lines) > 0.8 * len(cells)
    stacks = ([view.string[a:b] for a, b in each] for each in lines if len(each) > 1)
    if not is_headed and not all(_AMOUNT.fullmatch(text) for stack in stacks for text in stack):
        return []
    above = [header_text(view.page, head) for head in heads]
    columns = []
    for turn in range(most):
        header = " ".join([*above[:-1], captions[turn].strip(" /")] if len(captions) == most else above)
        columns.append(TableColumn([], number, True, header))
    for cell, spans in zip(cells, lines, strict=True):
        for column, (start, stop) in zip(columns, spans, strict=False):
            text = tidy(view.string[start:stop])
            column.cells.append(Cell(cell.item, cell.element, start, stop, text, text, is_piece=True))
    return columns
