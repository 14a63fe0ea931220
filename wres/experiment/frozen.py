"""Tables that never change: results on them outlive a new browser, font or feature."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from wres.core.errors import UsageError
from wres.core.files import write_atomically
from wres.dataset.arff import write_arff
from wres.dataset.table import Table
from wres.experiment.json_text import read_json, readable_json
from wres.experiment.results import DatasetSummary, Record
from wres.experiment.table_cache import cached_arff

MANIFEST = "manifest.json"


class Manifest(Record):
    format: Literal["wres-tables"] = "wres-tables"
    version: Literal[1] = 1
    feature_set: str
    max_items_per_page: int | None
    dataset: DatasetSummary


def write_frozen(folder: Path, manifest: Manifest, tables: Sequence[Table]) -> None:
    if (folder / MANIFEST).exists():
        raise UsageError(f"{folder} holds frozen tables already. Give the new ones the next number.")
    for draw, table in enumerate(tables):
        write_arff(table, _table_file(folder, draw), manifest.feature_set)
    write_atomically(folder / MANIFEST, readable_json(manifest.model_dump(mode="json")))


def read_manifest(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate(read_json(folder / MANIFEST))
    except ValidationError:
        raise UsageError(
            f"{folder / MANIFEST}: not frozen tables, version 1. Write them with `wres-exp freeze`."
        ) from None


def read_frozen(folder: Path, manifest: Manifest) -> list[Table]:
    tables = []
    for draw, digest in enumerate(manifest.dataset.table_hashes[manifest.feature_set]):
        tables.append(cached_arff(_table_file(folder, draw)))
        if tables[-1].digest != digest:
            raise UsageError(f"{_table_file(folder, draw)} has changed since it was frozen. Restore it.")
    return tables


def _table_file(folder: Path, draw: int) -> Path:
    return folder / f"draw-{draw + 1}.arff.gz"
