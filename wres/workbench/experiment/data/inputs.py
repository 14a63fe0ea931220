"""The tables that a spec's `dataset` and `featureSets` name. Every feature set gets the same rows."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import numpy as np

from wres.core.errors import UsageError, suggestion
from wres.features.own import load_own_features
from wres.features.registry import FeatureSet
from wres.features.sets import feature_set
from wres.features.thesis.general import with_all_tags
from wres.learning.dataset.balance import background_class, balanced_rows, subsample_rows
from wres.learning.dataset.folders.pages import load_pages
from wres.learning.dataset.folds import Rows
from wres.learning.dataset.rows import build_table
from wres.learning.dataset.table import Table
from wres.page.labels import RANKING_TYPES
from wres.page.page import Page
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.data.frozen import frozen_pages, read_frozen, read_manifest
from wres.workbench.experiment.data.saved_folds import predates_training_only_default
from wres.workbench.experiment.data.table_files import (
    ALL_COLUMNS,
    column_sets,
    columns_of,
    identifiers,
    read_table_file,
    with_chosen_columns,
)
from wres.workbench.experiment.results import DatasetSummary
from wres.workbench.experiment.spec import (
    Balance,
    ClassificationSpec,
    Dataset,
    DataSource,
    PageSets,
    Validation,
    frozen_folder,
    is_bundled,
)


@dataclass(frozen=True, eq=False)
class RowSource:
    """What leads from a drawn table back to the data."""

    # For each draw, the number that each of its rows has in the whole table.
    rows: list[Rows]
    # Empty for a dataset of tables.
    snapshots: list[Snapshot]

    @property
    def pages(self) -> list[Page]:
        """In the order of the table's `origin.pages`."""
        return [snapshot.page for snapshot in self.snapshots if snapshot.labels.ranking]

    def drawn(self, whole: Table) -> list[Table]:
        """Draws that have the same rows are one table."""
        tables = {id(rows): whole if len(rows) == len(whole) else whole.take(rows) for rows in self.rows}
        return [tables[id(rows)] for rows in self.rows]


@dataclass(frozen=True, eq=False)
class FeatureTables:
    name: str
    # One table a draw.
    draws: list[Table]
    source: RowSource
    # None for a table that is used as it is.
    features: FeatureSet | None = None
    # Its name, in a spec with `datasets`.
    dataset: str | None = None
    # By the name of the validation: its separate test set, one a draw.
    tests: dict[str, list[Table]] = field(default_factory=dict)
    test_sources: dict[str, RowSource] = field(default_factory=dict)
    ablation_of: str | None = None
    without_family: str | None = None

    def source_of(self, validation: str) -> RowSource:
        """Of the rows that it tests."""
        return self.test_sources.get(validation, self.source)

    def without(self, family: str) -> "FeatureTables":
        assert self.features
        kept = self.features.without(family)
        return replace(
            self,
            name=kept.name,
            draws=_selected(self.draws, kept),
            features=kept,
            tests={name: _selected(tables, kept) for name, tables in self.tests.items()},
            ablation_of=self.name,
            without_family=family,
        )


def _selected(tables: list[Table], features: FeatureSet) -> list[Table]:
    selected = {table: table.select(features.names) for table in set(tables)}
    return [selected[table] for table in tables]


@dataclass(frozen=True, eq=False)
class Inputs:
    # For this one dataset, with the defaults that depend on it filled in.
    spec: ClassificationSpec
    columns: list[FeatureTables]
    summary: DatasetSummary
    # The user's, by name.
    own_features: dict[str, FeatureSet]

    @property
    def snapshots(self) -> list[Snapshot]:
        return self.columns[0].source.snapshots


def with_pages(spec: ClassificationSpec, folder: Path, pages: Path) -> ClassificationSpec:
    """The spec on other pages. Frozen tables say how they were made, and are made so again."""
    if len(spec.datasets) > 1:
        raise UsageError("--pages takes the place of one 'dataset', and the spec has several. Leave it out.")
    dataset = spec.dataset
    changes: dict[str, object] = {}
    manifest = read_manifest(frozen_folder(dataset.frozen, folder)) if dataset.frozen else None
    if manifest:
        made = manifest.dataset
        changes["feature_sets"] = spec.feature_sets or [manifest.feature_set]
        if made.balance_seed is not None:
            changes["balance"] = Balance.model_validate(
                {"draws": made.draws, "seed": made.balance_seed, "trainingOnly": False}
            )
    kept = {"max_items_per_page", "all_tags", "all_elements"}
    given = (manifest or dataset).model_dump(include=kept, by_alias=True)
    given |= dataset.model_dump(include={"sample", "styled_only", "page_sets"}, by_alias=True)
    given["pages"] = str(pages.resolve())
    return spec.model_copy(update=changes).on(Dataset.model_validate(given))


