"""Giving each role its column: the likeliest pairs choose first, under declared constraints.

- No text is given twice, except that a title may hold a rank or a year, and a description its title
  or a short value at its start or end.
- A role has one cell in each item. A second column may fill the gaps of the first.
- A struck-out price is never `price`, and a typed entity takes no cell that is not of its type.
"""

from collections.abc import Iterable, Sequence

from wres.extraction.roles.candidates import MIN_WITH_HINT, PHONE_IN_ADDRESS, Scores, candidates_of
from wres.extraction.roles.evidence import admitted, column_evidence
from wres.extraction.roles.features import ROLES
from wres.extraction.roles.scoring import ENTITIES
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.compound import current_price, whole_address, whole_name, with_like_links
from wres.extraction.table.lookup import CellLookup
from wres.extraction.table.taken import TakenText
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
        self._taken = TakenText()

    def give(self, name: str, column: TableColumn, cells: Sequence[Cell], label: str) -> None:
        self.first.setdefault(name, column)
        self.labels[column] = label
        for cell in cells:
            self.cells.setdefault(name, {})[cell.item] = cell
        self._taken.add(cells, name)

    def replace(self, name: str, cell: Cell) -> None:
        self._taken.remove([self.cells[name][cell.item]], name)
        self._taken.add([cell], name)
        self.cells[name][cell.item] = cell

    def rename(self, old: str, new: str) -> None:
        self.cells[new], self.first[new] = self.cells.pop(old), self.first.pop(old)
        self._taken.remove(self.cells[new].values(), old)
        self._taken.add(self.cells[new].values(), new)

    def overlapping(self, cell: Cell) -> list[tuple[str, Cell]]:
        return self._taken.overlapping(cell)

    def is_free(self, cell: Cell) -> bool:
        return self._taken.is_free(cell)

    def may_join(self, name: str, column: TableColumn, cells: Sequence[Cell], overlap: float = 0) -> bool:
        """A second column may fill the gaps of the first, but not stand beside it, as a table's would."""
        if (first := self.first.get(name)) is None or name in PARTS:
            return True
        beside = sum(cell.item in self.cells.get(name, ()) for cell in cells)
        return first.table_column == column.table_column and beside <= overlap * len(cells)


def assign_roles(context: ListContext, scores: Scores, names: Names, roles: Iterable[str]) -> None:
    """Adds these roles to `names`, which may already have what a user gave."""
    wanted = set(roles)
    for candidate in candidates_of(context, scores, wanted):
        name, column = candidate.name, candidate.column
        offered = _current_prices(context, scores, candidate.cells) if name == "price" else candidate.cells
        free = [cell for cell in offered if _may_take(context, names, column, cell, name)]
        has = names.cells.get(name, {})
        if not names.may_join(name, column, free, 0.2) or (not has and len(free) < 0.3 * len(column.cells)):
            continue
        if cells := [_grown(context, names, cell, name) for cell in free if cell.item not in has]:
            is_label = name in context.knowledge.headers.find(column.lead_in) and column.lead_in[0].isupper()
            names.give(name, column, cells, column.caption or (column.lead_in if is_label else ""))
    for part in (each for each in PARTS if each in wanted):
        _fill_gaps(context, scores, names, part)


def assign_all_roles(context: ListContext, scores: Scores) -> Names:
    """Mostly posts go without a title, and they have an author. Elsewhere a small probability will do."""
    names, role = Names(), ROLES.index("title")
    assign_roles(context, scores, names, ROLES)
    titles = {column: each[role] for column, each in scores.items() if each[role] >= MIN_WITH_HINT}
    if titles and names.cells.keys().isdisjoint(("title", "author")):
        names, best = Names(), max(titles, key=lambda column: titles[column] * len(column.cells))
        names.give("title", best, best.cells, best.caption)
        assign_roles(context, scores, names, ROLES)
    return names


def _fill_gaps(context: ListContext, scores: Scores, names: Names, part: str) -> None:
    """Where most items have a part, the others likely have it too, in a column of their own."""
    has, role = names.cells.get(part, {}), ROLES.index(part)
    if len(context.items) / 2 < len(has) < len(context.items):
        for column in sorted(scores, key=lambda column: -scores[column][role]):
            cells = [cell for cell in column.cells if cell.item not in has and names.is_free(cell)]
            if cells and scores[column][role] > max(MIN_TO_FILL_GAP, scores[column][ENTITIES].max()):
                names.give(part, column, cells, column.caption)


def _current_prices(context: ListContext, scores: Scores, cells: Sequence[Cell]) -> list[Cell]:
    view = context.view
    if any(view.holds_struck_digits(cell.element) for cell in cells):
        others = CellLookup(view, list(scores)).by_item
        cells = [price for cell in cells if (price := current_price(context, cell, others[cell.item]))]
    return [cell for cell in cells if not view.is_struck[cell.element]]


def _may_take(context: ListContext, names: Names, column: TableColumn, cell: Cell, name: str) -> bool:
    if not all(_may_share(context, name, cell, *other) for other in names.overlapping(cell)):
        return False
    if name in PARTS or column.fills_table_column or cell.unseen:
        return True
    knowledge = context.knowledge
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
        # A search result's snippet opens with its date.
        is_at_edge = inner.start == outer.start or inner.stop == outer.stop
        is_aside = is_at_edge and 3 * len(inner.text) < len(outer.text)
        return inner_name == "title" or bool(inner.label) or is_aside
    return (outer_name, inner_name) == PHONE_IN_ADDRESS and inner.start > outer.start


def _grown(context: ListContext, names: Names, cell: Cell, name: str) -> Cell:
    """A street brings its town, and one of several linked authors the others."""
    if name == "title" and not cell.is_piece and (whole := whole_name(context, cell)) is not cell:
        return whole if all(other == "title" for other, _ in names.overlapping(whole)) else cell
    if name == "location" and names.is_free(whole := whole_address(context, cell)):
        cell = whole
    is_text = name not in PARTS and context.knowledge.entities[name].type == "text"
    return with_like_links(context, cell, names.is_free) if is_text else cell
