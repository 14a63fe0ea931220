"""What a spec's `dataset` and `featureSets` name, as tables. Every feature set gets the same rows."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import numpy as np

from wres.core.errors import UsageError
from wres.dataset.balance import background_class, balanced_rows, subsample_rows
from wres.dataset.pages import bundled_dataset, load_pages
from wres.dataset.rows import build_table
from wres.dataset.table import Table
from wres.experiment.frozen import read_frozen, read_manifest
from wres.experiment.results import DatasetSummary
from wres.experiment.spec import Balance, Dataset, Source, Spec
from wres.experiment.table_cache import cached_arff
from wres.features.own import load_own_features
from wres.features.registry import FeatureSet
from wres.features.sets import feature_set
from wres.page.snapshot import Snapshot

# The name of the feature set of an ARFF file that is used as it is.
ALL_ATTRIBUTES = "all"


@dataclass(frozen=True, eq=False)
class Columns:
    """One feature set's view of the rows."""

    name: str
    # One table a draw.
    draws: list[Table]
    # None for a table whose attributes are not known as features.
    features: FeatureSet | None = None
    # By the name of the validation: its separate test set, one a draw.
    tests: dict[str, list[Table]] = field(default_factory=dict)
    ablation_of: str | None = None
    without_family: str | None = None

    def without(self, family: str) -> "Columns":
        assert self.features
        kept = self.features.without(family)
        tests = {name: _selected(tables, kept) for name, tables in self.tests.items()}
        return Columns(f"{self.name}-{family}", _selected(self.draws, kept), kept, tests, self.name, family)


@dataclass(frozen=True, eq=False)
class Inputs:
    columns: list[Columns]
    summary: DatasetSummary
    # Empty for a dataset of tables.
    snapshots: list[Snapshot] = field(default_factory=list)


def with_pages(spec: Spec, folder: Path, pages: Path) -> Spec:
    """The spec on other pages. Frozen tables say how they were made, and are made so again."""
    dataset = spec.dataset
    changes: dict[str, object] = {}
    max_items = dataset.max_items_per_page
    if dataset.frozen:
        manifest = read_manifest(folder / dataset.frozen)
        max_items, made = manifest.max_items_per_page, manifest.dataset
        changes["feature_sets"] = spec.feature_sets or [manifest.feature_set]
        if made.balance_seed is not None:
            changes["balance"] = Balance(draws=made.draws, seed=made.balance_seed)
    given = {"pages": str(pages.resolve()), "maxItemsPerPage": max_items, "sample": dataset.sample}
    return spec.model_copy(update=changes | {"dataset": Dataset.model_validate(given)})


def pages_folder(source: Source, folder: Path) -> Path:
    assert source.pages is not None
    return bundled_dataset() if source.pages == "bundled" else folder / Path(source.pages).expanduser()


def load_inputs(spec: Spec, folder: Path) -> Inputs:
    sets = _feature_sets(spec, folder)
    inputs = _from_frozen(spec, folder, sets) if spec.dataset.frozen else _from_source(spec, folder, sets)
    for validation in spec.validation:
        if validation.test:
            _, tables = _tables(validation.test, spec, folder, [each.features for each in inputs.columns])
            for columns, table in zip(inputs.columns, tables, strict=True):
                _check_header(table, columns.draws[0], validation.test)
                columns.tests[validation.label] = _draws(table, spec.balance, None, len(columns.draws))
    hashes = {each.name: [table.digest for table in each.draws] for each in inputs.columns}
    tests = [table.digest for each in inputs.columns for tables in each.tests.values() for table in tables]
    summary = inputs.summary.model_copy(
        update={
            "hash": hashlib.sha256("".join(chain(*hashes.values(), tests)).encode()).hexdigest(),
            "table_hashes": hashes,
            "attributes": {each.name: len(each.draws[0].attributes) for each in inputs.columns},
        }
    )
    return replace(inputs, summary=summary)


def _feature_sets(spec: Spec, folder: Path) -> list[FeatureSet]:
    """Empty where a table is to be used as it is."""
    loaded = (load_own_features(reference, folder) for reference in spec.features)
    own = {features.name: features for features in loaded}
    default = ["thesis", *(f"thesis+{name}" for name in own)] if spec.dataset.pages or own else []
    return [feature_set(name, own) for name in spec.feature_sets or default]


