"""A spec's way to name a classifier, or one for each point of a grid of options."""

import json
import math
import re
from itertools import product
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from wres.learning.weka.classifiers import Classifier, find_class, find_classifier
from wres.workbench.experiment.spec.base import SpecPart, listed

MOST_SETTINGS = 1000
OptionValue = bool | int | float | str
OptionValues = Annotated[
    list[OptionValue], Field(min_length=1), BeforeValidator(listed, list[OptionValue] | OptionValue)
]


class ClassifierEntry(SpecPart):
    class_name: str = Field(alias="class")
    """Any of Weka's classifiers, by its short or its full name."""
    name: str | None = None
    options: str = ""
    """As on Weka's command line."""
    grid: dict[str, OptionValues] = Field(default_factory=dict)
    """The values to try for each option, as in {"-C": [0.1, 0.25]}. true and false set and omit a flag."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, entry: Any) -> Any:
        if isinstance(entry, str):
            found = find_classifier(entry)
            return {"class": found.class_name, "options": found.options}
        if isinstance(entry, dict) and "name" in entry and "class" not in entry:
            return {key: value for key, value in entry.items() if key != "name"} | {"class": entry["name"]}
        return entry

    @model_validator(mode="after")
    def _has_a_sound_grid(self) -> Self:
        for option in self.grid:
            if not re.fullmatch(r"-[A-Za-z][\w-]*", option):
                raise ValueError(
                    f"the key {option!r} of 'grid' is no option. Write it as Weka does, such as '-C'"
                )
            if option in self.options.partition("-- ")[0].split():
                raise ValueError(f"{option} stands in both 'options' and 'grid'. Keep one")
        if (settings := math.prod(map(len, self.grid.values()))) > MOST_SETTINGS:
            raise ValueError(
                f"'grid' has {settings:,} settings, and the limit is {MOST_SETTINGS:,}. Try fewer values"
            )
        return self

    def resolved(self) -> list[Classifier]:
        """One for each setting of the grid."""
        # What follows `--` belongs to the classifier inside.
        own, dashes, inner = self.options.partition("-- ")
        classifiers = []
        for values in product(*self.grid.values()):
            setting = " ".join(filter(None, map(_option, self.grid, values)))
            options = " ".join(filter(None, [own.strip(), setting, dashes + inner]))
            found = find_classifier(f"{find_class(self.class_name)} {options}")
            name = f"{self.name} {setting}".strip() if self.name else found.name
            classifiers.append(Classifier(name, found.class_name, found.options))
        return classifiers


def _option(option: str, value: OptionValue) -> str:
    if isinstance(value, bool):
        return option if value else ""
    return f"{option} {json.dumps(value, ensure_ascii=False) if ' ' in str(value) else value}"
