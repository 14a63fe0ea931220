"""Grouping numbers by Jenks natural breaks."""

import jenkspy
import numpy as np

from wres.page.boxes import Floats
from wres.page.page import Indices

# Without a number of classes, take the fewest that explain this share of the variance.
GOOD_FIT = 0.99
# The algorithm is quadratic, so a large page is represented by evenly spaced quantiles.
_MOST_VALUES = 1500


def jenks_classes(values: Floats, count: int | None = None) -> Indices:
    """The class of each value, numbered from the lowest."""
    distinct, by_value = np.unique(values, return_inverse=True)
    sample = np.sort(values)
    if len(sample) > _MOST_VALUES:
        sample = sample[np.linspace(0, len(sample) - 1, _MOST_VALUES).astype(int)]
    most = len(np.unique(sample))
    for classes in range(1, most) if count is None else [min(count, most)] * (count < len(distinct)):
        inner_breaks = jenkspy.jenks_breaks(sample, n_classes=classes)[1:-1] if classes > 1 else []
        assigned = np.searchsorted(inner_breaks, values, side="left")
        if count is not None or _variance_fit(values, assigned) >= GOOD_FIT:
            return assigned
    return by_value


def _variance_fit(values: Floats, classes: Indices) -> float:
    means = np.bincount(classes, weights=values) / np.maximum(np.bincount(classes), 1)
    return float(1 - np.mean((values - means[classes]) ** 2) / np.var(values))
