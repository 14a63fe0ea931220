import json
import os

import pytest

from tests.experiment_runs import matrices, results_in, wres_exp, write_mixed_arff, write_spec
from wres.core.files import bundled_folder

pytestmark = pytest.mark.slow

KEYS = {"dataset": {"arff": "mixed.arff"}, "validation": {"folds": 3}, "classifiers": ["J48", "OneR"]}


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    write_mixed_arff(folder / "mixed.arff")
    wres_exp("run", write_spec(folder, **KEYS), "--out", folder, "--jobs", 1, check=True)
    return folder


def verified(folder, results, *options, seed=0, **changes):
    write_mixed_arff(folder / "mixed.arff", seed=seed)
    (folder / "results.json").write_text(json.dumps(results))
    return wres_exp(
        "verify", write_spec(folder, **KEYS | changes), "--reference", folder, "--jobs", 1, *options
    )


def test_the_bundled_reference_is_current():
    done = wres_exp("verify", "--classifier", "j48", "--draw", 1, "--fold", 4)
    assert done.returncode == 0, done.stderr
    assert "1 folds were recomputed" in done.stdout


def test_a_spec_takes_over_the_reference_of_its_own_tables(tmp_path):
    tables = bundled_folder("datasets") / "thesis-tables/2"
    spec = write_spec(tmp_path, dataset={"frozen": str(tables)}, classifiers=["JRip"])
    done = wres_exp("run", spec, "--from-reference", "--out", tmp_path / "out", check=True)
    assert "50 from the reference" in done.stdout
    assert "java" in results_in(tmp_path / "out")["versions"]


def test_verify_computes_and_finds_a_wrong_matrix(reference, tmp_path):
    results = results_in(reference)
    # The sums stay right, so only computing can find it.
    first, second, _ = results["results"][0]["runs"][0]["folds"]
    first["confusion"][0][0] += 1
    second["confusion"][0][0] -= 1
    done = verified(tmp_path, results)
    assert done.returncode == 1
    assert [line.split(":")[1] for line in done.stderr.splitlines()] == [
        " J48, draw 1, fold 1",
        " J48, draw 1, fold 2",
    ]


@pytest.mark.parametrize(
    "changes", [{"seed": 1}, {"classifiers": ["J48 -U", "OneR"]}, {"validation": {"folds": 4}}]
)
def test_a_stale_reference_fails(reference, tmp_path, changes):
    done = verified(tmp_path, results_in(reference), **changes)
    assert done.returncode == 1
    assert "stale" in done.stderr


def test_an_edited_figure_fails(reference, tmp_path):
    results = results_in(reference)
    results["results"][1]["percentCorrect"] += 1
    assert "figures of OneR do not follow" in verified(tmp_path, results).stderr


def test_a_run_goes_on_from_a_reference_only_when_told_to(reference, tmp_path):
    results = results_in(reference)
    del results["results"][0]["runs"][0]["folds"][1:]
    (tmp_path / "results.json").write_text(json.dumps(results))
    command = ["run", reference / "spec.json", "--out", tmp_path / "out", "--jobs", 1]
    no_cache = os.environ | {"WRES_CACHE": str(tmp_path / "cache")}
    assert "4 from the reference" in wres_exp(*command, "--reference", tmp_path, env=no_cache).stdout
    assert matrices(tmp_path / "out") == matrices(reference)
    assert "4 folds were taken from reference" in (tmp_path / "out/report.md").read_text()
    assert "6 folds, 2 from the cache." in wres_exp(*command, env=no_cache).stdout
    assert results_in(tmp_path / "out")["notes"] == []


def test_a_run_says_how_many_folds_equal_the_reference(tmp_path):
    dataset = {"frozen": str(bundled_folder("datasets") / "thesis-tables/2")}
    spec = write_spec(tmp_path, dataset=dataset, classifiers=[{"class": "OneR", "maxFolds": 1}])
    done = wres_exp("run", spec, "--out", tmp_path / "out", "--jobs", 1, check=True)
    assert "5 of 5 folds are identical to the reference's." in done.stdout


def test_one_run_writes_a_reference_without_models(reference, tmp_path):
    command = ["run", reference / "spec.json", "--out", tmp_path / "out", "--jobs", 1]
    wres_exp(*command, "--write-reference", tmp_path, check=True)
    results = results_in(tmp_path)
    assert "model" not in results["results"][0]
    assert verified(tmp_path, results, "--fold", 1).returncode == 0
    results["results"][0]["runs"][0]["folds"][0]["confusion"][0][0] += 1
    (tmp_path / "results.json").write_text(json.dumps(results))
    assert "5 of 6 folds are identical" in wres_exp(*command, "--reference", tmp_path).stdout
