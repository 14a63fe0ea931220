"""A small neural network over numbers and words, as plain arrays.

Trees cannot weigh thousands of rare words, such as class names. This can, and its estimate is then a
feature for the trees.
"""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from wres.learning.model.forest import Floats

Words = Sequence[Sequence[str]]
# A word is learned only if this many sites have it, so that none stands for one site.
MIN_SITES = 5
BATCH, MIN_STEPS = 256, 300


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Network:
    vocabulary: np.ndarray
    # Of each number, after `_compressed`.
    mean: np.ndarray
    scale: np.ndarray
    # One row for each number, and then one for each word.
    hidden_weights: np.ndarray
    hidden_bias: np.ndarray
    output_weights: np.ndarray
    output_bias: np.ndarray

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """Raises ValueError or KeyError where the arrays are no network."""
        network = cls(**{each.name: arrays[each.name] for each in fields(cls)})
        if len(network.hidden_weights) != len(network.mean) + len(network.vocabulary):
            raise ValueError("the arrays of the network differ in length")
        network.probabilities(np.zeros((1, len(network.mean))), [()])
        return network

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def shape(self) -> tuple[int, int]:
        """How many numbers it reads, and how many classes it tells apart."""
        return len(self.mean), len(self.output_bias)

    def probabilities(self, values: np.ndarray, words: Words) -> Floats:
        weights = self._weights
        hidden = self._standardised(values) @ weights[: len(self.mean)] + self.hidden_bias
        for row, places in enumerate(self._places(words)):
            hidden[row] += weights[places].sum(axis=0)
        return softmax((np.maximum(hidden, 0) @ self.output_weights + self.output_bias).astype(float))

    def _standardised(self, values: np.ndarray) -> np.ndarray:
        return np.clip((_compressed(values) - self.mean) / self.scale, -2, 2)

    def _places(self, words: Words) -> list[list[int]]:
        index = self._index
        return [[index[word] for word in row if word in index] for row in words]

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.vocabulary.tolist(), len(self.mean))}

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.hidden_weights.astype(np.float32)


def _compressed(values: np.ndarray) -> np.ndarray:
    """Counts and pixels span orders of magnitude."""
    values = np.nan_to_num(values.astype(np.float32))
    return np.sign(values) * np.log1p(np.abs(values))


def common_words(words: Words, sites: Sequence[str]) -> list[str]:
    """Those on MIN_SITES sites or more. Of a user's few sites, half are enough."""
    counts = Counter(
        word for word, _ in {(word, site) for row, site in zip(words, sites, strict=True) for word in row}
    )
    least = min(MIN_SITES, (len(set(sites)) + 1) // 2)
    return sorted(word for word, count in counts.items() if count >= least)


def fit_network(
    values: np.ndarray,
    words: Words,
    vocabulary: Sequence[str],
    labels: np.ndarray,
    weights: Floats,
    classes: int,
    settings: Mapping[str, Any],
) -> Network:
    """`settings` are those of scikit-learn's MLPClassifier, with one hidden layer."""
    from scipy import sparse
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    compressed, seen, units = _compressed(values), np.unique(labels), settings["hidden_layer_sizes"]
    untrained = Network(
        np.array(vocabulary, dtype=str),
        compressed.mean(axis=0),
        2 * np.maximum(compressed.std(axis=0), 0.25),
        np.zeros((values.shape[1] + len(vocabulary), units), dtype=np.float16),
        np.zeros(units, dtype=np.float32),
        np.zeros((units, classes), dtype=np.float32),
        np.where(np.isin(np.arange(classes), seen), 0, -30).astype(np.float32),
    )
    if len(seen) == 1:
        return untrained
    places = untrained._places(words)
    ends, flat = (
        np.cumsum([0, *map(len, places)]),
        np.array([at for row in places for at in row], dtype=np.int32),
    )
    bag = sparse.csr_matrix(
        (np.ones(len(flat), np.float32), flat - values.shape[1], ends), (len(places), len(vocabulary))
    )
    rows = sparse.hstack([sparse.csr_matrix(untrained._standardised(values)), bag], format="csr")
    epochs = max(settings["max_iter"], MIN_STEPS // -(-len(labels) // BATCH))
    estimator = MLPClassifier(batch_size=min(BATCH, len(labels)), random_state=1, **settings)
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        # Stopping early is what keeps it from learning single pages.
        estimator.set_params(max_iter=epochs, n_iter_no_change=epochs).fit(
            rows, labels, sample_weight=weights
        )
    # With two classes there is one output, which scores the second.
    scored = seen[-estimator.n_outputs_ :]
    untrained.output_weights[:, scored], untrained.output_bias[scored] = (
        estimator.coefs_[1],
        estimator.intercepts_[1],
    )
    return replace(
        untrained, hidden_weights=estimator.coefs_[0].astype(np.float16), hidden_bias=estimator.intercepts_[0]
    )
