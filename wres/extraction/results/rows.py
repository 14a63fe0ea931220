"""Results as a flat table, with one row per item. docs/output.md describes the columns."""

import heapq
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from wres.core.errors import UsageError, note, suggestion

# A result as JSON, or a part of one.
Line = Mapping[str, Any]
Scalar = str | int | float | bool | None
Rows = Iterable[Sequence[Scalar]]
# Whether a column is a field, and its name. A field may be named like a fixed column.
_Key = tuple[bool, str]


class Placed(NamedTuple):
    """An item, with the page and the ranking that it is in."""

    line: Line
    number: int
    ranking: Line
    item: Line


Getter = Callable[[Placed], Any]


def _of_item(key: str) -> Getter:
    return lambda placed: placed.item.get(key)


def _of_field(name: str, key: str) -> Getter:
    return lambda placed: placed.item["fields"].get(name, {}).get(key)


ITEM_COLUMNS = {key: _of_item(key) for key in ("position", "title", "description", "url", "thumbnail")}
FIXED_COLUMNS: dict[str, Getter] = {
    "source": lambda placed: placed.line["source"],
    "ranking": lambda placed: placed.number,
    **ITEM_COLUMNS,
}
# For --columns to ask for.
FURTHER_COLUMNS: dict[str, Getter] = {
    "page": _of_item("page"),
    "fetchedAt": lambda placed: placed.line.get("fetchedAt"),
    "rankingTitle": lambda placed: placed.ranking.get("title"),
    "text": _of_item("text"),
    "xpath": _of_item("xpath"),
    "error": lambda placed: placed.item.get("error", {}).get("message"),
}
# The columns that a field can have, by the key of the field that each holds.
SUFFIXES = {"value": "", **{key: f"_{key}" for key in ("text", "currency", "unit", "best", "url")}}
# Texts stand among the fields in page order. Addresses stand last, because they are long.
_TEXT_PARTS = ("title", "description")
_PARTS = (*_TEXT_PARTS, "url", "thumbnail")
_KEY_OF_TYPE = {"price": "currency", "quantity": "unit"}
# Years before 1901 stay text, because Excel's calendar is wrong before March 1900.
_DATE = re.compile(r"(?!1900)(19|[2-9]\d)\d\d-\d\d-\d\d(T\d\d:\d\d\S*)?")


def as_cell(value: Any) -> Scalar:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | tuple) else value


def as_date(text: str) -> date | None:
    """An ISO 8601 date or time. A time with a zone is converted to UTC, since spreadsheets have no zones."""
    with suppress(ValueError, OverflowError):
        if _DATE.fullmatch(text):
            moment = datetime.fromisoformat(text)
            if moment.tzinfo:
                return moment.astimezone(UTC).replace(tzinfo=None)
            return moment if "T" in text else moment.date()
    return None


class RecipeColumn(NamedTuple):
    """A column that stays in the table even when no item has it."""

    name: str
    type: str | None = None
    label: str | None = None


@dataclass(frozen=True)
class Layout:
    """The user's choices about a table."""

    # As typed: `title,price=Cost`.
    columns: Sequence[str] = ()
    # Whether to head columns by the page's labels. None does so in xlsx only.
    labels: bool | None = None
    texts: bool = False
    # One sheet per list, even where lists have the same columns.
    sheets: bool = False
    all_rankings: bool = False
    # The number of a page's first ranking: with --ranking N, the earlier ones are gone.
    first_ranking: int = 1
    recipe_columns: Sequence[RecipeColumn] = ()

    @cached_property
    def chosen(self) -> list[tuple[str, str]]:
        """Each column's name, and the heading that it is given, if any."""
        pieces = (re.split("[=:]", each, maxsplit=1) for text in self.columns for each in text.split(","))
        return [(name.strip(), "".join(heading).strip()) for name, *heading in pieces if name.strip()]

    @property
    def is_main_list_only(self) -> bool:
        return not (self.all_rankings or self.sheets)

    def rankings(self, line: Line) -> Iterator[tuple[int, Line]]:
        """The rankings of a result that the table shows, each with its number."""
        shown = line.get("rankings", ())[: 1 if self.is_main_list_only else None]
        return ((each.get("number", n), each) for n, each in enumerate(shown, self.first_ranking))

    def is_nested(self, format: str) -> bool:
        """JSON keeps a result whole, unless columns are chosen."""
        return format in ("json", "jsonl") and not self.chosen

    def check(self, format: str) -> None:
        if self.columns and format == "jsonld":
            raise UsageError("JSON-LD has no columns. Leave --columns out, or choose another format.")
        if self.sheets and format != "xlsx":
            raise UsageError(f"--sheets needs a workbook, but the format is {format}. Add -o FILE.xlsx.")
        if self.columns and not self.chosen:
            raise UsageError("--columns names no column. Write it as in --columns title,price=Cost.")
        headings = [heading or name for name, heading in self.chosen]
        if twice := [heading for heading in headings if headings.count(heading) > 1]:
            raise UsageError(f"--columns has {twice[0]!r} twice. Rename one, as in title=Film.")


