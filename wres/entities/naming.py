"""Giving each entity its column. The best-supported pairs choose first, and no text is given twice."""

from collections import defaultdict
from collections.abc import Sequence

from wres.entities.cells import Cell, Cells
from wres.entities.evidence import Context, admitted, column_evidence
from wres.entities.link_lists import with_like_links
from wres.entities.signals import with_signals

# The least evidence on which a column gets an entity's name.
ENOUGH = 0.6
# What may be picked out of a title, as in "1. Arrival (2016)".
_IN_TITLES = ("rank", "year", "price", "oldPrice")

Named = dict[str, dict[int, Cell]]


class Claims:
    """The stretches of each item's text that have a name."""

    def __init__(self) -> None:
        self._spans: dict[int, list[tuple[int, int]]] = defaultdict(list)

    def add(self, item: int, start: int, stop: int) -> None:
        self._spans[item].append((start, stop))

    def is_free(self, cell: Cell) -> bool:
        return cell.unseen or not any(a < cell.stop and cell.start < b for a, b in self._spans[cell.item])


def name_columns(context: Context, columns: Sequence[Cells], claims: Claims) -> Named:
    named: Named = defaultdict(dict)
    given: set[Cell] = set()
    for _, name, column in sorted(_candidates(context, columns), key=lambda candidate: -candidate[0]):
        free = [cell for cell in column.cells if cell not in given and claims.is_free(cell)]
        wanted = [cell for cell in free if cell.item not in named[name]]
        # A second column may fill the gaps of the first, but not stand beside it.
        if len(wanted) < 0.8 * len(free) or (not named[name] and len(free) < 0.3 * len(column.cells)):
            continue
        for cell in wanted:
            if _may_take(context, cell, name) and (
                name in admitted(context, cell) or _is_headed(context, column, name)
            ):
                given.add(cell)
                is_text = context.knowledge.entities[name].type == "text"
                named[name][cell.item] = whole = (
                    with_like_links(context, cell, claims.is_free) if is_text else cell
                )
                claims.add(cell.item, whole.start, whole.stop)
    # A list price is the price, until the page has a newer one or strikes it out.
    if not named["price"] and not any(context.view.is_struck[c.element] for c in named["oldPrice"].values()):
        named["price"] = named.pop("oldPrice")
    return {name: cells for name, cells in named.items() if cells}


def _is_headed(context: Context, column: Cells, name: str) -> bool:
    """Under the entity's own header, even "on request" is its value."""
    return context.knowledge.headers.find(column.caption).get(name) == 1 and name != "price"


def _candidates(context: Context, columns: Sequence[Cells]) -> list[tuple[float, str, Cells]]:
    candidates = []
    for column in columns:
        first = column.cells[0]
        if all(_is_part(context, cell) for cell in column.sample):
            continue
        for name, score in with_signals(context, column, column_evidence(context, column)).items():
            if first.unseen:
                if context.knowledge.entities[name].type == "text" or name == "year":
                    continue
                score -= 0.3
            if score >= ENOUGH:
                # Of equals, the column that more items have, and then the tighter one.
                coverage = len(column.cells) / len(context.items)
                candidates.append((score + 0.3 * coverage - len(first.text) / 1000, name, column))
    return candidates


def _is_part(context: Context, cell: Cell) -> bool:
    """Whether the cell holds the whole of its item's title."""
    view, title = context.view, context.items[cell.item].title
    return (
        title is not None
        and view.has_text(title)
        and cell.start <= view.start[title] < view.stop[title] <= cell.stop
    )


def _may_take(context: Context, cell: Cell, name: str) -> bool:
    view, title = context.view, context.items[cell.item].title
    if title is None or cell.stop <= view.start[title] or cell.start >= view.stop[title]:
        return True
    has_own_element = not cell.is_piece and cell.element != view.inner[title]
    return not _is_part(context, cell) and (name in _IN_TITLES or has_own_element)
