"""What labelling, removing and clearing do to a draft."""

from dataclasses import replace
from typing import Any

from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure import content
from wres.page.structure.columns import align_columns
from wres.page.structure.examples import Items, like_parts, likeness, lists_around, owner, run_on
from wres.workbench.annotate.labelling.actions import Clear, SetLabel
from wres.workbench.annotate.labelling.draft import Draft, Edit

# New items at least this like the present ones, and beside them, are a further section of the ranking.
SAME_RANKING = 0.85
_FRAME = {"title": "title", "region": "region", "item-region": "item_region"}


def set_label(page: Page, draft: Draft, action: SetLabel) -> Edit:
    setter = _set_frame if action.label in _FRAME else _set_items if action.label == "item" else _set_cell
    return setter(page, replace(draft, verdict="accept", reason=None), action)


def remove(page: Page, draft: Draft, element: int) -> Edit:
    """The one label nearest to the element: a part that it is or lies in, else its item."""
    for label, name in _FRAME.items():
        if getattr(draft, name) == element:
            return Edit(_with_frame(draft, label, None))
    if (number := owner(page, draft.items, element)) is None:
        return Edit(draft, note="That element has no label to remove.")
    items, item = list(draft.items), draft.items[number]
    around = {
        at: name for name, at in item.cells.items() if page.contains(at, element) and at != item.element
    }
    items[number : number + 1] = [item.with_cell(around[max(around)], None)] if around else []
    return Edit(replace(draft, items=tuple(items)))


def clear(draft: Draft, action: Clear) -> Draft:
    if action.label is None:
        return Draft()
    if action.label in _FRAME:
        return _with_frame(draft, action.label, None)
    kept = () if action.label == "item" else draft.items
    return replace(draft, items=tuple(item.with_cell(action.cell, None) for item in kept))


def _set_frame(page: Page, draft: Draft, action: SetLabel) -> Edit:
    element = action.element
    if action.label != "title" and not action.exact:
        # A click lands on some leaf; a region is meant, so it grows until it holds what it must.
        inside = [member for item in draft.items for member in item.elements]
        inside += [draft.title] if action.label == "region" and draft.title is not None else []
        for member in inside:
            element = page.common_ancestor(element, max(int(page.parent[member]), 0))
    return Edit(_with_frame(draft, action.label, element), element)


def _with_frame(draft: Draft, label: str, element: int | None) -> Draft:
    changed: dict[str, Any] = {_FRAME[label]: element}
    return replace(draft, **changed)


def _like_items(page: Page, element: int, exact: bool = False) -> Items:
    """The likeliest list that the element lies in or, if `exact`, is itself an item of."""
    lists = lists_around(page, element) or [(LabelledItem(element),)]
    if own := [items for items in lists if not exact or LabelledItem(element) in items]:
        return own[0]
    return tuple(map(LabelledItem, like_parts(page, lists[0], element).values())) or (LabelledItem(element),)


def _set_items(page: Page, draft: Draft, action: SetLabel) -> Edit:
    found = _like_items(page, action.element, action.exact)
    example = found[owner(page, found, action.element) or 0]
    found = (example,) if action.alone else found
    taken = {element for item in found for root in item.elements for element in range(root, page.end[root])}
    apart = [old for old in draft.items if taken.isdisjoint(range(old.element, page.end[old.elements[-1]]))]
    kept = apart if action.alone or any(likeness(page, example, apart) >= SAME_RANKING) else []
    items = sorted([*kept, *_with_cells_of(page, found, draft.items)], key=lambda item: item.element)
    if len(apart) == len(draft.items) and apart and not kept:
        # Another list altogether: the old one's title, regions and type say nothing about it.
        draft = Draft()
    return Edit(
        replace(draft, items=tuple(items)), example.element, f"{len(items)} item{'s' * (len(items) > 1)}."
    )


def _with_cells_of(page: Page, new: Items, old: Items) -> Items:
    """New items keep the cells that were labelled inside them, and take the rest from the old items."""
    known, starts = {item.element: item for item in old}, {item.element for item in new}
    columns = align_columns(page, [*new, *(item for item in old if item.element not in starts)])
    items, filled = [known.get(item.element, item) for item in new], content.has_content(page)
    for name in dict.fromkeys(name for item in old for name in item.cells):
        labelled = {item.cells.get(name) for item in old}
        counts = [len(labelled.intersection(column.cells.values())) for column in columns]
        for at, cell in columns[counts.index(max(counts))].cells.items():
            if at < len(new) and new[at].element not in known and filled[cell]:
                items[at] = items[at].with_cell(name, cell)
    return tuple(replace(item, continued_in=span.continued_in) for item, span in zip(items, new, strict=True))


def _set_cell(page: Page, draft: Draft, action: SetLabel) -> Edit:
    name, element = action.cell, action.element
    items = draft.items or _like_items(page, element)
    if owner(page, items, element) is None:
        items = run_on(page, items)
    if (number := owner(page, items, element)) is None:
        return Edit(draft, note="That lies outside the items.")
    if name == "thumbnail" and not action.exact:
        element = _picture_at(page, items[number], element)
    cells = {at: item.cells.get(name) for at, item in enumerate(items)}
    cells = {**(cells if action.alone else like_parts(page, items, element)), number: element}
    items = tuple(item.with_cell(name, cells.get(at)) for at, item in enumerate(items))
    note = f"{name.capitalize()} in {sum(name in item.cells for item in items)} of {len(items)}."
    return Edit(replace(draft, items=items), element, note)


def _picture_at(page: Page, item: LabelledItem, element: int) -> int:
    """The largest picture in or around what was clicked, which is often a badge or a play button."""
    is_picture = content.is_picture(page)
    around = element
    while not content.picture_count(page)[around] and around not in item.elements:
        around = int(page.parent[around])
    pictures = [inner for inner in range(around, page.end[around]) if is_picture[inner]]
    return max(pictures, key=page.boxes.area.__getitem__, default=element)
