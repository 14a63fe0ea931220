"""Gradient-boosted trees as plain arrays. scikit-learn trains them, and is not needed to apply them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from wres.learning.model.forest import LEAF, Floats, Forest
from wres.learning.model.network import softmax

BINS = 48


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    # Each leaf holds its contribution to the score of each class.
    trees: Forest
    baseline: Floats

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        trees = Forest.from_arrays(arrays)
        return cls(trees, arrays["baseline"].astype(float).reshape(trees.distribution.shape[1]))

    def to_arrays(self) -> dict[str, np.ndarray]:
        return self.trees.to_arrays() | {"baseline": self.baseline}

    @property
    def shape(self) -> tuple[int, int]:
        return self.trees.shape

    def probabilities(self, values: Floats) -> Floats:
        return softmax(self.trees.leaf_sums(values) + self.baseline)


def fit_boosted_trees(
    values: np.ndarray, labels: np.ndarray, weights: Floats, classes: int, settings: Mapping[str, Any]
) -> BoostedTrees:
    """`settings` are those of scikit-learn's HistGradientBoostingClassifier."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    seen = np.unique(labels)
    # A class without examples is never predicted.
    baseline = np.where(np.isin(np.arange(classes), seen), 0.0, -30.0)
    if len(seen) == 1:
        nominal = np.zeros(values.shape[1], dtype=np.intp)
        leaf = Forest(nominal, np.array([LEAF]), np.ones(1), np.empty(0), np.zeros((1, classes)))
        return BoostedTrees(leaf, baseline)
    edges, bins = _binned(values)
    # A user may have labelled only a handful of pages.
    smallest_leaf = int(np.clip(len(labels) // 200, 1, settings["min_samples_leaf"]))
    estimator = HistGradientBoostingClassifier(early_stopping=False, random_state=1, **settings)
    estimator.set_params(min_samples_leaf=smallest_leaf).fit(bins, labels, sample_weight=weights)
    # With two classes there is one tree a round, which scores the second.
    scored = seen[-estimator.n_trees_per_iteration_ :]
    baseline[scored] = estimator._baseline_prediction.ravel()
    trees = [
        (tree.nodes, at) for each in estimator._predictors for tree, at in zip(each, scored, strict=True)
    ]
    return BoostedTrees(_breadth_first(trees, edges, classes), baseline)


def _binned(values: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """For each feature the edges of its bins, and each value's bin.

    scikit-learn would bin by weighted quantiles, which takes longer than growing the trees.
    """
    edges, bins = [], np.empty(values.shape, order="F")
    for at, column in enumerate(values.T):
        known = np.sort(column[~np.isnan(column)]).astype(float)
        distinct = np.unique(known)
        lower = distinct if len(distinct) <= BINS else np.unique(known[:: len(known) // BINS])
        above = np.searchsorted(distinct, lower, side="right")
        above = above[above < len(distinct)]
        edges.append(np.append((distinct[above - 1] + distinct[above]) / 2, np.inf))
        bins[:, at] = np.where(np.isnan(column), np.nan, np.searchsorted(edges[-1], column))
    return edges, bins


def _breadth_first(trees: list[tuple[np.ndarray, int]], edges: list[np.ndarray], classes: int) -> Forest:
    """From scikit-learn's nodes, each tree with the class that it scores."""
    order = [(nodes, 0, scored, 1.0) for nodes, scored in trees]
    attribute, threshold, distribution = [], [], []
    for nodes, at, scored, _ in order:
        node = nodes[at]
        attribute.append(LEAF if node["is_leaf"] else node["feature_idx"])
        if node["is_leaf"]:
            distribution.append((np.arange(classes) == scored) * round(node["value"], 5))
        else:
            own = edges[node["feature_idx"]]
            threshold.append(own[int(min(node["num_threshold"], len(own) - 1))])
            goes_left = float(node["missing_go_to_left"])
            order += [(nodes, node["left"], scored, goes_left), (nodes, node["right"], scored, 1 - goes_left)]
    nominal = np.zeros(len(edges), dtype=np.intp)
    shares = np.array([share for *_, share in order])
    return Forest(
        nominal, np.array(attribute, dtype=np.intp), shares, np.array(threshold), np.array(distribution)
    )
