"""Clustering a page, by the default method or by one of Aljabary's distances."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wres.clustering.attributes import attribute_of
from wres.clustering.breaks import jenks_classes
from wres.clustering.cleaning import cleaned_elements
from wres.clustering.distances import DISTANCES, Weights, distances
from wres.clustering.nesting import Collection, collections_of
from wres.clustering.slots import slot_numbers, slots_of
from wres.clustering.traits import traits_of
from wres.core.errors import UsageError
from wres.page.page import Indices, Page

DEFAULT = "default"
_JENKS = "-jenks"
METHODS = (DEFAULT, *DISTANCES, *(name + _JENKS for name in DISTANCES))


@dataclass(frozen=True)
class Clustering:
    method: str
    # Every cleaned element is in one cluster. Clusters stand in the order of their first elements.
    clusters: tuple[tuple[int, ...], ...]
    # The default method alone finds these.
    collections: tuple[Collection, ...] = ()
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
        return Clustering(method, ())
    if method == DEFAULT:
        traits = traits_of(page)
        slots = list(slots_of(page, traits))
        attribute = attribute_of(page, traits, slots)
        collections = collections_of(page, traits, slot_numbers(page, slots), attribute)
        return Clustering(method, _group(elements, attribute[elements]), collections)
    values = distances(page, elements, method.removesuffix(_JENKS), weights)
    # Sums of fractional weights differ in their last bits.
    values = np.round(values, 9)
    keys = jenks_classes(values, classes) if method.endswith(_JENKS) else values
    return Clustering(
        method, _group(elements, keys), (), dict(zip(elements.tolist(), values.tolist(), strict=True))
    )


def _group(elements: Indices, keys: NDArray[Any]) -> tuple[tuple[int, ...], ...]:
    groups: dict[float, list[int]] = {}
    for element, key in zip(elements.tolist(), keys.tolist(), strict=True):
        groups.setdefault(key, []).append(element)
    return tuple(map(tuple, groups.values()))
