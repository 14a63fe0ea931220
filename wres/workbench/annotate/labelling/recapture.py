"""Labels made on one capture of a page, moved to a later one, which may differ."""

from collections import Counter
from dataclasses import replace

from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.xpath import element_at, xpath_of
from wres.workbench.annotate.labelling.draft import Draft, Edit


def on_new_capture(old: Page, draft: Draft, new: Page) -> Edit:
    """The note warns of items that are gone or read differently."""
    numbers: dict[tuple[object, ...], int] = {}
    old_places = _places(old, numbers)
    by_place = {place: element for element, place in enumerate(_places(new, numbers))}

    def find(element: int | None) -> int | None:
        """By tags and classes first, which a new banner does not shift; by XPath where classes changed."""
        if element is None:
            return None
        candidates = [by_place.get(old_places[element]), element_at(new, xpath_of(old, element))]
        found = [candidate for candidate in candidates if candidate is not None]
        return max(found, key=lambda candidate: new.text[candidate] == old.text[element], default=None)

    items, changed = [], 0
    for item in draft.items:
        element = find(item.element)
        changed += element is None or new.text[element] != old.text[item.element]
        if element is not None:
            moved = LabelledItem(element, tuple(filter(None, map(find, item.continued_in))))
            for name, cell in item.cells.items():
                moved = moved.with_cell(name, find(cell))
            items.append(moved)
    note = f"{changed} of {len(draft.items)} items changed or went: check them." if changed else None
    title, region, item_region = map(find, (draft.title, draft.region, draft.item_region))
    return Edit(
        replace(draft, items=tuple(items), title=title, region=region, item_region=item_region), note=note
    )


def _places(page: Page, numbers: dict[tuple[object, ...], int]) -> list[int]:
    """A number for each chain of (tag, first class, turn among such siblings) from the body down."""
    places = [-1]
    turns: Counter[tuple[int, str, str]] = Counter()
    rows = zip(page.parent.tolist(), page.tags.tolist(), page.attribute("class"), strict=True)
    for parent, tag, classes in list(rows)[1:]:
        kind = (places[parent], tag, "".join(classes.split()[:1]))
        turns[kind] += 1
        places.append(numbers.setdefault((*kind, turns[kind]), len(numbers)))
    return places
