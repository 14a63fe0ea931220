"""One learned decision of a ranking model: a classifier over named measures, and its examples."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from wres.dataset.table import Attribute
from wres.model.forest import Floats, Indices
from wres.model.model import Model, default_model

Measures = dict[str, np.ndarray]

MODEL_KIND = "ranking"


@dataclass(frozen=True)
class Stage:
    name: str
    # The first means "no".
    classes: tuple[str, ...]
    # RandomForest's size, and its attributes a split: more than Weka's default, since few bear on a decision.
    trees: int
    attributes_a_split: int = 0

    def is_in(self, model: Model) -> bool:
        """A model may be older than the stage. The default model then decides in its place."""
        return self.name in model.predictors

    def reads(self, model: Model, measure: str) -> bool:
        return Attribute(measure) in self._source(model).predictors[self.name].attributes

    def probabilities(self, model: Model | None, measures: Measures) -> Floats:
        """Rows x classes. The predictor reads the measures that it learned from, and no others."""
        source = self._source(model)
        learned = (each.name for each in source.predictors[self.name].attributes)
        read = {name: measures[name] for name in learned if name in measures}
        return source.predictor(self.name, _attributes(read)).probabilities(_matrix(read))

    def examples(self, measures: Measures, labels: np.ndarray, weights: Floats | float = 1) -> "Examples":
        values = _matrix(measures)
        weights = np.broadcast_to(weights, len(values)).astype(float)
        return Examples(self, _attributes(measures), values, labels.astype(np.intp), weights)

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

    def weighted(self, weight: float) -> "Examples":
        return replace(self, weights=self.weights * weight)


def _attributes(measures: Mapping[str, np.ndarray]) -> tuple[Attribute, ...]:
    return tuple(Attribute(name) for name in measures)


def _matrix(measures: Mapping[str, np.ndarray]) -> Floats:
    """A measure may be one number for all rows. Rounding keeps the last bits of a sum out of a split."""
    return np.column_stack(np.broadcast_arrays(*measures.values())).astype(np.float64).round(5)
