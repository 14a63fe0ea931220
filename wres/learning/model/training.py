"""Training one predictor: a Weka classifier, boosted trees or a network."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from wres.core.errors import InputError
from wres.learning.dataset.table import Table
from wres.learning.model.boosting import BoostedTrees, fit_boosted_trees
from wres.learning.model.forest import Forest
from wres.learning.model.network import Network, NetworkSettings
from wres.learning.model.network_training import common_words, fit_network
from wres.learning.model.predictor import Predictor
from wres.learning.model.stage import Examples, Stage
from wres.learning.weka import trained

DEFAULT_CLASSIFIER = "RandomForest"


def fit(
    table: Table, classifier: str | None = None, *, forest_options: str = "", weights: ArrayLike | None = None
) -> Predictor:
    """Train a classifier, named as on Weka's command line (`J48 -U`), with one weight a row if given.

    Without one it is RandomForest with `forest_options` (`-I 50 -M 2`).
    """
    if not len(table):
        raise InputError("there are no examples to learn from. Add labelled pages.")
    row_weights = table.weights if weights is None else np.asarray(weights, dtype=float)
    if row_weights is not None and (row_weights.shape != (len(table),) or not (row_weights > 0).all()):
        raise ValueError("weights must be one positive number a row")
    command = classifier or f"{DEFAULT_CLASSIFIER} {forest_options}".strip()
    built = trained.build(command, replace(table, weights=row_weights))
    if (arrays := trained.forest_arrays(built, table)) is not None:
        return Predictor(table.attributes, table.classes, command, Forest.from_arrays(arrays))
    return Predictor(table.attributes, table.classes, command, trained.serialise(built))


def fit_stage(
    stage: Stage, examples: Examples, classifier: str | None = None, sites: Sequence[str] = ()
) -> Predictor:
    """The stage's own kind of predictor, or the Weka `classifier`. A network needs each row's site."""
    used = np.flatnonzero(examples.weights > 0)
    rows, count = examples.take(used), len(stage.classes)
    if classifier:
        return fit(
            Table(rows.attributes, rows.values.astype(float), stage.classes, rows.labels),
            classifier,
            weights=rows.weights,
        )
    learned: Network | BoostedTrees
    if isinstance(stage.settings, NetworkSettings):
        vocabulary = common_words(examples.words, sites)
        learned = fit_network(
            rows.values, rows.words, vocabulary, rows.labels, rows.weights, count, stage.settings
        )
    else:
        learned = fit_boosted_trees(rows.values, rows.labels, rows.weights, count, stage.settings)
    return Predictor(rows.attributes, stage.classes, f"{type(learned).__name__} {stage.settings}", learned)
