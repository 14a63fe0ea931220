"""The stages of a model: their examples, boosted trees and networks."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from wres.learning.model.model import Model, load_model, save_model
from wres.learning.model.network import NetworkSettings
from wres.learning.model.stage import ABSENT, Examples, Stage
from wres.learning.model.training import fit_stage

COLUMN = Stage("column", ("other", "title", "description", "thumbnail"))


def test_examples_with_other_features_join_by_name():
    texts = COLUMN.examples({"x": np.array([1, 2]), "words": np.array([3, 4])}, np.array([1, 0]))
    picture = COLUMN.examples({"aspect": np.array([5]), "x": np.array([6])}, np.array([3]), 0.5)
    rows = Examples.joined([texts, picture])
    assert [each.name for each in rows.attributes] == ["x", "words", "aspect"]
    assert rows.values.tolist() == [[1, 3, ABSENT], [2, 4, ABSENT], [6, ABSENT, 5]]
    assert (rows.labels.tolist(), rows.weights.tolist()) == ([1, 0, 3], [1, 1, 0.5])


TREES = {"max_iter": 30, "min_samples_leaf": 2}
NETWORK = NetworkSettings(units=8, epochs=5, learning_rate=0.02)


def saved_and_loaded(stage, predictor, tmp_path):
    save_model(Model("ranking", "wres", {stage.name: predictor}), tmp_path / "m")
    return load_model(tmp_path / "m")


@pytest.mark.parametrize("classes", [[0, 1], [0, 1, 3], [1, 3]])
def test_boosted_trees_give_scikit_learns_probabilities(tmp_path, classes):
    random = np.random.default_rng(1)
    x, y = random.integers(0, 20, (2, 600)).astype(float)
    labels = np.array(classes)[(x + y + random.integers(0, 6, 600)).astype(int) // 8 % len(classes)]
    x[::7] = np.nan
    stage, weights = replace(COLUMN, settings=TREES), random.uniform(0.5, 2, 600)
    predictor = fit_stage(stage, stage.examples({"x": x, "y": y}, labels, weights))
    ours = stage.probabilities(saved_and_loaded(stage, predictor, tmp_path), {"x": x, "y": y})
    values = np.column_stack([x, y])
    theirs = HistGradientBoostingClassifier(early_stopping=False, **TREES).fit(
        values, labels, sample_weight=weights
    )
    assert ours[:, classes] == pytest.approx(theirs.predict_proba(values), abs=1e-3)


def test_a_network_learns_the_words_of_five_sites_and_no_others(tmp_path):
    stage = replace(COLUMN, settings=NETWORK)
    sites = [f"site{n % 10}" for n in range(200)]
    words = [[("class:name", "class:blurb")[n // 10 % 2], f"class:{site}"] for n, site in enumerate(sites)]
    examples = stage.examples({"x": np.zeros(200)}, 1 + np.arange(200) // 10 % 2, words=words)
    predictor = fit_stage(stage, examples, sites=sites)
    assert predictor.learned.vocabulary.tolist() == ["class:blurb", "class:name"]
    model = saved_and_loaded(stage, predictor, tmp_path)
    found = stage.probabilities(model, {"x": np.zeros(2)}, [["class:blurb"], ["class:name", "class:new"]])
    assert found[0, 2] > 0.9 < found[1, 1]


@pytest.mark.parametrize("settings", [TREES, NETWORK])
def test_examples_of_one_class_give_that_class(tmp_path, settings):
    stage, features, words = replace(COLUMN, settings=settings), {"x": np.arange(3)}, [[]] * 3
    predictor = fit_stage(stage, stage.examples(features, np.full(3, 2), words=words), sites="abc")
    found = stage.probabilities(saved_and_loaded(stage, predictor, tmp_path), features, words)
    assert found[:, 2] == pytest.approx(1)
