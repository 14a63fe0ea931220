"""A trained classifier: rows of values in, the probability of each class out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wres.learning.dataset.table import Attribute, Table
from wres.learning.model.boosting import BoostedTrees
from wres.learning.model.forest import Floats, Forest
from wres.learning.model.network import Network, Words


@dataclass(frozen=True, eq=False, repr=False)
class Predictor:
    attributes: tuple[Attribute, ...]
    classes: tuple[str, ...]
    # The classifier and its settings, for people to read.
    classifier: str
    # Arrays need no JVM. Any other Weka classifier is its Java serialisation, opened on first use.
    learned: Forest | BoostedTrees | Network | bytes

    def __repr__(self) -> str:
        return f"Predictor({self.classifier!r}, {len(self.attributes)} attributes, classes {self.classes})"

    def probabilities(self, values: ArrayLike, words: Words = ()) -> Floats:
        """Rows x classes, for rows x attributes. A nominal value is its index, and NaN is missing."""
        rows = np.asarray(values, dtype=float)
        if not len(rows):
            return np.zeros((0, len(self.classes)))
        self._check(rows)
        if isinstance(self.learned, Network):
            return self.learned.probabilities(rows, words)
        if not isinstance(self.learned, bytes):
            return self.learned.probabilities(rows)
        from wres.learning.weka.trained import distributions

        unlabelled = Table(self.attributes, rows, self.classes, np.zeros(len(rows), dtype=np.int64))
        return distributions(self._in_jvm, unlabelled)

    @cached_property
    def value_counts(self) -> np.ndarray:
        return np.array([len(attribute.values or ()) for attribute in self.attributes], dtype=np.intp)

    @cached_property
    def _in_jvm(self) -> Any:
        from wres.learning.weka.trained import deserialise

        assert isinstance(self.learned, bytes)
        return deserialise(self.learned)

    def _check(self, rows: Floats) -> None:
        if rows.ndim != 2 or rows.shape[1] != len(self.attributes):
            raise ValueError(f"rows of {len(self.attributes)} values were expected, not shape {rows.shape}")
        nominal = self.value_counts > 0
        if ((rows[:, nominal] < 0) | (rows[:, nominal] >= self.value_counts[nominal])).any():
            raise ValueError("a nominal value is not an index into its attribute's values")
