"""From a spec and its tables to the cells of the results, each with its folds. Nothing runs here."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError
from wres.dataset.balance import background_class, balanced_rows
from wres.dataset.folds import Rows, Split, site_folds, splits_of, stratified_splits
from wres.dataset.table import Table
from wres.experiment.fold_job import FoldJob
from wres.experiment.inputs import Columns, Inputs
from wres.experiment.results import Result
from wres.experiment.saved_folds import read_folds
from wres.experiment.spec import Spec, Validation
from wres.weka.classifiers import Classifier


@dataclass(frozen=True, eq=False)
class PlannedFold:
    draw: int
    fold: int
    job: FoldJob
    # Set where only some test rows count: one model then serves several cells.
    scored: NDArray[np.bool_] | None = None

    @cached_property
    def key(self) -> str:
        if self.scored is None:
            return self.job.key
        return hashlib.sha256(self.job.key.encode() + self.scored.tobytes()).hexdigest()[:32]

    @property
    def test_rows(self) -> Rows:
        return self.job.split.test if self.scored is None else self.job.split.test[self.scored]


@dataclass(frozen=True, eq=False)
class Cell:
    # What the row is of, still without figures.
    blank: Result
    columns: Columns
    folds: list[PlannedFold]


def plan(spec: Spec, inputs: Inputs, folder: Path) -> list[Cell]:
    classifiers = [entry.resolved() for entry in spec.classifiers]
    ablations = list(_ablations(inputs.columns)) if spec.ablation else []
    cells = []
    for validation in spec.validation:
        # The rows are the same for every feature set, and so are the folds.
        first = inputs.columns[0]
        splits = _balanced_for_training(spec, first, cut_folds(validation, first, folder))
        shares = {
            share: _thinned(splits, first, share, validation.seed)
            for share in sorted(spec.learning_curve)
            if share < 1
        }
        for columns, classifier in product(inputs.columns, classifiers):
            main = _cell(classifier, columns, validation, splits, importance=spec.importance)
            cells.append(main)
            cells += [
                _marked(_cell(classifier, columns, validation, thinned), training_share=share)
                for share, thinned in shares.items()
            ]
            cells += _by_type(main) if spec.per_type else ()
        cells += [
            _cell(each, columns, validation, splits) for columns, each in product(ablations, classifiers)
        ]
    return cells


def cut_folds(validation: Validation, columns: Columns, folder: Path) -> list[list[Split]]:
    """The folds of each draw."""
    if validation.file is not None:
        return read_folds(folder / validation.file, columns.draws)
    if validation.test is not None:
        pairs = zip(columns.draws, columns.tests[validation.label], strict=True)
        return [[Split(np.arange(len(train)), np.arange(len(test)))] for train, test in pairs]
    cut = {table: _cross_validation(validation, table) for table in set(columns.draws)}
    return [cut[table] for table in columns.draws]


def _cross_validation(validation: Validation, table: Table) -> list[Split]:
    if validation.kind == "stratified":
        return stratified_splits(table.labels, validation.folds, validation.seed)
    if table.origin is None:
        raise UsageError("folds by site need pages, or an ARFF file with PageUrl. Use the kind 'stratified'.")
    return splits_of(
        site_folds(table.origin.sites, validation.folds, validation.seed), validation.folds, validation.seed
    )


def _balanced_for_training(spec: Spec, columns: Columns, splits: list[list[Split]]) -> list[list[Split]]:
    if spec.balance is None or not spec.balance.training_only:
        return splits
    table, seed = columns.draws[0], spec.balance.seed
    background = background_class(table)
    return [
        [Split(s.train[balanced_rows(table.labels[s.train], seed, draw, background)], s.test) for s in folds]
        for draw, folds in enumerate(splits)
    ]


def _thinned(splits: list[list[Split]], columns: Columns, share: float, seed: int) -> list[list[Split]]:
    """A share of the training pages (of the rows, without pages). A larger share holds every smaller one."""

    def thinned(split: Split, table: Table) -> Split:
        units = table.origin.page if table.origin else np.arange(len(table))
        turn = np.random.RandomState(seed % 2**32).permutation(units.max() + 1)[units[split.train]]
        turns = np.unique(turn)
        return Split(split.train[turn <= turns[math.ceil(share * len(turns)) - 1]], split.test)

    return [[thinned(s, table) for s in folds] for folds, table in zip(splits, columns.draws, strict=True)]


def _cell(
    classifier: Classifier,
    columns: Columns,
    validation: Validation,
    splits: list[list[Split]],
    *,
    importance: bool = False,
) -> Cell:
    tests = columns.tests.get(validation.label, columns.draws)
    folds = [
        PlannedFold(
            draw, fold, FoldJob(classifier, columns.draws[draw], tests[draw], split, importance and not draw)
        )
        for draw, of_draw in enumerate(splits)
        for fold, split in enumerate(of_draw)
    ]
    return Cell(blank_result(classifier, columns, validation.label), columns, folds)


def blank_result(classifier: Classifier, columns: Columns, validation: str) -> Result:
    return Result.model_validate(
        {
            "classifier": classifier.name,
            "class": classifier.class_name,
            "options": classifier.options,
            "feature_set": columns.name,
            "validation": validation,
            "status": "partial",
            "ablation_of": columns.ablation_of,
            "without_family": columns.without_family,
        }
    )


def _marked(cell: Cell, **marks: object) -> Cell:
    return replace(cell, blank=cell.blank.model_copy(update=marks))


def _ablations(all_columns: list[Columns]) -> Iterator[Columns]:
    for columns in all_columns:
        if columns.features is None:
            raise UsageError("'ablation' needs to know the families of the attributes. Name 'featureSets'.")
        if len(columns.features.families) > 1:
            yield from map(columns.without, columns.features.families)


def _by_type(main: Cell) -> Iterator[Cell]:
    """Each type's pages, tested by the model of all types and by a model of their own, on the same folds."""
    tables = {table for planned in main.folds for table in (planned.job.train_table, planned.job.test_table)}
    types = {table: _types(table) for table in tables}
    for kind in sorted({str(kind) for of_rows in types.values() for kind in np.unique(of_rows)} - {""}):
        shared, own = [], []
        for planned in main.folds:
            job = planned.job
            train = job.split.train[types[job.train_table][job.split.train] == kind]
            scored = types[job.test_table][job.split.test] == kind
            if len(train) and scored.any():
                shared.append(replace(planned, scored=scored))
                split = Split(train, job.split.test[scored])
                own.append(replace(planned, job=replace(job, split=split, with_importance=False)))
        if own:
            yield _marked(replace(main, folds=shared), ranking_type=kind)
            yield _marked(replace(main, folds=own), ranking_type=kind, own_type_only=True)


def _types(table: Table) -> NDArray[np.str_]:
    if table.origin is None or not any(page.ranking_type for page in table.origin.pages):
        raise UsageError(
            "'perType' needs pages whose labels give a ranking's type. Add it, or remove the key."
        )
    return np.array([page.ranking_type or "" for page in table.origin.pages])[table.origin.page]
