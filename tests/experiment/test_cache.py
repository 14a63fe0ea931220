"""A cache costs time at worst."""

import errno
import os
import shutil
from dataclasses import replace

import numpy as np
import pytest

from tests.experiment_runs import copy_small_pages, results_in, wres_exp, write_mixed_arff, write_spec
from wres.core.cache import CacheEntry
from wres.core.files import bundled_folder
from wres.learning.dataset.folds import Split
from wres.learning.dataset.table import Attribute, Table
from wres.learning.weka import jars
from wres.learning.weka.classifiers import find_classifier
from wres.learning.weka.evaluation import Evaluation
from wres.workbench.experiment.run.fold_job import FoldJob, cached_fold, store_fold


def test_a_damaged_entry_is_absent(tmp_path, monkeypatch):
    monkeypatch.setenv("WRES_CACHE", str(tmp_path))
    entry = CacheEntry("things", "a", 1)
    entry.write({"name": "é"}, np.arange(3))
    header, [array] = entry.read()
    assert (header, array.tolist(), CacheEntry("things", "a", 2).read()) == ({"name": "é"}, [0, 1, 2], None)
    [file] = tmp_path.glob("things/*")
    whole = file.read_bytes()
    for damaged in (b"", whole[:-30], whole.replace(b"name", b"nome"), b"text"):
        file.write_bytes(damaged)
        assert entry.read() is None


def test_a_full_disk_is_one_warning_with_the_path(tmp_path, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("WRES_CACHE", str(tmp_path))
    monkeypatch.setattr(os, "fsync", full)
    for number in range(2):
        CacheEntry("things", number).write(number)
    [warning] = caplog.messages
    assert f"{tmp_path} cannot be written (No space left on device)" in warning
    assert not list(tmp_path.glob("things/*"))


@pytest.mark.slow
@pytest.mark.parametrize("dataset", [{"arff": "mixed.arff"}, {"pages": "pages"}], ids=str)
def test_a_run_ends_well_where_no_cache_can_be_made(tmp_path, dataset):
    write_mixed_arff(tmp_path / "mixed.arff")
    copy_small_pages(tmp_path / "pages", 2)
    spec = write_spec(tmp_path, dataset=dataset, classifiers=["OneR"], validation={"folds": 2})
    # Below a file, for rights do not bind the superuser.
    environment = os.environ | {"WRES_CACHE": str(spec / "cache")}
    environment.pop("WEKA_HOME", None)
    done = wres_exp("run", spec, "--out", tmp_path / "out", "--jobs", 1, env=environment)
    assert (done.returncode, done.stderr.count(str(spec / "cache"))) == (0, 1), done.stderr
    assert results_in(tmp_path / "out")["results"][0]["status"] == "ok"


FEATURE = """
from pathlib import Path
from wres.features import feature

@feature("mine")
def scaled(page):
    return page.depth * int(Path(__file__).with_name("factor.txt").read_text())
"""


@pytest.mark.slow
def test_fresh_computes_the_columns_of_a_feature_that_reads_an_undeclared_file(tmp_path):
    copy_small_pages(tmp_path / "pages", 2)
    (tmp_path / "mine.py").write_text(FEATURE)
    keys = {"features": "mine.py", "featureSets": "mine", "validation": {"folds": 2}}
    spec = write_spec(tmp_path, dataset={"pages": "pages"}, classifiers=["OneR"], **keys)

    def table_hash(factor, *options):
        (tmp_path / "factor.txt").write_text(str(factor))
        wres_exp("run", spec, "--out", tmp_path / "out", "--jobs", 1, *options, check=True)
        return results_in(tmp_path / "out")["dataset"]["hash"]

    assert table_hash(1) != table_hash(2, "--fresh") == table_hash(2)


@pytest.mark.parametrize("change", ["java", "stock", "scikit-learn"])
def test_a_fold_is_cached_for_one_set_up_and_keeps_its_key(tmp_path, monkeypatch, change):
    monkeypatch.setenv("WRES_CACHE", str(tmp_path))
    monkeypatch.delenv("WRES_STOCK_WEKA", raising=False)
    table = Table((Attribute("x"),), np.zeros((2, 1)), ("a", "b"), np.arange(2))
    job = FoldJob(find_classifier("J48"), table, table, Split(np.array([0]), np.array([1])))
    store_fold(job, Evaluation(np.array([0]), np.eye(2)[:1], 1.0, 1.0, "21"))
    assert cached_fold(job)
    monkeypatch.setattr(jars, "_installed", jars._installed.__wrapped__)
    if change == "java":
        shutil.copytree(bundled_folder("java") / "src", tmp_path / "src")
        (tmp_path / "src/wres/Fold.java").write_text("edited")
        monkeypatch.setattr(jars, "java_digest", jars.java_digest.__wrapped__)
        monkeypatch.setattr(jars, "bundled_folder", lambda _: tmp_path)
    elif change == "stock":
        monkeypatch.setenv("WRES_STOCK_WEKA", "1")
    else:
        (info := tmp_path / "scikit_learn-99.dist-info").mkdir()
        (info / "METADATA").write_text("Name: scikit-learn\nVersion: 99\n")
        monkeypatch.syspath_prepend(tmp_path)
    assert cached_fold(job) is None
    assert replace(job).key == job.key
