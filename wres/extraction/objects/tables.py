"""HTML tables of data: one object a row."""

from wres.extraction.knowledge import Knowledge
from wres.extraction.objects.blocks import Json, typed
from wres.extraction.roles.keys import key_for, unused
from wres.extraction.table.page_view import view_of
from wres.page.page import Page
from wres.page.structure.table import Grid, Row, grid_of, header_text, spans_table


def caption_of(page: Page, table: int) -> str | None:
    view, grid = view_of(page), grid_of(page, table)
    captions = [child for child in page.children[table] if view.tags[child] == "caption"]
    captions += [row[0] for row in grid.places[: grid.header_rows] if spans_table(row) and row[0] is not None]
    return next(filter(None, map(view.text, captions)), None)


def table_json(page: Page, table: int, knowledge: Knowledge) -> Json:
    """A heading across the table names the `section` of the rows below it."""
    view, grid = view_of(page), grid_of(page, table)
    rows: list[Row] = []
    sections: list[str | None] = []
    section = None
    for row in body_rows(page, grid):
        if spans_table(row) and row[0] is not None and view.tags[row[0]] == "th":
            section = view.text(row[0])
        else:
            rows.append(row)
            sections.append(section)
    side, headers = side_headers(page, rows), grid.headers()
    objects: list[Json] = [{} for _ in rows]
    columns: dict[str, Json] = {}
    for at in range(len(grid.places[0])):
        stack = [header_text(page, cell) for cell in headers[at]] if headers else []
        name = unused(key_for(" ".join(stack)) or ("header" if at < side else f"column_{at + 1}"), columns)
        columns[name] = {"name": name, "headers": stack, "isHeader": at < side}
        texts = cell_texts(page, [row[at] for row in rows])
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


def body_rows(page: Page, grid: Grid) -> list[Row]:
    return [row for row in grid.places[grid.header_rows :] if any(cell_texts(page, row))]


def cell_texts(page: Page, cells: Row) -> list[str]:
    return ["" if cell is None else view_of(page).text(cell) for cell in cells]


def side_headers(page: Page, rows: list[Row]) -> int:
    """How many of the first columns are `th` all the way down."""
    tags = view_of(page).tags
    columns = zip(*(row for row in rows if not spans_table(row)), strict=True)
    are_headers = [all(cell is not None and tags[cell] == "th" for cell in column) for column in columns]
    return are_headers.index(False) if False in are_headers else 0
