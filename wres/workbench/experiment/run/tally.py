"""What is known of each fold so far, and the rows of the results that follow from it."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wres.core.cache import CacheEntry, code_digest
from wres.core.executor import Outcome
from wres.learning.dataset.folds import Rows
from wres.learning.dataset.table import UNLABELLED, Table
from wres.learning.weka.evaluation import UNCLASSIFIED, Evaluation, confusion_matrix
from wres.workbench.experiment.results import (
    FittedModel,
    FoldResult,
    Importance,
    ReferenceCheck,
    Result,
    Results,
    Run,
    ScoredRows,
)
from wres.workbench.experiment.run.fold_job import FoldJob, cached_fold
from wres.workbench.experiment.run.plan import PlannedFold, Trial
from wres.workbench.experiment.stats.metrics import PRECISION, figures, mean_figures
from wres.workbench.experiment.stats.resampling import unit_interval
from wres.workbench.experiment.stats.significance import weighted_auc


class FoldTally:
    def __init__(self, trials: Iterable[Trial], *, tests_auc: bool = False) -> None:
        self.trials, self._tests_auc = list(trials), tests_auc
        # By the keys of the folds that it was computed on.
        self._aucs: dict[tuple[str, ...], float | None] = {}
        # How many outcomes have arrived.
        self.recorded = 0
        # By a job's key.
        self.evaluations: dict[str, Evaluation] = {}
        # By a planned fold's key: after its check of the hierarchy.
        self._checked: dict[str, Evaluation] = {}
        self._users: dict[str, list[Trial]] = {}
        self._failed: dict[Trial, Outcome] = {}
        # By a planned fold's key: taken from other results, not computed here.
        self.adopted: dict[str, FoldResult] = {}
        self.adopted_versions: list[dict[str, str]] = []
        for trial in self.trials:
            for planned in trial.folds:
                self._users.setdefault(planned.job.key, []).append(trial)

    def take_cached(self) -> None:
        for job in self.open_jobs():
            if evaluation := cached_fold(job):
                self.evaluations[job.key] = evaluation

    def adopt(self, other: Results, trials: Iterable[Trial]) -> None:
        """A key names data, folds, classifier and Weka, so a fold of another set-up never matches."""
        offered = other.folds_by_key
        runs = (
            run for result in other.results + other.grid_results for run in result.runs if run.auc is not None
        )
        self._aucs |= {tuple(fold.key for fold in run.folds): run.auc for run in runs}
        for trial in trials:
            for planned in trial.folds:
                if planned.key in offered and not self._is_done(planned) and not planned.job.with_importance:
                    self.adopted[planned.key] = offered[planned.key]
        self.adopted_versions += [other.versions] if self.adopted else []

    def open_jobs(self) -> list[FoldJob]:
        jobs: dict[str, FoldJob] = {}
        for trial in self.trials:
            for planned in trial.folds:
                job = planned.job
                if not self._is_done(planned) and (job.key not in jobs or job.with_importance):
                    jobs[job.key] = job
        return list(jobs.values())

    def open_rounds(self) -> dict[FoldJob, int]:
        """Each open job with its place among the folds of a trial."""
        places = {each.job.key: at for trial in self.trials for at, each in enumerate(trial.folds)}
        return {job: places[job.key] for job in self.open_jobs()}

    def is_needed(self, job: FoldJob) -> bool:
        """After one fold of a trial has failed, the others would only fail as slowly."""
        return any(trial not in self._failed for trial in self._users[job.key])

    def record(self, job: FoldJob, outcome: Outcome) -> list[Trial]:
        """The trials that this outcome has finished, well or badly."""
        self.recorded += 1
        running = [trial for trial in self.trials_of(job) if trial not in self._failed]
        if outcome.error:
            self._failed |= dict.fromkeys(running, outcome)
            return running
        self.evaluations[job.key] = outcome.value
        return [trial for trial in running if self.is_complete(trial)]

    def is_complete(self, trial: Trial) -> bool:
        return all(map(self._is_done, trial.folds))

    def all_have_begun(self) -> bool:
        """Whether every trial has a finished fold, or has failed."""
        return all(trial in self._failed or any(map(self._is_done, trial.folds)) for trial in self.trials)

    def trials_of(self, job: FoldJob) -> list[Trial]:
        return list(dict.fromkeys(self._users[job.key]))

    def evaluation(self, planned: PlannedFold) -> Evaluation:
        """Of a fold that was computed here, for all test rows of its job."""
        job, evaluation = planned.job, self.evaluations[planned.job.key]
        if planned.hierarchy and planned.key not in self._checked:
            tested = job.test_table.take(job.split.test).origin
            assert tested
            self._checked[planned.key] = planned.hierarchy.applied(evaluation, tested)
        return self._checked.get(planned.key, evaluation)

    def checked_against(self, reference: dict[str, FoldResult]) -> ReferenceCheck | None:
        """Folds that were taken from a reference prove nothing, and do not count."""
        folds = {planned.key: planned for trial in self.trials for planned in trial.folds}
        same = [
            self._fold_result(planned).confusion == reference[key].confusion
            for key, planned in folds.items()
            if key in reference and key not in self.adopted and self._is_done(planned)
        ]
        return ReferenceCheck(compared=len(same), identical=sum(same)) if same else None

    def result(self, trial: Trial) -> Result:
        runs = []
        done = filter(self._is_done, trial.folds)
        for (draw, repeat), group in groupby(done, key=lambda planned: (planned.draw, planned.repeat)):
            planned = list(group)
            folds = [self._fold_result(each, trial.test_set_rows(draw)) for each in planned]
            total = np.sum([fold.confusion for fold in folds], 0).tolist()
            auc = self._auc(planned) if self.is_complete(trial) else None
            if auc is not None and self._tests_auc and len(folds) > 1:
                for at, fold in enumerate(folds):
                    fold.auc_of_others = self._auc(planned[:at] + planned[at + 1 :])
            runs.append(Run(draw=draw, repeat=repeat, folds=folds, confusion=total, auc=auc))
        seconds = [fold.build_seconds for run in runs for fold in run.folds]
        update: dict[str, object] = {
            "runs": runs,
            "folds_done": len(seconds),
            "folds_planned": len(trial.folds),
        }
        if runs:
            update["build_seconds"] = round(float(np.mean(seconds)), 4)
        if scored := [run.confusion for run in runs if np.any(run.confusion)]:
            # Unfinished draws are pooled, or one with a single fold would count as much as a whole one.
            update |= asdict(mean_figures(scored if self.is_complete(trial) else [np.sum(scored, axis=0)]))
        if (aucs := [run.auc for run in runs if run.auc is not None]) and len(aucs) == len(runs):
            update["auc"] = float(np.mean(aucs))
        first = trial.folds[0].job
        if trial.blank.is_main and (described := self.evaluations.get(first.key)) and described.model_text:
            on_all_rows = first.describe == "all" or len(first.split.train) == len(first.train_table)
            update["model"] = FittedModel(on_all_rows=on_all_rows, text=described.model_text)
        if failure := self._failed.get(trial):
            update |= {"status": "timeout" if failure.timed_out else "failed", "reason": failure.error}
        elif len(seconds) == len(trial.folds):
            update["status"] = "ok"
        else:
            update["reason"] = f"{len(seconds)} of {len(trial.folds)} folds are finished."
        result = trial.blank.model_copy(update=update)
        if of_rows := result.interval(PRECISION):
            # A few sites can happen to agree, so their interval only ever widens that of the rows.
            ends = [*of_rows, *(self._site_interval(trial) or ())]
            result.precision_interval = min(ends), max(ends)
        return result

    def _site_interval(self, trial: Trial) -> tuple[float, float] | None:
        """Of the first draw. In folds by site it is the sites that were sampled, not the rows."""
        done = [
            each for each in trial.folds if each.draw == each.repeat == 0 and each.job.key in self.evaluations
        ]
        if not trial.by_site or not done:
            return None
        rows, table = np.concatenate([each.test_rows for each in done]), done[0].job.test_table
        said = np.concatenate([each.of_scored(self.evaluation(each).predictions) for each in done])
        scored = _scored_rows(table.take(rows), rows, said)
        if not scored or len(set(scored.units)) < 2:
            return None
        return unit_interval(scored.answers, len(table.classes), PRECISION)

    def predictions(self, trial: Trial) -> NDArray[np.int64]:
        """A class for each row of the first draw and repeat, or UNCLASSIFIED."""
        predicted = np.full(len(trial.folds[0].job.test_table), UNCLASSIFIED)
        for planned in trial.folds:
            if planned.draw == planned.repeat == 0:
                predicted[planned.test_rows] = self.evaluation(planned).predictions
        return predicted

    def importance(self, trial: Trial) -> Iterator[Importance]:
        jobs = [planned.job for planned in trial.folds if planned.job.with_importance]
        if not jobs or not trial.blank.is_main or any(job.key not in self.evaluations for job in jobs):
            return
        drops = np.array([_macro_f1_drops(job, self.evaluations[job.key]) for job in jobs])
        families = {feature.name: feature.family for feature in trial.columns.features or ()}
        for attribute, of_folds in zip(jobs[0].test_table.attributes, drops.T, strict=True):
            yield Importance(
                **trial.blank.setting,
                feature=attribute.name,
                family=families.get(attribute.name),
                macro_f1_drop=float(of_folds.mean()),
                standard_deviation=float(of_folds.std(ddof=1)) if len(jobs) > 1 else 0.0,
            )

    def _auc(self, folds: list[PlannedFold]) -> float | None:
        """None with a fold of a reference, which keeps no probabilities."""
        key = tuple(planned.key for planned in folds)
        if key not in self._aucs and all(planned.job.key in self.evaluations for planned in folds):
            rows, job = np.concatenate([planned.test_rows for planned in folds]), folds[0].job
            said = np.concatenate([each.of_scored(self.evaluation(each).probabilities) for each in folds])
            known = job.test_table.labels[rows] != UNLABELLED
            rows = rows[known]
            self._aucs[key] = _cached_auc(job.test_table.labels[rows], said[known], job.test_weights(rows))
        return self._aucs.get(key)

    def _is_done(self, planned: PlannedFold) -> bool:
        return planned.job.key in self.evaluations or planned.key in self.adopted

    def _fold_result(self, planned: PlannedFold, numbers: Rows | None = None) -> FoldResult:
        if planned.key in self.adopted:
            return self.adopted[planned.key].model_copy(update={"fold": planned.fold})
        job, rows = planned.job, planned.test_rows
        evaluation, split = self.evaluation(planned), planned.paired_split or job.split
        predictions = planned.of_scored(evaluation.predictions)
        labels = job.test_table.labels[rows]
        origin = job.test_table.origin
        # Two draws have like row numbers and labels; the elements tell them apart.
        identity = np.concatenate([labels, origin.element[rows] if origin else rows]).astype("<i8")
        return FoldResult(
            fold=planned.fold,
            key=planned.key,
            rows=hashlib.sha256(split.digest.encode() + identity.tobytes()).hexdigest()[:12],
            confusion=confusion_matrix(
                labels, predictions, len(job.test_table.classes), job.test_weights(rows)
            ),
            train_rows=len(job.split.train),
            test_rows=len(rows),
            build_seconds=round(evaluation.build_seconds, 4),
            test_seconds=round(evaluation.test_seconds, 4),
            chosen=evaluation.chosen,
            scored_rows=None
            if numbers is None
            else _scored_rows(job.test_table.take(rows), numbers[rows], predictions),
        )


def _scored_rows(table: Table, numbers: Rows, predictions: Rows) -> ScoredRows | None:
    scored = (table.labels != UNLABELLED) & (predictions != UNCLASSIFIED)
    if not scored.any():
        return None
    tested, units = table.take(scored), numbers[scored]
    if origin := tested.origin:
        units = np.unique([page.site for page in origin.pages], return_inverse=True)[1][origin.page]
    return ScoredRows(
        units=units.tolist(),
        by_site=bool(origin),
        labels=tested.labels.tolist(),
        predictions=predictions[scored].tolist(),
        weights=None if tested.weights is None else tested.weights.tolist(),
    )


def _cached_auc(*arrays: Any) -> float | None:
    """So that a run from the cache need not load scipy.stats."""
    content = hashlib.sha256(b"".join(array.tobytes() for array in arrays if array is not None)).hexdigest()
    entry = CacheEntry("auc", content, code_digest("workbench/experiment/stats"))
    if stored := entry.read():
        return stored[0]
    entry.write(auc := weighted_auc(*arrays))
    return auc


def _macro_f1_drops(job: FoldJob, evaluation: Evaluation) -> list[float]:
    labels, classes = job.test_table.labels[job.split.test], len(job.test_table.classes)
    plain, *shuffled = (
        figures(confusion_matrix(labels, predictions, classes, job.test_weights(job.split.test))).macro_f1
        for predictions in (evaluation.predictions, *evaluation.shuffled_predictions)
    )
    return [plain - each for each in shuffled]
