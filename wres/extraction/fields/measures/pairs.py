"""Each column with each entity that its values could be, measured for the model of a column.

The entity is one measure among others, so that what a header or a class name is worth is learned from all.
"""

from collections.abc import Sequence
from functools import cached_property
from statistics import median

import numpy as np

from wres.extraction.columns.looks import looks_at
from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.knowledge import load_knowledge
from wres.extraction.fields.measures.evidence import KINDS, Context, Scores, column_evidence
from wres.extraction.fields.measures.traits import column_traits
from wres.learning.model.stage import Measures

# What bounds the work on a ranking: the columns that most items have.
MOST_COLUMNS = 200
LONGEST_GUESS = 80
# The traits that speak for an entity where no word does.
_HABITS = {
    "rank": ("counts_on",),
    "score": ("falls",),
    "price": ("named_current", "precedes_basket"),
    "rating": ("precedes_votes",),
    "reviewCount": ("follows_rating", "follows_mark"),
    "author": ("person", "people", "initials"),
    "category": ("named_badge", "recurs"),
    "location": ("names_place", "postal_code"),
}
_SENSES = {"author": ("person", "maker"), "category": ("topic",), "location": ("place",)}


class Pairs:
    def __init__(self, context: Context, columns: Sequence[Cells]) -> None:
        self.context = context
        fullest = set(sorted(columns, key=lambda column: -len(column.cells))[:MOST_COLUMNS])
        self.labelled = [column.cells[0] for column in fullest if column.cells[0].label]
        found = [
            (column, name, evidence)
            for column in columns
            if column in fullest and not all(holds_title(context, cell) for cell in column.sample)
            if not _holds_several(column.cells[0], self.labelled)
            for name, evidence in column_evidence(context, column).items()
            if not _is_far_fetched(context, column, name, evidence)
        ]
        self.columns = [column for column, _, _ in found]
        self.entities = np.array([name for _, name, _ in found], dtype=str)
        # Pairs x KINDS.
        self.evidence = np.array([[each.get(kind, 0) for kind in KINDS] for *_, each in found], dtype=float)

    def __len__(self) -> int:
        return len(self.columns)

    @cached_property
    def measures(self) -> Measures:
        traits = {column: column_traits(self.context, column) for column in dict.fromkeys(self.columns)}
        rows = np.array([list(traits[column].values()) for column in self.columns], dtype=float)
        elements = np.array([column.cells[0].element for column in self.columns])
        measures = looks_at(self.context.view.page, self.context.items, elements)
        measures |= dict(zip(traits[self.columns[0]], rows.T, strict=True))
        measures |= dict(zip(KINDS, self.evidence.T, strict=True))
        measures["habit"] = np.zeros(len(self))
        for name, signs in _HABITS.items():
            measures["habit"] += (self.entities == name) * np.max([measures[sign] for sign in signs], axis=0)
        measures["sense"] = np.zeros(len(self))
        for name, senses in _SENSES.items():
            measures["sense"] += (self.entities == name) * sum(measures[f"{each}_words"] for each in senses)
        measures |= {f"is_{name}": self.entities == name for name in load_knowledge().entities}
        types = np.array([self.context.knowledge.entities[name].type for name in self.entities])
        return measures | {"is_text": types == "text"} | self._rivals(measures)

    @property
    def is_guess(self) -> np.ndarray:
        """No header, label, class name or other word speaks for the entity."""
        return self.measures["named"] < 0.5

    def _rivals(self, own: Measures) -> Measures:
        """Other entities want the column, and other columns the entity."""
        first = [column.cells[0] for column in self.columns]
        start, stop, item = np.array([(cell.start, cell.stop, cell.item) for cell in first]).T
        numbers = {column: number for number, column in enumerate(self.columns)}
        column = np.array([numbers[each] for each in self.columns])
        same_column, same_entity = (each[:, None] == each for each in (column, self.entities))
        # Row i, column j: whether j lies in i.
        inside = (start[:, None] <= start) & (stop <= stop[:, None]) & (item[:, None] == item) & ~same_column
        total = self.evidence[:, 1:].sum(axis=1) + own["habit"] + own["sense"]
        support = total * (1 + own["coverage"]) / 2
        has = np.zeros((len(self), len(self.context.items)), dtype=np.float32)
        for row, each in enumerate(self.columns):
            has[row, [cell.item for cell in each.cells]] = 1
        # Columns that no item has both of are no rivals: one may be the other, in items built otherwise.
        apart = same_entity & (has @ has.T == 0)
        others = same_entity & ~same_column & ~apart
        stands_in = apart & (np.abs(total - total[:, None]) <= total[:, None] / 2)
        as_good = others & ~inside & ~inside.T & (support >= 0.8 * support[:, None])

        def most(values: np.ndarray, among: np.ndarray) -> np.ndarray:
            return np.where(among, values, -1).max(axis=1)

        return {
            "evidence": total,
            "named": self.evidence[:, 2:].max(axis=1),
            "joint_coverage": own["coverage"] + (stands_in * own["coverage"]).max(axis=1),
            "over_other_entities": total - most(total, same_column & ~same_entity),
            "over_other_columns": support - most(support, others & ~inside & ~inside.T),
            "over_inner_columns": total - most(total, others & inside),
            "over_outer_columns": total - most(total, others & inside.T),
            "over_inner_entities": total - most(total, inside & ~same_entity),
            "as_good_before": np.tril(as_good).sum(axis=1),
            "as_good_after": np.triu(as_good).sum(axis=1),
            "size_over_as_good": own["pixels"] - most(own["pixels"], as_good),
            "number_over_as_good": np.sign(own["first_number"] - most(own["first_number"], as_good)),
            **{
                f"items_have_{name}": total[self.entities == name].max(initial=0)
                for name in ("price", "date", "phone", "rating")
            },
        }


def _is_far_fetched(context: Context, column: Cells, name: str, evidence: Scores) -> bool:
    """With nothing to speak for it, a number among words is no entity, and nor is a long text."""
    is_told = column.cells[0].label or evidence.get("pattern") or evidence.get("markup")
    if not is_told and _is_description(context, column):
        return True
    if any(score for kind, score in evidence.items() if kind != "fits"):
        return False
    if context.knowledge.entities[name].type != "text":
        return all(sum(map(str.isalpha, cell.reading)) > 2 for cell in column.few)
    return name not in _HABITS or median(len(cell.reading) for cell in column.sample) > LONGEST_GUESS


def _is_description(context: Context, column: Cells) -> bool:
    return all(_holds(context, cell, context.items[cell.item].description) for cell in column.few)


def _holds_several(cell: Cell, labelled: Sequence[Cell]) -> bool:
    """As "Staff: 12 | Owner: A. Lee" does."""
    return len({each.label for each in labelled if cell.start <= each.start < each.stop <= cell.stop}) > 1


def holds_title(context: Context, cell: Cell) -> bool:
    return _holds(context, cell, context.items[cell.item].title)


def _holds(context: Context, cell: Cell, element: int | None) -> bool:
    view = context.view
    if element is None or not view.has_text(element):
        return False
    return cell.start <= view.start[element] and view.stop[element] <= cell.stop
