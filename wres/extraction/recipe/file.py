"""The recipe file, and the migration of older versions. docs/recipes.md explains its keys."""

import base64
import hashlib
import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from wres.core.documents import read_json
from wres.core.errors import UsageError, malformed
from wres.core.files import write_atomically
from wres.core.patterns import Pattern
from wres.core.validation import validated
from wres.extraction.knowledge import RESERVED, ValueType
from wres.extraction.recipe.css import parsed
from wres.page.labels import PARTS

VERSION = 2
MAX_COLUMNS = 1000
# The item's own keys that a recipe's column can fill.
ITEM_KEYS = (*PARTS, "url")
# In place of a hash: the item had no value, or the recipe does not say.
ABSENT, UNKNOWN = ".", "?"


def digest(*texts: str, length: int = 4) -> str:
    """A short hash, which stands in the file for text of the page. White space is ignored."""
    joined = "\n".join("".join(text.split()) for text in texts).encode("utf-8", "surrogatepass")
    return base64.urlsafe_b64encode(hashlib.blake2s(joined).digest()).decode()[:length]


def key_digest(text: str) -> str:
    """Longer, because an item's key is searched for in the whole page."""
    return digest(text, length=8)


def checked_name(name: str) -> str:
    if not name.strip() or (name in RESERVED and name not in ITEM_KEYS):
        taken = ", ".join(each for each in RESERVED if each not in ITEM_KEYS)
        raise UsageError(f"{name!r} cannot be a column's name. Choose any name other than {taken}.")
    return name


