"""Clustering a page, by the default method or by one of Aljabary's distances."""

from dataclasses import dataclass

import jenkspy
import numpy as np

from wres.core.errors import UsageError
from wres.extraction.clustering.attributes import attribute_of
from wres.extraction.clustering.distances import DISTANCES, Weights, distances
from wres.page.boxes import Floats
from wres.page.page import Indices, Page
from wres.page.structure.content import grouped, shows_itself

DEFAULT = "default"
_JENKS = "-jenks"
METHODS = (DEFAULT, *DISTANCES, *(name + _JENKS for name in DISTANCES))
# Without a number of classes, take the fewest that explain this share of the variance.
GOOD_FIT = 0.99
# The algorithm is quadratic, so a large page is represented by evenly spaced quantiles.
_MOST_VALUES = 1500


@dataclass(frozen=True)
class Clustering:
    method: str
    # Every cleaned element is in one cluster. Clusters stand in the order of their first elements.
    clusters: list[list[int]]
    # The distance of each cleaned element, where the method has one.
    distances: dict[int, float] | None = None


def filtered_elements(page: Page) -> Indices:
    """The XPath filter of Aljabary's §5.3.4: `//body//*[not(self::script or self::br)]`."""
    return np.flatnonzero(~page.has_tag("script", "br") & (page.parent >= 0))


def cleaned_elements(page: Page) -> Indices:
    """The elements that every method clusters, in document order."""
    return np.flatnonzero(shows_itself(page))


def checked_method(method: str, weights: Weights | None = None, classes: int | None = None) -> str:
    """The method's name as `METHODS` spells it. Settings that it would ignore are an error."""
    name = method.lower()
    if name not in METHODS:
        raise UsageError(
            f"no clustering method {method!r}. Choose default, d1 to d6, or d1-jenks to d6-jenks."
        )
    if weights is not None and not name.startswith("d6"):
        raise UsageError(f"method {name} takes no weights. Choose d6 or d6-jenks.")
    if classes is not None and not (name.endswith(_JENKS) and classes >= 1):
        raise UsageError("a number of classes is 1 or more and needs a Jenks method, such as d2-jenks.")
    return name


def cluster_page(
    page: Page, method: str = DEFAULT, *, weights: Weights | None = None, classes: int | None = None
) -> Clustering:
    """`weights` are D6's; `classes` is the number of Jenks classes, chosen by fit when absent."""
    method = checked_method(method, weights, classes)
    elements = cleaned_elements(page)
    if not len(elements):
        return Clustering(method, [])
    if method == DEFAULT:
        return Clustering(method, grouped(elements.tolist(), attribute_of(page)[elements]))
    values = distances(page, elements, method.removesuffix(_JENKS), weights)
    # Sums of fractional weights differ in their last bits.
    values = np.round(values, 9)
    keys = jenks_classes(values, classes) if method.endswith(_JENKS) else values
    distance_of = dict(zip(elements.tolist(), values.tolist(), strict=True))
    return Clustering(method, grouped(distance_of, keys), distance_of)


def jenks_classes(values: Floats, count: int | None = None) -> Indices:
    """The class of each value by Jenks natural breaks, numbered from the lowest."""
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