def load_all_inputs(spec: ClassificationSpec, folder: Path) -> list[Inputs]:
    """One for each dataset, or for each set of pages."""
    if not (page_sets := spec.dataset.page_sets):
        return [load_inputs(spec.on(dataset), folder) for dataset in spec.datasets or [spec.dataset]]
    pool = _dataset_pages(spec.dataset, folder)
    return [
        load_inputs(
            spec.on(spec.dataset.model_copy(update={"name": f"set {number}"})),
            folder,
            _page_set(pool, page_sets, number),
        )
        for number in range(1, page_sets.count + 1)
    ]


def _page_set(pool: list[Snapshot], sets: PageSets, number: int) -> list[Snapshot]:
    def lot(snapshot: Snapshot) -> bytes:
        # A hash, not a generator, so that no library's version can change the sets.
        return hashlib.sha256(f"{sets.seed}:{number}:{snapshot.name}".encode()).digest()

    drawn = []
    for kind, wanted in sets.types.items():
        of_kind = [each for each in pool if each.labels.ranking and each.labels.ranking.type == kind]
        if len(of_kind) < wanted:
            cure = "Ask for fewer." if kind in RANKING_TYPES else suggestion(kind, RANKING_TYPES)
            raise UsageError(
                f"'pageSets' needs {wanted} pages of type {kind!r}, and there are {len(of_kind)}. {cure}"
            )
        drawn += sorted(of_kind, key=lot)[:wanted]
    return sorted(drawn, key=lambda each: each.name)


def load_inputs(spec: ClassificationSpec, folder: Path, pages: list[Snapshot] | None = None) -> Inputs:
    """Of the spec's one dataset. `pages` take the place of its pages."""
    if spec.balance:
        saved = [folder / each.file for each in spec.validation if each.file]
        spec = spec.with_default_balance(
            not spec.compare_with and not any(map(predates_training_only_default, saved))
        )
    loaded = (load_own_features(reference, folder) for reference in spec.features)
    own = {features.name: features for features in loaded}
    if spec.dataset.frozen:
        columns, summary = _from_frozen(spec, folder, own)
    else:
        columns, summary = _from_source(spec, folder, own, pages or _dataset_pages(spec.dataset, folder))
    origin = columns[0].draws[0].origin
    places = spec.dataset.page_folders(folder) or [frozen_folder(spec.dataset.location, folder)]
    summary.model_labelled |= any(map(is_bundled, places))
    is_reproduction = bool(spec.compare_with or (spec.dataset.frozen and is_bundled(places[0])))
    spec = spec.with_default_validation(len(set(origin.sites)) if origin else 0, is_reproduction)
    for validation in spec.validation:
        _add_test_set(validation, columns, spec, folder)
    hashes = {each.name: [table.digest for table in each.draws] for each in columns}
    tests = [table.digest for each in columns for tables in each.tests.values() for table in tables]
    summary.hash = hashlib.sha256("".join(chain(*hashes.values(), tests)).encode()).hexdigest()
    summary.table_hashes = hashes
    summary.attributes = {each.name: len(each.draws[0].attributes) for each in columns}
    if name := spec.dataset.name:
        summary.name, summary.classes = name, list(columns[0].draws[0].classes)
    return Inputs(spec, [replace(each, dataset=name) for each in columns], summary, own)


def _feature_sets(
    spec: ClassificationSpec, own: dict[str, FeatureSet], table: Table | None
) -> list[FeatureSet]:
    """Empty where a table is to be used as it is."""
    default = ["thesis", *(f"thesis+{name}" for name in own)] if table is None or own else []
    known = own if table is None else column_sets(table) | own
    try:
        return [feature_set(name, known) for name in spec.feature_sets or default]
    except UsageError as error:
        raise UsageError(f"'featureSets': {error}") from None


def _from_source(
    spec: ClassificationSpec, folder: Path, own: dict[str, FeatureSet], snapshots: list[Snapshot]
) -> tuple[list[FeatureTables], DatasetSummary]:
    dataset = spec.dataset
    file, left_out = _without_identifiers(spec, folder) if dataset.pages is None else (None, [])
    sets = _feature_sets(spec, own, file)
    if dataset.all_tags:
        ranked = [snapshot.page for snapshot in snapshots if snapshot.labels.ranking]
        sets = [with_all_tags(each, ranked) for each in sets]
    wanted: list[FeatureSet | None] = [*sets] or [None]
    tables = [
        _page_table(snapshots, each, dataset) if file is None else columns_of(file, each, dataset.location)
        for each in wanted
    ]
    source = RowSource(_drawn_rows(tables[0], spec.balance, dataset.sample), snapshots)
    columns = [
        FeatureTables(features.name if features else ALL_COLUMNS, source.drawn(table), source, features)
        for features, table in zip(wanted, tables, strict=True)
    ]
    summary = _summary(tables[0], dataset, spec.balance)
    summary.identifiers = left_out
    return columns, summary


