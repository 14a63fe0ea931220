"""One learned decision of a ranking model: a classifier over named measures, and its examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from wres.learning.dataset.table import Attribute
from wres.learning.model.forest import Floats, Indices
from wres.learning.model.model import Model, default_model

Measures = dict[str, np.ndarray]

MODEL_KIND = "ranking"
# For a measure that a row has no use for, as a picture has none for its words.
ABSENT = -1


@dataclass(frozen=True)
class Stage:
    name: str
    # The first means "no".
    classes: tuple[str, ...]
    # RandomForest's size, and its attributes a split: more than Weka's default, since few bear on a decision.
    trees: int
    attributes_a_split: int = 0
    # Its rows are of several kinds, each with some of the measures.
    is_sparse: bool = False

    def is_in(self, model: Model) -> bool:
        """A model may be older than the stage. The default model then decides in its place."""
        return self.name in model.predictors

    def reads(self, model: Model, measure: str) -> bool:
        return Attribute(measure) in self._source(model).predictors[self.name].attributes

    def probabilities(self, model: Model | None, measures: Measures) -> Floats:
        """Rows x classes. The predictor reads the measures that it learned from, and no others."""
        source = self._source(model)
        learned = source.predictors[self.name].attributes
        if self.is_sparse:
            measures = {each.name: np.array(ABSENT) for each in learned} | measures
        read = [each for each in learned if each.name in measures and each.values is None]
        return source.predictor(self.name, read).probabilities(
            _matrix([measures[each.name] for each in read])
        )

    def examples(self, measures: Measures, labels: np.ndarray, weights: Floats | float = 1) -> "Examples":
        values = _matrix(list(measures.values()))
        weights = np.broadcast_to(weights, len(values)).astype(float)
        return Examples(self, tuple(map(Attribute, measures)), values, labels.astype(np.intp), weights)

    def _source(self, model: Model | None) -> Model:
        return model if model and self.is_in(model) else default_model(MODEL_KIND)


@dataclass(frozen=True)
class Examples:
    stage: Stage
    attributes: tuple[Attribute, ...]
    values: Floats
    labels: Indices
    weights: Floats

    def __getitem__(self, rows: np.ndarray) -> "Examples":
        return replace(self, values=self.values[rows], labels=self.labels[rows], weights=self.weights[rows])

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        """Of one stage, with the measures that any of them has."""
        kinds = dict.fromkeys(each.attributes for each in parts)
        attributes = tuple(dict.fromkeys(chain.from_iterable(kinds)))
        places = {kind: [attributes.index(each) for each in kind] for kind in kinds}
        labels, weights = map(np.concatenate, zip(*((e.labels, e.weights) for e in parts), strict=True))
        values, start = np.full((len(labels), len(attributes)), float(ABSENT)), 0
        for each in parts:
            values[start : (start := start + len(each.labels)), places[each.attributes]] = each.values
        return cls(parts[0].stage, attributes, values, labels, weights)

    def weighted(self, weight: float) -> "Examples":
        return replace(self, weights=self.weights * weight)


def _matrix(columns: Sequence[np.ndarray]) -> Floats:
    """A measure may be one number for all rows. Rounding keeps the last bits of a sum out of a split."""
    matrix = np.empty((next((len(each) for each in columns if np.ndim(each)), 1), len(columns)))
    for place, column in enumerate(columns):
        matrix[:, place] = column
    return matrix.round(5)
