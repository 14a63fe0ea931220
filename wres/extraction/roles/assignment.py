"""Giving each role its column: the likeliest pairs choose first, under declared constraints.

- No text is given twice, except that a title may hold a rank or a year, and a description its title.
- A role has one cell in each item. A second column may fill the gaps of the first.
- A struck-out price is never `price`, a button is no entity, and a typed entity takes no cell that is not of its type.
- An entity replaces the page's own label for a column only where it is three times as likely as not.
- What a user's knowledge file says, or a header that is an entity's very name, goes before the model.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wres.extraction.knowledge import load_knowledge
from wres.extraction.roles.controls import is_only_a_control
from wres.extraction.roles.evidence import admitted, column_evidence
from wres.extraction.roles.features import ROLES
from wres.extraction.roles.scoring import FIELD
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.compound import is_street, whole_address, with_like_links
from wres.extraction.table.html_tables import whole_cell
from wres.features.lists import landmarks
from wres.page.boxes import Floats
from wres.page.labels import PARTS
from wres.page.values.reading import read_column

# F1 is highest at a threshold of half its own value (Lipton, Elkan and Naryanaswamy, 2014).
MIN_PROBABILITY = 1 / 3
# Nested elements often share one title's probability. And where the page itself hints at an entity, by a word
# or by an unmistakable value, a wrong name does less harm than a mere guess.
MIN_WITH_HINT = MIN_PROBABILITY / 2
MIN_OVER_LABEL = 3 / 4
# What may be picked out of a title, as in "1. Arrival (2016)".
_IN_TITLES = ("rank", "year", "price", "oldPrice")
# Values of these types cannot be mistaken, so they need no model.
_UNMISTAKABLE = ("email", "phone")

Scores = Mapping[TableColumn, Floats]


class Candidate(NamedTuple):
    # A probability, or above 1 for what is declared.
    score: float
    name: str
    column: TableColumn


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
    found = [
        each
        for each in (
            *_old_prices_marked(context, _likely(context, scores)),
            *_declared(context, list(scores)),
        )
        if each.name in wanted
    ]
    for _, name, column in _inner_values_first(sorted(found, key=lambda each: -each.score)):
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
            if cells and scores[column][role] > max(
                MIN_WITH_HINT / 8, scores[column][FIELD + len(PARTS) + 1 :].max()
            ):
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


def _likely(context: ListContext, scores: Scores) -> list[Candidate]:
    """Of two columns that are equally likely, the one that more items have goes first."""
    most = max((len(column.cells) for column in scores), default=1)
    return [
        Candidate(of_column[role] * (len(column.cells) / most) ** 0.1, ROLES[role], column)
        for column, of_column in scores.items()
        for role in np.flatnonzero(of_column >= MIN_WITH_HINT).tolist()
        if role != FIELD and of_column[role] >= _least_probability(context, column, ROLES[role])
    ]


def _old_prices_marked(context: ListContext, candidates: list[Candidate]) -> list[Candidate]:
    """Of two likely prices in one item, the higher is the old one if the page calls it so."""
    amounts = {
        each.column: {
            cell.item: field.value
            for cell, field in zip(cells, fields, strict=True)
            if not isinstance(field.value, str)
        }
        for each in candidates
        if each.name == "price"
        for cells in [each.column.cells[:40]]
        for fields in [read_column("price", [cell.reading for cell in cells], context.conventions)]
    }

    def is_old(column: TableColumn) -> bool:
        own = amounts[column]
        higher = sum(
            any(other.get(item, value) < value for other in amounts.values()) for item, value in own.items()
        )
        return higher > len(own) / 2 and _is_named(column_evidence(context, column).get("oldPrice", {}))

    return [
        each._replace(name="oldPrice") if each.name == "price" and is_old(each.column) else each
        for each in candidates
    ]


def _least_probability(context: ListContext, column: TableColumn, role: str) -> float:
    if role in PARTS:
        return MIN_WITH_HINT
    signs = column_evidence(context, column).get(role, {})
    if _is_named(signs):
        return MIN_WITH_HINT
    if is_only_a_control(context, column):
        return np.inf
    if column.caption:
        return MIN_OVER_LABEL
    return MIN_WITH_HINT if signs.get("shape", 0) > 0.7 else MIN_PROBABILITY


def _is_named(signs: Mapping[str, float]) -> bool:
    """Whether a header, a class name or another word on the page speaks for the entity."""
    return any(score >= 0.5 for kind, score in signs.items() if kind not in ("fits", "shape"))


def _is_self_evident(
    context: ListContext, column: TableColumn, name: str, signs: Mapping[str, float]
) -> bool:
    if name == "location":
        return all(is_street(cell.text) and whole_address(context, cell).grown_from for cell in column.few)
    return name in _UNMISTAKABLE and signs.get("shape", 0) > 0.7


def _are_missing_pictures(context: ListContext, column: TableColumn) -> bool:
    """An image whose file was not saved has no size to judge by. One for each item is its thumbnail."""
    page, first = context.view.page, column.cells[0].element
    is_ornament = landmarks.is_named(page, "ornament")[[first, page.parent[first]]].any()
    return bool(page.boxes.area[first] < 5 and column.variety > 0.8 * len(context.items) and not is_ornament)


def _declared(context: ListContext, columns: Sequence[TableColumn]) -> list[Candidate]:
    knowledge, bundled, found = context.knowledge, load_knowledge(), []
    for column in columns:
        if column.is_picture:
            found += [Candidate(MIN_WITH_HINT, "thumbnail", column)] * _are_missing_pictures(context, column)
            continue
        evidence = column_evidence(context, column)
        plain = (
            evidence if knowledge is bundled else column_evidence(replace(context, knowledge=bundled), column)
        )
        # Of those that fit, the best attested and then the tightest.
        standing = len(column.cells) / len(context.items) - len(column.cells[0].text) / 1000
        for name, signs in evidence.items():
            is_own = knowledge.entities[name] is not bundled.entities.get(name)
            is_plain = signs.get("shape", 0) > 0.7
            named = sum(score for kind, score in signs.items() if kind not in ("fits", "shape"))
            if name in knowledge.custom:
                is_declared = named >= 0.5 or is_plain
            else:
                is_declared = is_own and sum(signs.values()) - sum(plain.get(name, {}).values()) >= 0.5
            if is_declared:
                found.append(Candidate(10 + named + standing, name, column))
            elif (
                _is_self_evident(context, column, name, signs) or column.caption.casefold() == name.casefold()
            ):
                found.append(Candidate(1 + signs.get("shape", 0) + standing, name, column))
    return found


def _inner_values_first(candidates: list[Candidate]) -> list[Candidate]:
    """A box around a rating and its votes, or an author and a date, gets only the items that they leave."""
    by_item = {each.column: {cell.item: cell for cell in each.column.cells} for each in candidates}

    def yields(whole: Candidate) -> bool:
        outer, inner = whole.column.cells[0], dict[str, tuple[float, Cell]]()
        for score, name, column in candidates:
            cell = by_item[column].get(outer.item)
            is_inside = cell and cell.meets(outer) and len(cell.text) < len(outer.text)
            if cell and is_inside and not any(cell.meets(other) for _, other in inner.values()):
                inner.setdefault(name, (score, cell))
        gain = sum(score for score, _ in inner.values())
        return len(inner) > 1 and gain > whole.score + MIN_WITH_HINT * (len(inner) - 1)

    def is_mere_piece(piece: Candidate) -> bool:
        """One end of a range of dates is as much a date as the range, which is the value."""
        cell = piece.column.cells[0]
        wholes = (
            each for each in candidates if each.name == piece.name and not each.column.cells[0].is_piece
        )
        return (
            cell.is_piece
            and piece.score <= 1
            and any(
                (whole := by_item[each.column].get(cell.item))
                and whole.element == cell.element
                and not yields(each)
                for each in wholes
            )
        )

    return sorted(
        candidates, key=lambda each: each.name not in PARTS and (yields(each) or is_mere_piece(each))
    )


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
    if name == "location" and names.is_free(whole := whole_address(context, cell)):
        cell = whole
    is_text = name not in PARTS and context.knowledge.entities[name].type == "text"
    return with_like_links(context, cell, names.is_free) if is_text else cell
