"""Which (column, role) pairs the assignment tries, and in what order.

- A pair needs a probability, which depends on what else speaks for it.
- A user's knowledge file, an unmistakable value, or a header that is an entity's own name goes first.
- An element around several values yields to them.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wres.extraction.knowledge import load_knowledge
from wres.extraction.roles.controls import is_only_a_control
from wres.extraction.roles.evidence import KINDS, column_evidence
from wres.extraction.roles.features import LOWER_PRICE, ROLES, fraction_beside, price_amounts
from wres.extraction.roles.lead_ins import label_columns
from wres.extraction.roles.scoring import FIELD
from wres.extraction.roles.wording import sense_shares
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.compound import is_street, whole_address
from wres.features.lists import landmarks
from wres.page.boxes import Floats
from wres.page.labels import PARTS

# Nested elements often share one role's probability, so this is well below a half.
MIN_PROBABILITY = 1 / 4
# The kinds of evidence that can name an entity, and those that do so outright.
_NAMING_KINDS = frozenset(KINDS) - {"fits", "shape"}
_EXPLICIT_KINDS = ("class", "markup", "caption")
# An explicit name raises a low probability by this factor, up to this score.
NAMED_FACTOR, MAX_BY_NAME = 3, 0.4
# Where another word or a plain value speaks for the entity, and where the page says something else.
MIN_WITH_HINT, MIN_OVER_LABEL = 1 / 8, 3 / 4
# Without a style sheet, an old price looks like any other.
MIN_FOR_HIGHER_PRICE = 0.04
# The ratios of a new price to the old one. A still smaller amount is an instalment or a fee.
_ANY_REDUCTION = (1 / 10, 1)
# A date with its time, a range of dates or a row of tags is one value from this share of a part's score.
_COMPOUND, MIN_SHARE_FOR_COMPOUND = ("date", "category"), 0.5
# A value whose shape scores above this is plainly of its type.
_PLAIN = 0.7
# Values of these types cannot be mistaken, so they need no model.
_UNMISTAKABLE = ("email", "phone")
# A postal address may end in its telephone number.
PHONE_IN_ADDRESS = ("location", "phone")
# What a user declares scores above all that the page or the model says.
_BY_USER = 10

Scores = Mapping[TableColumn, Floats]


class Candidate(NamedTuple):
    # A probability, or above 1 for what is declared.
    score: float
    name: str
    column: TableColumn
    # These cells are tried later, after the values inside them.
    waiting: Collection[Cell] = ()

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell in self.column.cells if cell not in self.waiting]


def candidates_of(context: ListContext, scores: Scores, roles: Collection[str]) -> list[Candidate]:
    """Best first."""
    likely = _old_prices_marked(context, scores, _likely(context, scores))
    found = [*likely, *_declared(context, list(scores))]
    return _inner_values_first(
        sorted((each for each in found if each.name in roles), key=lambda each: -each.score)
    )


def _likely(context: ListContext, scores: Scores) -> list[Candidate]:
    """Of two columns that are equally likely, the one that more items have goes first."""
    most = max((len(column.cells) for column in scores), default=1)
    labels = label_columns(context, scores)
    return [
        Candidate(score * (len(column.cells) / most) ** 0.1, ROLES[role], column)
        for column, of_column in scores.items()
        for role in np.flatnonzero(of_column >= MIN_PROBABILITY / NAMED_FACTOR).tolist()
        if role != FIELD
        and (score := _score(context, column, ROLES[role], of_column[role], column in labels))
    ]


def _score(context: ListContext, column: TableColumn, role: str, probability: float, is_label: bool) -> float:
    """The model's probability, as the page's own words bear on it. Zero is too little to try."""
    if role in PARTS:
        return probability * (probability >= MIN_PROBABILITY)
    evidence = column_evidence(context, column)
    signs = evidence.get(role, {})
    if _is_named(signs, _EXPLICIT_KINDS):
        return max(probability, min(NAMED_FACTOR * probability, MAX_BY_NAME))
    # A list price is a price too. Its neighbours decide which one.
    if _is_named(signs) or (role == "price" and _is_named(evidence.get("oldPrice", {}))):
        least = MIN_WITH_HINT
    elif is_only_a_control(context, column):
        return 0
    elif is_label or column.caption or any(other.get("words", 0) >= 0.5 for other in evidence.values()):
        least = MIN_OVER_LABEL
    else:
        least = MIN_WITH_HINT if signs.get("shape", 0) > _PLAIN else MIN_PROBABILITY
    return probability * (probability >= least)


def _is_named(signs: Mapping[str, float], kinds: Collection[str] = _NAMING_KINDS) -> bool:
    """Whether a header, a class name or another word on the page speaks for the entity."""
    return any(score >= 0.5 for kind, score in signs.items() if kind in kinds)


def _old_prices_marked(context: ListContext, scores: Scores, candidates: list[Candidate]) -> list[Candidate]:
    """Of two likely prices in one item, the higher is the old one, unless the page calls it otherwise."""
    amounts = {
        each.column: price_amounts(context, each.column) for each in candidates if each.name == "price"
    }

    def is_old(column: TableColumn) -> bool:
        is_named = _is_named(column_evidence(context, column).get("oldPrice", {}))
        has_no_name = not column.caption and column.table_column is None
        is_possible = has_no_name and scores[column][ROLES.index("oldPrice")] > MIN_FOR_HIGHER_PRICE
        ratios = _ANY_REDUCTION if is_named else LOWER_PRICE
        return (is_named or is_possible) and fraction_beside(
            amounts[column], amounts.values(), ratios
        ) > 1 / 2

    return [
        each._replace(name="oldPrice") if each.name == "price" and is_old(each.column) else each
        for each in candidates
    ]


def _declared(context: ListContext, columns: Sequence[TableColumn]) -> list[Candidate]:
    found, has_own_knowledge = [], context.knowledge is not load_knowledge()
    for column in columns:
        if column.is_picture:
            if _are_missing_pictures(context, column):
                found.append(Candidate(MIN_PROBABILITY, "thumbnail", column))
            continue
        # Of those that fit, the best attested and then the tightest.
        standing = len(column.cells) / len(context.items) - len(column.cells[0].text) / 1000
        for name, signs in column_evidence(context, column).items():
            if has_own_knowledge and _is_users(context, column, name, signs):
                found.append(Candidate(_BY_USER + _naming(signs) + standing, name, column))
            elif _is_self_evident(column, name, signs):
                found.append(Candidate(1 + signs.get("shape", 0) + standing, name, column))
            elif name == "location" and _are_addresses(context, column):
                found.append(Candidate(2 * MIN_PROBABILITY, name, column))
            elif name == "location" and _are_place_names(column):
                found.append(Candidate(MIN_WITH_HINT, name, column))
    return found


def _naming(signs: Mapping[str, float]) -> float:
    return sum(score for kind, score in signs.items() if kind in _NAMING_KINDS)


def _is_users(context: ListContext, column: TableColumn, name: str, signs: Mapping[str, float]) -> bool:
    """Whether a user's knowledge file speaks for the entity."""
    knowledge, bundled = context.knowledge, load_knowledge()
    if name in knowledge.custom:
        return _naming(signs) >= 0.5 or signs.get("shape", 0) > _PLAIN
    if knowledge.entities[name] is bundled.entities[name]:
        return False
    without = column_evidence(replace(context, knowledge=bundled), column).get(name, {})
    return sum(signs.values()) - sum(without.values()) >= 0.5


