"""Giving each entity its column. The best-supported pairs choose first, and no text is given twice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wres.extraction.columns.roles import COLUMN, FIELD
from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.cells.addresses import whole_address
from wres.extraction.fields.cells.link_lists import with_like_links
from wres.extraction.fields.keys import name_from_classes
from wres.extraction.fields.knowledge import load_knowledge
from wres.extraction.fields.measures.evidence import KINDS, Context, admitted, column_evidence
from wres.extraction.fields.measures.pairs import Pairs, holds_title
from wres.extraction.fields.vetoes import vetoed
from wres.learning.model.model import Model

# The vote on which a column gets an entity's name. A mere guess needs more where any words would fit, and
# more again to replace the page's own name.
ENOUGH, FOR_ANY_WORDS, OVERRULING = 0.2, 0.3, 0.5
# No labelled page has these, and their values cannot be mistaken.
UNTAUGHT = ("email", "phone", "quantity")
# What may be picked out of a title, as in "1. Arrival (2016)".
_IN_TITLES = ("rank", "year", "price", "oldPrice")


class Names:
    """The cells that each key has so far, and so the stretches of each item's text that are taken."""

    def __init__(self) -> None:
        self.cells: dict[str, dict[int, Cell]] = {}
        # The column that each key was given to first, and what the page calls each named column.
        self.first: dict[str, Cells] = {}
        self.labels: dict[Cells, str] = {}
        self._taken: dict[int, list[Cell]] = defaultdict(list)

    def give(self, key: str, column: Cells, cells: Sequence[Cell], label: str) -> None:
        self.first.setdefault(key, column)
        self.labels[column] = label
        for cell in cells:
            self.cells.setdefault(key, {})[cell.item] = cell
            self._taken[cell.item].append(cell)

    def is_free(self, cell: Cell, key: str = "") -> bool:
        others = self._taken[cell.item]
        if key == "location":
            # A postal address may end in its telephone number.
            phone = self.cells.get("phone", {}).get(cell.item)
            others = [other for other in others if other is not phone or other.start <= cell.start]
        return not any(map(cell.meets, others))

    def may_join(self, key: str, column: Cells, cells: Sequence[Cell], overlap: float = 0) -> bool:
        """A second column may fill the gaps of the first, but not stand beside it, as a table's would."""
        if (first := self.first.get(key)) is None:
            return True
        beside = sum(cell.item in self.cells[key] for cell in cells)
        return first.table_column == column.table_column and beside <= overlap * len(cells)


def name_columns(
    context: Context, columns: Sequence[Cells], model: Model | None, given: Mapping[str, Cells]
) -> Names:
    """The names that a user has `given` go first."""
    names = Names()
    for name, column in given.items():
        names.give(name, column, column.cells, column.caption)
    for name, column in _candidates(Pairs(context, columns), model):
        free = [cell for cell in column.cells if names.is_free(cell, name)]
        has = names.cells.get(name, {})
        if not names.may_join(name, column, free, 0.2) or (not has and len(free) < 0.3 * len(column.cells)):
            continue
        cells = [c for c in free if c.item not in has and _may_take(context, column, c, name)]
        if name == "location":
            wholes = (whole_address(context, cell) for cell in cells)
            cells = [whole if names.is_free(whole) else whole.grown_from or whole for whole in wholes]
        if context.knowledge.entities[name].type == "text":
            cells = [with_like_links(context, cell, names.is_free) for cell in cells]
        if cells:
            is_label = name in context.knowledge.headers.find(column.lead_in) and column.lead_in[0].isupper()
            names.give(name, column, cells, column.caption or (column.lead_in if is_label else ""))
    # A list price is the price, until the page has a newer one or strikes it out.
    old = names.cells.get("oldPrice", {}).values()
    is_alone = old and "price" not in names.cells and "oldPrice" not in given
    if is_alone and not any(context.view.is_struck[cell.element] for cell in old):
        names.cells["price"], names.first["price"] = names.cells.pop("oldPrice"), names.first.pop("oldPrice")
    return names


