"""The items of a crawl as Parquet. Fields are a map, since ten thousand sites share no set of columns."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from wres.core.errors import SetupError
from wres.core.files import atomic_path
from wres.extraction.results.rows import as_cell

PARQUET_FILE = "items.parquet"
VERSION = 1
_ROWS_IN_GROUP = 20_000
_ITEM_TEXTS = ("title", "description", "thumbnail", "url", "text")


def require_pyarrow() -> None:
    if find_spec("pyarrow") is None:
        raise SetupError("--parquet needs pyarrow. Run `pip install pyarrow`.")


def write_parquet(lines: Iterable[Mapping[str, Any]], path: Path) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    text, whole, number = pa.string(), pa.int32(), pa.float64()
    field = pa.struct({"text": text, "value": text, "number": number, "currency": text})
    columns = {"site": text, "source": text, "ranking": whole, "ranking_title": text, "confidence": number}
    columns |= {"position": whole, **dict.fromkeys(_ITEM_TEXTS, text), "fields": pa.map_(text, field)}
    schema = pa.schema(columns, metadata={"wres-items-version": str(VERSION)})
    rows = _rows(lines)
    with atomic_path(path) as draft, ParquetWriter(draft, schema) as writer:
        while group := list(islice(rows, _ROWS_IN_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _rows(lines: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    for page in lines:
        for number, ranking in enumerate(page.get("rankings", ()), 1):
            for item in ranking["items"]:
                yield item | {
                    "site": page["site"],
                    "source": page["source"],
                    "ranking": number,
                    "ranking_title": ranking["title"],
                    "confidence": ranking["confidence"],
                    "fields": [(name, _typed(field)) for name, field in item["fields"].items()],
                }


def _typed(field: Mapping[str, Any]) -> dict[str, Any]:
    value = as_cell(field["value"])
    is_number = isinstance(value, int | float) and abs(value) < 1e308
    return {**field, "value": str(value), "number": float(value or 0) if is_number else None}
