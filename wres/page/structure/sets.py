"""Sums, means and counts within sets of rows, for all sets at once."""

import numpy as np

from wres.page.boxes import Floats


class Sets:
    """Rows sorted into numbered sets, for sums and means within each. Results have one value a set."""

    def __init__(self, of_row: np.ndarray, count: int | None = None) -> None:
        self.of_row = of_row
        self.size = np.bincount(of_row, minlength=count or 0)
        self._divisor = np.maximum(self.size, 1)

    def sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.of_row, weights=values, minlength=len(self.size))

    def mean(self, values: np.ndarray) -> Floats:
        return self.sum(values) / self._divisor

    def variation(self, values: np.ndarray) -> Floats:
        """The mean distance from the mean, against the mean."""
        mean = self.mean(values)
        return self.mean(np.abs(values - mean[self.of_row])) / np.maximum(np.abs(mean), 1e-9)

    def max(self, values: np.ndarray) -> Floats:
        largest = np.full(len(self.size), -np.inf)
        np.maximum.at(largest, self.of_row, values.astype(np.float64))
        return largest

    def min(self, values: np.ndarray) -> Floats:
        return -self.max(-values.astype(np.float64))

    def alike(self, values: np.ndarray) -> np.ndarray:
        """For each row, how many rows of its set have its value."""
        numbers = values if values.dtype.kind == "i" else np.unique(values, return_inverse=True)[1]
        pairs = np.unique(numbers.astype(np.int64) * len(self.size) + self.of_row, return_inverse=True)[1]
        return np.bincount(pairs)[pairs]

    def distinct(self, values: np.ndarray) -> Floats:
        return self.sum(1 / self.alike(values))

    def before(self, values: np.ndarray) -> Floats:
        """For each row, the sum over the earlier rows of its set. A set's rows must be together."""
        running = np.cumsum(values) - values
        return running - self.min(running)[self.of_row]
