"""From the elements that a user or a selector points at to their cells."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.html_tables import whole_cell
from wres.extraction.table.page_view import PageView


class CellLookup:
    def __init__(self, view: PageView, columns: Sequence[TableColumn]) -> None:
        self.view = view
        self.column_of = {cell: column for column in columns for cell in column.cells}
        self._cells: dict[tuple[int, int, bool], list[Cell]] = defaultdict(list)
        for cell in self.column_of:
            self._cells[cell.item, cell.element, cell.is_piece].append(cell)

    @cached_property
    def by_item(self) -> dict[int, list[Cell]]:
        found = defaultdict(list)
        for cell in self.column_of:
            found[cell.item].append(cell)
        return found

    def pieces(self, item: int, element: int) -> list[Cell]:
        """Of the element's bare text, in order."""
        return sorted(self._cells[item, self.view.inner[element], True], key=lambda cell: cell.start)

    def cell(self, item: int, element: int, piece: int | None = None) -> Cell | None:
        """All of the element, or one of its pieces: from 1, or from -1 for the last."""
        if piece is not None:
            pieces = self.pieces(item, element)
            return pieces[piece - (piece > 0)] if 0 < abs(piece) <= len(pieces) else None
        known = self._cells[item, self.view.inner[element], False]
        # Of a wrapper and the value in it, the one that has lost its label.
        return (
            min(known, key=lambda cell: len(cell.reading)) if known else whole_cell(self.view, item, element)
        )

    def column(self, elements: Mapping[int, int], piece: int | None = None) -> TableColumn | None:
        """The cells at one element of each item."""
        cells = (self.cell(item, element, piece) for item, element in sorted(elements.items()))
        return self.gathered([cell for cell in cells if cell])

    def gathered(self, cells: list[Cell]) -> TableColumn | None:
        """With the header of the column that most of them are in."""
        homes = Counter(self.column_of[cell] for cell in cells if cell in self.column_of)
        if not homes:
            return TableColumn(cells) if cells else None
        return replace(homes.most_common(1)[0][0], cells=cells)
