"""A rendered page: its elements in document order, as columns. Element 0 is the body."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, wraps
from itertools import count
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from wres.page.boxes import Boxes
from wres.page.styles import Styles
from wres.page.text import RunningText, TextNodes, lay_out

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
P = ParamSpec("P")
T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)


def factorised(keys: Iterable[Key]) -> tuple[list[Key], Indices]:
    """The distinct keys in order of first appearance, and each key's place among them."""
    numbers: dict[Key, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, keys), dtype=np.int64)
    return list(numbers), places


class Visibility(IntEnum):
    HIDDEN = 0
    SHOWN = 1
    SCREEN_READER = 2
    ON_HOVER = 3


@dataclass(frozen=True, eq=False, repr=False)
class Page:
    url: str
    title: str
    width: float
    height: float
    parent: Indices
    tags: NDArray[np.str_]
    visibility: NDArray[np.int8]
    boxes: Boxes
    styles: Styles
    # A chosen few, addresses made absolute. `picture` is what an image or a background shows.
    attributes: tuple[Mapping[str, str], ...]
    attribute_count: Indices
    scroll_width: Indices
    scroll_height: Indices
    text_nodes: TextNodes
    # The meta tags, with `title`, `address` and `lang`. Features read these, which masking treats like
    # the rest of the page, and never `title` and `url` above, which it leaves as the page's citation.
    meta: Mapping[str, str] = field(default_factory=dict)
    json_ld: tuple[str, ...] = ()
    # The XPaths that the tree does not imply: where a shadow tree, a slot or a frame begins.
    grafts: Mapping[int, str] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, object]:
        """What was computed on the page stays behind when it goes to another process."""
        return {name: value for name, value in vars(self).items() if name != "_memory"}

    def forget(self) -> None:
        """Free what was computed on the page."""
        for name in vars(self).keys() - self.__dataclass_fields__.keys():
            del vars(self)[name]

    def __post_init__(self) -> None:
        for holder in (self, self.boxes, self.styles, self.text_nodes):
            for column in vars(holder).values():
                if isinstance(column, np.ndarray):
                    column.setflags(write=False)

    def __len__(self) -> int:
        return len(self.parent)

    def __repr__(self) -> str:
        return f"Page({self.url!r}, {len(self)} elements)"

    @cached_property
    def _memory(self) -> dict[Hashable, Any]:
        """What `per_page` has computed."""
        return {}

    @property
    def area(self) -> float:
        return self.width * self.height

    @cached_property
    def shown(self) -> Flags:
        """The elements that a reader sees, at once or on hover. These are a table's rows."""
        return (self.visibility == Visibility.SHOWN) | (self.visibility == Visibility.ON_HOVER)

    @cached_property
    def depth(self) -> Indices:
        depth = [0] * len(self)
        for element, parent in enumerate(self.parent.tolist()):
            if element:
                depth[element] = depth[parent] + 1
        return np.array(depth, dtype=np.int64)

    @cached_property
    def end(self) -> Indices:
        """The subtree of element `i` is `range(i, end[i])`."""
        end = list(range(1, len(self) + 1))
        parents = self.parent.tolist()
        for element in range(len(self) - 1, 0, -1):
            if end[element] > end[parents[element]]:
                end[parents[element]] = end[element]
        return np.array(end, dtype=np.int64)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in range(len(self))]
        for element, parent in enumerate(self.parent.tolist()):
            if element:
                children[parent].append(element)
        return children

    @cached_property
    def text(self) -> RunningText:
        """`page.text[i]` is what a reader sees of element `i`."""
        return lay_out(self.text_nodes, self.parent, self.shown, self._breaks_line & self.shown)

    @cached_property
    def source_text(self) -> RunningText:
        """Like `text`, with what is hidden or meant for screen readers."""
        everything = np.ones(len(self), dtype=bool)
        return lay_out(self.text_nodes, self.parent, everything, self._breaks_line | ~self.shown)

    @cached_property
    def own_text(self) -> list[str]:
        """The text that stands directly in each element, without its children's."""
        pieces: dict[int, list[str]] = {}
        for parent, value in zip(self.text_nodes.parent.tolist(), self.text_nodes.values, strict=True):
            if words := value.strip():
                pieces.setdefault(parent, []).append(words)
        return [" ".join(pieces.get(element, ())) for element in range(len(self))]

    @cached_property
    def _breaks_line(self) -> Flags:
        in_line = self.styles.column("display", lambda value: value in ("", "inline", "contents", "ruby"))
        return ~in_line | (self.tags == "br")

    def has_tag(self, *tags: str) -> Flags:
        distinct, numbers = self._distinct_tags
        return np.array([tag in tags for tag in distinct], dtype=bool)[numbers]

    @cached_property
    def _distinct_tags(self) -> tuple[list[str], Indices]:
        return factorised(self.tags.tolist())

    def attribute(self, name: str) -> list[str]:
        """One attribute of every element; empty where it is absent."""
        return [attributes.get(name, "") for attributes in self.attributes]

    def has_attribute(self, name: str) -> Flags:
        return np.array([name in attributes for attributes in self.attributes])

    def contains(self, ancestor: int, element: int) -> bool:
        """An element contains itself too."""
        return bool(ancestor <= element < self.end[ancestor])

    def subtree_sum(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each element, the sum of `values` over it and all inside it."""
        totals = np.concatenate([[0], np.cumsum(values)])
        return totals[self.end] - totals[:-1]

    def ancestor_count(self, flags: Flags) -> Indices:
        """For each element, how many flagged elements contain it."""
        closing = np.bincount(self.end[flags], minlength=len(self) + 1)[:-1]
        return np.cumsum(flags.astype(np.int64) - closing)

    def common_ancestor(self, first: int, last: int) -> int:
        """The smallest element that contains both."""
        while not self.contains(first, last):
            first = int(self.parent[first])
        return first


_UNKNOWN: Any = object()


def per_page(compute: Callable[Concatenate[Page, P], T]) -> Callable[Concatenate[Page, P], T]:
    """Compute once for a page and the further arguments. The result lives and dies with the page."""

    @wraps(compute)
    def remembered(page: Page, /, *arguments: P.args, **named: P.kwargs) -> T:
        key = (compute, arguments, *named.items()) if arguments or named else compute
        found: T = page._memory.get(key, _UNKNOWN)
        if found is _UNKNOWN:
            found = page._memory[key] = compute(page, *arguments, **named)
        return found

    return remembered