def _candidates(pairs: Pairs, model: Model | None) -> list[tuple[str, Cells]]:
    """Best first: what a user's file or the values themselves state, then by the model's vote."""
    if not pairs:
        return []
    measures, custom = pairs.measures, np.isin(pairs.entities, list(pairs.context.knowledge.custom))
    untaught = np.isin(pairs.entities, UNTAUGHT)
    votes = COLUMN.probabilities(model, measures)[:, FIELD] * ~(custom | untaught)
    is_guess = pairs.is_guess
    has_own_name = np.array([_has_own_name(pairs.context, each) for each in pairs.columns])
    # Any words look like some text entity, so there the page's caption always holds.
    is_captioned_text = measures["is_text"] & (measures["has_caption"] > 0)
    needed = np.where(has_own_name, OVERRULING, FOR_ANY_WORDS * measures["is_text"])
    votes *= ~(is_guess & (is_captioned_text | (votes < needed)))
    votes *= ~vetoed(pairs, votes >= ENOUGH)
    votes = _after_their_parts(pairs, votes)
    # Of the likely columns, one whose header is the entity's very name goes first.
    is_headed = (measures["caption"] == 1) & (measures["fills_table_column"] > 0) & (votes >= ENOUGH)
    votes = np.where(is_headed, (3 + votes) / 4, votes)
    # A quantity that the page names, as Weight, keeps that name.
    has_name = (pairs.entities == "quantity") & (measures["has_caption"] + measures["has_lead_in"] > 0)
    is_plain = (measures["shape"] > 0.7) & ~has_name
    is_stated = ~is_guess & (custom | (untaught & ~has_name))
    is_stated |= (untaught | custom) & is_plain
    is_stated |= (told := _told_by_user(pairs))
    # Of those, the best attested and then the tightest.
    stated = 1 + measures["evidence"] + measures["coverage"] - measures["length"] / 1000
    votes = np.where(is_stated, stated + len(KINDS) * (custom | told), votes)
    order = np.argsort(-votes, kind="stable")[: (votes >= ENOUGH).sum()]
    return [(str(pairs.entities[number]), pairs.columns[number]) for number in order]


def _after_their_parts(pairs: Pairs, votes: np.ndarray) -> np.ndarray:
    """A box around a rating and its votes, or an author and a date, gets only the items that they leave."""
    likely = np.argsort(-votes, kind="stable")[: (votes >= ENOUGH).sum()].tolist()
    cells = {at: {cell.item: cell for cell in pairs.columns[at].cells} for at in likely}
    lowered = votes.copy()
    for at in likely:
        whole = pairs.columns[at].cells[0]
        parts: dict[str, int] = {}
        for other in likely:
            part = cells[other].get(whole.item)
            if not (part and part.meets(whole) and len(part.text) < len(whole.text)):
                continue
            if not any(part.meets(cells[taken][whole.item]) for taken in parts.values()):
                parts.setdefault(pairs.entities[other], other)
        if len(parts) > 1 and votes[list(parts.values())].sum() > votes[at]:
            lowered[at] = ENOUGH
    return lowered


def _has_own_name(context: Context, column: Cells) -> bool:
    classes = context.view.page.attributes[column.cells[0].element].get("class", "").split()
    return bool(column.caption or (len(classes) <= 3 and name_from_classes(classes)))


def _told_by_user(pairs: Pairs) -> np.ndarray:
    """Where what a user's file adds to a bundled entity speaks for the pair."""
    bundled, known = replace(pairs.context, knowledge=load_knowledge()), pairs.context.knowledge.entities
    told = np.zeros(len(pairs), dtype=bool)
    for at, (column, name) in enumerate(zip(pairs.columns, pairs.entities, strict=True)):
        if bundled.knowledge.entities.get(name, known[name]) is not known[name]:
            without = column_evidence(bundled, column).get(name, {})
            told[at] = pairs.evidence[at].sum() - sum(without.values()) >= 0.5
    return told


def _may_take(context: Context, column: Cells, cell: Cell, name: str) -> bool:
    view, title = context.view, context.items[cell.item].title
    if title is not None and view.overlaps(title, cell.start, cell.stop):
        has_own_element = not cell.is_piece and cell.element != view.inner[title]
        if holds_title(context, cell) or not (name in _IN_TITLES or has_own_element):
            return False
    # In a table, or after the entity's own label, even "on request" is its value.
    is_labelled = context.knowledge.headers.find(column.caption).get(name) == 1 and name != "price"
    return column.fills_table_column or is_labelled or name in admitted(context, cell)