def _is_self_evident(column: TableColumn, name: str, signs: Mapping[str, float]) -> bool:
    """A header names the whole of a table's cell, and not each thing in it."""
    caption = (
        column.caption if column.fills_table_column or column.table_column is None else column.cells[0].label
    )
    return caption.casefold() == name.casefold() or (name in _UNMISTAKABLE and signs.get("shape", 0) > _PLAIN)


def _are_addresses(context: ListContext, column: TableColumn) -> bool:
    return all(is_street(cell.text) and whole_address(context, cell).grown_from for cell in column.few)


def _are_place_names(column: TableColumn) -> bool:
    is_unnamed = column.cells[0].is_leaf and column.variety > 1 and not column.caption
    return is_unnamed and sense_shares(cell.reading for cell in column.sample)["place"] > _PLAIN


def _are_missing_pictures(context: ListContext, column: TableColumn) -> bool:
    """An image whose file was not saved has no size to judge by. One for each item is its thumbnail."""
    page, first = context.view.page, column.cells[0].element
    is_ornament = landmarks.is_named(page, "ornament")[[first, page.parent[first]]].any()
    return bool(page.boxes.area[first] < 5 and column.variety > 0.8 * len(context.items) and not is_ornament)


def _inner_values_first(candidates: list[Candidate]) -> list[Candidate]:
    """A box around a rating and its votes, or an old and a new price, gets only the items that they leave."""
    in_item: dict[int, list[tuple[Candidate, Cell]]] = defaultdict(list)
    for each in candidates:
        for cell in each.column.cells:
            in_item[cell.item].append((each, cell))

    def yields(whole: Candidate, outer: Cell) -> bool:
        inner: dict[str, tuple[float, Cell]] = {}
        for each, cell in () if outer.is_leaf else in_item[outer.item]:
            is_inside = cell.is_inside(outer) and (whole.name, each.name) != PHONE_IN_ADDRESS
            if is_inside and not any(cell.meets(other) for _, other in inner.values()):
                inner.setdefault(each.name, (each.score, cell))
        gain = sum(score for score, _ in inner.values())
        # Only a user's declaration counts for more than certainty.
        own = whole.score if whole.score >= _BY_USER else min(whole.score, 1)
        return len(inner) > 1 and gain > own + MIN_WITH_HINT * (len(inner) - 1)

    def is_mere_piece(piece: Candidate, cell: Cell) -> bool:
        """One end of a range is as much a price or a date as the range, which is the value."""

        def is_whole(each: Candidate, whole: Cell) -> bool:
            if cell.is_piece and whole.element == cell.element:
                return not whole.is_piece
            is_likely = each.score > MIN_SHARE_FOR_COMPOUND * piece.score
            return piece.name in _COMPOUND and is_likely and cell.is_inside(whole)

        return piece.score <= 1 and any(
            each.name == piece.name and is_whole(each, whole) and not yields(each, whole)
            for each, whole in in_item[cell.item]
        )

    early, late = [], []
    for each in candidates:
        cells = [] if each.name in PARTS else each.column.cells
        waiting = frozenset(cell for cell in cells if yields(each, cell) or is_mere_piece(each, cell))
        if len(waiting) > len(cells) / 2:
            late.append(each)
        else:
            early.append(each._replace(waiting=waiting))
            late += [each] if waiting else []
    return early + late