class TableColumn(NamedTuple):
    name: str
    get: Getter
    # The heading in the page's own words.
    label: str | None = None
    is_default: bool = True
    # A title that reads like a date is still text.
    may_hold_dates: bool = False


class ItemColumns:
    """First `learn` from every line, then ask for `names` and each line's `rows`."""

    def __init__(self, layout: Layout | None = None, fixed: Mapping[str, Getter] = FIXED_COLUMNS) -> None:
        self._layout, self._fixed = layout or Layout(), fixed
        self._order = _MergedOrder()
        self._labels: dict[_Key, str] = {}
        # By field: the keys that any item has, and those among them that tell the reader something.
        self._keys: dict[str, set[str]] = defaultdict(set)
        self._informative: dict[str, set[str]] = defaultdict(set)
        self._scales: dict[str, float] = {}
        self._empty = {**fixed, "text": FURTHER_COLUMNS["text"], "error": FURTHER_COLUMNS["error"]}
        self._has_items = False
        self._learn_recipe(self._layout.recipe_columns)

    def _learn_recipe(self, columns: Sequence[RecipeColumn]) -> None:
        self._order.add([(each.name not in ITEM_COLUMNS, each.name) for each in columns], weight=1 << 60)
        for name, kind, label in columns:
            if label:
                self._labels[name not in ITEM_COLUMNS, name] = label
            if name in ITEM_COLUMNS:
                self._empty.pop(name, None)
            else:
                keys = {"value", _KEY_OF_TYPE.get(kind or "", "value")}
                self._keys[name] |= keys
                self._informative[name] |= keys

    def learn(self, line: Line) -> None:
        for placed in self._items(line):
            self._has_items = True
            self._order.add(_page_order(placed.item))
            self._empty = {name: get for name, get in self._empty.items() if get(placed) in (None, "")}
            for name, label in placed.ranking.get("labels", {}).items():
                self._labels.setdefault((False, name), label)
            for name, field in placed.item["fields"].items():
                self._learn_field(name, field, placed)

    def _learn_field(self, name: str, field: Line, placed: Placed) -> None:
        self._keys[name].update(field)
        informative = self._informative[name]
        informative.update(key for key in ("value", "currency", "unit") if field.get(key, "") != "")
        if "best" in field and self._scales.setdefault(name, field["best"]) != field["best"]:
            informative.add("best")
        if "url" in field and field["url"] not in (placed.item.get("url"), field["value"]):
            informative.add("url")
        # Outside a table, a word such as "by" or "from" leads into the value, and is no heading.
        label = field.get("label")
        if label and (placed.ranking.get("type") == "table" or not label[0].islower()):
            self._labels.setdefault((True, name), label)

    @property
    def names(self) -> list[str]:
        """The headings."""
        return list(self.shown)

    def rows(self, line: Line) -> Iterator[list[Scalar]]:
        getters = [column.get for column in self.shown.values()]
        return ([as_cell(get(placed)) for get in getters] for placed in self._items(line))

    def _items(self, line: Line) -> Iterator[Placed]:
        for number, ranking in self._layout.rankings(line):
            yield from (Placed(line, number, ranking, item) for item in ranking["items"])

    @cached_property
    def shown(self) -> dict[str, TableColumn]:
        """The columns by their headings."""
        columns = self._all_columns()
        if self._layout.chosen:
            # A field that is called `page` gives way, as one that is called `source` always does.
            columns |= {f"field_{name}": columns[name] for name in FURTHER_COLUMNS if name in self._keys}
            columns |= {
                name: TableColumn(name, get, may_hold_dates=name == "fetchedAt")
                for name, get in FURTHER_COLUMNS.items()
            }
            wanted = [(self._find(name, columns), name, heading) for name, heading in self._layout.chosen]
        else:
            wanted = [(column, name, "") for name, column in columns.items() if column.is_default]
        taken = {heading or name for _, name, heading in wanted}
        shown: dict[str, TableColumn] = {}
        for column, name, heading in wanted:
            label = column.label if self._layout.labels and column.label not in taken else None
            shown[heading := heading or label or name] = column
            taken.add(heading)
        return shown

    def _all_columns(self) -> dict[str, TableColumn]:
        # The parts that end the fixed columns mix with the fields. The others lead the table.
        parts = list(takewhile(_PARTS.__contains__, reversed([*self._fixed])))[::-1]
        columns = {name: self._fixed_column(name) for name in self._fixed if name not in parts}
        for is_field, name in self._order.merged():
            if is_field:
                columns |= self._field_columns(name, columns)
            elif name in parts and name in _TEXT_PARTS:
                columns[name] = self._fixed_column(name)
        # Rows that have no value at all show their text.
        if not self._keys and self._empty.keys() >= {*_TEXT_PARTS} and "text" not in self._empty:
            columns["text"] = TableColumn("text", FURTHER_COLUMNS["text"])
        columns |= {name: self._fixed_column(name) for name in parts}
        if "error" not in self._empty:
            columns.setdefault("error", TableColumn("error", FURTHER_COLUMNS["error"]))
        return columns

    def _fixed_column(self, name: str) -> TableColumn:
        # A table without rows keeps the header that a program which reads it is likely to expect.
        unexpected = ("description", "thumbnail", *["title"] * bool(self._layout.recipe_columns))
        is_expected = not self._has_items and name not in unexpected
        label = self._labels.get((False, name))
        return TableColumn(name, self._fixed[name], label, is_expected or name not in self._empty)

    def _field_columns(self, name: str, taken: Collection[str]) -> dict[str, TableColumn]:
        keys = [key for key in SUFFIXES if key in ("value", "text") or key in self._keys[name]]
        stem, label = name, self._labels.get((True, name))
        while stem in self._fixed or any(stem + SUFFIXES[key] in taken for key in keys):
            stem = f"field_{stem}"
        columns = (
            TableColumn(
                stem + SUFFIXES[key],
                _of_field(name, key),
                label and label + SUFFIXES[key],
                self._layout.texts if key == "text" else key in self._informative[name],
                key == "value",
            )
            for key in keys
        )
        return {column.name: column for column in columns}

    def _find(self, name: str, columns: Mapping[str, TableColumn]) -> TableColumn:
        """By its name in any letter case, or by its label."""
        labelled = {column.label.casefold(): column for column in columns.values() if column.label}
        by_folded = labelled | {key.casefold(): column for key, column in columns.items()}
        if found := columns.get(name) or by_folded.get(name.casefold()):
            return found
        if self._has_items:
            from wres.extraction.knowledge import load_knowledge

            # A daily job must not fail because nothing has an `oldPrice` today.
            stem, _, key = name.rpartition("_")
            stem = stem if key in SUFFIXES else name
            if stem not in self._keys and stem not in load_knowledge().entities:
                raise UsageError(f"--columns: there is no column {name!r}. {suggestion(name, columns)}")
            note(f"no item has {name!r}, so its column is empty.")
        return TableColumn(name, lambda _: None)


