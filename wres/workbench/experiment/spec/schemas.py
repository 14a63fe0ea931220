"""The published JSON Schemas, made from the models that read and write the files."""

from typing import Any

from wres.workbench.experiment.results.classification import Results
from wres.workbench.experiment.spec.classification import ClassificationSpec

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
