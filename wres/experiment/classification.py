"""The task `classification`: Weka's classifiers on the elements of pages, or on any ARFF file."""

import platform
import time
from importlib.metadata import version
from pathlib import Path

from wres.core.errors import UsageError
from wres.core.executor import available_cores
from wres.experiment.costs import duration, expected_seconds
from wres.experiment.error_pages import error_pages
from wres.experiment.inputs import load_inputs, with_pages
from wres.experiment.page_level import decoder_results, per_element_cells, per_element_results
from wres.experiment.plan import plan
from wres.experiment.results import PageResults, Results, ValidationSummary, read_results, write_results
from wres.experiment.runner import run_folds
from wres.experiment.spec import Spec
from wres.experiment.spec_file import suggestion
from wres.experiment.tally import Tally
from wres.experiment.tasks import RunContext
from wres.experiment.terminal import printable, result_line
from wres.weka.classifiers import new_classifier
from wres.weka.jars import weka_version
from wres.weka.jvm import WekaError

__all__ = ["Spec", "check", "report", "run"]

# While folds run, the files are written at most this often, and take at most this share of the time.
_WRITE_SECONDS = 15
_WRITE_SHARE = 0.03


class Experiment:
    def __init__(self, spec: Spec, folder: Path) -> None:
        self.spec = spec
        self.inputs = load_inputs(spec, folder)
        names = [columns.name for columns in self.inputs.columns]
        if spec.baseline is not None and spec.baseline not in names:
            raise UsageError(
                f"the baseline {spec.baseline!r} is not in the run. {suggestion(spec.baseline, names)}"
            )
        self.cells = plan(spec, self.inputs, folder)
        self.page_cells = per_element_cells(spec, self.inputs)
        self.tally = Tally(self.cells + self.page_cells)
        self.decoded: list[PageResults] = []

    def results(self) -> Results:
        spec, tally, inputs = self.spec, self.tally, self.inputs
        rows = {cell: tally.result(cell) for cell in self.cells}
        folds = {
            c.blank.validation: len(c.folds) // inputs.summary.draws for c in self.cells if c.blank.is_main
        }
        return Results(
            name=spec.name,
            description=spec.description,
            notes=self._notes(),
            compare_with=spec.compare_with,
            baseline=spec.baseline or inputs.columns[0].name,
            versions=self._versions(),
            machine=_machine(),
            spec=spec.model_dump(mode="json", by_alias=True, exclude_defaults=True),
            dataset=inputs.summary,
            validations=[
                ValidationSummary(name=each.label, kind=each.kind, folds=folds[each.label], seed=each.seed)
                for each in spec.validation
            ],
            classes=list(inputs.columns[0].draws[0].classes),
            results=list(rows.values()),
            importance=[each for cell in self.cells for each in tally.importance(cell)],
            page_results=[per_element_results(tally, c, inputs.snapshots) for c in self.page_cells]
            + self.decoded,
            error_pages=error_pages(tally, rows, inputs.snapshots),
        )

    def _notes(self) -> list[str]:
        notes = []
        if rows := self.inputs.summary.subsample_rows:
            notes.append(f"This run is a subsample of {rows:,} rows a draw, not the full protocol.")
        if adopted := len(self.tally.adopted):
            notes.append(f"{adopted} folds were taken from reference results, not computed in this run.")
        if self.spec.features and any(snapshot.masked for snapshot in self.inputs.snapshots):
            notes.append("The pages' words are masked. A feature that reads words needs --pages DIR.")
        return notes

    def _versions(self) -> dict[str, str]:
        javas = ", ".join(sorted({evaluation.java for evaluation in self.tally.evaluations.values()}))
        return {
            "wres": version("wres"),
            "weka": weka_version(),
            **({"java": javas} if javas else {}),
            "python": platform.python_version(),
            "scikit-learn": version("scikit-learn"),
        }


class _Writer:
    """Lets the results and reports fill in while folds run."""

    def __init__(self, experiment: Experiment, folder: Path) -> None:
        self._experiment, self._folder = experiment, folder
        self._due = time.monotonic() + _WRITE_SECONDS
        self._written = -1

    def write_if_due(self) -> None:
        if time.monotonic() >= self._due and self._experiment.tally.recorded != self._written:
            self.write()

    def write(self) -> Results:
        from wres.experiment.report import write_reports

        start, self._written = time.process_time(), self._experiment.tally.recorded
        results = self._experiment.results()
        write_results(results, self._folder)
        write_reports(results, self._folder)
        self._due = time.monotonic() + max(_WRITE_SECONDS, (time.process_time() - start) / _WRITE_SHARE)
        return results


def run(spec: Spec, context: RunContext) -> bool:
    def say(text: str) -> None:
        context.console.print(printable(text), markup=False, soft_wrap=True)

    if context.pages:
        spec = with_pages(spec, context.folder, context.pages)
    with context.console.status("Preparing the tables"):
        experiment = Experiment(spec, context.folder)
    # A folder that cannot be written must not come to light hours later.
    context.out.mkdir(parents=True, exist_ok=True)
    tally = experiment.tally
    planned = len(tally.open_jobs())
    if not context.fresh:
        tally.take_cached()
    if context.reference:
        tally.adopt(read_results(context.reference), experiment.cells)
    adopted = f", {len(tally.adopted)} from the reference" if context.reference else ""
    say(f"{spec.name}: {planned} folds, {len(tally.evaluations)} from the cache{adopted}.")
    for cell in filter(tally.is_complete, tally.cells):
        context.console.print(result_line(tally.result(cell)), soft_wrap=True)
    writer = _Writer(experiment, context.out)
    try:
        run_folds(tally, spec, context, writer.write_if_due)
        experiment.decoded += decoder_results(spec, experiment.inputs, context)
    except KeyboardInterrupt:
        say("Stopped. The finished folds are kept, and the same command goes on from them.")
        writer.write()
        raise
    results = writer.write()
    for pages in results.page_results:
        fully = sum(page.verdict == "fully" for page in pages.pages)
        outcome = pages.reason or f"{fully} of {len(pages.pages)} pages fully extracted"
        say(f"{pages.classifier}, {pages.feature_set}, {pages.method}: {outcome}")
    from wres.experiment.report import headline

    say(headline(results))
    return {row.status for row in results.results} | {row.status for row in results.page_results} == {"ok"}


def check(spec: Spec, folder: Path) -> str:
    """Reads the data, computes the features and lets Weka judge the options. Trains nothing."""
    experiment = Experiment(spec, folder)
    for classifier in (entry.resolved() for entry in spec.classifiers):
        try:
            if classifier.options:
                new_classifier(classifier)
        except WekaError as error:
            raise UsageError(f"{classifier.name}: {str(error).rstrip('.')}. Correct its options.") from None
    jobs = experiment.tally.open_jobs()
    return (
        f"{len(experiment.inputs.columns[0].draws[0]):,} rows a draw, {len(experiment.cells)} results from "
        f"{len(jobs)} folds, very roughly {duration(sum(map(expected_seconds, jobs)))} on one core."
    )


def report(folder: Path) -> None:
    from wres.experiment.report import write_reports

    write_reports(read_results(folder), folder)


def _machine() -> str:
    processor = platform.machine()
    if (described := Path("/proc/cpuinfo")).is_file():
        lines = described.read_text().splitlines()
        processor = next(
            (line.partition(":")[2].strip() for line in lines if line.startswith("model name")), processor
        )
    return f"{processor}, {available_cores()} cores, {platform.system()}"
