"""Extracted pages as one flat table: a row an item, and the fields of all pages as columns."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from wres.core.errors import UsageError, suggestion
from wres.core.notes import note

Line = Mapping[str, Any]
Cell = str | int | float | bool | None
Rows = Iterable[Sequence[Cell]]


class Placed(NamedTuple):
    """An item, with the page and the ranking that it is in."""

    line: Line
    number: int
    ranking: Line
    item: Line


Reading = Callable[[Placed], Any]


def _of_item(key: str) -> Reading:
    return lambda placed: placed.item.get(key)


ITEM_COLUMNS = {key: _of_item(key) for key in ("position", "title", "description", "thumbnail", "url")}
FIXED_COLUMNS: dict[str, Reading] = {
    "source": lambda placed: placed.line["source"],
    "ranking": lambda placed: placed.number,
    **ITEM_COLUMNS,
}
# For --columns to ask for.
FURTHER_COLUMNS: dict[str, Reading] = {
    "page": _of_item("page"),
    "fetchedAt": lambda placed: placed.line.get("fetchedAt"),
    "rankingTitle": lambda placed: placed.ranking.get("title"),
    "text": _of_item("text"),
    "xpath": _of_item("xpath"),
    "error": lambda placed: placed.item.get("error", {}).get("message"),
}
SUFFIXES = {"value": "", "text": "_text", "currency": "_currency", "unit": "_unit", "best": "_best"}


def as_cell(value: Any) -> Cell:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | tuple) else value


@dataclass(frozen=True)
class Layout:
    """What a user asks of a table. docs/output.md describes each."""

    # As typed: `title,price=Cost`.
    columns: Sequence[str] = ()
    labels: bool = False
    texts: bool = True
    sheets: bool = False
    # The number of a page's first ranking: with --ranking N, the earlier ones are gone.
    first_ranking: int = 1

    @cached_property
    def chosen(self) -> list[tuple[str, str]]:
        """Each column's name, and the heading that it is given, if any."""
        pieces = (re.split("[=:]", each, maxsplit=1) for text in self.columns for each in text.split(","))
        return [(name.strip(), "".join(heading).strip()) for name, *heading in pieces if name.strip()]

    def is_nested(self, format: str) -> bool:
        """JSON keeps a result whole, unless columns are chosen."""
        return format in ("json", "jsonl") and not self.chosen

    def check(self, format: str) -> None:
        if self.columns and format == "jsonld":
            raise UsageError("JSON-LD has no columns. Leave --columns out, or choose another format.")
        if self.sheets and format != "xlsx":
            raise UsageError(f"--sheets lays out a workbook, and the format is {format}. Add -o FILE.xlsx.")
        if self.columns and not self.chosen:
            raise UsageError("--columns names no column. Write it as in --columns title,price=Cost.")
        headings = [heading or name for name, heading in self.chosen]
        if twice := [heading for heading in headings if headings.count(heading) > 1]:
            raise UsageError(f"--columns has {twice[0]!r} twice. Rename one, as in title=Film.")


class _Column(NamedTuple):
    read: Reading
    # The heading in the page's own words.
    label: str | None = None
    is_default: bool = True


class ItemColumns:
    """First `learn` from every line, then ask for `names` and each line's `rows`."""

    def __init__(self, layout: Layout | None = None, fixed: Mapping[str, Reading] = FIXED_COLUMNS) -> None:
        self._layout, self._fixed = layout or Layout(), fixed
        # By field: the keys that any item has for it, and the first label.
        self._keys: dict[str, set[str]] = {}
        self._labels: dict[str, str] = {}
        self._has_items = self._has_errors = False

    def learn(self, line: Line) -> None:
        for *_, item in self._items(line):
            self._has_items = True
            self._has_errors |= "error" in item
            for name, field in item["fields"].items():
                self._keys.setdefault(name, {"currency"} if name == "price" else set()).update(field)
                if field.get("label"):
                    self._labels.setdefault(name, field["label"])

    @property
    def names(self) -> list[str]:
        return list(self._shown)

    def rows(self, line: Line) -> Iterator[list[Cell]]:
        return ([as_cell(read(placed)) for read in self._shown.values()] for placed in self._items(line))

    def by_ranking(self, line: Line) -> Iterator[tuple[Line, list[str], Rows]]:
        """Each ranking as a table of its own: with the chosen columns, else with its own fields alone."""
        for number, ranking in enumerate(line.get("rankings", ()), self._layout.first_ranking):
            alone = {**line, "rankings": [ranking]}
            own = ItemColumns(replace(self._layout, first_ranking=number), self._fixed)
            own.learn(alone)
            if self._layout.chosen:
                own._shown = self._shown
            yield ranking, own.names, own.rows(alone)

    def _items(self, line: Line) -> Iterator[Placed]:
        for number, ranking in enumerate(line.get("rankings", ()), self._layout.first_ranking):
            yield from (Placed(line, number, ranking, item) for item in ranking["items"])

    @cached_property
    def _shown(self) -> dict[str, Reading]:
        columns = {name: _Column(read) for name, read in self._fixed.items()} | self._field_columns()
        if self._layout.chosen:
            # A field that is called `page` gives way, as one that is called `source` always does.
            columns |= {f"field_{name}": columns[name] for name in FURTHER_COLUMNS if name in self._keys}
            columns |= {name: _Column(read) for name, read in FURTHER_COLUMNS.items()}
            wanted = [(self._find(name, columns), name, heading) for name, heading in self._layout.chosen]
        else:
            if self._has_errors:
                columns.setdefault("error", _Column(FURTHER_COLUMNS["error"]))
            wanted = [(column, name, "") for name, column in columns.items() if column.is_default]
        taken = {heading or name for _, name, heading in wanted}
        shown: dict[str, Reading] = {}
        for column, name, heading in wanted:
            label = column.label if self._layout.labels and column.label not in taken else None
            shown[heading := heading or label or name] = column.read
            taken.add(heading)
        return shown

    def _field_columns(self) -> dict[str, _Column]:
        """By name, so that the order of the pages does not change the order of the columns."""
        columns: dict[str, _Column] = {}
        by_default = ("value", "currency", "text") if self._layout.texts else ("value", "currency")
        for name in sorted(self._keys, key=_natural):
            keys = [key for key in SUFFIXES if key in {"value", "text", *self._keys[name]}]
            stem, label = name, self._labels.get(name)
            while stem in self._fixed or any(stem + SUFFIXES[key] in columns for key in keys):
                stem = f"field_{stem}"
            for key in keys:
                suffix = SUFFIXES[key]
                columns[stem + suffix] = _Column(
                    _of_field(name, key), label and label + suffix, key in by_default
                )
        return columns

    def _find(self, name: str, columns: Mapping[str, _Column]) -> _Column:
        """By its name in any letter case, or by its label."""
        labelled = {column.label.casefold(): column for column in columns.values() if column.label}
        by_folded = labelled | {key.casefold(): column for key, column in columns.items()}
        if found := columns.get(name) or by_folded.get(name.casefold()):
            return found
        if self._has_items:
            from wres.extraction.fields.knowledge import load_knowledge

            # A daily job must not fail because nothing has an `oldPrice` today.
            if name.partition("_")[0] not in load_knowledge().entities:
                raise UsageError(f"--columns: there is no column {name!r}. {suggestion(name, columns)}")
            note(f"no item has {name!r}, so its column is empty.")
        return _Column(lambda _: None)


def _of_field(name: str, key: str) -> Reading:
    return lambda placed: placed.item["fields"].get(name, {}).get(key)


def _natural(name: str) -> tuple[str, str]:
    """`text2` before `text10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name), name
