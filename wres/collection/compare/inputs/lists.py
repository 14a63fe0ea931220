"""Tables as the lines of `wres extract`: those that Wres wrote, and a user's own lists."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from wres.core.errors import InputError
from wres.core.notes import note
from wres.core.tables import TextTable, plain_heading, tables_in
from wres.extraction.results.rows import FIXED_COLUMNS, FURTHER_COLUMNS, SUFFIXES, Line

REMEDY = "Give what `wres extract` wrote, or a CSV file with a column `title`."
_TITLES = ("title", "name")
_POSITIONS = ("position", "rank", "place", "pos", "no", "#")
_PARTS = {"description": ("description",), "thumbnail": ("thumbnail",), "url": ("url", "link")}
_OUR_HEADER = ["source", "ranking", "position", "title"]
# They say how a row was read, and nothing about its item.
_PROVENANCE = {"source", "ranking", *FURTHER_COLUMNS} - {"error"}
_WHOLE_NUMBER = re.compile(
    r"[#=T]?\s*(\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+|\d{1,9})(?:[.,]0{1,2})?(?:\.|=|st|nd|rd|th)?"
)
# `004507` is a code.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]{1,17})?")


def whole_number(value: Any) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(str(value).strip())
    return int(re.sub(r"\D", "", found[1])) if found else None


def as_value(text: str) -> str | int | float:
    found = _NUMBER.fullmatch(text)
    return text if not found else float(text) if found[1] else int(text)


def lines_in_sheets(content: str | bytes, source: str, column: str | None) -> list[Line]:
    """`column` heads the titles, where it is neither Title nor Name."""
    titles = (column, *_TITLES) if column else _TITLES
    if not (tables := tables_in(content, source, titles, (*_POSITIONS, *_OUR_HEADER, "year"))):
        raise InputError(
            f"{source}: no column is named `{titles[0]}`. Give the heading of its titles with --column."
        )
    return lines_in_tables(tables, source, column)


def lines_in_tables(tables: Sequence[TextTable], source: str, column: str | None) -> list[Line]:
    """Each sheet of a user's workbook is a ranking."""
    pages: dict[str, dict[int, Any]] = defaultdict(dict)
    for number, table in enumerate(tables, 1):
        # In any other table, `Source` and `Ranking` are the user's words.
        is_whole = list(map(plain_heading, table.header[: len(FIXED_COLUMNS)])) == list(FIXED_COLUMNS)
        is_ours = is_whole or table.header[: len(_OUR_HEADER)] == _OUR_HEADER
        if column and not is_ours and table.column(column) is None:
            note(f"{table.name}: no column is named {column!r}, so its titles are those under Title or Name.")
        places = _places(table, column, table.header[:2] if is_whole else _PROVENANCE)
        columns = None if is_whole else list(places)
        for cells, item in _items(table, places, is_ours):
            page, ranking = (cells[0], whole_number(cells[1]) or 1) if is_ours else (source, number)
            pages[page or source].setdefault(ranking, {"items": [], "columns": columns})["items"].append(item)
    if not pages:
        raise InputError(f"{source}: it has a header and no row, as after a failed run.", kind="no-ranking")
    return [
        {"source": page, "rankings": [rankings[number] for number in sorted(rankings)]}
        for page, rankings in pages.items()
    ]


def _places(table: TextTable, column: str | None, left_out: Collection[str]) -> dict[str, int]:
    """Where the item's own parts are, and under their names the fields."""
    title = table.column(*filter(None, [column]), *_TITLES) or 0
    position, marks = table.column(*_POSITIONS), table.column("Ranking")
    if position is None and marks is not None and table.header[:2] != _OUR_HEADER[:2]:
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
    for line, cells in table.rows:
        texts = {name: cells[at] for name, at in places.items() if cells[at]}
        item: dict[str, Any] = {key: texts.pop(key, None) for key in ("position", "title", *_PARTS)}
        if not (item["title"] or is_ours):
            continue
        if "position" in places and not whole_number(place := item["position"] or ""):
            raise InputError(f"{table.name}: row {line} has the position {place!r}. Write 1, 2, 3 and so on.")
        if "error" in texts and table.header[-1] == "error":
            item["error"] = {"message": texts.pop("error")}
        fields = _fields(texts, places)
        # It stands in for a title that the item lacks.
        text = item["description"] or item["url"] or " ".join(each["text"] for each in fields.values())
        yield cells, item | {"text": text, "fields": fields}


def _fields(texts: Mapping[str, str], places: Mapping[str, int]) -> dict[str, dict[str, Any]]:
    """`price`, `price_text` and `price_currency` are one field."""
    fields: dict[str, dict[str, Any]] = defaultdict(lambda: {"text": ""})
    for heading, text in texts.items():
        stem, _, key = heading.rpartition("_")
        if key not in SUFFIXES or stem not in places:
            stem, key = heading, "value"
        field = fields[stem.removeprefix("field_") if stem.removeprefix("field_") in FIXED_COLUMNS else stem]
        if key == "value":
            field["text"] = field["text"] or text
        field[key] = as_value(text) if key in ("value", "best") else text
    return dict(fields)
