"""Balancing (Eckerstorfer §4.1.3) and subsampling.

Both depend only on the labels and the seed, so every feature set gets the same rows.
"""

import numpy as np
from numpy.typing import NDArray

from wres.learning.dataset.table import Table

Rows = NDArray[np.int64]


def _shuffled(rows: Rows, *seeds: int) -> Rows:
    # NumPy promises that RandomState's stream never changes; Generator's may.
    return np.random.RandomState([seed % 2**32 for seed in seeds]).permutation(rows)


def background_class(table: Table) -> int:
    """`none`, or the largest class of a table that has no such class."""
    return table.classes.index("none") if "none" in table.classes else int(table.class_counts.argmax())


def balanced_rows(labels: Rows, seed: int, draw: int = 0, background: int = 0) -> Rows:
    """Every labelled row, and as many of the background's at random, in their order."""
    labelled = np.flatnonzero(labels != background)
    drawn = _shuffled(np.flatnonzero(labels == background), seed, draw)[: len(labelled)]
    return np.sort(np.concatenate([labelled, drawn]))


def balanced_draws(table: Table, draws: int, seed: int) -> list[Table]:
    return [
        table.take(balanced_rows(table.labels, seed, draw, background_class(table))) for draw in range(draws)
    ]


def subsample_rows(labels: Rows, rows: int, seed: int) -> Rows:
    """So many rows at random, in their order, with each class in its proportion."""
    if rows >= len(labels):
        return np.arange(len(labels))
    shuffled = _shuffled(np.arange(len(labels)), seed)
    by_class = shuffled[np.argsort(labels[shuffled], kind="stable")]
    return np.sort(by_class[(2 * np.arange(rows) + 1) * len(labels) // (2 * rows)])
