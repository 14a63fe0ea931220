"""Decision trees as plain arrays: Weka's random forest, applied without a JVM."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

LEAF = -1
# Enough paths to hide NumPy's cost for a call, and few enough to stay in the processor's cache.
PATHS_AT_ONCE = 32_768
# A path that has reached its leaf stays there, which is cheaper than weeding it out at every level.
LEVELS_AT_ONCE = 3


@dataclass(frozen=True, eq=False)
class Forest:
    """The nodes of all trees, breadth first: the roots, then each split's children side by side."""

    # For each attribute, its number of values; 0 where it is numeric.
    value_counts: Indices
    # For each node, the attribute that it tests, or LEAF.
    attribute: Indices
    # For each node, its share of its parent's training rows. A missing value follows all children by it.
    share: Floats
    # For each split. Values below it go to the first child. NaN where the attribute is nominal.
    threshold: Floats
    # For each leaf, the probability of each class.
    distribution: Floats

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Forest":
        """Raises ValueError or KeyError where the arrays are no forest."""
        forest = cls(
            value_counts=arrays["value_counts"].astype(np.intp),
            attribute=arrays["attribute"].astype(np.intp),
            share=arrays["share"].astype(float),
            threshold=arrays["threshold"].astype(float),
            distribution=arrays["distribution"].astype(float),
        )
        forest._check()
        return forest

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @cached_property
    def trees(self) -> int:
        return len(self.attribute) - int(self._child_count.sum())

    @property
    def shape(self) -> tuple[int, int]:
        """How many attributes it reads, and how many classes it tells apart."""
        return len(self.value_counts), self.distribution.shape[1]

    def probabilities(self, values: Floats) -> Floats:
        """Rows x classes. A nominal value is its index, and NaN is missing."""
        votes = self.leaf_sums(values)
        total = votes.sum(axis=1, keepdims=True)
        return np.divide(votes, total, out=votes, where=total > 0)

    def leaf_sums(self, values: Floats) -> Floats:
        """For each row and class, the sum over the leaves that the row reaches."""
        votes = np.zeros((len(values), self.distribution.shape[1]))
        incomplete = np.isnan(values[:, self._tested]).any(axis=1)
        step = max(PATHS_AT_ONCE // self.trees, 1)
        for has_missing in (False, True):
            rows = np.flatnonzero(incomplete == has_missing)
            for start in range(0, len(rows), step):
                chunk = rows[start : start + step]
                votes[chunk] = self._votes(values[chunk], has_missing)
        return votes

    def _votes(self, values: Floats, has_missing: bool) -> Floats:
        """Walk every row down every tree, all paths a level at a time."""
        # Leaves read a last column of zeros, which leads nowhere.
        padded = np.column_stack([values, np.zeros(len(values))])
        width, cells = padded.shape[1], padded.ravel()
        nominal = np.append(self.value_counts > 0, False)
        branches = np.nan_to_num(np.where(nominal, padded, 0)).astype(np.intp).ravel()
        has_nominal = bool(branches.any())
        column, threshold, first_child = self._column, self._threshold, self._first_child

        node = np.repeat(np.arange(self.trees), len(values))
        row_start = np.tile(np.arange(len(values)) * width, self.trees)
        weight = np.ones(len(node))
        ended = []
        while len(node):
            for _ in range(LEVELS_AT_ONCE):
                cell = row_start + column.take(node)
                value = cells.take(cell)
                child = first_child.take(node)
                child += value >= threshold.take(node)
                if has_nominal:
                    child += branches.take(cell)
                if has_missing and len(missing := np.flatnonzero(np.isnan(value))):
                    child, row_start, weight = self._fork(node, child, row_start, weight, missing)
                node = child
            leaf = self._leaf_number.take(node)
            done, going = np.flatnonzero(leaf >= 0), np.flatnonzero(leaf < 0)
            ended.append((row_start.take(done) // width, leaf.take(done), weight.take(done)))
            node, row_start, weight = node.take(going), row_start.take(going), weight.take(going)
        rows, leaves, weights = map(np.concatenate, zip(*ended, strict=True))
        return np.column_stack(
            [np.bincount(rows, each.take(leaves) * weights, len(values)) for each in self._by_class]
        )

    def _fork(
        self, node: Indices, child: Indices, row_start: Indices, weight: Floats, missing: Indices
    ) -> tuple[Indices, Indices, Floats]:
        """The `missing` paths have gone to their first child. Send them to the others too, as Weka does."""
        more = self._child_count[node[missing]] - 1
        source = np.repeat(missing, more)
        sibling = child[source] + 1 + np.arange(len(source)) - np.repeat(np.cumsum(more) - more, more)
        weight = np.concatenate([weight, weight[source] * self.share[sibling]])
        weight[missing] *= self.share[child[missing]]
        return np.concatenate([child, sibling]), np.concatenate([row_start, row_start[source]]), weight

    @cached_property
    def _is_leaf(self) -> NDArray[np.bool_]:
        return self.attribute == LEAF

    @cached_property
    def _column(self) -> Indices:
        return np.where(self._is_leaf, len(self.value_counts), self.attribute)

    @cached_property
    def _tested(self) -> Indices:
        return np.flatnonzero(np.bincount(self.attribute[~self._is_leaf]))

    @cached_property
    def _child_count(self) -> Indices:
        return np.append(np.where(self.value_counts > 0, self.value_counts, 2), 0)[self._column]

    @cached_property
    def _first_child(self) -> Indices:
        """A leaf is its own child."""
        first = self.trees + np.cumsum(self._child_count) - self._child_count
        return np.where(self._is_leaf, np.arange(len(first)), first)

    @cached_property
    def _threshold(self) -> Floats:
        threshold = np.full(len(self.attribute), np.nan)
        threshold[~self._is_leaf] = self.threshold
        return np.where(np.append(self.value_counts > 0, True)[self._column], np.nan, threshold)

    @cached_property
    def _leaf_number(self) -> Indices:
        return np.where(self._is_leaf, np.cumsum(self._is_leaf) - 1, -1)

    @cached_property
    def _by_class(self) -> Floats:
        return np.ascontiguousarray(self.distribution.T)

    def _check(self) -> None:
        if self.attribute.ndim != 1 or self.value_counts.ndim != 1 or self.distribution.ndim != 2:
            raise ValueError("an array of the forest has the wrong shape")
        if ((self.attribute < LEAF) | (self.attribute >= len(self.value_counts))).any():
            raise ValueError("a tree tests an attribute that does not exist")
        splits = np.flatnonzero(~self._is_leaf)
        if (
            self.share.shape != self.attribute.shape
            or self.threshold.shape != splits.shape
            or len(self.distribution) != self._is_leaf.sum()
        ):
            raise ValueError("the arrays of the forest differ in length")
        # Children come after their parents, so every walk ends.
        if self.trees < 1 or (self._first_child[splits] <= splits).any():
            raise ValueError("its nodes do not form trees")
