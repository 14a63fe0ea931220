"""The kinds of experiment. The `task` of a spec, or of its results, chooses one."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from wres.core.documents import read_json
from wres.core.errors import UsageError, suggestion
from wres.core.files import bundled_folder
from wres.core.validation import validated
from wres.workbench.experiment.output import ResultsFolder
from wres.workbench.experiment.report.document import Document
from wres.workbench.experiment.results import FILE_NAME, BaseResults, Results
from wres.workbench.experiment.run.runner import RunContext
from wres.workbench.experiment.spec import DEFAULT_TASK, BaseSpec

# Each is a module of this package, with a `TASK`.
TASKS = (DEFAULT_TASK, "clustering", "relevancy")


@dataclass(frozen=True)
class Task:
    spec: type[BaseSpec]
    results: type[BaseResults]
    run: Callable[[Any, RunContext, ResultsFolder], BaseResults]
    report: Callable[[Any], Document]
    # What `wres-exp validate` does beyond reading the spec, and says.
    check: Callable[[Any, Path], str] = lambda spec, folder: ""


def task_named(name: object, source: str | Path) -> Task:
    if name not in TASKS:
        raise UsageError(f"{source}: unknown task {name!r}. {suggestion(str(name), TASKS)}")
    return import_module(f"{__package__}.{name}").TASK


def read_results(path: Path) -> Any:
    """`path` is a results.json or its folder."""
    file = path / FILE_NAME if path.is_dir() else path
    document = read_json(file) if file.is_file() else None
    if not isinstance(document, dict) or document.get("format") != "wres-results":
        raise UsageError(f"{file}: no results are there. Name the folder that `wres-exp run` wrote.")
    return validated(task_named(document.get("task", DEFAULT_TASK), file).results, document, file)


def read_classification(path: Path) -> Results:
    if not isinstance(results := read_results(path), Results):
        raise UsageError(f"{path}: results of the task {results.task!r} have no folds. Name another run.")
    return results


def bundled_reference() -> Path:
    return bundled_folder("experiments") / "reference"


def reference_for(name: str, reference: Path) -> Path:
    """The results in the sub-folder with the spec's name, and else those of `reference` itself."""
    return reference / name if name and os.path.isfile(reference / name / FILE_NAME) else reference
