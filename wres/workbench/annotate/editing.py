"""What labelling, removing and clearing do to a draft."""

from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise
from typing import Any

from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure import content
from wres.page.structure.columns import align_columns
from wres.page.structure.examples import like_parts, likeness, lists_around, owner, run_on
from wres.page.structure.repeats import Items
from wres.workbench.annotate.actions import Clear, SetLabel
from wres.workbench.annotate.draft import Draft, Edit

# New items that are at least this similar to the present ones are a further section of the ranking.
MIN_SECTION_SIMILARITY = 0.85
# Items in different containers that are more pixels apart than this are in different sections.
MAX_SECTION_GAP = 300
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


def _similar_items(page: Page, element: int, exact: bool = False) -> Items:
    """The likeliest list that the element lies in or, if `exact`, is itself an item of."""
    lists = lists_around(page, element) or [(LabelledItem(element),)]
    if not exact:
        lists.sort(key=lambda items: _are_data_cells(page, items))
    if own := [items for items in lists if not exact or LabelledItem(element) in items]:
        return own[0]
    return tuple(map(LabelledItem, like_parts(page, lists[0], element).values())) or (LabelledItem(element),)


def _are_data_cells(page: Page, items: Items) -> bool:
    """A table's rows are its items, unless it lays out a grid, whose cells hold several elements each."""
    plain = sum(
        page.tags[item.element] == "td" and page.end[item.element] - item.element <= 2 for item in items
    )
    return 2 * plain > len(items)


def _section_of(page: Page, items: Items, element: int) -> Items:
    """The items that continue the clicked one. Another table on the page may have rows of the same form."""
    text, boxes = page.text, page.boxes

    def is_break(before: LabelledItem, after: LabelledItem) -> bool:
        last, first = before.elements[-1], after.element
        has_text_between = text.string[text.stop[last] : text.start[first]].strip()
        is_far = boxes.y[first] - boxes.bottom[last] > MAX_SECTION_GAP
        return page.parent[last] != page.parent[first] and bool(has_text_between or is_far)

    starts = [0, *(at for at, pair in enumerate(pairwise(items), 1) if is_break(*pair)), len(items)]
    # Where nearly every item has a container of its own, containers are no sections.
    if 2 * (len(starts) - 1) > len(items):
        return items
    section = bisect_right(starts, owner(page, items, element) or 0)
    return items[starts[section - 1] : starts[section]]


def _set_items(page: Page, draft: Draft, action: SetLabel) -> Edit:
    similar = _similar_items(page, action.element, action.exact)
    example = similar[owner(page, similar, action.element) or 0]
    found = (example,) if action.alone else _section_of(page, similar, action.element)
    taken = {element for item in found for root in item.elements for element in range(root, page.end[root])}
    apart = [old for old in draft.items if taken.isdisjoint(range(old.element, page.end[old.elements[-1]]))]
    kept = apart if action.alone or any(likeness(page, example, apart) >= MIN_SECTION_SIMILARITY) else []
    items = sorted([*kept, *_with_cells_of(page, found, draft.items)], key=lambda item: item.element)
    if len(apart) == len(draft.items) and apart and not kept:
        # Another list altogether: the old one's title, regions and type say nothing about it.
        draft = Draft()
    note = f"{len(items)} item{'s' * (len(items) > 1)}."
    if not action.alone and (
        left := len({each.element for each in similar} - {each.element for each in items})
    ):
        note += f" The page has {left} more in other sections. To add a section, choose Item and click in it."
    return Edit(replace(draft, items=tuple(items)), example.element, note)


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
    items = draft.items or _section_of(page, _similar_items(page, element), element)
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
