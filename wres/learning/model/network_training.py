"""Training a network by Adam with dropout and decoupled weight decay.

scikit-learn's network has no dropout. Without it, a network leans on a site's own class names and does worse
on other sites.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from wres.learning.model.forest import Floats
from wres.learning.model.network import Network, NetworkSettings, Words, compressed, softmax

# A word is learned only if this many sites have it, so that none stands for one site.
MIN_SITES = 5
BATCH, MIN_STEPS, WARM_UP_STEPS = 512, 300, 20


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
    settings: NetworkSettings,
) -> Network:
    random, scaled, count = np.random.default_rng(1), compressed(values), values.shape[1]
    network = Network(
        np.array(vocabulary, dtype=str),
        scaled.mean(axis=0),
        2 * np.maximum(scaled.std(axis=0), 0.25),
        np.zeros((count + len(vocabulary), settings.units), dtype=np.float32),
        random.normal(0, 0.08, settings.units).astype(np.float32),
        random.normal(0, 0.08, (settings.units, classes)).astype(np.float32),
        # A class without examples is never predicted.
        np.where(np.isin(np.arange(classes), labels), 0, -30).astype(np.float32),
    )
    of_numbers, of_words = network.hidden_weights[:count], network.hidden_weights[count:]
    of_numbers[:] = random.normal(0, 0.08, of_numbers.shape)
    numbers, bag = network.standardised(values), _bag_of_words(network, words)
    weights = (weights / weights.mean()).astype(np.float32)
    optimisers: tuple[_Adam | _WordOptimiser, ...] = (
        _Adam(of_numbers, settings.weight_decay),
        _WordOptimiser(of_words, settings.word_decay),
        _Adam(network.hidden_bias, 0),
        _Adam(network.output_weights, settings.weight_decay),
        _Adam(network.output_bias, 0),
    )

    def dropout(shape: tuple[int, ...], rate: float) -> np.ndarray:
        return (random.random(shape, np.float32) > rate) / np.float32(1 - rate)

    batches = list(_batches(len(labels), settings.epochs, random))
    for step, rows in enumerate(batches, 1):
        some_numbers, some_words = (
            numbers[rows] * dropout((len(rows), count), settings.number_dropout),
            bag[rows],
        )
        some_words.data *= dropout(some_words.data.shape, settings.word_dropout)
        hidden = some_numbers @ of_numbers + some_words @ of_words + network.hidden_bias
        slope = (hidden > 0) * dropout(hidden.shape, settings.unit_dropout)
        hidden *= slope
        # The gradient of the weighted cross-entropy, at the output and then at the hidden layer.
        error = softmax(hidden @ network.output_weights + network.output_bias)
        error[np.arange(len(rows)), labels[rows]] -= 1
        error *= weights[rows, None] / len(rows)
        inner = error @ network.output_weights.T * slope
        gradients = (
            some_numbers.T @ inner,
            some_words.T @ inner,
            inner.sum(0),
            hidden.T @ error,
            error.sum(0),
        )
        rate = settings.learning_rate * min(step / WARM_UP_STEPS, 1) * (1 - step / (len(batches) + 1))
        for optimiser, gradient in zip(optimisers, gradients, strict=True):
            optimiser.update(gradient, rate, step)
    return replace(network, hidden_weights=network.hidden_weights.astype(np.float16))


def _bag_of_words(network: Network, words: Words) -> sparse.csr_array:
    places = network.places(words)
    flat = np.array([at for row in places for at in row], dtype=np.int32) - len(network.mean)
    ends = np.cumsum([0, *map(len, places)])
    return sparse.csr_array(
        (np.ones(len(flat), np.float32), flat, ends), (len(places), len(network.vocabulary))
    )


def _batches(count: int, epochs: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    per_epoch = -(-count // BATCH)
    for _ in range(max(epochs, MIN_STEPS // per_epoch)):
        yield from np.array_split(random.permutation(count), per_epoch)


class _Adam:
    """Changes `weights` in place."""

    def __init__(self, weights: np.ndarray, decay: float) -> None:
        self.weights, self.decay = weights, decay
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)

    def update(self, gradient: np.ndarray, rate: float, step: int) -> None:
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient**2 - self.square)
        self.weights *= 1 - rate * self.decay
        self.weights -= rate * self.mean / (np.sqrt(self.square / (1 - 0.99**step)) + 1e-8)


class _WordOptimiser:
    """RMSprop with one scale for each word. Its large epsilon keeps the steps of rare words small."""

    def __init__(self, weights: np.ndarray, decay: float) -> None:
        self.weights, self.decay, self.square = weights, decay, np.zeros((len(weights), 1), np.float32)

    def update(self, gradient: np.ndarray, rate: float, step: int) -> None:
        self.square += 0.01 * ((gradient**2).mean(axis=1, keepdims=True) - self.square)
        self.weights *= 1 - rate * self.decay
        self.weights -= gradient * (rate / (np.sqrt(self.square / (1 - 0.99**step)) + 1e-4))
