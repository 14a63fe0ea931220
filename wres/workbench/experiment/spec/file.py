"""Finding and reading a spec of any task. Each fault is one line that says where it is."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wres.core.documents import read_json
from wres.core.errors import UsageError, suggestion
from wres.core.files import bundled_folder
from wres.core.validation import validated
from wres.workbench.experiment.spec.base import DEFAULT_TASK
from wres.workbench.experiment.tasks.registry import Task, task_named


@dataclass(frozen=True)
class SpecFile:
    # The paths in the spec are relative to it.
    folder: Path
    task: Task
    spec: Any


def bundled_specs() -> list[Path]:
    return sorted(path for path in bundled_folder("experiments").glob("*.json") if ".schema" not in path.name)


def find_spec(name: str) -> Path:
    """A path, or the name of a bundled spec, with or without `.json` and `experiments/`."""
    if Path(name).is_file():
        return Path(name)
    bundled = {path.stem: path for path in bundled_specs()}
    if (stem := Path(name).as_posix().removeprefix("experiments/").removesuffix(".json")) in bundled:
        return bundled[stem]
    raise UsageError(f"{name}: no such file or bundled spec. {suggestion(Path(name).stem, bundled)}")


def load_spec(given: str | Path | Mapping[str, Any]) -> SpecFile:
    """From a file, or from what one would hold."""
    source: str | Path
    if isinstance(given, Mapping):
        source, folder, name, document = (
            "the spec",
            Path(),
            "experiment",
            json.loads(json.dumps(dict(given), default=_plain)),
        )
    else:
        source = find_spec(str(given))
        folder, name, document = source.parent, source.stem, read_json(source)
    if not isinstance(document, dict):
        raise UsageError(f"{source}: a spec is a JSON object. `wres-exp new` writes one to start from.")
    task = task_named(document.get("task", DEFAULT_TASK), source)
    return SpecFile(folder, task, validated(task.spec, {"name": name} | document, source))


def _plain(value: Any) -> Any:
    """A notebook has paths, ranges and NumPy's numbers where JSON has none."""
    if isinstance(value, range | np.ndarray | np.generic):
        return np.asarray(value).tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise UsageError(
        f"the spec holds a {type(value).__name__}. Give what JSON can hold; save data as a CSV file."
    )


def load_classification_spec(name: str | Path) -> SpecFile:
    loaded = load_spec(name)
    if loaded.spec.task != DEFAULT_TASK:
        raise UsageError(
            f"{name}: this command is not for the task {loaded.spec.task!r}. Use `wres-exp run`."
        )
    if len(loaded.spec.datasets) > 1:
        raise UsageError(f"{name}: this command is for one dataset. Write a spec with one 'dataset'.")
    return loaded
