"""Which repeated things on a page are collections, and how they nest.

The rankings come first, since a model has judged them. The clustering adds every other run of like objects.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from wres.clustering.methods import Clustering, cluster_page
from wres.entities.page_view import view_of
from wres.page.labels import LabelledItem, LabelledRanking
from wres.page.page import Flags, Indices, Page

# The share of its attributes that an object has in common with the usual one.
_LEAST_LIKENESS = 0.5
_DEEPEST = 6


@dataclass
class Group:
    items: tuple[LabelledItem, ...]
    # Where each item ends, as an element's number.
    stops: list[int]
    ranking: LabelledRanking | None = None
    # By the number of the item that holds them.
    inner: dict[int, list["Group"]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._spans = sorted(
            (item.element, stop, at)
            for at, (item, stop) in enumerate(zip(self.items, self.stops, strict=True))
        )
        self.start, self.stop = self._spans[0][0], max(self.stops)

    def holder_of(self, other: "Group") -> int | None:
        """The number of the item that holds all of the other group."""
        place = bisect_right(self._spans, other.start, key=lambda span: span[0]) - 1
        _, stop, number = self._spans[place]
        return number if place >= 0 and other.stop <= stop else None


def group_of(page: Page, items: Sequence[LabelledItem], ranking: LabelledRanking | None = None) -> Group:
    return Group(tuple(items), [int(page.end[item.elements[-1]]) for item in items], ranking)


def nested_groups(page: Page, known: Sequence[Group], claimed: Flags) -> list[Group]:
    """The outermost groups, in document order. One that cuts across an earlier one is left out."""
    outermost: list[Group] = []
    for group in (*known, *_runs(page, cluster_page(page)), *_marked_up_lists(page)):
        # Headings with a table under each are no collection besides.
        if not claimed[group.start] and claimed[group.start : group.stop].mean() < 0.5:
            _place(group, outermost, 0)
    return outermost


def _place(group: Group, siblings: list[Group], depth: int) -> None:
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


def _runs(page: Page, clustering: Clustering) -> Iterator[Group]:
    cluster_of = np.full(len(page), -1)
    for number, cluster in enumerate(clustering.clusters):
        cluster_of[list(cluster)] = number
    for collection in clustering.collections:
        group = group_of(
            page, [LabelledItem(each.elements[0], each.elements[1:]) for each in collection.objects]
        )
        if _is_collection(page, group, cluster_of):
            yield group


def _marked_up_lists(page: Page) -> Iterator[Group]:
    """Lists that the clustering splits by place, because each plan has just as many features."""
    view = view_of(page)
    for holder in np.flatnonzero(page.has_tag("ul", "ol") & page.shown).tolist():
        lines = [
            child for child in page.children[holder] if view.tags[child] == "li" and view.has_text(child)
        ]
        sizes = {view.font_size[view.inner[line]] for line in lines}
        if len(lines) > 2 and len(sizes) == 1 and (np.diff(page.boxes.y[lines]) > 0).all():
            yield group_of(page, [LabelledItem(line) for line in lines])


def _is_collection(page: Page, group: Group, cluster_of: Indices) -> bool:
    view = view_of(page)
    first = group.items[0].element
    attributes = [
        set(cluster_of[item.element : stop].tolist()) - {-1}
        for item, stop in zip(group.items, group.stops, strict=True)
    ]
    counts = Counter(cluster for found in attributes for cluster in found)
    usual = {cluster for cluster, count in counts.items() if count > len(attributes) / 2}
    likeness = np.mean([len(found & usual) / max(len(found | usual), 1) for found in attributes])
    # What holds the page's one main heading is its layout.
    names = np.flatnonzero(page.has_tag("h1") & page.shown)
    if len(names) == 1 and group.start <= names[0] < group.stop:
        return False
    if likeness < _LEAST_LIKENESS or view.tags[first] in ("td", "th"):
        return False
    # Stars and other icons say nothing one by one.
    pictures = (page.attributes[e].get("picture") for e in range(group.start, group.stop))
    if not any(view.has_text(item.element) for item in group.items) and len(set(filter(None, pictures))) < 2:
        return False
    if view.tags[first] in ("li", "details"):
        return True
    # Paragraphs, and the links inside one, are prose.
    is_prose = view.tags[first] == "p" or sum(map(str.isalpha, page.own_text[view.parent[first]])) > 20
    return not is_prose and (len(usual) > 1 or (len(group.items) > 2 and _share_a_class(page, group)))


def _share_a_class(page: Page, group: Group) -> bool:
    """Lone texts in one style may still be a rating, a date and a price."""
    classes = (set(page.attributes[item.element].get("class", "").split() or [""]) for item in group.items)
    return max(Counter(name for names in classes for name in names).values()) > len(group.items) / 2
