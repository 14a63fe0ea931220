"""What the elements of a page are, by index. Label files and extraction both use these terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

RANKING_TYPES = ("table", "list", "simple-list", "grid", "tiling")
PARTS = ("title", "description", "thumbnail")
REJECT_REASONS = (
    "server-default",
    "hosting-default",
    "ads",
    "construction",
    "maintenance",
    "login",
    "plain-text",
    "error",
)
# The classes of a table, in the order of the thesis's Table 4.2.
CLASSES = (
    "none",
    "wr-region",
    "wr-title",
    "wr-item-region",
    "wr-item",
    "wr-item-title",
    "wr-item-thumbnail",
    "wr-item-description",
)


@dataclass(frozen=True)
class LabelledItem:
    element: int
    # The further siblings of an item that spans several.
    continued_in: tuple[int, ...] = ()
    title: int | None = None
    description: int | None = None
    thumbnail: int | None = None
    fields: Mapping[str, int] = field(default_factory=dict)

    @property
    def elements(self) -> tuple[int, ...]:
        return (self.element, *self.continued_in)

    @property
    def parts(self) -> dict[str, int]:
        """Those of `PARTS` that it has."""
        return {part: element for part in PARTS if (element := getattr(self, part)) is not None}

    @property
    def cells(self) -> dict[str, int]:
        """Its parts and its fields alike, by name."""
        return {**self.fields, **self.parts}

    def with_cell(self, name: str, element: int | None) -> "LabelledItem":
        """None takes the part or field away."""
        fields = {key: at for key, at in {**self.fields, name: element}.items() if at is not None}
        changed: dict[str, Any] = {name: element} if name in PARTS else {"fields": fields}
        return replace(self, **changed)


@dataclass(frozen=True)
class LabelledRanking:
    region: int
    items: tuple[LabelledItem, ...]
    type: str | None = None
    title: int | None = None
    # None where it is the region itself.
    item_region: int | None = None
    confidence: float = 1.0


@dataclass(frozen=True)
class Labels:
    ranking: LabelledRanking | None = None
    # None where nobody has decided.
    relevant: bool | None = None
    reject_reason: str | None = None
    # Pages of one site or one template share it, and so share a fold.
    site: str | None = None
    language: str | None = None
    # Where the page was found and how it was labelled.
    provenance: Mapping[str, str] = field(default_factory=dict)
    # Every column worth keeping is labelled, so one without a label is noise.
    complete: bool = False
    # False where the page was saved without its style sheets.
    styled: bool = True

    @property
    def is_generated(self) -> bool:
        return self.provenance.get("labels") == "generated"
