"""`wres-exp` from a spec to its results."""

import json
import os
import shutil
from contextlib import nullcontext
from types import SimpleNamespace

import jsonschema
import numpy as np
import pytest

from tests.experiment_runs import (
    copy_small_pages,
    matrices,
    results_in,
    wres_exp,
    write_mixed_arff,
    write_spec,
)
from wres.core.executor import Executor, Outcome
from wres.workbench.experiment.spec_files import results_schema
from wres.workbench.experiment.tasks import page_level

pytestmark = pytest.mark.slow

# A feature that gives part of the answer away, and one that says nothing.
FEATURES = """
import numpy as np
from wres.features import feature

@feature("mine")
def constant(page):
    return np.ones(len(page))

@feature("mine")
def picture(page):
    return page.tags == "img"
"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    copy_small_pages(folder / "pages", 12)
    (folder / "mine.py").write_text(FEATURES)
    spec = write_spec(
        folder,
        dataset={"pages": "pages", "sample": 400},
        features="mine.py",
        featureSets=["thesis", "mine"],
        balance={"draws": 2, "trainingOnly": False},
        validation={"kind": "by-site", "folds": 3},
        classifiers=["J48"],
        importance=True,
        perType=True,
        learningCurve=[0.5],
        perPage={"folds": 2, "methods": ["per-element"]},
    )
    done = wres_exp("run", spec, "--out", folder / "out", "--jobs", 1)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.splitlines()[-1] == f"Report: {folder / 'out/report.html'}"
    return folder


def test_the_figures_follow_from_the_matrices(study):
    results = results_in(study / "out")
    jsonschema.validate(results, results_schema())
    first = results["results"][0]
    runs = np.array([run["confusion"] for run in first["runs"]])
    assert runs.shape == (2, 8, 8)
    assert runs.sum((1, 2)).tolist() == [400, 400]
    assert first["percentCorrect"] == pytest.approx(100 * np.trace(runs.sum(0)) / 800)
    assert (first["status"], first["foldsDone"], first["foldsPlanned"]) == ("ok", 6, 6)
    assert "subsample" in (study / "out/report.md").read_text()


def test_folds_of_two_feature_sets_can_be_paired(study):
    main = [
        r for r in results_in(study / "out")["results"] if not r["rankingType"] and r["trainingShare"] == 1
    ]
    thesis, mine = ([fold["rows"] for run in row["runs"] for fold in run["folds"]] for row in main)
    assert thesis == mine
    assert len(set(mine)) == 6


def test_importance_tells_a_useful_feature_from_a_constant(study):
    drops = {each["feature"]: each["macroF1Drop"] for each in results_in(study / "out")["importance"]}
    assert drops["constant"] == 0 < drops["picture"]


def test_whole_pages_are_judged_element_by_element(study):
    by_set = {each["featureSet"]: each["pages"] for each in results_in(study / "out")["pageResults"]}
    assert [(name, len(pages)) for name, pages in by_set.items()] == [("thesis", 12), ("mine", 12)]
    assert all(page["verdict"] != "fully" for page in by_set["mine"])


def test_the_decoder_is_judged_with_and_without_ones_features(study, tmp_path, monkeypatch):
    # In this process, where training is made quick.
    in_process = Executor([SimpleNamespace(run=lambda job: Outcome(job.call()))])
    monkeypatch.setattr(page_level, "open_executor", lambda *_: nullcontext(in_process))
    keys = {"features": str(study / "mine.py"), "featureSets": "mine", "classifiers": ["J48"]}
    keys |= {"validation": {"folds": 2}, "perPage": {"folds": 2, "methods": ["decoder"]}}
    spec = write_spec(tmp_path, dataset={"pages": str(study / "pages")}, **keys)
    wres_exp("run", spec, "--out", tmp_path / "out", "--jobs", 1, check=True)
    by_set = {each["featureSet"]: each["pages"] for each in results_in(tmp_path / "out")["pageResults"]}
    assert [(name, len(pages)) for name, pages in by_set.items()] == [("wres", 12), ("wres+mine", 12)]
    assert any(page["verdict"] != "none" for page in by_set["wres"])
    assert "Training the decoder" not in wres_exp("run", spec, "--out", tmp_path / "out").stdout


def test_error_pages_draw_their_mistakes(study):
    pages = results_in(study / "out")["errorPages"]
    assert pages
    for page in pages:
        assert sum(each["true"] != each["predicted"] for each in page["elements"]) == page["wrong"] > 0


def test_a_repeated_run_needs_no_java(study):
    no_java = os.environ | {"JAVA_TOOL_OPTIONS": "-XX:+NoSuchOption"}
    done = wres_exp("run", study / "spec.json", "--out", study / "again", env=no_java)
    assert done.returncode == 0
    assert results_in(study / "again") == results_in(study / "out")


def test_report_and_compare_read_finished_runs(study, tmp_path):
    shutil.copy(study / "out/results.json", tmp_path)
    wres_exp("report", tmp_path, check=True)
    assert (tmp_path / "report.md").read_text() == (study / "out/report.md").read_text()
    assert "J48" in wres_exp("compare", study / "out", tmp_path, check=True).stdout


def test_new_writes_a_valid_spec_and_replaces_nothing(tmp_path):
    # Ten folds need ten sites, and some sites have several pages.
    copy_small_pages(tmp_path / "pages", 25)
    wres_exp("new", tmp_path / "idea", check=True)
    spec = tmp_path / "idea/spec.json"
    spec.write_text(spec.read_text().replace('"bundled"', json.dumps(str(tmp_path / "pages"))))
    assert "4 results from 40 folds" in wres_exp("validate", spec, check=True).stdout
    assert wres_exp("new", tmp_path / "idea").returncode == 2
    assert "bundled" not in spec.read_text()


def test_a_failure_is_a_row_and_the_others_finish(tmp_path):
    write_mixed_arff(tmp_path / "mixed.arff", seed=5)
    classifiers = [
        {"name": "throws", "class": "LinearRegression"},
        {"name": "misspelt option", "class": "J48", "options": "-nonsense"},
        {"name": "greedy", "class": "RandomForest", "options": "-I 100000000"},
        "OneR",
    ]
    spec = write_spec(tmp_path, dataset={"arff": "mixed.arff"}, classifiers=classifiers, maxHeap="64m")
    done = wres_exp("run", spec, "--out", tmp_path, "--jobs", 1)
    assert (done.returncode, done.stderr) == (1, "")
    throws, misspelt, greedy, sound = results_in(tmp_path)["results"]
    assert [row["status"] for row in (throws, misspelt, greedy, sound)] == ["failed"] * 3 + ["ok"]
    assert "nominal class" in throws["reason"]
    assert "-nonsense" in misspelt["reason"]
    assert "heap" in greedy["reason"]
    assert throws["percentCorrect"] is None
    assert "-nonsense" in wres_exp("validate", spec).stderr


def test_a_fold_past_the_time_limit_is_a_row(tmp_path):
    write_mixed_arff(tmp_path / "mixed.arff", seed=6)
    spec = write_spec(
        tmp_path,
        dataset={"arff": "mixed.arff"},
        classifiers=["MultilayerPerceptron -N 99999999"],
        timeLimit=0.5,
    )
    assert wres_exp("run", spec, "--out", tmp_path, "--jobs", 1).returncode == 1
    [row] = results_in(tmp_path)["results"]
    assert (row["status"], row["reason"]) == ("timeout", "Passed the time limit of 0.5 s.")


def test_a_damaged_cache_file_is_computed_again(tmp_path):
    write_mixed_arff(tmp_path / "mixed.arff")
    spec = write_spec(tmp_path, dataset={"arff": "mixed.arff"}, classifiers=["OneR"])
    own_cache = os.environ | {"WRES_CACHE": str(tmp_path / "cache")}
    wres_exp("run", spec, "--out", tmp_path / "a", "--jobs", 1, env=own_cache, check=True)
    for pattern in ("folds/*.npz", "tables/*.npz"):
        damaged = next((tmp_path / "cache").glob(pattern))
        damaged.write_bytes(damaged.read_bytes()[:40])
    assert (
        "10 folds, 9 from the cache" in wres_exp("run", spec, "--out", tmp_path / "b", env=own_cache).stdout
    )
    assert matrices(tmp_path / "a") == matrices(tmp_path / "b")


@pytest.mark.parametrize(
    ("dataset", "environment", "cause"),
    [
        ({"arff": "absent.arff"}, {}, "absent.arff"),
        ({"arff": "broken.arff"}, {}, "broken.arff"),
        ({"pages": "pages"}, {}, "broken.wres"),
        ({"arff": "mixed.arff"}, {"JAVA_TOOL_OPTIONS": "-XX:+NoSuchOption"}, "Java did not start"),
    ],
)
def test_bad_input_is_one_line(tmp_path, dataset, environment, cause):
    (tmp_path / "broken.arff").write_text(
        write_mixed_arff(tmp_path / "mixed.arff", seed=9).read_text() + "1,2\n"
    )
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/broken.wres").write_text("half a file")
    spec = write_spec(tmp_path, dataset=dataset, classifiers=["OneR"])
    done = wres_exp("run", spec, "--out", tmp_path / "out", "--jobs", 1, env=os.environ | environment)
    [line] = done.stderr.splitlines()
    assert line.startswith("error: ")
    assert cause in line
    assert done.returncode != 0