def _from_source(spec: Spec, folder: Path, sets: list[FeatureSet]) -> Inputs:
    wanted: list[FeatureSet | None] = [*sets] or [None]
    snapshots, tables = _tables(spec.dataset, spec, folder, wanted)
    balance, sample = spec.balance, spec.dataset.sample
    draws = balance.draws if balance else 1
    columns = [
        Columns(
            features.name if features else ALL_ATTRIBUTES, _draws(table, balance, sample, draws), features
        )
        for features, table in zip(wanted, tables, strict=True)
    ]
    whole = tables[0]
    balanced = balance and whole.take(balanced_rows(whole.labels, balance.seed, 0, background_class(whole)))
    pages = whole.origin.pages if whole.origin else ()
    unsampled = len(balanced) if balanced and balance and not balance.training_only else len(whole)
    summary = DatasetSummary(
        source=spec.dataset.pages or spec.dataset.arff or "",
        hash="",
        pages=len(pages) or None,
        sites=len({page.site for page in pages}) or None,
        pages_by_type=Counter(page.ranking_type for page in pages if page.ranking_type),
        label_counts=_label_counts(whole),
        balanced_label_counts=_label_counts(balanced) if balanced else {},
        subsample_rows=sample if sample and sample < unsampled else None,
        draws=draws,
        balance_seed=balance.seed if balance else None,
        balanced_training_only=bool(balance and balance.training_only),
    )
    return Inputs(columns, summary, snapshots)


def _from_frozen(spec: Spec, folder: Path, sets: list[FeatureSet]) -> Inputs:
    source, sample = str(spec.dataset.frozen), spec.dataset.sample
    manifest = read_manifest(folder / source)
    draws = read_frozen(folder / source, manifest)
    update: dict[str, object] = {"source": source}
    if sample and sample < len(draws[0]):
        draws = [table.take(subsample_rows(table.labels, sample, 1)) for table in draws]
        update["subsample_rows"] = sample
    columns = [
        Columns(each.name, [_columns_of(table, each, source) for table in draws], each) for each in sets
    ]
    return Inputs(
        columns or [Columns(manifest.feature_set, draws)], manifest.dataset.model_copy(update=update)
    )


def _tables(
    source: Source, spec: Spec, folder: Path, sets: list[FeatureSet | None]
) -> tuple[list[Snapshot], list[Table]]:
    if source.arff is not None:
        table = cached_arff(folder / Path(source.arff).expanduser())
        return [], [_columns_of(table, each, source.arff) if each else table for each in sets]
    snapshots = load_pages(pages_folder(source, folder))
    return snapshots, [
        build_table(snapshots, each or feature_set("thesis"), spec.dataset.max_items_per_page, cache=True)
        for each in sets
    ]


def _draws(table: Table, balance: Balance | None, sample: int | None, draws: int) -> list[Table]:
    def sampled(rows: np.ndarray) -> Table:
        seed = balance.seed if balance else 1
        return table.take(rows[subsample_rows(table.labels[rows], sample, seed)] if sample else rows)

    if balance is None or balance.training_only:
        return [sampled(np.arange(len(table))) if sample else table] * draws
    background = background_class(table)
    return [sampled(balanced_rows(table.labels, balance.seed, draw, background)) for draw in range(draws)]


def _columns_of(table: Table, features: FeatureSet, source: str) -> Table:
    present = {attribute.name for attribute in table.attributes}
    if missing := [name for name in features.names if name not in present]:
        raise UsageError(
            f"{source} has no attribute {missing[0]!r} of the feature set {features.name}, and features are "
            "computed from pages. Give the dataset as 'pages', or remove 'features' and 'featureSets'."
        )
    return table.select(features.names)


def _selected(tables: list[Table], features: FeatureSet) -> list[Table]:
    """Draws that are one table stay one."""
    selected = {table: table.select(features.names) for table in set(tables)}
    return [selected[table] for table in tables]


def _check_header(test: Table, train: Table, source: Source) -> None:
    if (test.attributes, test.classes) != (train.attributes, train.classes):
        raise UsageError(
            f"the test set {source.arff or source.pages} has other attributes or classes than the dataset. "
            "Write both with one header."
        )


def _label_counts(table: Table) -> dict[str, int]:
    return dict(zip(table.classes, table.class_counts.tolist(), strict=True))
