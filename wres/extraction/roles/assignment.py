"""Giving each role its column: the likeliest pairs choose first, under declared constraints.

- No text is given twice, except that a title may hold a rank or a year, and a description its title.
- A role has one cell in each item. A second column may fill the gaps of the first.
- A struck-out price is never `price`, and a typed entity takes no cell that is not of its type.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from wres.extraction.roles.candidates import MIN_WITH_HINT, Scores, candidates_of
from wres.extraction.roles.evidence import admitted, column_evidence
from wres.extraction.roles.features import ROLES
from wres.extraction.roles.scoring import ENTITIES
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.compound import whole_address, whole_name, with_like_links
from wres.extraction.table.html_tables import whole_cell
from wres.page.labels import PARTS

# What may be picked out of a title, as in "1. Arrival (2016)".
_IN_TITLES = ("rank", "year", "price", "oldPrice")
# An item that lacks a part which most others have takes a column from this probability.
MIN_TO_FILL_GAP = 0.02


class Names:
    """The cells that each name has so far, and so the stretches of each item's text that are taken."""

    def __init__(self) -> None:
        self.cells: dict[str, dict[int, Cell]] = {}
        # The column that each name was given to first, and what the page calls each named column.
        self.first: dict[str, TableColumn] = {}
        self.labels: dict[TableColumn, str] = {}
        self._taken: dict[int, list[tuple[str, Cell]]] = defaultdict(list)

    def give(self, name: str, column: TableColumn, cells: Sequence[Cell], label: str) -> None:
        self.first.setdefault(name, column)
        self.labels[column] = label
        for cell in cells:
            self.cells.setdefault(name, {})[cell.item] = cell
            self._taken[cell.item].append((name, cell))

    def replace(self, name: str, cell: Cell) -> None:
        self._taken[cell.item] = [*(each for each in self._taken[cell.item] if each[0] != name), (name, cell)]
        self.cells[name][cell.item] = cell

    def rename(self, old: str, new: str) -> None:
        self.cells[new], self.first[new] = self.cells.pop(old), self.first.pop(old)
        for taken in self._taken.values():
            taken[:] = [(new if name == old else name, cell) for name, cell in taken]

    def overlapping(self, cell: Cell) -> list[tuple[str, Cell]]:
        return [(name, other) for name, other in self._taken[cell.item] if cell.meets(other)]

    def is_free(self, cell: Cell) -> bool:
        return not self.overlapping(cell)

    def may_join(self, name: str, column: TableColumn, cells: Sequence[Cell], overlap: float = 0) -> bool:
        """A second column may fill the gaps of the first, but not stand beside it, as a table's would."""
        if (first := self.first.get(name)) is None or name in PARTS:
            return True
        beside = sum(cell.item in self.cells.get(name, ()) for cell in cells)
        return first.table_column == column.table_column and beside <= overlap * len(cells)


def assign_roles(context: ListContext, scores: Scores, names: Names, roles: Iterable[str]) -> None:
    """Adds these roles to `names`, which may already have what a user gave."""
    wanted = set(roles)
    for _, name, column in candidates_of(context, scores, wanted):
        free = [cell for cell in column.cells if _may_take(context, names, column, cell, name)]
        has = names.cells.get(name, {})
        if not names.may_join(name, column, free, 0.2) or (not has and len(free) < 0.3 * len(column.cells)):
            continue
        if cells := [_grown(context, names, cell, name) for cell in free if cell.item not in has]:
            is_label = name in context.knowledge.headers.find(column.lead_in) and column.lead_in[0].isupper()
            names.give(name, column, cells, column.caption or (column.lead_in if is_label else ""))
    if wanted.issuperset(PARTS):
        _lone_text_is_title(scores, names)
    for part in (each for each in PARTS if each in wanted):
        _fill_gaps(context, scores, names, part)
    if "description" in wanted:
        _start_at_first_paragraph(context, names)


def _lone_text_is_title(scores: Scores, names: Names) -> None:
    """Only posts go without a title, and they have an author."""
    text = names.first.get("description")
    if (
        text
        and names.cells.keys().isdisjoint(("title", "author"))
        and scores[text][ROLES.index("title")] >= MIN_WITH_HINT
    ):
        names.rename("description", "title")


def _fill_gaps(context: ListContext, scores: Scores, names: Names, part: str) -> None:
    """Where most items have a part, the others likely have it too, in a column of their own."""
    has, role = names.cells.get(part, {}), ROLES.index(part)
    if len(context.items) / 2 < len(has) < len(context.items):
        for column in sorted(scores, key=lambda column: -scores[column][role]):
            cells = [cell for cell in column.cells if cell.item not in has and names.is_free(cell)]
            if cells and scores[column][role] > max(MIN_TO_FILL_GAP, scores[column][ENTITIES].max()):
                names.give(part, column, cells, column.caption)


def _start_at_first_paragraph(context: ListContext, names: Names) -> None:
    """Paragraphs align by their lengths too. If the description is mostly the first one, it always is."""
    view, cells = context.view, names.cells.get("description", {})
    firsts = {
        item: view.first_like_paragraph(cell.element) for item, cell in cells.items() if not cell.is_piece
    }
    if sum(first == cells[item].element for item, first in firsts.items()) >= len(cells) / 2:
        for item, first in firsts.items():
            if (
                first != cells[item].element
                and (cell := whole_cell(view, item, first))
                and names.is_free(cell)
            ):
                names.replace("description", cell)


def _may_take(context: ListContext, names: Names, column: TableColumn, cell: Cell, name: str) -> bool:
    if not all(_may_share(context, name, cell, *other) for other in names.overlapping(cell)):
        return False
    if name in PARTS or column.fills_table_column or cell.unseen:
        return True
    view, knowledge = context.view, context.knowledge
    if name == "price" and (
        view.is_struck[cell.element] or (not cell.is_piece and view.holds_struck_digits(cell.element))
    ):
        return False
    # After the entity's own label, even "on request" is its value.
    is_labelled = knowledge.headers.find(column.caption).get(name) == 1 and name != "price"
    is_typed = knowledge.entities[name].type != "text" and name in column_evidence(context, column)
    return is_labelled or not (is_typed or name in knowledge.custom) or name in admitted(context, cell)


def _may_share(context: ListContext, name: str, cell: Cell, other_name: str, other: Cell) -> bool:
    (inner_name, inner), (outer_name, outer) = sorted(
        ((name, cell), (other_name, other)), key=lambda each: len(each[1].text)
    )
    if len(inner.text) == len(outer.text) or name == other_name:
        return False
    if outer_name == "title":
        is_further_line = inner.start > context.view.lines(outer.element)[0][1]
        return inner_name not in PARTS and (inner_name in _IN_TITLES or is_further_line or not inner.is_piece)
    if outer_name == "description":
        return inner_name == "title" or bool(inner.label)
    # A postal address may end in its telephone number.
    return (outer_name, inner_name) == ("location", "phone") and inner.start > outer.start


def _grown(context: ListContext, names: Names, cell: Cell, name: str) -> Cell:
    """A street brings its town, and one of several linked authors the others."""
    if name == "title" and not cell.is_piece and (whole := whole_name(context, cell)) is not cell:
        return whole if all(other == "title" for other, _ in names.overlapping(whole)) else cell
    if name == "location" and names.is_free(whole := whole_address(context, cell)):
        cell = whole
    is_text = name not in PARTS and context.knowledge.entities[name].type == "text"
    return with_like_links(context, cell, names.is_free) if is_text else cell
