"""What is known of each fold so far, and the rows of the results that follow from it."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import groupby

import numpy as np

from wres.core.executor import Outcome
from wres.experiment.fold_cache import cached_fold
from wres.experiment.fold_job import FoldJob
from wres.experiment.metrics import figures, mean_figures
from wres.experiment.plan import Cell, PlannedFold
from wres.experiment.results import FoldResult, Importance, Result, Results, Run
from wres.weka.evaluation import Evaluation, confusion_matrix


class Tally:
    def __init__(self, cells: Iterable[Cell]) -> None:
        self.cells = list(cells)
        # How many outcomes have arrived.
        self.recorded = 0
        # By a job's key.
        self.evaluations: dict[str, Evaluation] = {}
        self._users: dict[str, list[Cell]] = {}
        self._failed: dict[Cell, Outcome] = {}
        # By a planned fold's key: taken from other results, not computed here.
        self.adopted: dict[str, FoldResult] = {}
        for cell in self.cells:
            for planned in cell.folds:
                self._users.setdefault(planned.job.key, []).append(cell)

    def take_cached(self) -> None:
        for job in self.open_jobs():
            if evaluation := cached_fold(job):
                self.evaluations[job.key] = evaluation

    def adopt(self, other: Results, cells: Iterable[Cell]) -> None:
        """A key names data, folds, classifier and Weka, so a fold of another set-up never matches."""
        offered = {fold.key: fold for result in other.results for run in result.runs for fold in run.folds}
        for cell in cells:
            for planned in cell.folds:
                if planned.key in offered and not self._is_done(planned) and not planned.job.with_importance:
                    self.adopted[planned.key] = offered[planned.key]

    def open_jobs(self) -> list[FoldJob]:
        jobs: dict[str, FoldJob] = {}
        for cell in self.cells:
            for planned in cell.folds:
                job = planned.job
                if not self._is_done(planned) and (job.key not in jobs or job.with_importance):
                    jobs[job.key] = job
        return list(jobs.values())

    def is_needed(self, job: FoldJob) -> bool:
        """After one fold of a cell has failed, the others would only fail as slowly."""
        return any(cell not in self._failed for cell in self._users[job.key])

    def record(self, job: FoldJob, outcome: Outcome) -> list[Cell]:
        """The cells that this outcome has finished, well or badly."""
        self.recorded += 1
        running = [cell for cell in dict.fromkeys(self._users[job.key]) if cell not in self._failed]
        if outcome.error:
            self._failed |= dict.fromkeys(running, outcome)
            return running
        self.evaluations[job.key] = outcome.value
        return [cell for cell in running if self.is_complete(cell)]

    def is_complete(self, cell: Cell) -> bool:
        return all(map(self._is_done, cell.folds))

    def result(self, cell: Cell) -> Result:
        runs = []
        for draw, planned in groupby(filter(self._is_done, cell.folds), key=lambda planned: planned.draw):
            folds = [self._fold_result(each) for each in planned]
            runs.append(
                Run(draw=draw, folds=folds, confusion=np.sum([f.confusion for f in folds], 0).tolist())
            )
        seconds = [fold.build_seconds for run in runs for fold in run.folds]
        update: dict[str, object] = {
            "runs": runs,
            "folds_done": len(seconds),
            "folds_planned": len(cell.folds),
        }
        if runs:
            update |= asdict(mean_figures([run.confusion for run in runs]))
            update["build_seconds"] = round(float(np.mean(seconds)), 4)
        if failure := self._failed.get(cell):
            update |= {"status": "timeout" if failure.timed_out else "failed", "reason": failure.error}
        elif len(seconds) == len(cell.folds):
            update["status"] = "ok"
        else:
            update["reason"] = f"{len(seconds)} of {len(cell.folds)} folds are finished."
        return cell.blank.model_copy(update=update)

    def importance(self, cell: Cell) -> Iterator[Importance]:
        jobs = [planned.job for planned in cell.folds if planned.job.with_importance]
        if not jobs or not cell.blank.is_main or any(job.key not in self.evaluations for job in jobs):
            return
        drops = np.array([_macro_f1_drops(job, self.evaluations[job.key]) for job in jobs])
        families = {feature.name: feature.family for feature in cell.columns.features or ()}
        for attribute, of_folds in zip(jobs[0].test_table.attributes, drops.T, strict=True):
            yield Importance(
                classifier=cell.blank.classifier,
                feature_set=cell.blank.feature_set,
                validation=cell.blank.validation,
                feature=attribute.name,
                family=families.get(attribute.name),
                macro_f1_drop=float(of_folds.mean()),
                standard_deviation=float(of_folds.std(ddof=1)) if len(jobs) > 1 else 0.0,
            )

    def _is_done(self, planned: PlannedFold) -> bool:
        return planned.job.key in self.evaluations or planned.key in self.adopted

    def _fold_result(self, planned: PlannedFold) -> FoldResult:
        if planned.key in self.adopted:
            return self.adopted[planned.key].model_copy(update={"fold": planned.fold})
        job, rows = planned.job, planned.test_rows
        evaluation = self.evaluations[job.key]
        predictions = (
            evaluation.predictions if planned.scored is None else evaluation.predictions[planned.scored]
        )
        labels = job.test_table.labels[rows]
        origin = job.test_table.origin
        # Two draws have like row numbers and labels; the elements tell them apart.
        identity = np.concatenate([labels, origin.element[rows] if origin else rows]).astype("<i8")
        return FoldResult(
            fold=planned.fold,
            key=planned.key,
            rows=hashlib.sha256(job.split.digest.encode() + identity.tobytes()).hexdigest()[:12],
            confusion=confusion_matrix(labels, predictions, len(job.test_table.classes)),
            train_rows=len(job.split.train),
            test_rows=len(rows),
            build_seconds=round(evaluation.build_seconds, 4),
            test_seconds=round(evaluation.test_seconds, 4),
        )


def _macro_f1_drops(job: FoldJob, evaluation: Evaluation) -> list[float]:
    labels, classes = job.test_table.labels[job.split.test], len(job.test_table.classes)
    plain, *shuffled = (
        figures(confusion_matrix(labels, predictions, classes)).macro_f1
        for predictions in (evaluation.predictions, *evaluation.shuffled_predictions)
    )
    return [plain - each for each in shuffled]
