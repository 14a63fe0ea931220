"""Extracted pages as one flat table: a row an item, and the fields of all pages as columns."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

Line = Mapping[str, Any]
Cell = str | int | float | bool | None

ITEM_COLUMNS = ("position", "title", "description", "thumbnail", "url")
FIXED_COLUMNS = ("source", "ranking", *ITEM_COLUMNS)
_SUFFIXES = {"value": "", "text": "_text", "currency": "_currency"}


def as_cell(value: Any) -> Cell:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | tuple) else value


class ItemColumns:
    """First `learn` from every line, then ask for `names` and each line's `rows`."""

    def __init__(self) -> None:
        self._has_currency: dict[str, bool] = {}

    def learn(self, line: Line) -> None:
        for ranking in line.get("rankings", ()):
            for item in ranking["items"]:
                for name, field in item["fields"].items():
                    self._has_currency[name] = (
                        self._has_currency.get(name, name == "price") or "currency" in field
                    )

    @property
    def names(self) -> list[str]:
        return [*FIXED_COLUMNS, *self._field_columns()]

    def rows(self, line: Line) -> Iterator[list[Cell]]:
        columns = self._field_columns().values()
        for number, ranking in enumerate(line.get("rankings", ()), 1):
            for item in ranking["items"]:
                fields = [as_cell(item["fields"].get(name, {}).get(key)) for name, key in columns]
                yield [line["source"], number, *(item[column] for column in ITEM_COLUMNS), *fields]

    def _field_columns(self) -> dict[str, tuple[str, str]]:
        """By name, so that the order of the pages does not change the order of the columns."""
        columns: dict[str, tuple[str, str]] = {}
        for name in sorted(self._has_currency, key=_natural):
            keys = ["value", "text", *(["currency"] if self._has_currency[name] else [])]
            stem = name
            while stem in FIXED_COLUMNS or any(stem + _SUFFIXES[key] in columns for key in keys):
                stem = f"field_{stem}"
            columns |= {stem + _SUFFIXES[key]: (name, key) for key in keys}
        return columns


def _natural(name: str) -> tuple[str, str]:
    """`text2` before `text10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name), name
