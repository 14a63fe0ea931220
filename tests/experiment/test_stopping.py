"""Runs that are interrupted or killed, or that lose a worker."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from tests.experiment_runs import (
    WRES_EXP,
    matrices,
    results_in,
    wait_until,
    wres_exp,
    write_mixed_arff,
    write_spec,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WRES_CACHE", str(tmp_path / "cache"))
    # Slow enough to be stopped in the middle.
    monkeypatch.setenv("WRES_STOCK_WEKA", "1")
    write_mixed_arff(tmp_path / "mixed.arff")
    return tmp_path / "cache"


def stored_folds(cache):
    return len(list(cache.glob("folds/*.npz")))


@contextmanager
def started(*command, stdout=subprocess.DEVNULL):
    pipes = {"stdout": stdout, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*map(str, command)], start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", ["ctrl-c", "kill -9"])
def test_a_run_stopped_inside_the_perceptron_goes_on(tmp_path, cache, stop):
    keys = {"dataset": {"arff": "mixed.arff"}, "classifiers": ["MultilayerPerceptron -N 99999999", "J48"]}
    command = ["run", write_spec(tmp_path, **keys, timeLimit=9999), "--out", tmp_path / "out", "--jobs", 1]
    with (log := tmp_path / "log").open("w") as stdout, started(*WRES_EXP, *command, stdout=stdout) as run:
        wait_until(lambda: stored_folds(cache) == 1)
        [worker] = psutil.Process(run.pid).children()
        busy_since = worker.cpu_times().user
        wait_until(lambda: worker.cpu_times().user > busy_since + 0.5)
        os.killpg(run.pid, signal.SIGINT) if stop == "ctrl-c" else run.kill()
        assert run.wait(120) == (130 if stop == "ctrl-c" else -signal.SIGKILL)
        wait_until(lambda: has_ended(worker))
    if stop == "ctrl-c":
        assert [row["status"] for row in results_in(tmp_path / "out")["results"]] == ["partial"] * 2
        assert results_in(tmp_path / "out")["results"][1]["precisionInterval"]
        assert log.read_text().splitlines()[-1] == f"Report so far: {tmp_path / 'out/report.html'}"
    write_spec(tmp_path, **keys, timeLimit=2)
    assert "20 folds, 1 from the cache" in wres_exp(*command).stdout
    assert [row["status"] for row in results_in(tmp_path / "out")["results"]] == ["timeout", "ok"]


def test_a_dask_cluster_that_loses_a_worker_gives_the_same(tmp_path, cache):
    distributed = pytest.importorskip("distributed")
    spec = write_spec(
        tmp_path, dataset={"arff": "mixed.arff"}, classifiers=["J48", "MultilayerPerceptron -N 1500"]
    )
    on_loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with ExitStack() as stack:
        cluster = stack.enter_context(distributed.LocalCluster(n_workers=0, **on_loopback))
        address = cluster.scheduler_address
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        worker += ["--nthreads", 1, "--no-nanny", "--no-dashboard", "--local-directory", tmp_path]
        doomed, _ = (stack.enter_context(started(*worker)) for _ in range(2))
        wait_until(lambda: len(cluster.scheduler.workers) == 2)
        run = stack.enter_context(
            started(*WRES_EXP, "run", spec, "--out", tmp_path / "dask", "--scheduler", address)
        )
        wait_until(lambda: stored_folds(cache) >= 3 and psutil.Process(doomed.pid).children())
        [its_jvm] = psutil.Process(doomed.pid).children()
        doomed.kill()
        assert stored_folds(cache) < 20
        assert run.wait(240) == 0
        wait_until(lambda: has_ended(its_jvm))
    wres_exp("run", spec, "--out", tmp_path / "local", "--fresh", "--jobs", 1, check=True)
    assert matrices(tmp_path / "dask") == matrices(tmp_path / "local")
