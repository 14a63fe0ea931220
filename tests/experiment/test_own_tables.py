"""What users of Weka's Experimenter expect, from Python: CSV, grids, repeats, models and predictions."""

import csv
import re
import subprocess

import pytest
from sklearn.metrics import cohen_kappa_score, precision_score

import wres
from tests.experiment_runs import copy_small_pages, write_mixed_arff
from wres.learning.dataset.folders.pages import load_pages
from wres.learning.weka.jars import weka_jar
from wres.page.xpath import all_xpaths
from wres.workbench.experiment.stats.metrics import figures

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One table as ARFF, and as CSV with an identifier, and its class first."""
    folder = tmp_path_factory.mktemp("tables")
    lines = write_mixed_arff(folder / "mixed.arff").read_text().partition("@data\n")[2].split()
    with (folder / "mixed.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [["kind", "id", "width", "depth", "tag", "bold"]]
            + [[row[-1], f"r{at}", *row[:-1]] for at, row in enumerate(line.split(",") for line in lines)]
        )
    return folder


@pytest.fixture(scope="module")
def run(folder):
    spec = {
        "datasets": [
            {"name": "arff", "arff": folder / "mixed.arff"},
            {"name": "csv", "csv": folder / "mixed.csv", "class": "kind", "ignore": "id"},
            {"name": "bold", "arff": folder / "mixed.arff", "class": "bold", "columns": ["tag", "class"]},
        ],
        "classifiers": ["ZeroR", "J48 -M 2", "J48 -M 8", {"class": "J48", "grid": {"-M": range(2, 10, 6)}}],
        "validation": {"folds": 4, "repeats": 2},
        "baseline": "zeror",
        "metric": "auc",
    }
    return wres.run_experiment(spec, folder / "out", jobs=1)


def test_there_is_a_result_for_each_dataset_and_setting(run):
    frame = run.to_pandas()
    assert frame[["dataset", "classifier"]].values.tolist() == [
        [dataset, name]
        for dataset in ("arff", "csv", "bold")
        for name in ("ZeroR", "J48 -M 2", "J48 -M 8", "J48 (tuned)")
    ]
    assert set(frame.foldsDone) == {8}
    assert [each["attributes"]["all"] for each in run.as_json()["datasets"]] == [4, 4, 2]
    assert wres.load_results(run.folder).to_pandas().equals(frame)


def test_kappa_auc_and_the_tree_are_wekas(run, folder):
    command = ["java", "-cp", weka_jar(), "weka.classifiers.trees.J48", "-M", "2"]
    printed = subprocess.check_output(
        [*command, "-t", folder / "mixed.arff", "-x", "4", "-s", "2"], text=True
    )
    ours = run.as_json()["results"][1]
    kappa, auc = re.findall(r"Kappa statistic +(\S+).*?Weighted Avg\.(?: +\S+){6} +(\S+)", printed, re.S)[-1]
    second_repeat = run.to_pandas("predictions").query("dataset == 'arff' and repeat == 2")
    said = second_repeat[second_repeat.classifier == "J48 -M 2"]
    assert cohen_kappa_score(said.actual, said.predicted) == pytest.approx(float(kappa), abs=1e-4)
    assert figures(ours["runs"][1]["confusion"]).kappa == pytest.approx(float(kappa), abs=1e-4)
    assert ours["runs"][1]["auc"] == pytest.approx(float(auc), abs=1e-3)
    assert "Number of Leaves" in ours["model"]["text"]
    assert ours["model"]["text"].strip() in printed
    assert (run.folder / "models/02-arff-J48-M-2-all-stratified.txt").read_text() == ours["model"]["text"]


def test_the_predictions_give_the_figures(run):
    said = run.to_pandas("predictions").query("dataset == 'csv' and classifier == 'J48 -M 8'")
    repeats = [rows for _, rows in said.groupby("repeat")]
    assert [sorted(rows.row) for rows in repeats] == [list(range(1, 121))] * 2
    by_class = said[["probability:none", "probability:item", "probability:title"]]
    assert by_class.sum(axis=1).tolist() == pytest.approx([1] * 240, abs=1e-5)
    assert said.probability.equals(by_class.max(axis=1))
    precisions = [precision_score(rows.actual, rows.predicted, average="macro") for rows in repeats]
    assert run.to_pandas().precision[6] == pytest.approx(sum(precisions) / 2)


def test_a_classifier_is_the_baseline_and_precision_is_tested_too(run):
    assert re.match(r"arff: In shuffled .* J48 .* beats ZeroR: AUC .*95% interval", run.findings[0])
    for table, metric, heading in (
        ("verdict", "auc", "AUC"),
        ("verdict-precision", "precision", "Precision"),
    ):
        first, shown = run.to_pandas(table).iloc[0], run.to_pandas()[metric]
        assert first[f"{heading}: This one"] == shown[1]
        assert first[f"{heading}: Difference"] == pytest.approx(shown[1] - shown[0])


def test_a_prediction_names_its_page_and_element(tmp_path):
    pages = {each.name: each.page for each in load_pages(copy_small_pages(tmp_path / "pages", 3))}
    spec = {"dataset": {"pages": tmp_path / "pages", "sample": 60}, "classifiers": "OneR"}
    said = wres.run_experiment(spec | {"validation": {"folds": 2}}, tmp_path, jobs=1).to_pandas("predictions")
    assert (len(said), set(said.page)) == (60, set(pages))
    assert [all_xpaths(pages[row.page])[row.element] for row in said.itertuples()] == said.xpath.tolist()


def test_what_is_no_spec_or_no_run_is_named(run, tmp_path):
    with pytest.raises(wres.UsageError, match="no results are there"):
        wres.load_results(tmp_path)
    with pytest.raises(wres.UsageError, match="Did you mean 'folds'"):
        run.to_pandas("fold")
    with pytest.raises(wres.UsageError, match="holds a DataFrame"):
        wres.run_experiment({"dataset": run.to_pandas()})
