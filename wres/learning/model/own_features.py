"""A user's own features as inputs of the ranking model's stages."""

import numpy as np

from wres.features.lists.runs import Runs
from wres.features.registry import FeatureSet
from wres.learning.model.stage import Features
from wres.page.page import Indices, Page, per_page


@per_page
def _columns(page: Page, user_features: FeatureSet | None) -> Features:
    """A nominal feature gives one for each of its values."""
    columns: Features = {}
    for feature in user_features or ():
        values = feature.column(page)
        flags = {f"own:{feature.name}={value}": values == n for n, value in enumerate(feature.values or ())}
        columns |= flags or {f"own:{feature.name}": values}
    return columns


def own_element_features(page: Page, user_features: FeatureSet | None, elements: Indices) -> Features:
    return {name: values[elements] for name, values in _columns(page, user_features).items()}


def own_run_features(user_features: FeatureSet | None, runs: Runs) -> Features:
    """Of each run's first element, and the mean of all that the run shows."""
    page, shown = runs.page, np.maximum(runs.count("elements"), 1)
    inside = {
        f"{name}:inside": runs.count_flags(np.nan_to_num(values) * page.shown) / shown
        for name, values in _columns(page, user_features).items()
    }
    return own_element_features(page, user_features, runs.first) | inside
