"""Candidate groups: every set of like elements that could be the items of a ranking."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wres.page.labels import LabelledItem
from wres.page.page import Flags, Indices, Page, factorised, per_page
from wres.page.structure import content
from wres.page.structure.spans import content_siblings, span_ends

# A container with less than this share of both the text and the area holds no ranking.
SMALLEST_SHARE = 0.004
MOST_CLASS_TOKENS = 8


@dataclass(frozen=True)
class Group:
    """Members in document order. Member `i` runs over the siblings from `firsts[i]` to `lasts[i]`."""

    container: int
    firsts: tuple[int, ...]
    lasts: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.firsts)

    def items(self, page: Page) -> tuple[LabelledItem, ...]:
        following = content_siblings(page)
        items = []
        for first, last in zip(self.firsts, self.lasts, strict=True):
            run = [first]
            while 0 <= following[run[-1]] <= last:
                run.append(following[run[-1]])
            items.append(LabelledItem(first, tuple(run[1:])))
        return tuple(items)


def candidate_groups(page: Page, scope: Flags | None = None) -> list[Group]:
    """Groups of two or more, among the elements that `scope` flags (all by default)."""
    if scope is None or scope.all():
        return list(_all_groups(page))
    return _groups(page, content.has_content(page) & scope)


@per_page
def _all_groups(page: Page) -> list[Group]:
    return _groups(page, content.has_content(page))


def _groups(page: Page, usable: Flags) -> list[Group]:
    tree = _Tree(page, usable)
    found: dict[tuple[int, ...], int] = {}
    for alike in _sets_of_like_elements(page, usable):
        for container, members in tree.split_by_container(alike):
            if members not in found:
                found[members] = container
    groups: dict[Group, None] = {}
    for members, container in found.items():
        members = tree.as_whole_items(members, container)
        groups[Group(container, members, members)] = None
        if (lasts := span_ends(page, members)) is not None:
            groups[Group(container, members, lasts)] = None
    return list(groups)


class _Kind(NamedTuple):
    """All that decides which elements an element is like. A page has far fewer kinds than elements."""

    path: int
    tag: str
    classes: tuple[str, ...]
    child_tags: frozenset[str]
    opening: tuple[bool, float, bool, bool]
    is_numbered: bool
    has_picture: bool

    def likenesses(self) -> list[Hashable]:
        """The ways in which it can be like others: by place, class, make-up and first words."""
        path, names = self.path, self.classes[:MOST_CLASS_TOKENS]
        return [
            path,
            ("make-up", path, self.child_tags),
            ("opening", path, self.opening),
            ("numbered", path, self.is_numbered),
            ("pictured", path, self.has_picture),
            *(("class", path, name) for name in names or ("",)),
            *(("anywhere", self.tag, name) for name in names[:2]),
        ]


@per_page
def _kinds(page: Page) -> tuple[Indices, list[_Kind], Indices]:
    """The elements that have content, their distinct kinds, and the number of each one's kind."""
    filled, tags, classes = content.has_content(page), page.tags.tolist(), content.class_tokens(page)
    elements, is_filled = np.flatnonzero(filled)[1:], filled.tolist()
    listed, holder = elements.tolist(), content.first_text_holder(page)[elements]
    openings = zip(
        (page.text.length[elements] > 0).tolist(),
        *(column(page)[holder].tolist() for column in (content.font_size, content.is_bold, content.in_link)),
        strict=True,
    )
    kinds = zip(
        content.tag_path(page)[elements].tolist(),
        (tags[element] for element in listed),
        (classes[element] for element in listed),
        (frozenset([tags[child] for child in page.children[e] if is_filled[child]]) for e in listed),
        openings,
        content.starts_with_number(page)[elements].tolist(),
        (content.picture_count(page)[elements] > 0).tolist(),
        strict=True,
    )
    distinct, numbers = factorised(kinds)
    return elements, list(map(_Kind._make, distinct)), numbers


def _sets_of_like_elements(page: Page, usable: Flags) -> Iterator[tuple[int, ...]]:
    elements, kinds, numbers = _kinds(page)
    elements, numbers = elements[usable[elements]], numbers[usable[elements]]
    outer = content.outermost(page)
    outer = np.where(usable[outer], outer, np.arange(len(page))).tolist()
    sets: dict[Hashable, list[int]] = defaultdict(list)
    sets_of_kind = {
        kind: [sets[key] for key in kinds[kind].likenesses()] for kind in dict.fromkeys(numbers.tolist())
    }
    end = page.end.tolist()
    for element, kind in zip(elements.tolist(), numbers.tolist(), strict=True):
        for members in sets_of_kind[kind]:
            if not members or element >= end[members[-1]]:
                members.append(outer[element])
    yield from dict.fromkeys(tuple(members) for members in sets.values() if len(members) > 1)


class _Tree:
    """The page's tree as lists, which are quicker than arrays to read one value at a time."""

    def __init__(self, page: Page, usable: Flags) -> None:
        self.parent, self.end, self.depth = page.parent.tolist(), page.end.tolist(), page.depth.tolist()
        self.tags = page.tags.tolist()
        text = page.subtree_sum(content.own_text_length(page) * usable)
        area = page.subtree_sum(page.boxes.area * (content.is_picture(page) & usable))
        self.matters = ((text > SMALLEST_SHARE * text[0]) | (area > SMALLEST_SHARE * area[0])).tolist()

    def split_by_container(self, alike: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
        containers: dict[int, None] = {}
        for earlier, later in pairwise(alike):
            ancestor = self.parent[later]
            while ancestor > earlier:
                ancestor = self.parent[ancestor]
            containers[ancestor] = None
        for container in containers:
            if self.matters[container]:
                yield (
                    container,
                    alike[bisect_left(alike, container) : bisect_left(alike, self.end[container])],
                )

    def as_whole_items(self, members: tuple[int, ...], container: int) -> tuple[int, ...]:
        """Like elements that each sit alone in like boxes are one part of those boxes: take the boxes."""
        boxes = self._own_boxes(members, container)
        one_kind = len({(self.depth[box], self.tags[box]) for box in boxes}) == 1
        return boxes if one_kind else members

    def _own_boxes(self, members: Sequence[int], container: int) -> tuple[int, ...]:
        boxes = []
        neighbours = [-1, *members, len(self.parent)]
        for previous, box, following in zip(neighbours, members, neighbours[2:], strict=False):
            while (up := self.parent[box]) != container and previous < up and self.end[up] <= following:
                box = up
            boxes.append(box)
        return tuple(boxes)
