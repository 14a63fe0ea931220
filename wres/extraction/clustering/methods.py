"""Clustering a page, by the default method or by one of Aljabary's distances."""

from dataclasses import dataclass

import numpy as np

from wres.core.errors import UsageError
from wres.extraction.clustering.breaks import jenks_classes
from wres.extraction.clustering.cleaning import cleaned_elements
from wres.extraction.clustering.distances import DISTANCES, Weights, distances
from wres.page.page import Page
from wres.page.structure.content import grouped
from wres.page.structure.template import template_of

DEFAULT = "default"
_JENKS = "-jenks"
METHODS = (DEFAULT, *DISTANCES, *(name + _JENKS for name in DISTANCES))


@dataclass(frozen=True)
class Clustering:
    method: str
    # Every cleaned element is in one cluster. Clusters stand in the order of their first elements.
    clusters: list[list[int]]
    # The distance of each cleaned element, where the method has one.
    distances: dict[int, float] | None = None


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
        return Clustering(method, grouped(elements.tolist(), template_of(page).attribute[elements]))
    values = distances(page, elements, method.removesuffix(_JENKS), weights)
    # Sums of fractional weights differ in their last bits.
    values = np.round(values, 9)
    keys = jenks_classes(values, classes) if method.endswith(_JENKS) else values
    distance_of = dict(zip(elements.tolist(), values.tolist(), strict=True))
    return Clustering(method, grouped(distance_of, keys), distance_of)
