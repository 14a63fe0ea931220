"""Which repeated things on a page are collections, and how they nest.

The rankings come first, since a model has judged them. Every other run of similar objects follows.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median_low

import numpy as np

from wres.extraction.objects.properties import row_pairs
from wres.extraction.table.page_view import view_of
from wres.page.labels import LabelledItem, LabelledRanking
from wres.page.page import Flags, Page, per_page
from wres.page.structure.content import class_tokens, shows_itself
from wres.page.structure.repeats import mean_similarity, runs_of
from wres.page.structure.wording import is_one_amount

_MIN_SIMILARITY = 0.65
_DEEPEST = 6


@dataclass
class Collection:
    items: tuple[LabelledItem, ...]
    # Where each item ends, as an element's number.
    stops: list[int]
    ranking: LabelledRanking | None = None
    # By the number of the item that holds them.
    inner: dict[int, list["Collection"]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._spans = sorted(
            (item.element, stop, at)
            for at, (item, stop) in enumerate(zip(self.items, self.stops, strict=True))
        )
        self.start, self.stop = self._spans[0][0], max(self.stops)

    def holder_of(self, other: "Collection") -> int | None:
        """The number of the item that holds all of the other group."""
        place = bisect_right(self._spans, other.start, key=lambda span: span[0]) - 1
        _, stop, number = self._spans[place]
        return number if place >= 0 and other.stop <= stop else None


def group_of(page: Page, items: Sequence[LabelledItem], ranking: LabelledRanking | None = None) -> Collection:
    return Collection(tuple(items), [int(page.end[item.elements[-1]]) for item in items], ranking)


def nested_groups(
    page: Page, known: Sequence[Collection], claimed: Flags, price: int = 0
) -> list[Collection]:
    """The outermost groups, in document order. One that cuts across an earlier one is left out.

    So are the lines around the element of the subject's own `price`, which only look alike.
    """
    outermost: list[Collection] = []
    for group in (*known, *_runs(page), *_marked_up_lists(page)):
        if group.start <= price < group.stop and not row_pairs(page, [item.elements for item in group.items]):
            continue
        # Headings with a table under each are no collection besides.
        if not claimed[group.start] and claimed[group.start : group.stop].mean() < 0.5:
            _place(group, outermost, 0)
    return outermost


def is_layout(page: Page, group: Collection) -> bool:
    """What holds the page's one main heading is its layout, and no list."""
    names = np.flatnonzero(page.has_tag("h1") & page.shown)
    return len(names) == 1 and group.start <= names[0] < group.stop


def _place(group: Collection, siblings: list[Collection], depth: int) -> None:
    touched = [other for other in siblings if other.start < group.stop and group.start < other.stop]
    if len(touched) == 1 and (at := touched[0].holder_of(group)) is not None:
        if depth < _DEEPEST:
            _place(group, touched[0].inner.setdefault(at, []), depth + 1)
        return
    holders = [at for other in touched if (at := group.holder_of(other)) is not None]

    if len(holders) < len(touched):
        return
    for at, other in zip(holders, touched, strict=True):
        siblings.remove(other)
        group.inner.setdefault(at, []).append(other)
    siblings.append(group)
    siblings.sort(key=lambda each: each.start)


def _runs(page: Page) -> Iterator[Collection]:
    return (group_of(page, items) for items in _runs_of_objects(page))


@per_page
def _runs_of_objects(page: Page) -> list[tuple[LabelledItem, ...]]:
    return [items for items in runs_of(page) if _is_collection(page, group_of(page, items))]


def _marked_up_lists(page: Page) -> Iterator[Collection]:
    """Lists that pass for columns, because each plan has just as many features."""
    view = view_of(page)
    for holder in np.flatnonzero(page.has_tag("ul", "ol") & page.shown).tolist():
        lines = [
            child for child in page.children[holder] if view.tags[child] == "li" and view.has_text(child)
        ]
        sizes = {view.font_size[view.inner[line]] for line in lines}
        if len(lines) > 2 and len(sizes) == 1 and (np.diff(page.boxes.y[lines]) > 0).all():
            yield group_of(page, [LabelledItem(line) for line in lines])


def _is_collection(page: Page, group: Collection) -> bool:
    view = view_of(page)
    first = group.items[0].element
    similarity = mean_similarity(page, group.items)
    if similarity < _MIN_SIMILARITY or is_layout(page, group) or view.tags[first] in ("td", "th"):
        return False
    # Stars and other icons say nothing one by one.
    pictures = (page.attributes[e].get("picture") for e in range(group.start, group.stop))
    if not any(view.has_text(item.element) for item in group.items) and len(set(filter(None, pictures))) < 2:
        return False
    if is_one_amount(view.text(view.parent[first])):
        return False
    if view.tags[first] in ("li", "details"):
        return True
    # Paragraphs, and the links inside one, are prose.
    is_prose = view.tags[first] == "p" or sum(map(str.isalpha, page.own_text[view.parent[first]])) > 20
    shows = shows_itself(page)
    sizes = [shows[item.element : stop].sum() for item, stop in zip(group.items, group.stops, strict=True)]
    return not is_prose and (median_low(sizes) > 1 or (len(group.items) > 2 and _share_a_class(page, group)))


def _share_a_class(page: Page, group: Collection) -> bool:
    """Lone texts in one style may still be a rating, a date and a price."""
    classes = (class_tokens(page)[item.element] or ("",) for item in group.items)
    return max(Counter(name for names in classes for name in names).values()) > len(group.items) / 2