Selector = Annotated[str, Field(max_length=2000), AfterValidator(lambda text: parsed(text) and text)]
PatternText = Annotated[str, AfterValidator(lambda text: Pattern(text).text)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Profile(_Section):
    """What a selector matched when it was made. It is ignored once that selector is edited.

    A string that holds several entries separates them by spaces.
    """

    selector: str = ""
    # The tags down to a typical match, and that match's classes.
    path: str = ""
    classes: str = ""
    # Each from 0 to 1.
    features: dict[str, float] = {}
    # Hashes of the tags and classes down to each match.
    signatures: str = ""


class ColumnProfile(Profile):
    piece: int | None = None
    attribute: str | None = None
    # For each sample item, a hash of its key and its value together.
    values: str = ""
    # The signatures of the other elements that the selector could slip to.
    rivals: str = ""
    # Where the value stood among those elements, as in `2/3`. The commonest comes first.
    positions: str = ""
    # How many pieces the element's text had, if that was the same in every item.
    piece_count: int = 0
    # Where the selector's match stood in the items that lacked the value.
    misses: str = ""
    # For each sample item, a hash of the value that would move up if this one were removed.
    seconds: str = ""
    # The classes that led to the value in every item.
    names: str = ""


class ListProfile(Profile):
    # For each sample item, a hash of the text that identifies it, and one of all that it shows.
    keys: str = ""
    contents: str = ""
    count: int = 0
    # The element that held the items, and the uniquely named elements around it.
    container: Selector | None = None
    container_signature: str = ""
    ancestors: tuple[Selector, ...] = ()
    # The tag and the hash of the list's heading, and the hashes of the page's other headings.
    heading: str = ""
    other_headings: str = ""


class ColumnRule(_Section):
    name: Annotated[str, AfterValidator(checked_name)]
    # None for a field that only the page's markup gives.
    selector: Selector | None = None
    # The value is this attribute of the element, and not its text.
    attribute: str | None = None
    type: ValueType | None = None
    # The entity whose values it has, if the column was renamed.
    entity: str | None = None
    label: str | None = None
    # Which piece of the element's bare text: from 1, or from -1 for the last.
    piece: int | None = None
    pattern: PatternText | None = None
    # The similar links beside it belong to it.
    links: bool = False
    # It is one line of a postal address, and the other belongs to it.
    address: bool = False
    # Its value is the heading above several items, such as a day's date. It has no selector.
    section: bool = False
    required: bool = False
    seen: ColumnProfile | None = None

    @property
    def profile(self) -> ColumnProfile | None:
        seen, own = self.seen, (self.selector, self.piece, self.attribute)
        return seen if seen and (seen.selector, seen.piece, seen.attribute) == own else None

    @property
    def source(self) -> str | None:
        """The attribute that holds the value; None for the element's text."""
        return self.attribute or ("picture" if self.name == "thumbnail" else None)

    @property
    def is_current_price(self) -> bool:
        is_old = (self.entity or self.name) == "oldPrice" or self.feature("struck")
        return (self.type or self.name) == "price" and not (is_old or self.pattern)

    @property
    def is_positional(self) -> bool:
        return ":nth-" in str(self.selector)

    @property
    def coverage(self) -> float:
        """The fraction of the items that had it; 0 where that is not known."""
        return self.feature("coverage")

    def feature(self, name: str) -> float:
        return self.profile.features.get(name, 0) if self.profile else 0


class Exclusion(_Section):
    """An item is left out if any of these holds."""

    # One of its elements shows just this text.
    text: str | None = Field(default=None, min_length=1)
    # These words occur in it.
    contains: str | None = Field(default=None, min_length=1)
    selector: Selector | None = None

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not (self.text or self.contains or self.selector):
            raise ValueError("the rule is empty. Give it a text, contains or selector")
        return self


class Recipe(_Section):
    format: Literal["wres-recipe"] = "wres-recipe"
    version: int
    source: str = ""
    items: Selector
    # An item runs on through its next siblings, up to the next item and to so many elements in all.
    spans: int = Field(default=1, ge=1)
    without: tuple[Exclusion, ...] = ()
    columns: tuple[ColumnRule, ...] = Field(min_length=1, max_length=MAX_COLUMNS)
    seen: ListProfile | None = None

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        name, uses = Counter(column.name for column in self.columns).most_common(1)[0]
        if uses > 1:
            raise ValueError(f"two columns are named {name!r}. Rename one")
        return self

    def __repr__(self) -> str:
        return f"Recipe(items={self.items!r}, columns={[column.name for column in self.columns]})"

    __str__ = __repr__

    @property
    def profile(self) -> ListProfile | None:
        return self.seen if self.seen and self.seen.selector == self.items else None

    @property
    def usual_columns(self) -> list[ColumnRule]:
        """The columns that every item had."""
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
    version = str(document.get("version", VERSION)).removesuffix(".0")
    if version == "1":
        with malformed(f"{path}: a broken recipe", "Correct it, or make it again.", raised=UsageError):
            _migrate_version_1(document)
    elif version != str(VERSION):
        raise UsageError(
            f"{path}: recipe version {version} is unknown; this Wres reads 1 to {VERSION}. Upgrade Wres."
        )
    return validated(Recipe, document, path)


def _migrate_version_1(document: dict[str, Any]) -> None:
    """Version 1 kept each column's first three distinct values, as text that was cut at 40 characters."""
    document["version"] = VERSION
    columns = [each for each in document.get("columns", ()) if each.get("seen")]
    labels, first_values = Counter(each.get("label") for each in columns), {}
    for column in columns:
        seen, label = column["seen"], column.get("label")
        features, examples = seen.pop("traits", {}), seen.pop("examples", [])
        # The examples line up with the titles only as far as no value was missing or repeated.
        if features.get("coverage") == 1:
            examples = examples if features.get("variety") == 1 and len(examples) == 3 else examples[:1]
            first_values[column["name"]] = [text if len(text) < 40 else None for text in examples]
        features |= dict.fromkeys(
            ("labelled", "whole", "unique_label") if label and labels[label] == 1 else (), 1
        )
        # Version 1 kept all fields apart, except that an address could hold its telephone number.
        features |= {} if column["name"] in (*PARTS, "location") else {"alone": 1}
        seen |= {
            "features": features,
            "piece": column.get("piece"),
            "names": seen.get("classes", "").partition(" ")[0],
        }
    keys = first_values.get("title", [])
    for column in columns:
        pairs = zip(keys, first_values.get(column["name"], []), strict=False)
        column["seen"]["values"] = " ".join(
            digest(key, text) if key and text else UNKNOWN for key, text in pairs
        )
    if seen := document.get("seen"):
        seen["features"] = seen.pop("traits", {})
        seen["keys"] = " ".join(key_digest(key) if key else UNKNOWN for key in keys)
