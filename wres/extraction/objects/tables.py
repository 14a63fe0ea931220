"""HTML tables of data: one object a row, or, where a label stands beside each value, pairs."""

from wres.extraction.fields.keys import key_for, unused
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.fields.page_view import view_of
from wres.extraction.objects.blocks import Json, typed
from wres.extraction.objects.properties import Pair, are_labels
from wres.page.page import Page
from wres.page.structure.table import Grid, Row, grid_of, header_text, spans_table

# A cell of a layout holds a part of the page.
_LONGEST_CELL = 1000


def is_data_table(page: Page, table: int) -> bool:
    """It has headers, on top or down its side, and holds no other table."""
    view, grid = view_of(page), grid_of(page, table)
    body = _body(page, grid)
    if not body or len(body[0]) < 2 or "table" in view.tags[table + 1 : view.end[table]]:
        return False
    if any(page.text.length[cell] > _LONGEST_CELL for row in body for cell in row if cell is not None):
        return False
    return any(grid.headers()) or _side_headers(page, body) > 0 or bool(table_pairs(page, table))


def caption_of(page: Page, table: int) -> str | None:
    view, grid = view_of(page), grid_of(page, table)
    captions = [child for child in page.children[table] if view.tags[child] == "caption"]
    captions += [row[0] for row in grid.places[: grid.header_rows] if spans_table(row) and row[0] is not None]
    return next(filter(None, map(view.text, captions)), None)


def table_pairs(page: Page, table: int) -> list[Pair]:
    """Empty unless the table is labels down one side, and one value beside each."""
    grid = grid_of(page, table)
    rows = [row for row in _body(page, grid) if not spans_table(row)]
    if any(grid.headers()) or not rows:
        return []
    side = _side_headers(page, rows) or 1
    if len(rows[0]) != side + 1:
        return []
    pairs = [(" ".join(dict.fromkeys(_texts(page, row[:side]))), _texts(page, row)[side]) for row in rows]
    return pairs if _side_headers(page, rows) or are_labels([label for label, _ in pairs]) else []


def table_json(page: Page, table: int, knowledge: Knowledge) -> Json:
    """A heading across the table names the `section` of the rows below it."""
    view, grid = view_of(page), grid_of(page, table)
    rows: list[Row] = []
    sections: list[str | None] = []
    section = None
    for row in _body(page, grid):
        if spans_table(row) and row[0] is not None and view.tags[row[0]] == "th":
            section = view.text(row[0])
        else:
            rows.append(row)
            sections.append(section)
    side, headers = _side_headers(page, rows), grid.headers()
    objects: list[Json] = [{} for _ in rows]
    columns: dict[str, Json] = {}
    for at in range(len(grid.places[0])):
        stack = [header_text(page, cell) for cell in headers[at]] if headers else []
        name = unused(key_for(" ".join(stack)) or ("header" if at < side else f"column_{at + 1}"), columns)
        columns[name] = {"name": name, "headers": stack, "isHeader": at < side}
        texts = _texts(page, [row[at] for row in rows])
        for cells, field in zip(
            objects, typed(page, knowledge, stack[-1] if stack else "", texts), strict=True
        ):
            cells[name] = field.as_json() if field.text else None
    return {
        "columns": list(columns.values()),
        "rows": [
            {"section": section, "cells": cells} if section else {"cells": cells}
            for section, cells in zip(sections, objects, strict=True)
        ],
    }


def _body(page: Page, grid: Grid) -> list[Row]:
    return [row for row in grid.places[grid.header_rows :] if any(_texts(page, row))]


def _texts(page: Page, cells: Row) -> list[str]:
    return ["" if cell is None else view_of(page).text(cell) for cell in cells]


def _side_headers(page: Page, rows: list[Row]) -> int:
    """How many of the first columns are `th` all the way down."""
    tags = view_of(page).tags
    columns = zip(*(row for row in rows if not spans_table(row)), strict=True)
    are_headers = [all(cell is not None and tags[cell] == "th" for cell in column) for column in columns]
    return are_headers.index(False) if False in are_headers else 0
