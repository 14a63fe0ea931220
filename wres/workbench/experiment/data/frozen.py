"""Tables that never change: results on them outlive a new browser, font or feature."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from wres.core.documents import read_json, readable_json
from wres.core.errors import UsageError
from wres.core.files import write_atomically
from wres.learning.dataset.folders.pages import load_pages
from wres.learning.dataset.table import Table
from wres.learning.dataset.writing import write_arff
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.data.table_files import cached_arffs
from wres.workbench.experiment.results import DatasetSummary, Record
from wres.workbench.experiment.spec import Dataset

MANIFEST = "manifest.json"


class Manifest(Record):
    format: Literal["wres-tables"] = "wres-tables"
    # The files of version 1 have the identity columns, which Weka's command line refuses.
    version: Literal[1, 2] = 2
    feature_set: str
    max_items_per_page: int | None
    all_tags: bool = False
    all_elements: bool = False
    dataset: DatasetSummary
    # The names of the snapshots, for their folder may grow.
    pages: tuple[str, ...] = ()


def write_frozen(
    folder: Path, tables: Sequence[Table], feature_set: str, source: Dataset, summary: DatasetSummary
) -> None:
    if (folder / MANIFEST).exists():
        raise UsageError(f"{folder} holds frozen tables already. Give the new ones the next number.")
    manifest = Manifest(
        feature_set=feature_set,
        max_items_per_page=source.max_items_per_page,
        all_tags=source.all_tags,
        all_elements=source.all_elements,
        dataset=summary,
        pages=tuple(page.name for page in origin.pages) if (origin := tables[0].origin) else (),
    )
    for draw, table in enumerate(tables):
        write_arff(table, table_file(folder, draw), manifest.feature_set, identity=False)
    write_atomically(folder / MANIFEST, readable_json(manifest.model_dump(mode="json")))


def read_manifest(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate(read_json(folder / MANIFEST))
    except ValidationError:
        raise UsageError(
            f"{folder / MANIFEST}: not frozen tables of version 1 or 2. Write them with `wres-exp freeze`."
        ) from None


def read_frozen(folder: Path, manifest: Manifest) -> list[Table]:
    digests = manifest.dataset.table_hashes[manifest.feature_set]
    tables = cached_arffs(table_file(folder, draw) for draw in range(len(digests)))
    for draw, table in enumerate(tables):
        if table.digest != digests[draw]:
            raise UsageError(f"{table_file(folder, draw)} has changed since it was frozen. Restore it.")
    return tables


def frozen_pages(folder: Path, snapshots: Iterable[Snapshot]) -> list[Snapshot]:
    """The pages that the tables were made from. Their folder's `pages` keeps any that changed since."""
    if not (names := read_manifest(folder).pages):
        raise UsageError(f"{folder / MANIFEST} names no pages. Remove 'pagesOf', or freeze the tables again.")
    kept = load_pages(folder / "pages") if (folder / "pages").is_dir() else []
    by_name = {snapshot.name: snapshot for snapshot in (*snapshots, *kept)}
    if missing := [name for name in names if name not in by_name]:
        raise UsageError(
            f"{folder} was made from {len(missing)} pages that the dataset lacks, such as {missing[0]}. "
            "Add them, or remove 'pagesOf'."
        )
    return [by_name[name] for name in names]


def table_file(folder: Path, draw: int) -> Path:
    return folder / f"draw-{draw + 1}.arff.gz"
