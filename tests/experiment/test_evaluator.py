from dataclasses import replace

from tests.experiment_runs import copy_small_pages
from wres.learning.dataset.folders.pages import load_pages
from wres.page.labels import Labels
from wres.workbench.experiment.evaluator import ScoredPage, figures


def test_figures_count_pages_items_and_false_rankings(tmp_path):
    page = next(each for each in load_pages(copy_small_pages(tmp_path / "pages", 3)) if each.labels.ranking)
    right = replace(page.labels.ranking, items=page.labels.ranking.items[:4])
    page, junk = replace(page, labels=Labels(right)), replace(page, labels=Labels(relevant=False))
    half = replace(right, items=right.items[:2])
    pages = [ScoredPage(page, found) for found in ([right], [half, right], [])]
    pages += [ScoredPage(junk, [right]), ScoredPage(junk, [])]
    assert [each.verdict for each in pages] == ["fully", "partly", "none", None, None]
    assert {
        "fully extracted": "1 of 3 (33%)",
        "item F1": "0.67",
        "ranking where none is": "1 of 2 (50%)",
    }.items() <= figures(pages).items()
