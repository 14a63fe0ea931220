"""What the panel may send. `extension/types.d.ts` is the other side."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt
from pydantic.alias_generators import to_camel

from wres.annotate.draft import Draft, Verdict

Label = Literal[
    "region", "title", "item-region", "item", "item-title", "item-description", "item-thumbnail", "field"
]
FieldName = Annotated[str, Field(pattern=r"^\w{1,60}$")]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, alias_generator=to_camel, populate_by_name=True)


class SetLabel(Message):
    kind: Literal["label"] = "label"
    label: Label
    element: NonNegativeInt
    name: FieldName = "field"
    # This one only, not all like items.
    alone: bool = False
    # This very element, not the one that a click on it most likely means.
    exact: bool = False


class Remove(Message):
    kind: Literal["remove"] = "remove"
    element: NonNegativeInt


class Clear(Message):
    """One label everywhere, or all of them."""

    kind: Literal["clear"] = "clear"
    label: Label | None = None
    name: FieldName = "field"


class Suggest(Message):
    kind: Literal["suggest"] = "suggest"


class SetType(Message):
    kind: Literal["type"] = "type"
    type: str


class SetVerdict(Message):
    kind: Literal["verdict"] = "verdict"
    verdict: Verdict
    reason: str | None = None


Action = Annotated[SetLabel | Remove | Clear | Suggest | SetType | SetVerdict, Field(discriminator="kind")]


class Unsaved(Message):
    """What the browser kept of an earlier visit. The indices refer to these columns."""

    columns: str
    draft: Draft
    actions: list[Action]


class OpenRequest(Message):
    columns: str
    unsaved: Unsaved | None = None


class EditRequest(Message):
    page: str
    draft: Draft
    actions: list[Action]


IfExists = Literal["ask", "replace", "keep-both"]


class SaveRequest(Message):
    page: str
    draft: Draft
    if_exists: IfExists = "ask"
    # What this panel last saved, which it may replace unasked.
    revision: str | None = None
