"""A small neural network over numbers and words, as plain arrays.

Trees cannot weigh thousands of rare words, such as class names. This can, and its estimate is then a
feature for the trees.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from wres.learning.model.forest import Floats

Words = Sequence[Sequence[str]]


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class NetworkSettings:
    units: int
    epochs: int
    learning_rate: float = 0.006
    number_dropout: float = 0.15
    word_dropout: float = 0.5
    unit_dropout: float = 0.3
    weight_decay: float = 0.2
    word_decay: float = 1.5


@dataclass(frozen=True, eq=False)
class Network:
    vocabulary: np.ndarray
    # Of each number, after `compressed`.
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
        hidden = self.standardised(values) @ weights[: len(self.mean)] + self.hidden_bias
        for row, places in enumerate(self.places(words)):
            hidden[row] += weights[places].sum(axis=0)
        return softmax((np.maximum(hidden, 0) @ self.output_weights + self.output_bias).astype(float))

    def standardised(self, values: np.ndarray) -> np.ndarray:
        return np.clip((compressed(values) - self.mean) / self.scale, -2, 2)

    def places(self, words: Words) -> list[list[int]]:
        index = self._index
        return [[index[word] for word in row if word in index] for row in words]

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.vocabulary.tolist(), len(self.mean))}

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.hidden_weights.astype(np.float32)


def compressed(values: np.ndarray) -> np.ndarray:
    """Counts and pixels span orders of magnitude."""
    values = np.nan_to_num(values.astype(np.float32))
    return np.sign(values) * np.log1p(np.abs(values))
