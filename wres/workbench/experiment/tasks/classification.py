"""The task `classification`: Weka's classifiers on the elements of pages, or on any table."""

import platform
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from wres.core.errors import UsageError, suggestion
from wres.core.executor import available_cores
from wres.learning.weka.classifiers import new_classifier
from wres.learning.weka.jars import weka_setup
from wres.learning.weka.jvm import WekaError
from wres.workbench.experiment.data.frozen import reference_for
from wres.workbench.experiment.data.inputs import load_inputs, with_pages
from wres.workbench.experiment.output import ResultsFolder
from wres.workbench.experiment.report.formats import result_line
from wres.workbench.experiment.report.sections import report_document
from wres.workbench.experiment.results import (
    ListedPage,
    PageResults,
    Results,
    ValidationSummary,
)
from wres.workbench.experiment.run.costs import duration, expected_seconds
from wres.workbench.experiment.run.plan import plan
from wres.workbench.experiment.run.runner import RunContext, run_folds
from wres.workbench.experiment.run.tally import FoldTally
from wres.workbench.experiment.spec import ClassificationSpec
from wres.workbench.experiment.tasks.page_level import (
    decoder_results,
    per_element_results,
    per_element_trials,
)
from wres.workbench.experiment.tasks.predictions import error_pages, write_predictions
from wres.workbench.experiment.tasks.registry import Task, read_classification

# While folds run, the files are written at most this often, and take at most this share of the time.
_WRITE_SECONDS = 15
_WRITE_SHARE = 0.03


class Experiment:
    def __init__(self, spec: ClassificationSpec, folder: Path) -> None:
        self.spec = spec
        parts = [spec.on(dataset) for dataset in spec.datasets] or [spec]
        self.all_inputs = [load_inputs(part, folder) for part in parts]
        # What needs one dataset takes the first.
        self.inputs = self.all_inputs[0]
        self.baseline = self._baseline()
        self.trials = [trial for inputs in self.all_inputs for trial in plan(spec, inputs, folder)]
        self.page_trials = per_element_trials(spec, self.inputs)
        self.tally = FoldTally(self.trials + self.page_trials, tests_auc="auc" in spec.metrics)
        self.decoded: list[PageResults] = []

    def _baseline(self) -> str:
        names = [columns.name for columns in self.inputs.columns]
        names += [classifier.name for classifier in self.spec.resolved_classifiers]
        wanted = self.spec.baseline or names[0]
        if alike := [name for name in names if name == wanted] or [
            n for n in names if n.lower() == wanted.lower()
        ]:
            return alike[0]
        raise UsageError(f"the 'baseline' {wanted!r} is not in the run. {suggestion(wanted, names)}")

    def results(self) -> Results:
        spec, tally, inputs = self.spec, self.tally, self.inputs
        rows = {trial: tally.result(trial) for trial in self.trials}
        folds = {each.blank.validation: each.folds[-1].fold + 1 for each in self.trials if each.blank.is_main}
        origin = inputs.columns[0].draws[0].origin
        return Results(
            name=spec.name,
            description=spec.description,
            notes=self._notes(),
            compare_with=spec.compare_with,
            baseline=self.baseline,
            metrics=spec.metrics,
            versions=self._versions(),
            machine=_machine(),
            spec=spec.model_dump(mode="json", by_alias=True, exclude_defaults=True),
            dataset=inputs.summary,
            datasets=[each.summary for each in self.all_inputs if spec.datasets],
            validations=[
                ValidationSummary(
                    name=each.label,
                    kind=each.kind,
                    folds=folds[each.label],
                    seed=each.seed,
                    repeats=each.repeats,
                )
                for each in spec.validation
            ],
            classes=list(inputs.columns[0].draws[0].classes),
            results=list(rows.values()),
            importance=[each for trial in self.trials for each in tally.importance(trial)],
            page_results=[per_element_results(tally, c, inputs.snapshots) for c in self.page_trials]
            + self.decoded,
            error_pages=error_pages(tally, rows),
            pages=[
                ListedPage.model_validate(page, from_attributes=True)
                for page in (origin.pages if origin else ())
            ],
        )

    def _notes(self) -> list[str]:
        notes = []
        for summary in (inputs.summary for inputs in self.all_inputs if inputs.summary.subsample_rows):
            rows = summary.subsample_rows
            notes.append(
                f"{summary.name or 'This run'} is a subsample of {rows:,} rows a draw, not the full protocol."
            )
        if adopted := len(self.tally.adopted):
            notes.append(f"{adopted} folds were taken from reference results, not computed in this run.")
        if self.spec.features and any(snapshot.masked for snapshot in self.inputs.snapshots):
            notes.append("The pages' words are masked. A feature that reads words needs --pages DIR.")
        return notes

    def _versions(self) -> dict[str, str]:
        """Of all that computed folds: here, and where the reference's were computed."""
        here = {"wres": version("wres"), "python": platform.python_version(), **weka_setup()}
        setups = [here | {"java": java} for java in {each.java for each in self.tally.evaluations.values()}]
        found: dict[str, set[str]] = {}
        for setup in setups + self.tally.adopted_versions or [here]:
            for name, versions in setup.items():
                found.setdefault(name, set()).update(versions.split(", "))
        return {name: ", ".join(sorted(versions)) for name, versions in found.items()}


