"""The perceptron's epochs on arrays give Weka's own weights, to the last digit."""

import numpy as np
import pytest
from jpype import JClass

from tests.experiment_runs import write_mixed_arff
from wres.core.files import bundled_folder
from wres.learning.weka.arff import read_arff
from wres.learning.weka.classifiers import find_classifier, new_classifier
from wres.learning.weka.evaluation import to_instances


def _network(options):
    return new_classifier(find_classifier(f"MultilayerPerceptron {options}"))


def _assert_same_weights(table, options):
    stock, on_arrays = _network(options), _network(options)
    stock.buildClassifier(to_instances(table))
    assert JClass("wres.Perceptron").trainOnArrays(on_arrays, to_instances(table))
    assert "Sigmoid Node" in str(stock)
    assert str(on_arrays) == str(stock)


@pytest.mark.parametrize("options", ["", "-H 3 -L 0.9 -M 0.7 -S 4", "-H o -I", "-B -N 7"])
def test_with_nominal_attributes_and_missing_values(tmp_path, options):
    _assert_same_weights(read_arff(write_mixed_arff(tmp_path / "mixed.arff")), options)


def test_on_the_thesis_table():
    table = read_arff(bundled_folder("datasets") / "thesis-tables/2/draw-1.arff.gz")
    _assert_same_weights(table.take(np.arange(0, len(table), 20)), "-N 30 -H 20")


@pytest.mark.parametrize("options", ["-H 0", "-H 3,3", "-V 20", "-D"])
def test_other_networks_are_left_to_weka(tmp_path, options):
    network = _network(options)
    table = read_arff(write_mixed_arff(tmp_path / "mixed.arff"))
    assert not JClass("wres.Perceptron").trainOnArrays(network, to_instances(table))
