"""Labels made on one capture of a page, moved to a later one, which may differ."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from wres.annotate.draft import Draft
from wres.annotate.editing import Edit
from wres.annotate.parts import parts_of, with_part
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.xpath import element_at, xpath_of

Finder = Callable[[int | None], int | None]


def carry_over(old: Page, draft: Draft, new: Page) -> Edit:
    """The note warns of items that are gone or read differently."""
    find = _finder(old, new)
    moved = {item.element: _move(item, find) for item in draft.items}
    items = {element: item for element, item in moved.items() if item}
    carried = replace(
        draft,
        items=tuple(items.values()),
        title=find(draft.title),
        region=find(draft.region),
        item_region=find(draft.item_region),
    )
    same = sum(old.text[element] == new.text[item.element] for element, item in items.items())
    if changed := len(draft.items) - same:
        return Edit(carried, note=f"{changed} of {len(draft.items)} items changed or went: check them.")
    return Edit(carried)


def _move(item: LabelledItem, find: Finder) -> LabelledItem | None:
    if (element := find(item.element)) is None:
        return None
    moved = LabelledItem(element, tuple(e for e in map(find, item.continued_in) if e is not None))
    for slot, part in parts_of(item).items():
        moved = with_part(moved, slot, find(part))
    return moved


def _finder(old: Page, new: Page) -> Finder:
    """By tags and classes first, which a new banner does not shift; by XPath where classes have changed."""
    numbers: dict[tuple[int, str, str, int], int] = {}
    old_places, new_places = _places(old, numbers), _places(new, numbers)
    by_place = {place: element for element, place in enumerate(new_places)}

    def find(element: int | None) -> int | None:
        if element is None:
            return None
        candidates = [by_place.get(old_places[element]), element_at(new, xpath_of(old, element))]
        found = [candidate for candidate in candidates if candidate is not None]
        same_text = [candidate for candidate in found if new.text[candidate] == old.text[element]]
        return next(iter(same_text + found), None)

    return find


def _places(page: Page, numbers: dict[tuple[int, str, str, int], int]) -> list[int]:
    """A number for each chain of (tag, first class, turn among such siblings) from the body down."""
    places = [-1]
    turns: Counter[tuple[int, str, str]] = Counter()
    rows = zip(page.parent.tolist(), page.tags.tolist(), page.attribute("class"), strict=True)
    for parent, tag, classes in list(rows)[1:]:
        kind = (places[parent], tag, "".join(classes.split()[:1]))
        turns[kind] += 1
        places.append(numbers.setdefault((*kind, turns[kind]), len(numbers)))
    return places
