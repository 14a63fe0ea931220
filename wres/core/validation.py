"""A document checked against its pydantic model. The fault is one line that says where it is."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from wres.core.errors import UsageError, suggestion

Shape = TypeVar("Shape", bound=BaseModel)


def validated(model: type[Shape], document: Any, name: str | Path) -> Shape:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise UsageError(f"{name}: {_explained(error, model, document)}") from None
    except UsageError as error:
        raise UsageError(f"{name}: {error}") from None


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
