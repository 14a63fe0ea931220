import numpy as np
import pytest

from wres.learning.model.forest import Forest
from wres.learning.model.training import fit
from wres.learning.weka import trained


@pytest.mark.parametrize("options", ["-I 30", "-I 7 -depth 3 -K 1 -S 9", "-I 5 -M 4 -P 60", "-I 5 -N 3"])
@pytest.mark.parametrize("missing", [0, 0.2])
def test_the_arrays_give_wekas_probabilities(make_table, options, missing):
    train, test = make_table(300, missing=missing), make_table(1500, seed=2, missing=0.2, shapes=4)
    predictor = fit(train, forest_options=options)
    wekas = trained.distributions(trained.build(f"RandomForest {options} -num-slots 1", train), test)

    assert isinstance(predictor.learned, Forest)
    np.testing.assert_allclose(predictor.probabilities(test.values), wekas, rtol=0, atol=1e-12)


def test_a_value_on_a_threshold_goes_where_weka_sends_it(make_table):
    train = make_table(200, missing=0)
    test = make_table(200, seed=3, missing=0)
    test.values[:, 4] += 0.5
    wekas = trained.distributions(trained.build("RandomForest -I 10", train), test)
    np.testing.assert_allclose(fit(train, "RandomForest -I 10").probabilities(test.values), wekas, atol=1e-12)


@pytest.mark.parametrize("classifier", ["RandomForest -I 20 -depth 1", "OneR"])
def test_weights_shift_the_answer(make_table, classifier):
    table = make_table(300)
    plain, weighted = (
        fit(table, classifier, weights=weights).probabilities(table.values)[:, 2].mean()
        for weights in (None, np.where(table.labels == 2, 30, 1))
    )
    assert weighted > plain + 0.3


def test_one_class_and_no_rows(make_table):
    table = make_table(60)
    predictor = fit(table.take(table.labels == 1), forest_options="-I 3")
    assert predictor.probabilities(table.values[:2]).tolist() == [[0, 1, 0, 0]] * 2
    assert predictor.probabilities(table.values[:0]).shape == (0, 4)


@pytest.mark.parametrize("row", [[0, 0, 0], [0, 4, 0, 0, 0], [0, -1, 0, 0, 0]])
def test_rows_that_do_not_fit_the_header_are_refused(make_table, row):
    with pytest.raises(ValueError):
        fit(make_table(50), forest_options="-I 2").probabilities([row])


def test_arrays_with_a_cycle_are_no_forest():
    arrays = {
        "value_counts": np.array([0]),
        "attribute": np.array([-1, 0, -1]),
        "share": np.ones(3),
        "threshold": np.zeros(1),
        "distribution": np.ones((2, 1)),
    }
    with pytest.raises(ValueError, match="do not form trees"):
        Forest.from_arrays(arrays)
