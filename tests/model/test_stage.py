"""A stage whose rows are of several kinds."""

import numpy as np

from wres.extraction.columns.roles import COLUMN
from wres.learning.model.stage import ABSENT, Examples


def test_examples_with_other_measures_join_by_name():
    texts = COLUMN.examples({"x": np.array([1, 2]), "words": np.array([3, 4])}, np.array([1, 0]))
    picture = COLUMN.examples({"aspect": np.array([5]), "x": np.array([6])}, np.array([3]), 0.5)
    rows = Examples.joined([texts, picture])
    assert [each.name for each in rows.attributes] == ["x", "words", "aspect"]
    assert rows.values.tolist() == [[1, 3, ABSENT], [2, 4, ABSENT], [6, ABSENT, 5]]
    assert (rows.labels.tolist(), rows.weights.tolist()) == ([1, 0, 3], [1, 1, 0.5])
