"""A page's columns as plain lists, which are quicker than arrays to read one element at a time."""

import itertools
import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from wres.page.page import Page, Visibility, per_page
from wres.page.styles import css_number
from wres.page.values.words import tidy

_LINK_SCHEMES = ("http:", "https:", "ftp:", "file:", "mailto:", "tel:")
_BLOCKS = ("block", "list-item", "flex", "grid", "flow-root", "table")
_ENDS_IN_DIGIT = re.compile(r"\d(?= ?$)")


class PageView:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.string = page.text.string
        self.start: list[int] = page.text.start.tolist()
        self.stop: list[int] = page.text.stop.tolist()
        self.parent: list[int] = page.parent.tolist()
        self.end: list[int] = page.end.tolist()
        self.tags: list[str] = page.tags.tolist()
        self.is_hidden: list[bool] = (page.visibility == Visibility.HIDDEN).tolist()

    def text(self, element: int) -> str:
        return tidy(self.string[self.start[element] : self.stop[element]])

    def has_text(self, element: int) -> bool:
        return self.start[element] < self.stop[element]

    def overlaps(self, element: int | None, start: int, stop: int) -> bool:
        return element is not None and max(self.start[element], start) < min(self.stop[element], stop)

    @cached_property
    def inner(self) -> list[int]:
        """For each element, the smallest one that holds all of its text."""
        inner, length = list(range(len(self.page))), self.page.text.length
        fills_parent = (length > 0) & (length == length[self.page.parent])
        for element in np.flatnonzero(fills_parent[1:])[::-1].tolist():
            inner[self.parent[element + 1]] = inner[element + 1]
        return inner

    @cached_property
    def previous(self) -> list[int | None]:
        """The sibling before each element."""
        previous: list[int | None] = [None] * len(self.page)
        for children in self.page.children:
            for earlier, later in itertools.pairwise(children):
                previous[later] = earlier
        return previous

    @cached_property
    def font_size(self) -> list[float]:
        return self.page.styles.column("font-size", css_number).tolist()

    @cached_property
    def is_struck(self) -> list[bool]:
        lined = self.page.styles.column("text-decoration-line", lambda value: "line-through" in value)
        return (self.page.ancestor_count(lined | self.page.has_tag("del", "s", "strike")) > 0).tolist()

    def holds_struck_digits(self, element: int) -> bool:
        inside = range(element + 1, self.end[element])
        return any(self.is_struck[e] and any(map(str.isdigit, self.text(e))) for e in inside)

    def says_number_twice(self, element: int) -> bool:
        """As a price's box does that has it once more for screen readers."""
        children = self.page.children[element] if self.stop[element] - self.start[element] < 40 else ()
        numbers = [re.sub(r"\D", "", self.text(child)) for child in children if self.has_text(child)]
        return len(numbers) == 2 and numbers[0] == numbers[1] and len(numbers[0]) > 2

    def outside(self, element: int) -> int:
        """The smallest element around it that holds other text too."""
        return self.parent[list(self.wrappers(element))[-1]]

    def wrappers(self, element: int) -> Iterator[int]:
        """The element, then those around it that hold no other text."""
        yield element
        while element and self.inner[self.parent[element]] == self.inner[element]:
            element = self.parent[element]
            yield element

    def link(self, element: int) -> str:
        """The address of the link that is this text and nothing more."""
        return next(
            (href for e in self.wrappers(element) if (href := self.page.attributes[e].get("href"))), ""
        )

    def address_in(self, element: int, start: int, stop: int) -> str | None:
        """Where a stretch of the element's text links to: its own link, or the first one inside it."""
        inside = (
            e for e in range(element + 1, self.end[element]) if start <= self.start[e] <= self.stop[e] <= stop
        )
        addresses = itertools.chain(
            [self.link(element)], (self.page.attributes[e].get("href", "") for e in inside)
        )
        return next((each for each in addresses if each.startswith(_LINK_SCHEMES)), None)

    def spoken(self, element: int) -> str:
        """The element's own text, where it is meant for screen readers."""
        return "" if self.page.shown[element] else self._spoken.get(element, "")

    @cached_property
    def _spoken(self) -> dict[int, str]:
        nodes, spoken = self.page.text_nodes, dict[int, str]()
        for node in np.flatnonzero(self.page.visibility[nodes.parent] == Visibility.SCREEN_READER).tolist():
            element = int(nodes.parent[node])
            spoken[element] = spoken.get(element, "") + nodes.values[node]
        return spoken

    def bare_runs(self, element: int) -> Iterator[tuple[int | None, int, int]]:
        """The stretches of text between the element's children, each with the child that it follows."""
        follows, at = None, self.start[element]
        for child in self.page.children[element]:
            if self.is_hidden[child] and self.tags[child] != "br":
                continue
            if self.start[child] > at and not self.string[at : self.start[child]].isspace():
                yield follows, at, self.start[child]
            follows, at = child, max(at, self.stop[child])
        if self.stop[element] > at:
            yield follows, at, self.stop[element]

    def lines(self, element: int) -> list[tuple[int, int]]:
        """Where each line of the element's text starts and stops, as the markup breaks it."""
        inside = range(element + 1, self.end[element])
        cuts = {side[e] for e in inside if self._breaks_line[e] for side in (self.start, self.stop)}
        spans = itertools.pairwise(sorted({self.start[element], *cuts, self.stop[element]}))
        return [(a, b) for a, b in (self.trimmed(*span, " ") for span in spans) if a < b]

    @cached_property
    def _breaks_line(self) -> list[bool]:
        is_block = self.page.styles.column("display", lambda value: value.startswith(_BLOCKS))
        return ((is_block & self.page.shown) | self.page.has_tag("br")).tolist()

    def trimmed(self, start: int, stop: int, edges: str) -> tuple[int, int]:
        while start < stop and self.string[start] in edges:
            start += 1
        while start < stop and self.string[stop - 1] in edges:
            stop -= 1
        return start, stop

    def reading(self, element: int) -> str | None:
        """`$19.99` for `$19` with a raised `99`, and `26` for `26` with a note's mark. Else None."""
        start, stop, last = self.start[element], self.stop[element], self.end[element] - 1
        if found := self.cents_in(element):
            return tidy(f"{self.string[start : found[0]]}.{self.string[self.start[found[1]] : stop]}")
        raised = next((e for e in (last - 1, last) if e > element and self.tags[e] == "sup"), None)
        if raised is None or self.stop[raised] != stop or not 0 < stop - self.start[raised] <= 2:
            return None
        number = tidy(self.string[start : self.start[raised]])
        if re.search("[×x·] ?10$", number):
            return f"{number}^{self.text(raised)}"
        return number if number[-1:].isdigit() and re.fullmatch(r"[\w*†‡§]+", self.text(raised)) else None

    def cents_in(self, element: int) -> tuple[int, int] | None:
        """Where the whole amount ends in the text, and the element of its raised or smaller cents."""
        start, stop = self.start[element], self.stop[element]
        if stop - start > 40 or self.end[element] == element + 1:
            return None
        for inside in range(element + 1, self.end[element]):
            at = self.start[inside]
            if self.stop[inside] - at == 2 and self.string[at : at + 2].isdecimal():
                digit = _ENDS_IN_DIGIT.search(self.string, start, at)
                if digit and self._is_set_apart(inside, self._holder(element, digit.start())):
                    return digit.end(), inside
        return None

    def _holder(self, element: int, at: int) -> int:
        return max(e for e in range(element, self.end[element]) if self.start[e] <= at < self.stop[e])

    def _is_set_apart(self, cents: int, whole: int) -> bool:
        is_raised = self.page.styles.of(cents).get("vertical-align") in ("super", "top", "text-top")
        on_same_line = self.page.boxes.x[cents] > self.page.boxes.x[whole]
        return bool(on_same_line and (is_raised or self.font_size[cents] < 0.9 * self.font_size[whole]))


view_of = per_page(PageView)
