"""The committed results of the full protocol, and the proof that this machine computes the same."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from wres.core.errors import UsageError, suggestion
from wres.workbench.experiment.results import Result, Results
from wres.workbench.experiment.run.costs import is_cheap
from wres.workbench.experiment.run.plan import Trial
from wres.workbench.experiment.run.runner import RunContext, run_folds
from wres.workbench.experiment.run.tally import FoldTally
from wres.workbench.experiment.spec import ClassificationSpec
from wres.workbench.experiment.tasks.classification import Experiment
from wres.workbench.experiment.tasks.registry import read_classification, reference_for

_FIGURES = ("percent_correct", "weighted_precision", "precision", "macro_f1")


def verify(
    spec: ClassificationSpec,
    context: RunContext,
    path: Path,
    classifiers: Collection[str] = (),
    draws: Collection[int] = (),
    folds: Collection[int] = (),
) -> list[str]:
    """The faults. Draws and folds count from 1, and none means all; no classifiers means the cheap ones."""
    experiment = Experiment(spec, context.folder)
    chosen = _chosen(experiment.trials, classifiers)
    reference = read_classification(reference_for(spec.name, path))
    if stale := list(_staleness(experiment, reference)):
        return stale
    known = reference.folds_by_key
    faults, trials = [], []
    for trial in chosen:
        wanted = [
            planned
            for planned in trial.folds
            if (not draws or planned.draw + 1 in draws) and (not folds or planned.fold + 1 in folds)
        ]
        if not wanted:
            raise UsageError("the spec has no such draw or fold. Both count from 1.")
        if missing := sum(planned.key not in known for planned in wanted):
            faults.append(
                f"{trial.blank.classifier}: {missing} of the chosen folds are not in the reference yet."
            )
        else:
            trials.append(replace(trial, folds=wanted))
    # No cache: the point is to compute.
    tally = FoldTally(trials)
    run_folds(tally, spec, context)
    compared = 0
    for result in map(tally.result, trials):
        if result.status != "ok":
            faults.append(f"{result.classifier}: {result.reason}")
        for run in result.runs:
            compared += len(run.folds)
            faults += [
                f"{result.classifier}, draw {run.draw + 1}, fold {fold.fold + 1}: "
                f"computed {fold.confusion}, but the reference has {known[fold.key].confusion}."
                for fold in run.folds
                if fold.confusion != known[fold.key].confusion
            ]
    if not faults:
        planned = sum(len(trial.folds) for trial in experiment.trials)
        context.console.print(
            f"{compared} folds were recomputed, and each confusion matrix equals the reference's. "
            f"The reference holds {len(known)} of {planned} folds.",
            soft_wrap=True,
        )
    return faults


def _chosen(trials: list[Trial], classifiers: Collection[str]) -> list[Trial]:
    names = {trial.blank.classifier.lower(): trial.blank.classifier for trial in trials}
    for name in classifiers:
        if name.lower() not in names:
            raise UsageError(f"the spec has no classifier {name!r}. {suggestion(name, names.values())}")
    if classifiers:
        return [
            trial for trial in trials if trial.blank.classifier.lower() in {n.lower() for n in classifiers}
        ]
    if cheap := [trial for trial in trials if is_cheap(trial.folds[0].job.classifier)]:
        return cheap
    raise UsageError("the spec has no cheap classifier. Choose one with --classifier.")


def _staleness(experiment: Experiment, reference: Results) -> Iterator[str]:
    """The whole reference is checked, not only the chosen trials: that costs no training."""
    cure = "The reference is stale: run the spec again and replace it."
    if [each.table_hashes for each in reference.summaries] != [
        each.summary.table_hashes for each in experiment.all_inputs
    ]:
        yield f"The tables have changed. {cure}"
        return
    tally = FoldTally(experiment.trials)
    tally.adopt(reference, experiment.trials)
    if outdated := reference.folds_by_key.keys() - tally.adopted.keys():
        yield f"{len(outdated)} folds are of other rows, options or another Weka. {cure}"
    elif len(reference.results + reference.grid_results) != len(experiment.trials):
        yield f"The spec has other rows than the reference. {cure}"
    else:
        trials = sorted(experiment.trials, key=lambda trial: bool(trial.blank.setting_of))
        for trial, stated in zip(trials, reference.results + reference.grid_results, strict=True):
            if not _agree(tally.result(trial), stated):
                yield f"The figures of {stated.classifier} do not follow from its folds. {cure}"


def _agree(derived: Result, stated: Result) -> bool:
    same_figures = all(math.isclose(getattr(derived, f) or 0, getattr(stated, f) or 0) for f in _FIGURES)
    same_state = (derived.classifier, derived.status == "ok") == (stated.classifier, stated.status == "ok")
    return same_figures and same_state and derived.runs == stated.runs
