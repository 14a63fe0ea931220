"""Finding and reading a spec of any task. Each fault is one line that says where it is."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from wres.core.errors import UsageError
from wres.core.files import bundled_folder
from wres.experiment.json_text import read_json
from wres.experiment.tasks import DEFAULT_TASK, TASKS, task_module


class SpecPart(BaseModel):
    """Keys are camelCase, and an unknown one is an error."""

    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, use_attribute_docstrings=True
    )


class BaseSpec(SpecPart):
    """The keys that the specs of all tasks have."""

    schema_address: str | None = Field(default=None, alias="$schema")
    """For editors. Wres does not read it."""
    task: str = DEFAULT_TASK
    name: str = ""
    """The default is the name of the file."""
    description: str = ""


@dataclass(frozen=True)
class SpecFile:
    path: Path
    task: ModuleType
    spec: Any


def bundled_specs() -> list[Path]:
    return sorted(path for path in bundled_folder("experiments").glob("*.json") if _is_spec(path))


def _is_spec(path: Path) -> bool:
    return not {"dataset", "task"}.isdisjoint(read_json(path))


def find_spec(name: str) -> Path:
    """A path, or the name of a bundled spec, with or without `.json` and `experiments/`."""
    if Path(name).is_file():
        return Path(name)
    bundled = {path.stem: path for path in bundled_specs()}
    if (stem := Path(name).as_posix().removeprefix("experiments/").removesuffix(".json")) in bundled:
        return bundled[stem]
    raise UsageError(f"{name}: no such file or bundled spec. {suggestion(Path(name).stem, bundled)}")


def load_spec(name: str | Path) -> SpecFile:
    path = find_spec(str(name))
    document = read_json(path)
    if not isinstance(document, dict):
        raise UsageError(f"{path}: a spec is a JSON object. `wres-exp new` writes one to start from.")
    kind = str(document.get("task", DEFAULT_TASK))
    if kind not in TASKS:
        raise UsageError(f"{path}: unknown task {kind!r}. {suggestion(kind, TASKS)}")
    task = task_module(kind)
    if "name" in task.Spec.model_fields:
        document.setdefault("name", path.stem)
    try:
        return SpecFile(path, task, task.Spec.model_validate(document))
    except ValidationError as error:
        raise UsageError(f"{path}: {_explained(error, task.Spec, document)}") from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def load_classification_spec(name: str | Path) -> SpecFile:
    loaded = load_spec(name)
    if loaded.spec.task != DEFAULT_TASK:
        raise UsageError(
            f"{name}: this command is not for the task {loaded.spec.task!r}. Use `wres-exp run`."
        )
    return loaded


def suggestion(word: str, choices: Iterable[str]) -> str:
    by_lower_case = {choice.lower(): choice for choice in choices}
    if nearest := difflib.get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.5):
        return f"Did you mean {by_lower_case[nearest[0]]!r}?"
    return f"Choose from {', '.join(by_lower_case.values())}."


def _explained(error: ValidationError, model: type[BaseModel], document: Any) -> str:
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    fault: Mapping[str, Any] = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    *within, key = fault["loc"] or ("",)
    inside = f" in {_place(within, document)}" if within else ""
    if fault["type"] == "extra_forbidden":
        return f"unknown key {key!r}{inside}. {suggestion(str(key), _keys(model, within))}"
    if fault["type"] == "missing":
        return f"the key {key!r} is missing{inside}. Add it."
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if fault["type"] == "model_type":
        message = "Input should be an object"
    if not isinstance(fault["input"], dict | list):
        message += f", not {fault['input']!r}"
    return f"{_place(fault['loc'], document)}: {message}.".removeprefix(": ")


def _place(steps: Iterable[str | int], document: Any) -> str:
    """The path as the user wrote it: a lone value that stands for a list of one has no index."""
    place = ""
    for step in steps:
        if isinstance(step, int) and isinstance(document, list):
            place, document = f"{place}[{step}]", document[step]
        elif isinstance(step, str) and isinstance(document, dict):
            place, document = f"{place}.{step}", document.get(step)
    return place.removeprefix(".")


def _keys(model: type[BaseModel], steps: Iterable[str | int]) -> list[str]:
    for step in steps:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if step in fields:
            model = _model_in(fields[str(step)].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
