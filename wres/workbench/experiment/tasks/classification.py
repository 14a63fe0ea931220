"""The task `classification`: classifiers on the elements of pages, or on any table."""

import platform
import time
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wres.core.errors import UsageError, suggestion
from wres.core.executor import available_cores
from wres.learning.estimators import new_estimator
from wres.learning.weka.classifiers import Classifier, new_classifier
from wres.learning.weka.jars import weka_setup
from wres.learning.weka.jvm import WekaError
from wres.workbench.experiment.data.inputs import load_all_inputs, with_pages
from wres.workbench.experiment.output import ResultsFolder
from wres.workbench.experiment.report.formats import closing_lines, result_line
from wres.workbench.experiment.report.sections import report_document
from wres.workbench.experiment.results import (
    ADOPTED,
    FoldResult,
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
from wres.workbench.experiment.tasks.registry import (
    Task,
    bundled_reference,
    read_classification,
    reference_for,
)

# While folds run, the files are written at most this often, and take at most this share of the time.
_WRITE_SECONDS = 15
_WRITE_SHARE = 0.03
# A shorter run shows its table only at the end.
_FIRST_TABLE_SECONDS = 60


def _all_classifiers(spec: ClassificationSpec) -> list[Classifier]:
    """With the settings of each grid in place of its classifier."""
    return [each for entry in spec.classifiers for each in entry.settings or [entry.classifier]]


class Experiment:
    def __init__(self, spec: ClassificationSpec, folder: Path) -> None:
        self.spec = spec
        for classifier in _all_classifiers(spec):
            if not classifier.is_weka:
                new_estimator(classifier)
        self.all_inputs = load_all_inputs(spec, folder)
        # What needs one dataset takes the first.
        self.inputs = self.all_inputs[0]
        self.baseline = self._baseline()
        self.trials = [trial for inputs in self.all_inputs for trial in plan(inputs, folder)]
        self.page_trials = per_element_trials(self.inputs)
        self.tally = FoldTally(self.trials + self.page_trials, tests_auc="auc" in spec.metrics)
        self.decoded: list[PageResults] = []
        # The folds of a reference, by key, with which this run's are compared.
        self.reference: dict[str, FoldResult] = {}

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
        classes = list(self.trials[0].folds[0].job.test_table.classes)
        for trial, result in rows.items():
            tested = list(trial.folds[0].job.test_table.classes)
            usual = list(trial.columns.draws[0].classes) if trial.columns.dataset else classes
            result.classes = None if tested == usual else tested
        has_several = bool(spec.datasets or spec.dataset.page_sets)
        origin = None if spec.dataset.page_sets else inputs.columns[0].draws[0].origin
        return Results(
            name=spec.name,
            description=spec.description,
            notes=self._notes(),
            compare_with=spec.compare_with,
            baseline=self.baseline,
            metrics=spec.metrics,
            versions=self._versions(),
            machine=_machine(),
            spec=self._written_spec(),
            only_dataset=None if has_several else inputs.summary,
            datasets=[each.summary for each in self.all_inputs if has_several],
            validations=self._validations(),
            classes=classes,
            results=[each for each in rows.values() if not each.setting_of],
            grid_results=[each for each in rows.values() if each.setting_of],
            reference_check=tally.checked_against(self.reference),
            importance=[each for trial in self.trials for each in tally.importance(trial)],
            page_results=[per_element_results(tally, c, inputs.snapshots) for c in self.page_trials]
            + self.decoded,
            error_pages=[] if spec.dataset.page_sets else error_pages(tally, rows),
            pages=[
                ListedPage.model_validate(page, from_attributes=True)
                for page in (origin.pages if origin else ())
            ],
        )

    def _written_spec(self) -> dict[str, Any]:
        """With the defaults that were filled in, where they are the same for all datasets."""
        settled: dict[str, object] = {"balance": self.inputs.spec.balance}
        if all(each.spec.validation == self.inputs.spec.validation for each in self.all_inputs):
            settled["validation"] = self.inputs.spec.validation
        return self.spec.model_copy(update=settled).model_dump(
            mode="json", by_alias=True, exclude_defaults=True
        )

    def _validations(self) -> list[ValidationSummary]:
        folds = {(trial.blank.validation, each.fold) for trial in self.trials for each in trial.folds}
        by_name = {each.label: each for inputs in self.all_inputs for each in inputs.spec.validation}
        return [
            ValidationSummary(
                name=name,
                kind=str(each.kind),
                folds=sum(name == label for label, _ in folds) if each.test or each.file else each.folds,
                seed=each.seed,
                repeats=each.repeats,
            )
            for name, each in by_name.items()
        ]

    def _notes(self) -> list[str]:
        notes = []
        for summary in (inputs.summary for inputs in self.all_inputs if inputs.summary.subsample_rows):
            rows = summary.subsample_rows
            notes.append(
                f"{summary.name or 'This run'} is a subsample of {rows:,} rows a draw, not the full protocol."
            )
        for name, tables in self.inputs.columns[0].tests.items():
            if unknown := tables[0].classes[len(self.inputs.columns[0].draws[0].classes) :]:
                notes.append(
                    f"The test rows of {name} have classes that training lacks, which count as errors: "
                    f"{', '.join(unknown)}."
                )
            if 0 < (unlabelled := len(tables[0]) - tables[0].class_counts.sum()) < len(tables[0]):
                notes.append(
                    f"{unlabelled:,} test rows of {name} have no class. They are predicted but not scored."
                )
        if adopted := len(self.tally.adopted):
            notes.append(f"{adopted} {ADOPTED}")
        if self.spec.features and any(snapshot.masked for snapshot in self.inputs.snapshots):
            notes.append("The pages' words are masked. A feature that reads words needs --pages DIR.")
        return notes

    def _versions(self) -> dict[str, str]:
        """Of all that computed folds: here, and where the reference's were computed."""
        here = {"wres": version("wres"), "python": platform.python_version(), **weka_setup()}
        setups = [
            here | ({"java": java} if java else {})
            for java in {each.java for each in self.tally.evaluations.values()}
        ]
        found: dict[str, set[str]] = {}
        for setup in setups + self.tally.adopted_versions or [here]:
            for name, versions in setup.items():
                found.setdefault(name, set()).update(versions.split(", "))
        return {name: ", ".join(sorted(versions)) for name, versions in found.items()}


class _Updates:
    """Writes the results and reports while folds run, and shows the table once every row has a figure."""

    def __init__(self, experiment: Experiment, context: RunContext, out: ResultsFolder) -> None:
        self._experiment, self._context, self._out = experiment, context, out
        self._due, self._saved = time.monotonic() + _WRITE_SECONDS, -1
        self._show_from = time.monotonic() + _FIRST_TABLE_SECONDS
        self._has_all_rows = False

    def __call__(self) -> None:
        tally, now = self._experiment.tally, time.monotonic()
        if tally.recorded == self._saved:
            return
        shows = not self._has_all_rows and now >= self._show_from and tally.all_have_begun()
        if shows or now >= self._due:
            start, self._saved = time.process_time(), tally.recorded
            results = self._experiment.results()
            document = self._out.save(results)
            self._due = time.monotonic() + max(_WRITE_SECONDS, (time.process_time() - start) / _WRITE_SHARE)
            if shows and "partial" in results.statuses:
                for line in (*closing_lines(document), f"The run goes on. Report so far: {self._out.report}"):
                    self._context.say(line)
            self._has_all_rows |= shows


def run(spec: ClassificationSpec, context: RunContext, out: ResultsFolder) -> Results:
    if context.pages:
        spec = with_pages(spec, context.folder, context.pages)
    with context.console.status("Preparing the tables"):
        experiment = Experiment(spec, context.folder)
    tally = experiment.tally
    planned = len(tally.open_jobs())
    tally.take_cached()
    path = reference_for(spec.name, context.reference or bundled_reference())
    # Only frozen tables and the specs with a reference of their own can have folds in the bundled one.
    if context.reference or spec.dataset.frozen or path != bundled_reference():
        reference = read_classification(path)
        experiment.reference = reference.folds_by_key
        if context.reference:
            tally.adopt(reference, experiment.trials)
    adopted = f", {len(tally.adopted)} from the reference" if context.reference else ""
    context.say(f"{spec.name}: {planned} folds, {len(tally.evaluations)} from the cache{adopted}.")
    for trial in filter(tally.is_complete, tally.trials):
        if not trial.blank.setting_of and not spec.dataset.page_sets:
            context.console.print(result_line(tally.result(trial)))
    try:
        run_folds(tally, spec, context, _Updates(experiment, context, out), experiment.reference)
        experiment.decoded += decoder_results(spec, experiment.inputs, context)
    except KeyboardInterrupt:
        context.say("Stopped. The finished folds are kept, and the same command resumes from them.")
        for line in (*closing_lines(out.save(experiment.results())), f"Report so far: {out.report}"):
            context.say(line)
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
    for classifier in _all_classifiers(spec):
        try:
            if classifier.is_weka and classifier.options:
                new_classifier(classifier)
        except WekaError as error:
            raise UsageError(f"{classifier.name}: {str(error).rstrip('.')}. Correct its options.") from None
    jobs = experiment.tally.open_jobs()
    sizes = sorted({len(inputs.columns[0].draws[0]) for inputs in experiment.all_inputs})
    rows = f"{sizes[0]:,}" + f" to {sizes[-1]:,}" * (len(sizes) > 1)
    results = sum(not trial.blank.setting_of for trial in experiment.trials)
    return (
        f"{rows} rows a draw, {results} results from "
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
