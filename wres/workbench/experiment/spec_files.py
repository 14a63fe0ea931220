"""Finding and reading a spec, its JSON Schema, and the starter files of `wres-exp new`."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wres.core.documents import read_json
from wres.core.errors import UsageError, suggestion
from wres.core.files import bundled_folder, write_atomically
from wres.core.validation import validated
from wres.workbench.experiment.results import Results
from wres.workbench.experiment.spec import DEFAULT_TASK, ClassificationSpec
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
    if len(loaded.spec.datasets) > 1 or loaded.spec.dataset.page_sets:
        raise UsageError(
            f"{name}: this command is for one dataset. Write a spec with one 'dataset' and no 'pageSets'."
        )
    return loaded


_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def spec_schema() -> dict[str, Any]:
    schema = ClassificationSpec.model_json_schema()
    # An entry may give `name` alone, and is then the classifier of that name.
    entry = schema["$defs"]["ClassifierEntry"]
    entry["anyOf"] = [{"required": entry.pop("required")}, {"required": ["name"]}]
    schema["oneOf"] = [{"required": ["dataset"]}, {"required": ["datasets"]}]
    return _DIALECT | schema | {"title": "Wres experiment"}


def results_schema() -> dict[str, Any]:
    return _DIALECT | Results.model_json_schema() | {"title": "Wres results"}


FEATURE_FILE = "my_features.py"
_FEATURES = '''"""Your own features. Each returns one value for every element of a page, in document order."""

import numpy as np

from wres.features import Column
from wres.features import feature
from wres.page.page import Page


@feature("mine")
def sibling_count(page: Page) -> Column:
    """How many children the element's parent has."""
    return np.bincount(page.parent + 1)[page.parent + 1]


@feature("mine")
def share_of_parent_width(page: Page) -> Column:
    """The element's width over its parent's."""
    return page.boxes.width / np.maximum(page.boxes.width[page.parent], 1)


@feature("mine", values=["no", "yes"])
def inside_link(page: Page) -> Column:
    """A nominal feature returns the words that it lists."""
    return np.where(page.ancestor_count(page.tags == "a") > 0, "yes", "no")
'''


def write_starter(target: Path) -> tuple[Path, Path]:
    """`target` is a folder, or the spec's own name. Nothing that exists is replaced."""
    spec_path = target if target.suffix.lower() == ".json" else target / "spec.json"
    features_path = spec_path.with_name(FEATURE_FILE)
    for path in (spec_path, features_path):
        if path.exists():
            raise UsageError(f"{path} exists already. Choose another folder.")
    spec = {
        "name": re.sub(r"\.json$", "", target.resolve().name, flags=re.IGNORECASE),
        "description": "Do my features beat the thesis's on unseen sites?",
        "dataset": {"pages": "bundled", "maxItemsPerPage": 12},
        "features": [FEATURE_FILE],
        "featureSets": ["thesis", f"thesis+{features_path.stem}"],
        "balance": {"draws": 1, "seed": 1, "trainingOnly": True},
        "validation": {"kind": "by-site", "folds": 10, "seed": 1},
        "classifiers": ["J48", "RandomForest"],
    }
    members = (f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in spec.items())
    write_atomically(features_path, _FEATURES)
    write_atomically(spec_path, "{\n" + ",\n".join(members) + "\n}\n")
    return spec_path, features_path
