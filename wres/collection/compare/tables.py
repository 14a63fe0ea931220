"""Reading CSV files and workbooks, written by Wres or by a user, into the JSON form of a result."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from wres.collection.compare.lists import TableShape
from wres.collection.compare.values import read_cells
from wres.core.errors import InputError, note
from wres.core.tables import TextTable, plain_heading, tables_in
from wres.extraction.results.rows import FIXED_COLUMNS, FURTHER_COLUMNS, SUFFIXES, Line

REMEDY = "Give what `wres extract` wrote, or a CSV file with a column `title`."
_TITLES = ("title", "name")
_POSITIONS = ("position", "rank", "place", "pos", "no", "#")
_PARTS = {"description": ("description",), "thumbnail": ("thumbnail",), "url": ("url", "link")}
_OUR_HEADER = ["source", "ranking", "position"]
# They say how a row was read, and nothing about its item.
_PROVENANCE = {"source", "ranking", *FURTHER_COLUMNS} - {"error"}
_WHOLE_NUMBER = re.compile(
    r"[#=T]?\s*(\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+|\d{1,9})(?:[.,]0{1,2})?(?:\.|=|st|nd|rd|th)?"
)


def whole_number(value: Any) -> int | None:
    if value is None or (type(value) is int and 0 <= value < 10**9):
        return value
    found = _WHOLE_NUMBER.fullmatch(str(value).strip())
    return int(re.sub(r"\D", "", found[1])) if found else None


def lines_in_sheets(content: str | bytes, source: str, column: str | None) -> list[Line]:
    """`column` heads the titles, where it is neither Title nor Name."""
    titles = (column, *_TITLES) if column else _TITLES
    usual = (*_POSITIONS, *_OUR_HEADER, "title", "year")
    # The items in a table of Wres may have no titles.
    found = tables_in(content, source, (*titles, "position"), usual, by_name=True)
    tables = [table for table in found if _is_ours(table) or table.column(*titles) is not None]
    if not tables:
        raise InputError(
            f"{source}: no column is named `{titles[0]}`. Give the heading of its titles with --column."
        )
    return lines_in_tables(tables, source, column)


def lines_in_tables(tables: Sequence[TextTable], source: str, column: str | None) -> list[Line]:
    """Each sheet of a user's workbook is a ranking."""
    pages: dict[str, dict[int, Any]] = defaultdict(dict)
    for number, table in enumerate(tables, 1):
        # In any other table, `Source` and `Ranking` are the user's words.
        is_ours = _is_ours(table)
        if column and not is_ours and table.column(column) is None:
            note(f"{table.name}: no column is named {column!r}, so its titles are those under Title or Name.")
        origin = _origin_columns(table)
        places = _places(
            table, column, {*table.header[:origin], "fetchedAt", "xpath"} if is_ours else _PROVENANCE
        )
        has_text_columns = any(each.endswith("_text") for each in places)
        shape = TableShape(None if is_ours else frozenset(places), has_text_columns)
        for cells, item in _items(table, places, is_ours):
            page = (is_ours and cells[0]) or source
            ranking = whole_number(cells[1]) or 1 if origin == 2 else 1 if is_ours else number
            pages[page].setdefault(ranking, {"items": [], "table": shape})["items"].append(item)
    if not pages:
        raise InputError(f"{source}: it has a header and no row, as after a failed run.", kind="no-ranking")
    return [
        {"source": page, "rankings": [rankings[number] for number in sorted(rankings)]}
        for page, rankings in pages.items()
    ]


def _origin_columns(table: TextTable) -> int:
    """How many columns of a table of Wres say where a row is from: `source`, and perhaps `ranking`."""
    header = list(map(plain_heading, table.header))
    # A user's own list may start with Source and Position too, but hardly in lower case.
    if header[:3] == _OUR_HEADER or table.header[:2] == ["source", "position"]:
        return header.index("position")
    return 0


def _is_ours(table: TextTable) -> bool:
    return bool(_origin_columns(table))


def _places(table: TextTable, column: str | None, left_out: Collection[str]) -> dict[str, int]:
    """Where the item's own parts are, and under their names the fields."""
    title = table.column(*filter(None, [column]), *_TITLES[: 1 if _is_ours(table) else None])
    position, marks = table.column(*_POSITIONS), table.column("Ranking")
    if position is None and title is not None and marks is not None and not _is_ours(table):
        are_places = all(whole_number(row.cells[marks]) for row in table.rows if row.cells[title])
        position = marks if are_places else None
    own = {"title": title, "position": position} | {
        key: table.column(*names) for key, names in _PARTS.items()
    }
    places = {key: at for key, at in own.items() if at is not None}
    taken = set(places.values())
    for at, heading in enumerate(table.header):
        name = plain_heading(heading) if heading[:1].isupper() else heading
        if name and at not in taken and heading not in left_out:
            places.setdefault(f"field_{name}" if name in FIXED_COLUMNS else name, at)
    return places


def _items(table: TextTable, places: Mapping[str, int], is_ours: bool) -> Iterator[tuple[list[str], Line]]:
    parts = {key: places.get(key) for key in ("position", "title", *_PARTS)}
    error = places.get("error") if table.header[-1] == "error" else None
    keys = {at: _field_key(name, places) for name, at in places.items() if name not in parts and at != error}
    typed = [at for at, (_, key) in keys.items() if key in ("value", "best")]
    columns = [[row.cells[at] for row in table.rows] for at in typed]
    values = dict(zip(typed, read_cells(columns, table.separator), strict=True))
    for number, (line, cells) in enumerate(table.rows):
        item: dict[str, Any] = {key: None if at is None else cells[at] or None for key, at in parts.items()}
        if not (item["title"] or is_ours):
            continue
        if "position" in places and not whole_number(place := item["position"] or ""):
            raise InputError(f"{table.name}: row {line} has the position {place!r}. Write 1, 2, 3 and so on.")
        if error is not None and cells[error]:
            item["error"] = {"message": cells[error]}
        fields: dict[str, dict[str, Any]] = {}
        for at, (name, key) in keys.items():
            if text := cells[at]:
                field = fields.setdefault(name, {"text": ""})
                field[key] = values[at][number] if at in values else text
                if key == "value":
                    field["text"] = field["text"] or text
        yield cells, item | {"fields": fields}


def _field_key(heading: str, places: Mapping[str, int]) -> tuple[str, str]:
    """A column's field and its key in that field: `price_currency` is the `currency` of `price`."""
    split = max(heading.rfind("_"), heading.rfind(" "), 0)
    name, key = heading[:split], heading[split + 1 :]
    if key not in SUFFIXES or name not in places:
        name, key = heading, "value"
    return name.removeprefix("field_") if name.removeprefix("field_") in FIXED_COLUMNS else name, key
