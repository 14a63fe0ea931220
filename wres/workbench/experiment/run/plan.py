"""From a spec and its tables to the trials of the results, each with its folds. Nothing runs here."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError
from wres.learning.dataset.balance import background_class, balanced_rows
from wres.learning.dataset.folds import Rows, Split, site_folds, splits_of, stratified_splits
from wres.learning.dataset.table import Table
from wres.learning.weka.classifiers import Classifier
from wres.page.page import Page
from wres.workbench.experiment.data.inputs import FeatureTables, Inputs, RowSource
from wres.workbench.experiment.data.saved_folds import read_folds
from wres.workbench.experiment.results import Result
from wres.workbench.experiment.run.costs import expected_seconds
from wres.workbench.experiment.run.fold_job import FoldJob, Tuning
from wres.workbench.experiment.run.page_rules import HierarchyCheck, with_overlapping_labelled
from wres.workbench.experiment.spec import ClassificationSpec, ClassifierEntry, Validation
from wres.workbench.experiment.stats.metrics import METRICS

_QUICK_SECONDS = 1


@dataclass(frozen=True, eq=False)
class PlannedFold:
    draw: int
    fold: int
    job: FoldJob
    # Set where only some test rows count: one model then serves several trials.
    scored: NDArray[np.bool_] | None = None
    repeat: int = 0
    hierarchy: HierarchyCheck | None = None
    # The split of the other classifiers, where this one's training rows were relabelled and drawn anew.
    paired_split: Split | None = None

    @cached_property
    def key(self) -> str:
        extras = b"" if self.scored is None else self.scored.tobytes()
        extras += self.hierarchy.rule.encode() if self.hierarchy else b""
        return hashlib.sha256(self.job.key.encode() + extras).hexdigest()[:32] if extras else self.job.key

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
    by_site: bool = False

    def test_set_rows(self, draw: int) -> Rows | None:
        """For a separate test set: the number that each row of this draw has in the whole set."""
        source = self.columns.test_sources.get(self.blank.validation)
        return source.rows[draw] if source else None


def plan(inputs: Inputs, folder: Path) -> list[Trial]:
    spec, trials = inputs.spec, []
    ablations = list(_ablations(inputs.columns)) if spec.ablation else []
    shares = sorted({share for share in spec.learning_curve if share < 1})
    for validation in spec.validation:
        planner = Planner(inputs, validation, cut_folds(validation, inputs.columns[0], folder))
        for columns, entry in product(inputs.columns, spec.classifiers):
            main = planner.trial(entry, columns, importance=spec.importance)
            trials.append(_described(main, spec))
            trials += [
                _marked(planner.trial(entry, columns, share), training_share=share) for share in shares
            ]
            trials += _by_type(main) if spec.per_type else ()
            trials += [_single_setting(main, setting) for setting in entry.settings]
        trials += [planner.trial(entry, columns) for columns, entry in product(ablations, spec.classifiers)]
    return trials


class Planner:
    """Makes the trials of one validation. Every feature set and classifier gets the same folds."""

    def __init__(self, inputs: Inputs, validation: Validation, splits: list[list[Split]]) -> None:
        self._inputs, self._validation, self._splits = inputs, validation, splits
        self._training_splits = cache(self._balanced_and_thinned)
        self._relabelled = cache(self._with_overlapping)

    def trial(
        self, entry: ClassifierEntry, columns: FeatureTables, share: float = 1, *, importance: bool = False
    ) -> Trial:
        validation, classifier, overlap = self._validation, entry.classifier, entry.label_overlapping
        tests = columns.tests.get(validation.label, columns.draws)
        tuning, hierarchy, folds = self._tuning(entry), self._hierarchy(entry, columns), []
        for draw, splits in enumerate(self._training_splits(overlap, share)):
            train = self._relabelled(columns.draws[draw], overlap)
            for at, split in enumerate(splits):
                repeat, fold = divmod(at, len(splits) // validation.repeats)
                if fold < (entry.max_folds or len(splits)):
                    shuffles = importance and not (draw or repeat)
                    job = FoldJob(classifier, train, tests[draw], split, shuffles, tuning=tuning)
                    paired = self._training_splits(None, share)[draw][at] if overlap else None
                    folds.append(PlannedFold(draw, fold, job, None, repeat, hierarchy, paired))
        blank = Result(
            dataset=columns.dataset,
            classifier=classifier.name,
            class_name=classifier.class_name,
            options=classifier.options,
            tuned=bool(tuning),
            page_rules=entry.model_dump(
                include={"label_overlapping", "check_hierarchy"}, by_alias=True, exclude_none=True
            )
            or None,
            feature_set=columns.name,
            validation=validation.label,
            status="partial",
            ablation_of=columns.ablation_of,
            without_family=columns.without_family,
        )
        return Trial(blank, columns, folds, validation.kind == "by-site")

    def _balanced_and_thinned(self, overlap: float | None, share: float) -> list[list[Split]]:
        balance, first = self._inputs.spec.balance, self._inputs.columns[0]

        def of_draw(draw: int, split: Split) -> Split:
            table = self._relabelled(first.draws[draw], overlap)
            if balance and balance.training_only:
                kept = balanced_rows(table.labels[split.train], balance.seed, draw, background_class(table))
                split = Split(split.train[kept], split.test)
            return split if share == 1 else _thinned(split, table, share, self._validation.seed)

        return [[of_draw(draw, split) for split in splits] for draw, splits in enumerate(self._splits)]

    def _with_overlapping(self, table: Table, overlap: float | None) -> Table:
        if overlap is None:
            return table
        return with_overlapping_labelled(
            table, _pages(self._inputs.columns[0].source, "labelOverlapping"), overlap
        )

    def _tuning(self, entry: ClassifierEntry) -> Tuning | None:
        spec, validation = self._inputs.spec, self._validation
        by_site = validation.kind != "stratified"
        settings = tuple(entry.settings)
        return Tuning(settings, METRICS[spec.metrics[0]], by_site, validation.seed) if settings else None

    def _hierarchy(self, entry: ClassifierEntry, columns: FeatureTables) -> HierarchyCheck | None:
        if entry.check_hierarchy is None:
            return None
        spec, validation = self._inputs.spec, self._validation
        pages = _pages(columns.source_of(validation.label), "checkHierarchy")
        is_thinned = spec.dataset.sample or (spec.balance and not spec.balance.training_only)
        if is_thinned or validation.kind == "stratified":
            raise UsageError(
                "'checkHierarchy' needs whole pages in the test rows. "
                "Validate by site, balance only the training rows, and remove 'sample'."
            )
        return HierarchyCheck(entry.check_hierarchy, pages)


def _pages(source: RowSource, key: str) -> list[Page]:
    if not source.snapshots:
        raise UsageError(f"{key!r} needs the dataset as 'pages'. Give it so, or remove the key.")
    return source.pages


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
    if len(set(table.origin.sites)) == 1:
        raise UsageError("folds by site need two sites or more. Add pages, or use the kind 'stratified'.")
    return splits_of(site_folds(table.origin.sites, validation.folds, seed), validation.folds, seed)


def _thinned(split: Split, table: Table, share: float, seed: int) -> Split:
    """A share of the training pages (of the rows, without pages). A larger share holds every smaller one."""
    units = table.origin.page if table.origin else np.arange(len(table))
    turn = np.random.RandomState(seed % 2**32).permutation(units.max() + 1)[units[split.train]]
    turns = np.unique(turn)
    return Split(split.train[turn <= turns[math.ceil(share * len(turns)) - 1]], split.test)


def _single_setting(tuned: Trial, setting: Classifier) -> Trial:
    """One point of a grid, on the folds of the tuned classifier."""
    folds = [
        replace(each, job=replace(each.job, classifier=setting, tuning=None, with_importance=False))
        for each in tuned.folds
    ]
    marks = {"classifier": setting.name, "options": setting.options, "setting_of": tuned.blank.classifier}
    return _marked(replace(tuned, folds=folds), tuned=False, **marks)


def _described(trial: Trial, spec: ClassificationSpec) -> Trial:
    """Its first fold brings a model's text. That of all rows, as Weka prints, costs one more training."""
    if spec.dataset.page_sets:
        return trial
    first, *others = trial.folds
    is_quick = expected_seconds(first.job) < _QUICK_SECONDS and not spec.time_limit
    # With a test set the fold has all rows, and rows that are balanced in each fold have no one table.
    is_other = len(first.job.split.train) < len(first.job.train_table) and not (
        spec.balance and spec.balance.training_only
    )
    has_own_model = is_other and first.job.classifier.is_weka and not first.job.tuning
    job = replace(first.job, describe="all" if has_own_model and (spec.full_model or is_quick) else "fold")
    return replace(trial, folds=[replace(first, job=job), *others])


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
                    replace(
                        planned,
                        job=replace(job, split=split, with_importance=False, describe=None),
                        paired_split=None,
                    )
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
