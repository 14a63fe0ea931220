"""A user's own features as measures of the decoder's stages."""

import numpy as np

from wres.features.lists.runs import Runs
from wres.features.registry import FeatureSet
from wres.learning.model.stage import Measures
from wres.page.page import Indices, Page, per_page


@per_page
def _columns(page: Page, features: FeatureSet | None) -> Measures:
    """A nominal feature gives one for each of its values."""
    columns: Measures = {}
    for feature in features or ():
        values = feature.column(page)
        flags = {f"own:{feature.name}={value}": values == n for n, value in enumerate(feature.values or ())}
        columns |= flags or {f"own:{feature.name}": values}
    return columns


def own_measures(page: Page, features: FeatureSet | None, elements: Indices) -> Measures:
    return {name: values[elements] for name, values in _columns(page, features).items()}


def own_run_measures(features: FeatureSet | None, runs: Runs) -> Measures:
    """Of each run's first element, and the mean of all that the run shows."""
    page, shown = runs.page, np.maximum(runs.count("elements"), 1)
    inside = {
        f"{name}:inside": runs.count_flags(np.nan_to_num(values) * page.shown) / shown
        for name, values in _columns(page, features).items()
    }
    return own_measures(page, features, runs.first) | inside
