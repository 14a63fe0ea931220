"""What the commands of `wres-exp` do, one function each."""

import os
import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wres.core.cache import ignoring_cache
from wres.core.documents import readable_json
from wres.core.errors import UsageError, suggestion
from wres.core.files import bundled_folder, write_atomically
from wres.learning.weka.classifiers import find_classifier
from wres.learning.weka.jars import package_jars, weka_jar
from wres.workbench.experiment.data.frozen import table_file, write_frozen
from wres.workbench.experiment.data.inputs import load_inputs
from wres.workbench.experiment.data.saved_folds import Draws, write_folds
from wres.workbench.experiment.output import ResultsFolder
from wres.workbench.experiment.report.formats import closing_lines, write_document
from wres.workbench.experiment.results import ADOPTED, FILE_NAME, BaseResults, Results
from wres.workbench.experiment.run.plan import cut_folds
from wres.workbench.experiment.run.runner import RunContext
from wres.workbench.experiment.spec import ClassificationSpec
from wres.workbench.experiment.spec_files import load_classification_spec, load_spec
from wres.workbench.experiment.tasks.registry import bundled_reference, read_results, task_named


def results_path(path: Path) -> Path:
    """The bundled references go by their paths in a checkout, from any folder."""
    bundled = bundled_folder("experiments").parent / path
    return bundled if not path.exists() and bundled.is_relative_to(bundled_reference()) else path


def run_spec(
    name: str | Mapping[str, Any], out: Path | None, **settings: Any
) -> tuple[BaseResults, Path | None]:
    """The results, and their folder unless it kept an earlier run. `settings` are a `RunContext`'s."""
    loaded = load_spec(name)
    context = RunContext(loaded.folder, **settings)
    out = out or Path("results", re.sub(r"[^\w+-]+", "_", loaded.spec.name) or "experiment")
    folder = ResultsFolder(out, loaded.task.report, holds_results(out))
    with ignoring_cache(context.fresh):
        results = loaded.task.run(loaded.spec, context, folder)
    for line in closing_lines(folder.save(results)):
        context.say(line)
    if folder.holds_earlier_run:
        context.say(f"This run has no result, so {out} keeps the earlier one. Report: {folder.report}")
        return results, None
    context.say(f"Report: {folder.report}")
    return results, out


def write_reference(results: BaseResults, folder: Path) -> Path:
    """The figures and folds alone, without the models and drawings that would swell a repository."""
    if not isinstance(results, Results):
        raise UsageError(f"results of the task {results.task!r} have no folds. Leave out --write-reference.")
    lean = results.model_copy(deep=True, update={"error_pages": [], "reference_check": None})
    lean.notes = [note for note in lean.notes if ADOPTED not in note]
    for result in lean.results:
        result.model = None
    write_atomically(folder / FILE_NAME, readable_json(lean.model_dump(mode="json", exclude_none=True)))
    return folder / FILE_NAME


def holds_results(folder: Path) -> bool:
    """A results.json that cannot be read may be worth keeping too."""
    try:
        return (folder / FILE_NAME).is_file() and "ok" in read_results(folder).statuses
    except UsageError:
        return True


def report_again(name: Path, out: Path | None = None) -> Path:
    path = results_path(name)
    results, folder = read_results(path), out or (path if path.is_dir() else path.parent)
    if folder.is_file():
        raise UsageError(f"{folder} is a file. Give --out a folder.")
    if (folder / FILE_NAME).is_file() and read_results(folder) != results:
        raise UsageError(
            f"{folder} holds other results, and their report would be lost. Give --out another folder."
        )
    write_document(task_named(results.task, path).report(results), folder)
    return (folder / "report.html").resolve()


def save_folds(name: str, validation: str | None, out: Path) -> None:
    loaded = load_classification_spec(name)

    def folds_of(spec: ClassificationSpec) -> Draws:
        inputs = load_inputs(spec, loaded.folder)
        named = {each.label: each for each in inputs.spec.validation}
        if (chosen := named.get(validation or next(iter(named)))) is None:
            raise UsageError(f"{name} has no validation {validation!r}. {suggestion(str(validation), named)}")
        if chosen.test:
            raise UsageError("a separate test set has no folds to save. Share its file.")
        columns = inputs.columns[0]
        return list(zip(columns.draws, cut_folds(chosen, columns, loaded.folder), strict=True))

    as_frozen = loaded.spec.with_default_balance(False)
    differs = as_frozen is not loaded.spec and not loaded.spec.compare_with
    write_folds(out, folds_of(loaded.spec), folds_of(as_frozen) if differs else ())


def freeze_tables(name: str, out: Path) -> str:
    """Says what it wrote, and how Weka's command line runs it."""
    loaded = load_classification_spec(name)
    inputs = load_inputs(loaded.spec.with_default_balance(False), loaded.folder)
    if len(inputs.columns) > 1 or inputs.summary.balanced_training_only:
        raise UsageError(
            f"{name}: frozen tables have one feature set and no 'trainingOnly'. Change the spec."
        )
    [columns] = inputs.columns
    write_frozen(out, columns.draws, columns.name, loaded.spec.dataset, inputs.summary)
    tables = f"{len(columns.draws)} table{'s' * (len(columns.draws) > 1)}"
    lines = [f"Wrote {tables} of {len(columns.draws[0]):,} rows to {out}."]
    if inputs.summary.balance_seed is not None:
        lines.append("The rows are balanced, so figures on them are higher than on all rows.")
    return "\n".join([*lines, "To cross-validate with Weka's command line:", _weka_command(inputs.spec, out)])


def _weka_command(spec: ClassificationSpec, frozen: Path) -> str:
    """With the spec's first classifier that Weka's jar has."""
    plain = (each.classifier for each in spec.classifiers if not each.grid)
    stock = (each for each in plain if each.is_weka and each.short_class_name != "LibSVM")
    classifier, validation = next(stock, find_classifier("J48")), spec.validation[0]
    class_path = os.pathsep.join(map(str, [weka_jar().parent / "*", *package_jars()]))
    words = ["java", "-cp", class_path, classifier.class_name, "-t", str(table_file(frozen, 0))]
    words += ["-x", str(validation.folds), "-s", str(validation.seed)]
    # Without -D its ADTree does not fit in the heap.
    words += ["-D"] * (classifier.short_class_name == "BayesNet" and not classifier.options)
    return f"{shlex.join(words)} {classifier.options}".strip()
