"""An item's title, description, thumbnail and named fields, handled alike."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple, Self

from wres.annotate.likeness import Items
from wres.features import content
from wres.page.labels import PARTS, LabelledItem
from wres.page.page import Page
from wres.ranking.columns import align_columns


class Slot(NamedTuple):
    name: str
    is_field: bool = False

    @classmethod
    def of(cls, label: str, field_name: str) -> Self:
        return cls(field_name, True) if label == "field" else cls(label.removeprefix("item-"))


def parts_of(item: LabelledItem) -> dict[Slot, int]:
    parts = {Slot(part): getattr(item, part) for part in PARTS if getattr(item, part) is not None}
    return parts | {Slot(name, True): element for name, element in item.fields.items()}


def with_part(item: LabelledItem, slot: Slot, element: int | None) -> LabelledItem:
    if not slot.is_field:
        changed: dict[str, Any] = {slot.name: element}
        return replace(item, **changed)
    fields = {**item.fields, slot.name: element}
    return replace(item, fields={name: at for name, at in fields.items() if at is not None})


def with_parts_of_others(page: Page, new: Items, old: Items) -> Items:
    """New items keep the parts that were labelled inside them, and take the rest from the old items."""
    slots: dict[int, list[Slot]] = {}
    for item in old:
        for slot, element in parts_of(item).items():
            slots.setdefault(element, []).append(slot)
    if not slots:
        return new
    known = {item.element: item for item in old}
    starts = {item.element for item in new}
    items = [*new, *(item for item in old if item.element not in starts)]
    filled = content.has_content(page)
    votes: Counter[tuple[Slot, int]] = Counter()
    columns = align_columns(page, items)
    for number, column in enumerate(columns):
        votes.update((slot, number) for cell in column.cells.values() for slot in slots.get(cell, ()))
    result = list(new)
    for (slot, number), _ in votes.most_common():
        for at, cell in columns[number].cells.items():
            fresh = at < len(new) and new[at].element not in known
            wanted = slot in slots.get(cell, ()) or (fresh and filled[cell])
            if at < len(new) and wanted and slot not in parts_of(result[at]):
                result[at] = with_part(result[at], slot, cell)
    return tuple(result)
