"""One learned decision of a ranking model: a classifier over named features, and its training examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from wres.learning.dataset.table import Attribute
from wres.learning.model.forest import Floats, Indices
from wres.learning.model.model import Model
from wres.learning.model.network import NetworkSettings, Words

Features = dict[str, np.ndarray]

MODEL_KIND = "ranking"
# For a feature that does not apply, as a list without pictures has none for their size.
ABSENT = -1


@dataclass(frozen=True, eq=False)
class Stage:
    name: str
    # The first means "no".
    classes: tuple[str, ...]
    # Those of a network, or else scikit-learn's for boosted trees.
    settings: NetworkSettings | Mapping[str, Any] = field(default_factory=dict)
    # Its rows are of several kinds, each with some of the features.
    is_sparse: bool = False

    def probabilities(self, model: Model, features: Features, words: Words = ()) -> Floats:
        """Rows x classes. The predictor reads the features that it learned from, and no others."""
        learned = model.predictors[self.name].attributes if self.name in model.predictors else ()
        read = [each for each in learned if (self.is_sparse or each.name in features) and each.values is None]
        predictor = model.predictor(self.name, read)
        found = predictor.probabilities(_matrix(features, [each.name for each in read]), words)
        # A model may know other entities than this Wres does.
        by_name = dict(zip(predictor.classes, found.T, strict=True))
        return np.column_stack([by_name.get(name, np.zeros(len(found))) for name in self.classes])

    def examples(
        self, features: Features, labels: np.ndarray, weights: Floats | float = 1, words: Words = ()
    ) -> "Examples":
        values = _matrix(features, list(features))
        weights = np.broadcast_to(weights, len(values)).astype(float)
        return Examples(tuple(map(Attribute, features)), values, labels.astype(np.intp), weights, words)


@dataclass(frozen=True)
class Examples:
    attributes: tuple[Attribute, ...]
    values: np.ndarray
    labels: Indices
    # A row of weight 0 is not learned from.
    weights: Floats
    words: Words = ()

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Indices) -> "Examples":
        words = [self.words[row] for row in rows.tolist()] if self.words else ()
        return Examples(self.attributes, self.values[rows], self.labels[rows], self.weights[rows], words)

    def weighted(self, weight: float) -> "Examples":
        return replace(self, weights=self.weights * weight)

    @property
    def features(self) -> Features:
        return {each.name: column for each, column in zip(self.attributes, self.values.T, strict=True)}

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        """Of one stage, with the features that any of them has."""
        kinds = dict.fromkeys(each.attributes for each in parts)
        index = {each: at for at, each in enumerate(dict.fromkeys(chain.from_iterable(kinds)))}
        places = {kind: [index[each] for each in kind] for kind in kinds}
        labels, weights = map(np.concatenate, zip(*((e.labels, e.weights) for e in parts), strict=True))
        values, start = np.full((len(labels), len(index)), ABSENT, dtype=np.float32), 0
        for each in parts:
            values[start : (start := start + len(each)), places[each.attributes]] = each.values
        return cls(tuple(index), values, labels, weights, [row for each in parts for row in each.words])


def _matrix(features: Features, names: Sequence[str]) -> np.ndarray:
    """A feature may be one number for all rows. Rounding keeps the last bits of a sum out of a split."""
    matrix = np.empty((len(names), next((len(each) for each in features.values() if np.ndim(each)), 1)))
    for place, name in enumerate(names):
        matrix[place] = features.get(name, ABSENT)
    return matrix.T.round(5).astype(np.float32)
