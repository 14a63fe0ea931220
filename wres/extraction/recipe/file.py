"""The recipe file. docs/recipes.md explains its keys."""

import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from wres.core.documents import read_json
from wres.core.errors import UsageError
from wres.core.files import write_atomically
from wres.core.validation import validated
from wres.extraction.fields.knowledge import RESERVED, ValueType
from wres.extraction.recipe.css import compiled
from wres.page.labels import PARTS

VERSION = 1


def _css(selector: str) -> str:
    compiled(selector)
    return selector


def checked_name(name: str) -> str:
    if not name.strip() or (name in RESERVED and name not in PARTS):
        taken = ", ".join(each for each in RESERVED if each not in PARTS)
        raise UsageError(f"{name!r} cannot name a column. Choose any other name than {taken}.")
    return name


Selector = Annotated[str, Field(max_length=2000), AfterValidator(_css)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Look(_Part):
    """What a selector matched when it was made. It counts for nothing once that selector is edited."""

    selector: str = ""
    # The tags down to it.
    path: str = ""
    classes: str = ""
    examples: tuple[str, ...] = ()
    # Each from 0 to 1.
    traits: dict[str, float] = {}


class Column(_Part):
    name: Annotated[str, AfterValidator(checked_name)]
    # None for a field that only the page's markup gives.
    selector: Selector | None = None
    type: ValueType | None = None
    label: str | None = None
    # Which piece of the element's bare text: from 1, or from -1 for the last.
    piece: int | None = None
    pattern: re.Pattern[str] | None = None
    # The like links beside it belong to it.
    links: bool = False
    # It is one line of a postal address, and the other belongs to it.
    address: bool = False
    required: bool = False
    seen: Look | None = None

    @property
    def look(self) -> Look | None:
        return self.seen if self.seen and self.seen.selector == self.selector else None

    @property
    def is_by_place(self) -> bool:
        return ":nth-" in str(self.selector)

    @property
    def coverage(self) -> float:
        """The share of the items that had it; 0 where that is not known."""
        return self.look.traits.get("coverage", 0) if self.look else 0


class Recipe(_Part):
    format: Literal["wres-recipe"] = "wres-recipe"
    version: int
    source: str = ""
    items: Selector
    # An item runs on through its next siblings, up to the next item and to so many elements in all.
    spans: int = Field(default=1, ge=1)
    columns: tuple[Column, ...] = Field(min_length=1, max_length=1000)
    seen: Look | None = None

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        names = [column.name for column in self.columns]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two columns are named {twice[0]!r}. Rename one")
        return self

    @property
    def look(self) -> Look | None:
        return self.seen if self.seen and self.seen.selector == self.items else None

    @property
    def usual_columns(self) -> list[Column]:
        """Those that every item had."""
        return [each for each in self.columns if each.coverage == 1]

    def as_json(self) -> dict[str, Any]:
        return {"format": self.format, **self.model_dump(mode="json", exclude_defaults=True)}

    def as_text(self) -> str:
        """What is not for a person to edit stands on one line."""
        text = json.dumps(self.as_json(), ensure_ascii=False, indent=2)
        seen = re.compile(r'^( +)("seen": )(\{$.*?^\1\})', re.MULTILINE | re.DOTALL)
        return seen.sub(lambda found: found[1] + found[2] + re.sub(r"\n *", " ", found[3]), text) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(Path(path), self.as_text())


def load_recipe(path: Path) -> Recipe:
    document = read_json(path)
    if not isinstance(document, dict) or not {"items", "columns"} & set(document):
        raise UsageError(f"{path}: not a recipe. Make one with `wres recipe`.")
    if (version := document.get("version", VERSION)) not in (VERSION, str(VERSION)):
        raise UsageError(
            f"{path}: recipe version {version} is unknown; this Wres reads {VERSION}. Upgrade Wres."
        )
    return validated(Recipe, document, path)
