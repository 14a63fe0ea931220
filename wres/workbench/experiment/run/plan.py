"""From a spec and its tables to the trials of the results, each with its folds. Nothing runs here."""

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
from wres.learning.dataset.balance import background_class, balanced_rows
from wres.learning.dataset.folds import Rows, Split, site_folds, splits_of, stratified_splits
from wres.learning.dataset.table import Table
from wres.learning.weka.classifiers import Classifier
from wres.workbench.experiment.data.inputs import FeatureTables, Inputs
from wres.workbench.experiment.data.saved_folds import read_folds
from wres.workbench.experiment.results import Result
from wres.workbench.experiment.run.costs import expected_seconds
from wres.workbench.experiment.run.fold_job import FoldJob
from wres.workbench.experiment.spec import ClassificationSpec, Validation

_QUICK_SECONDS = 1


@dataclass(frozen=True, eq=False)
class PlannedFold:
    draw: int
    fold: int
    job: FoldJob
    # Set where only some test rows count: one model then serves several trials.
    scored: NDArray[np.bool_] | None = None
    repeat: int = 0

    @cached_property
    def key(self) -> str:
        if self.scored is None:
            return self.job.key
        return hashlib.sha256(self.job.key.encode() + self.scored.tobytes()).hexdigest()[:32]

    @property
    def test_rows(self) -> Rows:
        return self.of_scored(self.job.split.test)

    def of_scored(self, of_test_rows: np.ndarray) -> np.ndarray:
        return of_test_rows if self.scored is None else of_test_rows[self.scored]


@dataclass(frozen=True, eq=False)
class Trial:
    # What the row is of, still without figures.
    blank: Result
    columns: FeatureTables
    folds: list[PlannedFold]


def plan(spec: ClassificationSpec, inputs: Inputs, folder: Path) -> list[Trial]:
    classifiers = spec.resolved_classifiers
    ablations = list(_ablations(inputs.columns)) if spec.ablation else []
    trials = []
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
            main = _trial(classifier, columns, validation, splits, importance=spec.importance)
            trials.append(_described(main, spec))
            trials += [
                _marked(_trial(classifier, columns, validation, thinned), training_share=share)
                for share, thinned in shares.items()
            ]
            trials += _by_type(main) if spec.per_type else ()
        trials += [
            _trial(each, columns, validation, splits) for columns, each in product(ablations, classifiers)
        ]
    return trials


def cut_folds(validation: Validation, columns: FeatureTables, folder: Path) -> list[list[Split]]:
    """The folds of each draw, repeat after repeat."""
    if validation.file is not None:
        return read_folds(folder / validation.file, columns.draws)
    if validation.test is not None:
        pairs = zip(columns.draws, columns.tests[validation.label], strict=True)
        return [[Split(np.arange(len(train)), np.arange(len(test)))] for train, test in pairs]
    seeds = range(validation.seed, validation.seed + validation.repeats)
    cut = {
        table: [split for seed in seeds for split in _cross_validation(validation, table, seed)]
        for table in set(columns.draws)
    }
    return [cut[table] for table in columns.draws]


def _cross_validation(validation: Validation, table: Table, seed: int) -> list[Split]:
    if validation.kind == "stratified":
        return stratified_splits(table.labels, validation.folds, seed)
    if table.origin is None:
        raise UsageError("folds by site need pages, or a table with PageUrl. Use the kind 'stratified'.")
    return splits_of(site_folds(table.origin.sites, validation.folds, seed), validation.folds, seed)


def _balanced_for_training(
    spec: ClassificationSpec, columns: FeatureTables, splits: list[list[Split]]
) -> list[list[Split]]:
    if spec.balance is None or not spec.balance.training_only:
        return splits
    table, seed = columns.draws[0], spec.balance.seed
    background = background_class(table)
    return [
        [Split(s.train[balanced_rows(table.labels[s.train], seed, draw, background)], s.test) for s in folds]
        for draw, folds in enumerate(splits)
    ]


def _thinned(splits: list[list[Split]], columns: FeatureTables, share: float, seed: int) -> list[list[Split]]:
    """A share of the training pages (of the rows, without pages). A larger share holds every smaller one."""

    def thinned(split: Split, table: Table) -> Split:
        units = table.origin.page if table.origin else np.arange(len(table))
        turn = np.random.RandomState(seed % 2**32).permutation(units.max() + 1)[units[split.train]]
        turns = np.unique(turn)
        return Split(split.train[turn <= turns[math.ceil(share * len(turns)) - 1]], split.test)

    return [[thinned(s, table) for s in folds] for folds, table in zip(splits, columns.draws, strict=True)]


def _trial(
    classifier: Classifier,
    columns: FeatureTables,
    validation: Validation,
    splits: list[list[Split]],
    *,
    importance: bool = False,
) -> Trial:
    tests = columns.tests.get(validation.label, columns.draws)
    folds = []
    for draw, of_draw in enumerate(splits):
        for at, split in enumerate(of_draw):
            repeat, fold = divmod(at, len(of_draw) // validation.repeats)
            job = FoldJob(
                classifier, columns.draws[draw], tests[draw], split, importance and not (draw or repeat)
            )
            folds.append(PlannedFold(draw, fold, job, repeat=repeat))
    return Trial(blank_result(classifier, columns, validation.label), columns, folds)


def _described(trial: Trial, spec: ClassificationSpec) -> Trial:
    """Its first fold brings a model's text. That of all rows, as Weka prints, costs one more training."""
    first, *others = trial.folds
    is_quick = expected_seconds(first.job) < _QUICK_SECONDS and not spec.time_limit
    # With a test set the fold has all rows, and rows that are balanced in each fold have no one table.
    is_other = len(first.job.split.train) < len(first.job.train_table) and not (
        spec.balance and spec.balance.training_only
    )
    job = replace(first.job, describe="all" if is_other and (spec.full_model or is_quick) else "fold")
    return replace(trial, folds=[replace(first, job=job), *others])


def blank_result(classifier: Classifier, columns: FeatureTables, validation: str) -> Result:
    return Result(
        dataset=columns.dataset,
        classifier=classifier.name,
        class_name=classifier.class_name,
        options=classifier.options,
        feature_set=columns.name,
        validation=validation,
        status="partial",
        ablation_of=columns.ablation_of,
        without_family=columns.without_family,
    )


def _marked(trial: Trial, **marks: object) -> Trial:
    return replace(trial, blank=trial.blank.model_copy(update=marks))


def _ablations(all_columns: list[FeatureTables]) -> Iterator[FeatureTables]:
    for columns in all_columns:
        if columns.features is None:
            raise UsageError(
                "'ablation' needs to know the families of the attributes. Name 'featureSets'; in 'all', each "
                "column is a family."
            )
        if len(columns.features.families) > 1:
            yield from map(columns.without, columns.features.families)


def _by_type(main: Trial) -> Iterator[Trial]:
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
                own.append(
                    replace(planned, job=replace(job, split=split, with_importance=False, describe=None))
                )
        if own:
            yield _marked(replace(main, folds=shared), ranking_type=kind)
            yield _marked(replace(main, folds=own), ranking_type=kind, own_type_only=True)


def _types(table: Table) -> NDArray[np.str_]:
    if table.origin is None or not any(page.ranking_type for page in table.origin.pages):
        raise UsageError(
            "'perType' needs pages whose labels give a ranking's type. Add it, or remove the key."
        )
    return np.array([page.ranking_type or "" for page in table.origin.pages])[table.origin.page]
