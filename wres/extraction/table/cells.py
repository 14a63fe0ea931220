"""The stretches of a ranking's text that could each be one value, in columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from wres.extraction.knowledge import Knowledge
from wres.extraction.table.markup import Facts
from wres.extraction.table.page_view import PageView
from wres.page.labels import LabelledItem
from wres.page.values.conventions import Conventions
from wres.page.values.shapes import Shapes, shapes_of, without_footnotes

SAMPLE = 7


@dataclass(slots=True, eq=False)
class Cell:
    item: int
    # The smallest element that holds all of the text.
    element: int
    # Where it stands in the page's running text. An unseen cell takes no room.
    start: int
    stop: int
    text: str
    # The text to read the value from: without its label, and with a mark before raised cents.
    reading: str
    # No other cell lies inside it.
    is_leaf: bool = True
    # Bare text, or a part of it, and so less than its element.
    is_piece: bool = False
    # The element just before a piece: often an icon that says what it is.
    follows: int | None = None
    label: str = ""
    is_label: bool = False
    # Of an address, the cell that brought its other line.
    grown_from: "Cell | None" = None

    @property
    def unseen(self) -> bool:
        return self.start == self.stop

    def meets(self, other: "Cell") -> bool:
        """Whether they are one, or share some text."""
        return self is other or max(self.start, other.start) < min(self.stop, other.stop)

    def is_inside(self, other: "Cell") -> bool:
        return self.meets(other) and len(self.text) < len(other.text)


@dataclass(eq=False)
class TableColumn:
    """One column: the same part of each item that has it."""

    cells: list[Cell]
    # Equal for the columns that lie in one column of a table. None outside tables.
    table_column: int | None = None
    # Whether these are the table's cells themselves, or the same line of each.
    fills_table_column: bool = False
    header: str = ""
    # The words that stand before every cell without a colon to mark them, as "by" does.
    lead_in: str = ""
    # Its cells are pictures, whose `text` is their address.
    is_picture: bool = False

    @cached_property
    def sample(self) -> list[Cell]:
        return self.cells[:: -(-len(self.cells) // SAMPLE)]

    @cached_property
    def few(self) -> list[Cell]:
        """For the features that take longer to compute."""
        return self.sample[::3]

    @cached_property
    def variety(self) -> int:
        return len({cell.reading for cell in self.cells})

    @property
    def is_constant(self) -> bool:
        return self.variety == 1 < len(self.cells)

    @property
    def caption(self) -> str:
        return self.cells[0].label or self.header


@dataclass(frozen=True)
class ListContext:
    """What the cells of one list share."""

    view: PageView
    items: Sequence[LabelledItem]
    knowledge: Knowledge
    conventions: Conventions
    facts: Sequence[Facts]
    # What has been computed on this table.
    memory: dict[Any, Any] = field(default_factory=dict)

    def shapes(self, cell: Cell) -> Shapes:
        return shapes_of(without_footnotes(cell.reading), self.conventions.tag)
