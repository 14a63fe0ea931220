"""Which (column, role) pairs the assignment tries, and in what order.

- A pair needs a probability, which depends on what else speaks for it. A button is no entity.
- A user's knowledge file, an unmistakable value, or a header that is an entity's own name goes first.
- An element around several values yields to them.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wres.extraction.knowledge import load_knowledge
from wres.extraction.roles.controls import is_only_a_control
from wres.extraction.roles.evidence import column_evidence
from wres.extraction.roles.features import ROLES, price_amounts
from wres.extraction.roles.scoring import FIELD
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.compound import is_street, whole_address
from wres.features.lists import landmarks
from wres.page.boxes import Floats
from wres.page.labels import PARTS

# With calibrated probabilities, the threshold that gives the best F1 is half of that F1.
MIN_PROBABILITY = 1 / 3
# Nested elements often share one title's probability. And where the page itself hints at an entity, by a word
# or by an unmistakable value, a wrong name does less harm than a mere guess.
MIN_WITH_HINT = MIN_PROBABILITY / 2
# To replace a header or a label that says something else.
MIN_OVER_LABEL = 3 / 4
# Values of these types cannot be mistaken, so they need no model.
_UNMISTAKABLE = ("email", "phone")

Scores = Mapping[TableColumn, Floats]


class Candidate(NamedTuple):
    # A probability, or above 1 for what is declared.
    score: float
    name: str
    column: TableColumn


def candidates_of(context: ListContext, scores: Scores, roles: Collection[str]) -> list[Candidate]:
    """Best first."""
    found = [*_old_prices_marked(context, _likely(context, scores)), *_declared(context, list(scores))]
    return _inner_values_first(
        sorted((each for each in found if each.name in roles), key=lambda each: -each.score)
    )


def _likely(context: ListContext, scores: Scores) -> list[Candidate]:
    """Of two columns that are equally likely, the one that more items have goes first."""
    most = max((len(column.cells) for column in scores), default=1)
    return [
        Candidate(of_column[role] * (len(column.cells) / most) ** 0.1, ROLES[role], column)
        for column, of_column in scores.items()
        for role in np.flatnonzero(of_column >= MIN_WITH_HINT).tolist()
        if role != FIELD and of_column[role] >= _least_probability(context, column, ROLES[role])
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


def _old_prices_marked(context: ListContext, candidates: list[Candidate]) -> list[Candidate]:
    """Of two likely prices in one item, the higher is the old one if the page calls it so."""
    amounts = {
        each.column: price_amounts(context, each.column) for each in candidates if each.name == "price"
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
