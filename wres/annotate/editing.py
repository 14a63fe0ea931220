"""What labelling, removing and clearing do to a draft."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from wres.annotate.draft import Draft
from wres.annotate.likeness import Items, items_around, items_like, like_parts, likeness
from wres.annotate.messages import Clear, SetLabel
from wres.annotate.parts import Slot, parts_of, with_part, with_parts_of_others
from wres.annotate.spanning import spanning_to
from wres.features import content
from wres.page.labels import LabelledItem
from wres.page.page import Page

# New items at least this like the present ones, and beside them, are a further section of the ranking.
SAME_RANKING = 0.75
_FRAME = {"title": "title", "region": "region", "item-region": "item_region"}


@dataclass(frozen=True)
class Edit:
    draft: Draft
    # The element that was labelled, which may not be the one that was clicked.
    focus: int | None = None
    note: str | None = None


def set_label(page: Page, draft: Draft, action: SetLabel) -> Edit:
    draft = replace(draft, verdict="accept", reason=None)
    if action.label in _FRAME:
        return _set_frame(page, draft, action)
    if action.label == "item":
        return _set_items(page, draft, action)
    return _set_part(page, draft, action)


def remove(page: Page, draft: Draft, element: int) -> Edit:
    """The one label nearest to the element: a part that it is or lies in, else its item."""
    for name in _FRAME.values():
        if getattr(draft, name) == element:
            return Edit(_with_frame(draft, name, None))
    if (number := _owner(page, draft.items, element)) is None:
        return Edit(draft, note="That element has no label to remove.")
    items = list(draft.items)
    around = {
        part: slot
        for slot, part in parts_of(items[number]).items()
        if page.contains(part, element) and part != items[number].element
    }
    if around:
        items[number] = with_part(items[number], around[max(around)], None)
    else:
        del items[number]
    return Edit(replace(draft, items=tuple(items)))


def clear(draft: Draft, action: Clear) -> Edit:
    if action.label is None:
        return Edit(Draft())
    if action.label in _FRAME:
        return Edit(_with_frame(draft, _FRAME[action.label], None))
    if action.label == "item":
        return Edit(replace(draft, items=()))
    slot = Slot.of(action.label, action.name)
    return Edit(replace(draft, items=tuple(with_part(item, slot, None) for item in draft.items)))


def _set_frame(page: Page, draft: Draft, action: SetLabel) -> Edit:
    element = action.element
    if action.label != "title" and not action.exact:
        # A click lands on some leaf; a region is meant, so it grows until it holds what it must.
        inside = [member for item in draft.items for member in item.elements]
        inside += [draft.title] if action.label == "region" and draft.title is not None else []
        for member in inside:
            element = page.common_ancestor(element, max(int(page.parent[member]), 0))
    return Edit(_with_frame(draft, _FRAME[action.label], element), element)


def _with_frame(draft: Draft, name: str, element: int | None) -> Draft:
    changed: dict[str, Any] = {name: element}
    return replace(draft, **changed)


def _set_items(page: Page, draft: Draft, action: SetLabel) -> Edit:
    found = (items_like if action.exact else items_around)(page, action.element)
    example = found[_owner(page, found, action.element) or 0]
    if action.alone:
        found = (example,)
    taken = {element for item in found for root in item.elements for element in range(root, page.end[root])}
    apart = [item for item in draft.items if not _touches(page, item, found, taken)]
    further = bool(apart) and max(likeness(page, example, item) for item in apart) >= SAME_RANKING
    kept = apart if action.alone or further else []
    items = with_parts_of_others(page, found, draft.items)
    items = tuple(sorted([*kept, *items], key=lambda item: item.element))
    if len(apart) == len(draft.items) and apart and not kept:
        # Another list altogether: the old one's title, regions and type say nothing about it.
        draft = Draft()
    return Edit(replace(draft, items=items), example.element, _found("item", len(items), None))


def _touches(page: Page, item: LabelledItem, others: Items, inside_others: set[int]) -> bool:
    return any(
        root in inside_others or any(page.contains(root, other.element) for other in others)
        for root in item.elements
    )


def _set_part(page: Page, draft: Draft, action: SetLabel) -> Edit:
    slot, element = Slot.of(action.label, action.name), action.element
    items = draft.items or items_around(page, element)
    if _owner(page, items, element) is None:
        items = spanning_to(page, items, element)
    if (number := _owner(page, items, element)) is None:
        return Edit(draft, note="That lies outside the items.")
    if action.label == "item-thumbnail" and not action.exact:
        element = _picture_at(page, items[number], element)
    cells: Mapping[int, int] = {number: element}
    if not action.alone:
        cells = like_parts(page, items, element) or cells
        items = tuple(with_part(item, slot, None) for item in items)
    items = tuple(with_part(item, slot, cells[at]) if at in cells else item for at, item in enumerate(items))
    count = sum(slot in parts_of(item) for item in items)
    return Edit(replace(draft, items=items), element, _found(slot.name, count, len(items)))


def _picture_at(page: Page, item: LabelledItem, element: int) -> int:
    """The largest picture in or around what was clicked, which is often a badge or a play button."""
    is_picture = content.is_picture(page)
    around = element
    while not content.picture_count(page)[around] and around not in item.elements:
        around = int(page.parent[around])
    pictures = [inner for inner in range(around, page.end[around]) if is_picture[inner]]
    return max(pictures, key=page.boxes.area.__getitem__, default=element)


def _owner(page: Page, items: Items, element: int) -> int | None:
    holding = (at for at, item in enumerate(items) if any(page.contains(e, element) for e in item.elements))
    return next(holding, None)


def _found(name: str, count: int, items: int | None) -> str:
    if items is None:
        return f"{count} {name}{'' if count == 1 else 's'}."
    return f"{name.capitalize()} in {count} of {items}."