def _page_order(item: Line) -> list[_Key]:
    """An item's fields come in page order. Its title and description are placed by offset in its text."""
    text = item.get("text") or ""
    parts = sorted((max(text.find(item[name][:20]), 0), name) for name in _TEXT_PARTS if item.get(name))
    order: list[_Key] = []
    cursor = 0
    for name, field in item["fields"].items():
        start = text.find(field["text"], cursor)
        # A value that the text does not show, such as a rating drawn as stars, stays beside its neighbour.
        while parts and parts[0][0] <= (cursor if start < 0 else start + len(field["text"]) - 1):
            offset, part = parts.pop(0)
            order.append((False, part))
            cursor = max(cursor, offset + len(item[part]))
            start = text.find(field["text"], cursor)
        order.append((True, name))
        cursor = cursor if start < 0 else start + len(field["text"])
    return order + [(False, part) for _, part in parts]


class _MergedOrder:
    """One order from many partial ones: a topological sort, in which the majority breaks cycles."""

    def __init__(self) -> None:
        self._successors: dict[_Key, Counter[_Key]] = defaultdict(Counter)

    def add(self, keys: Sequence[_Key], weight: int = 1) -> None:
        for key, successor in pairwise(keys):
            self._successors[key][successor] += weight
        if keys:
            self._successors.setdefault(keys[-1], Counter())

    def merged(self) -> Iterator[_Key]:
        keys = list(self._successors)
        first_seen = {key: number for number, key in enumerate(keys)}
        # The weight of the votes that some key which is not yet placed comes first.
        waiting = dict.fromkeys(keys, 0)
        for successors in self._successors.values():
            for key, weight in successors.items():
                waiting[key] += weight
        heap = sorted((waiting[key], first_seen[key]) for key in keys)
        while heap:
            if waiting.pop(key := keys[heapq.heappop(heap)[1]], None) is None:
                continue
            yield key
            for successor, weight in self._successors[key].items():
                if successor in waiting:
                    waiting[successor] -= weight
                    heapq.heappush(heap, (waiting[successor], first_seen[successor]))
