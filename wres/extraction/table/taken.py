"""The record of which text is taken, so that none is given twice."""

from collections import defaultdict
from collections.abc import Iterable

from wres.extraction.table.cells import Cell

# Cells are indexed by blocks of so many characters, so a look-up costs no more in a wide table.
_BLOCK = 64


class TakenText:
    """Cells, each under the name that took it."""

    def __init__(self, cells: Iterable[Cell] = ()) -> None:
        self._blocks: dict[tuple[int, int], list[tuple[str, Cell]]] = defaultdict(list)
        self.add(cells)

    def add(self, cells: Iterable[Cell], name: str = "") -> None:
        for cell in cells:
            for block in self._blocks_of(cell):
                block.append((name, cell))

    def remove(self, cells: Iterable[Cell], name: str = "") -> None:
        for cell in cells:
            for block in self._blocks_of(cell):
                block.remove((name, cell))

    def overlapping(self, cell: Cell) -> list[tuple[str, Cell]]:
        near = [pair for block in self._blocks_of(cell) for pair in block if _overlap(cell, pair[1])]
        return list(dict.fromkeys(near)) if len(near) > 1 else near

    def is_free(self, cell: Cell) -> bool:
        return not any(_overlap(cell, other) for block in self._blocks_of(cell) for _, other in block)

    def _blocks_of(self, cell: Cell) -> list[list[tuple[str, Cell]]]:
        return [self._blocks[cell.item, at] for at in range(cell.start // _BLOCK, cell.stop // _BLOCK + 1)]


def _overlap(one: Cell, other: Cell) -> bool:
    """Unseen cells take no room. They are one if they have the same element and text."""
    if one.start == one.stop:
        return other.unseen and one.element == other.element and one.text == other.text
    return one.meets(other)
