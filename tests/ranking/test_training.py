"""What the ranking model learns from beside the pages that it is given."""

from dataclasses import replace

import pytest

from wres.core.files import bundled_folder
from wres.extraction.ranking.train.pages import BARE_WEIGHT, training_pages
from wres.learning.dataset.folders.pages import bundled_dataset, load_pages
from wres.page.snapshot import read_snapshot


@pytest.mark.slow
def test_each_bundled_page_has_a_masked_bare_copy_with_its_labels():
    bare = {each.name: each for each in load_pages(bundled_folder("datasets") / "bare")}
    pages = load_pages(bundled_dataset())
    assert {each.name for each in pages} == set(bare)
    # A page may lose elements with its style sheets. Its copy is then left out of training.
    assert sum(each.labels == bare[each.name].labels for each in pages) >= 0.99 * len(pages)
    assert all(each.masked for each in bare.values())


def test_a_bare_copy_teaches_only_while_its_page_keeps_its_labels():
    by_size = sorted(bundled_dataset().glob("*.wres"), key=lambda path: path.stat().st_size)
    page = next(each for each in map(read_snapshot, by_size) if each.labels.ranking)
    ranking = page.labels.ranking
    relabelled = replace(page, labels=replace(page.labels, ranking=replace(ranking, items=ranking.items[1:])))
    assert {each.weight for each in training_pages(page)} == {1, BARE_WEIGHT}
    assert {each.weight for each in training_pages(relabelled)} == {1}
