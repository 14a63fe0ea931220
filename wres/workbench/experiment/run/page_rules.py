"""Two rules that Eckerstorfer's §5.1 proposes: labelling overlapping elements, and checking the hierarchy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from wres.learning.dataset.table import Origin, Table
from wres.learning.weka.evaluation import Evaluation
from wres.page.labels import CLASSES, PARTS
from wres.page.page import Page

_NONE = CLASSES.index("none")
_PARTS = {f"wr-item-{part}": ("wr-item",) for part in PARTS}
# For each label, the labels of which one must be on an ancestor. Outer labels come first.
_ANCESTORS: dict[str, Mapping[str, Sequence[str]]] = {
    "parts": _PARTS,
    "all": {
        "wr-title": ("wr-region",),
        "wr-item-region": ("wr-region",),
        "wr-item": ("wr-region", "wr-item-region"),
        **_PARTS,
    },
}


def with_overlapping_labelled(table: Table, pages: Sequence[Page], min_overlap: float) -> Table:
    """Each `none` row takes the label of the labelled row that it overlaps most, from `min_overlap` on."""
    assert table.origin
    labels = table.labels.copy()
    for number, page in enumerate(pages):
        rows = np.flatnonzero(table.origin.page == number)
        labelled, others = rows[table.labels[rows] != _NONE], rows[table.labels[rows] == _NONE]
        best = np.zeros(len(others))
        for row in labelled.tolist():
            overlap = _intersection_over_union(page, table.origin.element[row], table.origin.element[others])
            labels[others[(overlap >= min_overlap) & (overlap > best)]] = table.labels[row]
            best = np.maximum(best, overlap)
    return replace(table, labels=labels)


def _intersection_over_union(page: Page, one: int, others: np.ndarray) -> np.ndarray:
    def shared(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        end = np.minimum(starts[one] + lengths[one], starts[others] + lengths[others])
        return (end - np.maximum(starts[one], starts[others])).clip(0)

    boxes = page.boxes
    intersection = shared(boxes.x, boxes.width) * shared(boxes.y, boxes.height)
    union = boxes.area[one] + boxes.area[others] - intersection
    return np.divide(intersection, union, out=np.zeros(len(others)), where=union > 0)


@dataclass(frozen=True, eq=False)
class HierarchyCheck:
    """Turns a predicted label into `none` unless an ancestor was given the label that must contain it."""

    rule: Literal["parts", "all"]
    # In the order of the test table's pages.
    pages: Sequence[Page]

    def applied(self, evaluation: Evaluation, tested: Origin) -> Evaluation:
        predictions = evaluation.predictions.copy()
        for number in np.unique(tested.page).tolist():
            page, rows = self.pages[number], np.flatnonzero(tested.page == number)
            labels = np.full(len(page), _NONE)
            labels[tested.element[rows]] = predictions[rows]
            for label, outer in _ANCESTORS[self.rule].items():
                is_inside = page.ancestor_count(np.isin(labels, list(map(CLASSES.index, outer)))) > 0
                labels[(labels == CLASSES.index(label)) & ~is_inside] = _NONE
            predictions[rows] = labels[tested.element[rows]]
        changed = np.flatnonzero(predictions != evaluation.predictions)
        probabilities = evaluation.probabilities.copy()
        probabilities[changed, _NONE] += probabilities[changed, evaluation.predictions[changed]]
        probabilities[changed, evaluation.predictions[changed]] = 0
        return replace(evaluation, predictions=predictions, probabilities=probabilities)
