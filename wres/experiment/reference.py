"""The committed results of the full protocol, and the proof that this machine computes the same."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

from wres.core.errors import UsageError
from wres.experiment.classification import Experiment
from wres.experiment.costs import is_cheap
from wres.experiment.plan import Cell
from wres.experiment.results import FoldResult, Result, Results
from wres.experiment.runner import run_folds
from wres.experiment.spec import Spec
from wres.experiment.spec_file import suggestion
from wres.experiment.tally import Tally
from wres.experiment.tasks import RunContext

_FIGURES = ("percent_correct", "weighted_precision", "precision", "macro_f1")


def verify(
    spec: Spec,
    context: RunContext,
    reference: Results,
    classifiers: Collection[str] = (),
    draws: Collection[int] = (),
    folds: Collection[int] = (),
) -> list[str]:
    """The faults. Draws and folds count from 1, and none means all; no classifiers means the cheap ones."""
    experiment = Experiment(spec, context.folder)
    chosen = _chosen(experiment.cells, classifiers)
    if stale := list(_staleness(experiment, reference)):
        return stale
    known = _folds_by_key(reference)
    faults, cells = [], []
    for cell in chosen:
        wanted = [
            planned
            for planned in cell.folds
            if (not draws or planned.draw + 1 in draws) and (not folds or planned.fold + 1 in folds)
        ]
        if not wanted:
            raise UsageError("the spec has no such draw or fold. Both count from 1.")
        if missing := sum(planned.key not in known for planned in wanted):
            faults.append(
                f"{cell.blank.classifier}: {missing} of the chosen folds are not in the reference yet."
            )
        else:
            cells.append(replace(cell, folds=wanted))
    # No cache: the point is to compute.
    tally = Tally(cells)
    run_folds(tally, spec, context)
    compared = 0
    for result in map(tally.result, cells):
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
        planned = sum(len(cell.folds) for cell in experiment.cells)
        context.console.print(
            f"{compared} folds were recomputed, and each confusion matrix equals the reference's. "
            f"The reference holds {len(known)} of {planned} folds.",
            soft_wrap=True,
        )
    return faults


def _chosen(cells: list[Cell], classifiers: Collection[str]) -> list[Cell]:
    names = {cell.blank.classifier.lower(): cell.blank.classifier for cell in cells}
    for name in classifiers:
        if name.lower() not in names:
            raise UsageError(f"the spec has no classifier {name!r}. {suggestion(name, names.values())}")
    if classifiers:
        return [cell for cell in cells if cell.blank.classifier.lower() in {n.lower() for n in classifiers}]
    if cheap := [cell for cell in cells if is_cheap(cell.folds[0].job.classifier)]:
        return cheap
    raise UsageError("the spec has no cheap classifier. Choose one with --classifier.")


def _staleness(experiment: Experiment, reference: Results) -> Iterator[str]:
    """The whole reference is checked, not only the chosen cells: that costs no training."""
    cure = "The reference is stale: run the spec again and replace it."
    if reference.dataset.table_hashes != experiment.inputs.summary.table_hashes:
        yield f"The tables have changed. {cure}"
        return
    tally = Tally(experiment.cells)
    tally.adopt(reference, experiment.cells)
    if outdated := _folds_by_key(reference).keys() - tally.adopted.keys():
        yield f"{len(outdated)} folds are of other rows, options or another Weka. {cure}"
    elif len(reference.results) != len(experiment.cells):
        yield f"The spec has other rows than the reference. {cure}"
    else:
        for cell, stated in zip(experiment.cells, reference.results, strict=True):
            if not _agree(tally.result(cell), stated):
                yield f"The figures of {stated.classifier} do not follow from its folds. {cure}"


def _agree(derived: Result, stated: Result) -> bool:
    same_figures = all(math.isclose(getattr(derived, f) or 0, getattr(stated, f) or 0) for f in _FIGURES)
    same_state = (derived.classifier, derived.status == "ok") == (stated.classifier, stated.status == "ok")
    return same_figures and same_state and derived.runs == stated.runs


def _folds_by_key(results: Results) -> dict[str, FoldResult]:
    return {fold.key: fold for result in results.results for run in result.runs for fold in run.folds}
