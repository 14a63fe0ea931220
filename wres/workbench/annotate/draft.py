"""A page's labels while they are being made. What the user has not chosen follows from the items."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from wres.page.labels import RANKING_TYPES, REJECT_REASONS, LabelledItem, LabelledRanking, Labels
from wres.page.page import Page
from wres.page.xpath import element_at, xpath_of

Decision = Literal["accept", "reject", "ignore"]
if TYPE_CHECKING:
    RankingType = str
    Reason = str
else:
    RankingType, Reason = Literal[RANKING_TYPES], Literal[REJECT_REASONS]
RELEVANCE: dict[Decision, bool | None] = {"accept": True, "reject": False, "ignore": None}


@dataclass(frozen=True)
class Draft:
    items: tuple[LabelledItem, ...] = ()
    title: int | None = None
    region: int | None = None
    item_region: int | None = None
    type: RankingType | None = None
    verdict: Decision = "accept"
    reason: Reason | None = None

    def elements(self) -> list[int]:
        elements = [self.title, self.region, self.item_region]
        for item in self.items:
            elements += [*item.elements, *item.cells.values()]
        return [element for element in elements if element is not None]


@dataclass(frozen=True)
class Edit:
    draft: Draft
    # The element that was labelled, which may not be the one that was clicked.
    focus: int | None = None
    note: str | None = None


def ranking_of(page: Page, draft: Draft) -> LabelledRanking | None:
    """None where nothing is labelled. The result may break the rules: see `wres.page.labels.hierarchy`."""
    members = [element for item in draft.items for element in item.elements]
    holder = _around(page, members) if members else None
    item_region = holder if draft.item_region is None else draft.item_region
    region = draft.region
    if region is None:
        if item_region is None and draft.title is None:
            return None
        region = _region_around(page, item_region, draft.title)
    if draft.item_region is None and holder is not None:
        holds_title = draft.title is not None and page.contains(holder, draft.title)
        if holds_title or not page.contains(region, holder):
            item_region = None
    return LabelledRanking(
        region, draft.items, draft.type, draft.title, None if item_region == region else item_region
    )


def _region_around(page: Page, item_region: int | None, title: int | None) -> int:
    inner = [] if item_region is None else [item_region]
    if title is not None:
        inner.append(max(int(page.parent[title]), 0))
    return page.common_ancestor(min(inner), max(inner))


def _around(page: Page, elements: list[int]) -> int:
    """The smallest element that holds them all and is none of them."""
    return page.common_ancestor(max(int(page.parent[min(elements)]), 0), max(elements))


def draft_of(page: Page, labels: Labels) -> Draft:
    """Regions that follow from the items are left open, so that they keep following."""
    verdict = next(verdict for verdict, relevant in RELEVANCE.items() if relevant is labels.relevant)
    if (ranking := labels.ranking) is None:
        return Draft(verdict=verdict, reason=labels.reject_reason)
    implied = ranking_of(page, Draft(ranking.items, ranking.title)) or ranking
    return Draft(
        ranking.items,
        ranking.title,
        None if ranking.region == implied.region else ranking.region,
        None if ranking.item_region == implied.item_region else ranking.item_region,
        ranking.type,
    )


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
