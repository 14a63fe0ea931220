"""The kinds of experiment. A spec's `task` chooses one; without it, it is `classification`.

A task is a module with a pydantic model `Spec` and two functions:

    def run(spec: Spec, context: RunContext) -> bool: ...   # writes into context.out; False if a part failed
    def report(folder: Path) -> None: ...                   # writes the reports again from results.json

It may have `check(spec, folder) -> str` too, which `wres-exp validate` calls and prints.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

from rich.console import Console

from wres.core.files import bundled_folder

DEFAULT_TASK = "classification"
TASKS = {
    "classification": "wres.experiment.classification",
    "clustering": "wres.experiment.clustering",
    "relevancy": "wres.experiment.relevancy",
}


@dataclass(frozen=True)
class RunContext:
    # The spec's folder, to which the paths in it are relative.
    folder: Path
    out: Path
    console: Console
    jobs: int = 1
    # `--pages`: labelled pages in place of the spec's own.
    pages: Path | None = None
    scheduler: str | None = None
    # `--from-reference`: results whose folds are taken over.
    reference: Path | None = None
    # `--fresh`: nothing is taken from the cache.
    fresh: bool = False


def bundled_reference() -> Path:
    return bundled_folder("experiments") / "reference" / "results.json"


def task_module(task: str) -> ModuleType:
    return import_module(TASKS[task])
