"""Random sets of pages, and the thesis's proposals for future work."""

from collections import Counter

import numpy as np
import pytest

import wres
from tests.experiment_runs import copy_small_pages
from wres.core.errors import UsageError
from wres.learning.dataset.folders.pages import load_pages
from wres.learning.dataset.table import Origin, Table
from wres.learning.weka.evaluation import Evaluation
from wres.page.labels import CLASSES
from wres.workbench.experiment.run.page_rules import HierarchyCheck, with_overlapping_labelled
from wres.workbench.experiment.spec import ClassificationSpec
from wres.workbench.experiment.tasks.classification import Experiment

MARKUP = """<body style="margin: 0"><div id="region"><div id="wrapper"><div id="item" style="height: 100px">
<b id="title">Kite</b></div></div><p id="other">More <i id="stray">kites</i></p></div>"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return copy_small_pages(tmp_path_factory.mktemp("studies") / "pages", 12)


@pytest.fixture(scope="module")
def page(render):
    return render(MARKUP)


def labelled(page, **labels):
    return np.array([CLASSES.index(labels.get(name, "none")) for name in page.attribute("id")])


def origin_of(page):
    return Origin((), np.zeros(len(page), dtype=np.int64), np.arange(len(page)))


def test_a_wrapper_of_the_same_area_gets_the_label(page):
    table = Table((), np.zeros((len(page), 0)), CLASSES, labelled(page, item="wr-item"), origin_of(page))
    spread = with_overlapping_labelled(table, [page], 0.9).labels
    assert spread.tolist() == labelled(page, item="wr-item", wrapper="wr-item").tolist()


@pytest.mark.parametrize(
    ("rule", "region", "kept"), [("parts", "none", True), ("all", "none", False), ("all", "wr-region", True)]
)
def test_a_label_needs_the_one_above_it(page, rule, region, kept):
    inner = {"item": "wr-item", "title": "wr-item-title"}
    said = labelled(page, region=region, stray="wr-item-title", **inner)
    checked = HierarchyCheck(rule, [page]).applied(Evaluation(said, np.eye(8)[said], 0, 0), origin_of(page))
    assert checked.predictions.tolist() == labelled(page, region=region, **(inner if kept else {})).tolist()
    assert checked.probabilities.argmax(1).tolist() == checked.predictions.tolist()


def test_the_rules_leave_the_test_labels_alone_and_share_what_they_can(pages):
    classifiers = [
        "J48",
        {"name": "overlap", "class": "J48", "labelOverlapping": 0.9},
        {"name": "checked", "class": "J48", "checkHierarchy": "parts"},
    ]
    keys = {"dataset": {"pages": str(pages)}, "classifiers": classifiers, "balance": {}}
    trials = Experiment(ClassificationSpec.model_validate(keys), pages).trials
    plain, overlap, checked = (trial.folds[0] for trial in trials)
    assert overlap.job.test_table is plain.job.test_table
    assert overlap.job.train_table.class_counts[0] < plain.job.train_table.class_counts[0]
    assert overlap.paired_split is plain.job.split
    assert checked.job.key == plain.job.key == plain.key != checked.key
    with pytest.raises(UsageError, match="needs whole pages"):
        Experiment(ClassificationSpec.model_validate(keys | {"validation": {"kind": "stratified"}}), pages)


@pytest.mark.slow
def test_sets_of_pages_give_a_range_beside_the_published_figure(pages, tmp_path):
    counts = Counter(each.labels.ranking.type for each in load_pages(pages))
    types = {kind: (count + 1) // 2 for kind, count in counts.items()}
    spec = {
        "dataset": {"pages": [pages], "pageSets": {"count": 3, "types": types}},
        "balance": {},
        "validation": {"folds": 3},
        "classifiers": ["ZeroR", {"class": "J48", "maxFolds": 1}],
        "compareWith": "eckerstorfer-2017",
    }
    run = wres.run_experiment(spec, tmp_path, jobs=1)
    stored, table = run.as_json(), run.to_pandas("page-sets-precision").set_index("Classifier")
    assert "dataset" not in stored
    assert [each["pagesByType"] for each in stored["datasets"]] == [types] * 3
    assert len({each["hash"] for each in stored["datasets"]}) == 3
    trees = run.to_pandas().query("classifier == 'J48'").precision
    assert table.loc["J48"].tolist()[:6] == [3, 1, trees.min(), trees.median(), trees.max(), 0.825]
    assert table.loc["ZeroR", "Published: Lies"] == "inside"
    spec["dataset"]["pageSets"]["types"] = {"list": 99}
    with pytest.raises(UsageError, match="needs 99 pages of type 'list'"):
        wres.run_experiment(spec, tmp_path)
