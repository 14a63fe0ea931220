"""What the panel may send. `extension/types.d.ts` is the other side."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt
from pydantic.alias_generators import to_camel

from wres.workbench.annotate.draft import Decision, Draft, RankingType, Reason

Label = Literal[
    "region", "title", "item-region", "item", "item-title", "item-description", "item-thumbnail", "field"
]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, alias_generator=to_camel, populate_by_name=True)


class _OfLabel(Message):
    label: Label | None = None
    name: str = Field("field", pattern=r"^\w{1,60}$")

    @property
    def cell(self) -> str:
        """The part or field that is meant."""
        return self.name if self.label == "field" else str(self.label).removeprefix("item-")


class SetLabel(_OfLabel):
    kind: Literal["label"] = "label"
    label: Label
    element: NonNegativeInt
    # This one only, and not all similar items.
    alone: bool = False
    # This very element, not the one that a click on it most likely means.
    exact: bool = False


class Remove(Message):
    kind: Literal["remove"] = "remove"
    element: NonNegativeInt


class Clear(_OfLabel):
    """One label everywhere, or all of them."""

    kind: Literal["clear"] = "clear"


class Suggest(Message):
    kind: Literal["suggest"] = "suggest"


class ChooseList(Message):
    kind: Literal["list"] = "list"
    # From 1, as `wres inspect` numbers them.
    number: PositiveInt


class SetType(Message):
    kind: Literal["type"] = "type"
    type: RankingType


class SetVerdict(Message):
    kind: Literal["verdict"] = "verdict"
    verdict: Decision
    reason: Reason | None = None


Action = Annotated[
    SetLabel | Remove | Clear | Suggest | ChooseList | SetType | SetVerdict, Field(discriminator="kind")
]


class Request(Message):
    """A draft of the page with that name, and what the user has done to it since."""

    page: str
    draft: Draft
    actions: list[Action] = []
    if_exists: Literal["ask", "replace", "keep-both"] = "ask"
    # What this panel last saved, which it may replace unasked.
    revision: str | None = None


class Capture(Message):
    """A page, with the unsaved labels of an earlier visit. Their indices refer to their own capture."""

    columns: str
    draft: Draft = Draft()
    actions: list[Action] = []
    unsaved: "Capture | None" = None