def _without_identifiers(spec: ClassificationSpec, folder: Path) -> tuple[Table, list[str]]:
    """The dataset's file without the identifiers that the spec does not name, and their names."""

    def is_named(column: str) -> bool:
        in_set = re.compile(rf"(^|[+-])\s*{re.escape(column)}\s*($|[+-])")
        return column in spec.dataset.columns or any(map(in_set.search, spec.feature_sets))

    table = read_table_file(spec.dataset, spec.dataset, folder)
    left_out = [name for name in identifiers(table) if not is_named(name)]
    if not (kept := [each.name for each in table.attributes if each.name not in left_out]):
        raise UsageError(
            f"{spec.dataset.location} has only identifiers, such as {left_out[0]!r}. "
            "To learn from one, name it in 'columns'."
        )
    return table.select(kept), left_out


def _summary(whole: Table, dataset: Dataset, balance: Balance | None) -> DatasetSummary:
    balanced = balance and whole.take(balanced_rows(whole.labels, balance.seed, 0, background_class(whole)))
    pages = whole.origin.pages if whole.origin else ()
    unsampled = len(balanced) if balanced and balance and not balance.training_only else len(whole)
    return DatasetSummary(
        source=dataset.location,
        hash="",
        pages=len(pages) or None,
        sites=len({page.site for page in pages}) or None,
        pages_by_type=Counter(page.ranking_type for page in pages if page.ranking_type),
        label_counts=_label_counts(whole),
        balanced_label_counts=_label_counts(balanced) if balanced else {},
        subsample_rows=dataset.sample if dataset.sample and dataset.sample < unsampled else None,
        draws=balance.draws if balance else 1,
        balance_seed=balance.seed if balance else None,
        balanced_training_only=bool(balance and balance.training_only),
    )


def _from_frozen(
    spec: ClassificationSpec, folder: Path, own: dict[str, FeatureSet]
) -> tuple[list[FeatureTables], DatasetSummary]:
    location, sample = spec.dataset.location, spec.dataset.sample
    manifest = read_manifest(frozen_folder(location, folder))
    wholes = [
        with_chosen_columns(table, spec.dataset)
        for table in read_frozen(frozen_folder(location, folder), manifest)
    ]
    source = RowSource([rows for table in wholes for rows in _drawn_rows(table, None, sample)], [])
    draws = [table.take(rows) if sample else table for table, rows in zip(wholes, source.rows, strict=True)]
    summary = manifest.dataset.model_copy(update={"source": location, "name": None})
    if len(draws[0]) < len(wholes[0]):
        summary.subsample_rows = sample
    columns = [
        FeatureTables(each.name, [columns_of(table, each, location) for table in draws], source, each)
        for each in _feature_sets(spec, own, draws[0])
    ]
    is_whole = not spec.dataset.columns and not spec.dataset.ignore
    return columns or [FeatureTables(manifest.feature_set if is_whole else "chosen", draws, source)], summary


def _add_test_set(
    validation: Validation, all_columns: list[FeatureTables], spec: ClassificationSpec, folder: Path
) -> None:
    if not (given := validation.test):
        return
    snapshots = _snapshots(given, folder)
    for columns in all_columns:
        train = columns.draws[0]
        if given.pages is None:
            file = read_table_file(given, spec.dataset, folder, like=train)
            table = columns_of(file, columns.features, given.location)
        else:
            table = _page_table(snapshots, columns.features, spec.dataset)
        if (table.attributes, table.classes[: len(train.classes)]) != (train.attributes, train.classes):
            raise UsageError(
                f"the test set {given.location} has other attributes or classes than the dataset. "
                "Write both with one header."
            )
        rows = _drawn_rows(table, spec.balance, None)
        source = RowSource(rows * (len(columns.draws) // len(rows)), snapshots)
        columns.tests[validation.label], columns.test_sources[validation.label] = source.drawn(table), source


def _snapshots(source: DataSource, folder: Path) -> list[Snapshot]:
    return [snapshot for each in source.page_folders(folder) for snapshot in load_pages(each)]


def _dataset_pages(dataset: Dataset, folder: Path) -> list[Snapshot]:
    snapshots = _snapshots(dataset, folder)
    if dataset.pages_of:
        snapshots = frozen_pages(frozen_folder(dataset.pages_of, folder), snapshots)
    return [each for each in snapshots if each.labels.styled or not dataset.styled_only]


def _page_table(snapshots: list[Snapshot], features: FeatureSet | None, dataset: Dataset) -> Table:
    chosen = features or feature_set("thesis")
    return build_table(snapshots, chosen, dataset.max_items_per_page, cache=True, hidden=dataset.all_elements)


def _drawn_rows(table: Table, balance: Balance | None, sample: int | None) -> list[Rows]:
    def sampled(rows: Rows) -> Rows:
        seed = balance.seed if balance else 1
        return rows[subsample_rows(table.labels[rows], sample, seed)] if sample else rows

    if balance is None or balance.training_only:
        return [sampled(np.arange(len(table)))] * (balance.draws if balance else 1)
    background = background_class(table)
    return [
        sampled(balanced_rows(table.labels, balance.seed, draw, background)) for draw in range(balance.draws)
    ]


def _label_counts(table: Table) -> dict[str, int]:
    return dict(zip(table.classes, table.class_counts.tolist(), strict=True))
