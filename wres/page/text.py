"""The text nodes of a page, and the text of any element as one slice of a string."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class TextNodes:
    """In document order, white space collapsed. `before` counts the elements that start before each."""

    parent: NDArray[np.int64]
    before: NDArray[np.int64]
    values: tuple[str, ...]

    @cached_property
    def has_words(self) -> NDArray[np.bool_]:
        return np.array([bool(value.strip()) for value in self.values], dtype=bool)


@dataclass(frozen=True, eq=False)
class RunningText:
    """All of a page's text in reading order, and where each element's share starts and stops."""

    string: str
    start: NDArray[np.int64]
    stop: NDArray[np.int64]

    def __getitem__(self, element: int) -> str:
        return self.string[self.start[element] : self.stop[element]]

    @cached_property
    def length(self) -> NDArray[np.int64]:
        return self.stop - self.start

    @cached_property
    def code_points(self) -> NDArray[np.uint32]:
        """With a zero at the end, where an element without text may start."""
        return np.frombuffer(f"{self.string}\0".encode("utf-32-le", "surrogatepass"), dtype=np.uint32)

    def starts_with(self, signs: str) -> NDArray[np.bool_]:
        return self._is_one_of(self.start, signs)

    def ends_with(self, signs: str) -> NDArray[np.bool_]:
        return self._is_one_of(self.stop - 1, signs)

    def _is_one_of(self, places: NDArray[np.int64], signs: str) -> NDArray[np.bool_]:
        return np.isin(self.code_points[places], list(map(ord, signs))) & (self.length > 0)


def lay_out(
    nodes: TextNodes, parent: NDArray[np.int64], included: NDArray[np.bool_], breaks: NDArray[np.bool_]
) -> RunningText:
    """Join the nodes of the `included` elements, with a space around each element that `breaks` the line."""
    parents, keeps, separates = parent.tolist(), included.tolist(), breaks.tolist()
    count = len(parents)
    start, stop = [0] * count, [0] * count
    pieces: list[str] = []
    open_elements: list[int] = []
    length, space_due, next_element = 0, False, 0

    def close_down_to(element: int) -> None:
        nonlocal space_due
        while open_elements and open_elements[-1] != element:
            closed = open_elements.pop()
            stop[closed] = length
            space_due = space_due or separates[closed]

    ending = (-1, count, "")
    for owner, before, value in [
        *zip(nodes.parent.tolist(), nodes.before.tolist(), nodes.values, strict=True),
        ending,
    ]:
        for element in range(next_element, before):
            close_down_to(parents[element])
            open_elements.append(element)
            start[element] = length
            space_due = space_due or separates[element]
        next_element = max(next_element, before)
        close_down_to(owner)
        if owner < 0 or not keeps[owner]:
            continue
        if words := value.strip():
            if length and (space_due or value[0].isspace()):
                words = " " + words
            pieces.append(words)
            length += len(words)
            space_due = False
        space_due = space_due or value[-1:].isspace()

    string = "".join(pieces)
    trimmed = [a + (a < b and string[a] == " ") for a, b in zip(start, stop, strict=True)]
    return RunningText(string, np.array(trimmed, dtype=np.int64), np.array(stop, dtype=np.int64))