def _saving_when_due(experiment: Experiment, out: ResultsFolder) -> Callable[[], None]:
    """Lets the results and reports fill in while folds run."""
    due, saved = time.monotonic() + _WRITE_SECONDS, -1

    def tick() -> None:
        nonlocal due, saved
        if time.monotonic() >= due and experiment.tally.recorded != saved:
            start, saved = time.process_time(), experiment.tally.recorded
            out.save(experiment.results())
            due = time.monotonic() + max(_WRITE_SECONDS, (time.process_time() - start) / _WRITE_SHARE)

    return tick


def run(spec: ClassificationSpec, context: RunContext, out: ResultsFolder) -> Results:
    if context.pages:
        spec = with_pages(spec, context.folder, context.pages)
    with context.console.status("Preparing the tables"):
        experiment = Experiment(spec, context.folder)
    tally = experiment.tally
    planned = len(tally.open_jobs())
    tally.take_cached()
    if context.reference:
        reference = reference_for(experiment.inputs.summary, context.reference)
        tally.adopt(read_classification(reference), experiment.trials)
    adopted = f", {len(tally.adopted)} from the reference" if context.reference else ""
    context.say(f"{spec.name}: {planned} folds, {len(tally.evaluations)} from the cache{adopted}.")
    for trial in filter(tally.is_complete, tally.trials):
        context.console.print(result_line(tally.result(trial)))
    try:
        run_folds(tally, spec, context, _saving_when_due(experiment, out))
        experiment.decoded += decoder_results(spec, experiment.inputs, context)
    except KeyboardInterrupt:
        context.say("Stopped. The finished folds are kept, and the same command goes on from them.")
        out.save(experiment.results())
        raise
    results = experiment.results()
    for pages in results.page_results:
        context.say(
            f"{pages.name}: {pages.reason or f'{pages.fully} of {len(pages.pages)} pages fully extracted'}"
        )
    if spec.predictions and tally.evaluations:
        out.predictions = partial(
            write_predictions, tally, [each for each in experiment.trials if each.blank.is_main]
        )
    return results


def check(spec: ClassificationSpec, folder: Path) -> str:
    """Reads the data, computes the features and lets Weka judge the options. Trains nothing."""
    experiment = Experiment(spec, folder)
    for classifier in spec.resolved_classifiers:
        try:
            if classifier.options:
                new_classifier(classifier)
        except WekaError as error:
            raise UsageError(f"{classifier.name}: {str(error).rstrip('.')}. Correct its options.") from None
    jobs = experiment.tally.open_jobs()
    rows = " and ".join(f"{len(inputs.columns[0].draws[0]):,}" for inputs in experiment.all_inputs)
    return (
        f"{rows} rows a draw, {len(experiment.trials)} results from "
        f"{len(jobs)} folds, very roughly {duration(sum(map(expected_seconds, jobs)))} on one core."
    )


def _machine() -> str:
    processor = platform.machine()
    if (described := Path("/proc/cpuinfo")).is_file():
        lines = described.read_text().splitlines()
        processor = next(
            (line.partition(":")[2].strip() for line in lines if line.startswith("model name")), processor
        )
    return f"{processor}, {available_cores()} cores, {platform.system()}"


TASK = Task(ClassificationSpec, Results, run, report_document, check)
