from dataclasses import replace

import numpy as np

from tests.made_pages import list_snapshot
from wres.features.sets import feature_set
from wres.learning.dataset.balance import balanced_rows, subsample_rows
from wres.learning.dataset.rows import build_table
from wres.page.labels import LabelledItem, Labels

THESIS = feature_set("thesis")


def test_rows_are_the_shown_elements_of_pages_with_a_ranking():
    table = build_table([replace(list_snapshot("bare"), labels=Labels()), list_snapshot(items=2)], THESIS)
    assert table.origin.element.tolist() == [0, 1, 3, 4, 5, 6, 7, 8, 9]
    item = ["wr-item", "wr-item-title", "none"]
    assert [table.classes[label] for label in table.labels] == ["none", "wr-title", "wr-region", *item, *item]


def test_later_items_are_left_out_and_never_become_none():
    whole, cut = (build_table([list_snapshot(items=5)], THESIS, most) for most in (None, 2))
    assert cut.digest == whole.take(range(9)).digest


def test_an_item_that_is_its_own_title_is_an_item():
    snapshot = list_snapshot(items=1)
    ranking = replace(snapshot.labels.ranking, items=(LabelledItem(4, title=4),))
    table = build_table([replace(snapshot, labels=Labels(ranking))], THESIS)
    assert table.classes[table.labels[3]] == "wr-item"


def test_balancing_keeps_every_labelled_row_and_as_many_others():
    labels = np.array([0] * 9 + [1, 2] + [0] * 90 + [2] * 8)
    rows = balanced_rows(labels, seed=1)
    assert np.bincount(labels[np.unique(rows)]).tolist() == [10, 1, 9]
    assert rows.tolist() == balanced_rows(labels, seed=1).tolist()
    assert len({tuple(balanced_rows(labels, seed, draw)) for seed in (1, 2) for draw in (0, 1)}) == 4


def test_a_subsample_keeps_the_proportions():
    labels = np.repeat([0, 1, 2], [500, 400, 100])
    assert np.bincount(labels[subsample_rows(labels, 50, seed=1)]).tolist() == [25, 20, 5]
