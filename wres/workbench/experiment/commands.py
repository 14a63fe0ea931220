"""What the commands of `wres-exp` do, one function each."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wres.core.cache import ignoring_cache
from wres.core.errors import UsageError, suggestion
from wres.core.files import bundled_folder
from wres.workbench.experiment.data.frozen import write_frozen
from wres.workbench.experiment.data.inputs import load_inputs
from wres.workbench.experiment.data.saved_folds import write_folds
from wres.workbench.experiment.output import ResultsFolder
from wres.workbench.experiment.report.formats import closing_lines, write_document
from wres.workbench.experiment.results import FILE_NAME, BaseResults
from wres.workbench.experiment.run.plan import cut_folds
from wres.workbench.experiment.run.runner import RunContext
from wres.workbench.experiment.spec_files import load_classification_spec, load_spec
from wres.workbench.experiment.tasks.registry import read_results, task_named


def bundled_reference() -> Path:
    return bundled_folder("experiments") / "reference"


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
        context.say(f"This run has no result, so {out} keeps the earlier one.")
        return results, None
    context.say(f"Report: {(out / 'report.html').resolve()}")
    return results, out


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
    named = {each.label: each for each in loaded.spec.validation}
    if (chosen := named.get(validation or next(iter(named)))) is None:
        raise UsageError(f"{name} has no validation {validation!r}. {suggestion(str(validation), named)}")
    if chosen.test:
        raise UsageError("a separate test set has no folds to save. Share its file.")
    columns = load_inputs(loaded.spec, loaded.folder).columns[0]
    write_folds(out, columns.draws, cut_folds(chosen, columns, loaded.folder))


def freeze_tables(name: str, out: Path) -> str:
    """Says what it wrote."""
    loaded = load_classification_spec(name)
    inputs = load_inputs(loaded.spec, loaded.folder)
    if len(inputs.columns) > 1 or inputs.summary.balanced_training_only:
        raise UsageError(
            f"{name}: frozen tables have one feature set and no 'trainingOnly'. Change the spec."
        )
    [columns] = inputs.columns
    write_frozen(out, columns.draws, columns.name, loaded.spec.dataset, inputs.summary)
    return f"{len(columns.draws)} tables of {len(columns.draws[0]):,} rows are in {out}."
