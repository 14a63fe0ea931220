"""A crawl that is killed, or that loses a worker, writes each page once."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.crawl.web import Answer, Server, StandInNetwork, command, lines_of, shop
from tests.experiment_runs import wait_until

pytestmark = pytest.mark.slow

HOSTS = [f"shop{n}.test" for n in range(6)]
EXPECTED = sorted(f"http://{host}/{path}" for host in HOSTS for path in ("", "products", "offers"))


@pytest.fixture
def web():
    slow = Answer(shop("/products", "/offers"), seconds=0.1)
    with Server({f"{host}/{path}": slow for host in HOSTS for path in ("", "products", "offers")}) as server:
        yield server


@contextmanager
def started(*arguments):
    with subprocess.Popen(list(map(str, arguments)), stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def _crawl(web, folder, *flags):
    (folder / "seeds.txt").write_text("\n".join(f"http://{host}/" for host in HOSTS))
    arguments = [
        "crawl",
        folder / "seeds.txt",
        "--out",
        folder,
        "--pages-per-site",
        2,
        "--delay",
        0.1,
        *flags,
    ]
    return started(*command(StandInNetwork(web.port), *arguments))


def _written(folder):
    return (folder / "pages.jsonl").read_bytes().count(b"\n") if (folder / "pages.jsonl").exists() else 0


def test_after_kill_9_the_same_command_goes_on(web, tmp_path):
    for enough in (2, 8):
        with _crawl(web, tmp_path, "--jobs", 2):
            wait_until(lambda enough=enough: _written(tmp_path) >= enough)
        assert _written(tmp_path) < len(EXPECTED)
    with (tmp_path / "pages.jsonl").open("ab") as file:
        file.write(b'{"source": "half a li')
    with _crawl(web, tmp_path) as last:
        assert last.wait(240) == 0
    assert sorted(line["url"] for line in lines_of(tmp_path)) == EXPECTED


def test_a_dask_cluster_that_loses_a_worker(web, tmp_path):
    distributed = pytest.importorskip("distributed")
    on_loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with ExitStack() as stack:
        cluster = stack.enter_context(distributed.LocalCluster(n_workers=0, **on_loopback))
        worker = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            cluster.scheduler_address,
            "--host",
            "127.0.0.1",
        ]
        worker += ["--nthreads", 2, "--no-nanny", "--no-dashboard", "--local-directory", tmp_path]
        doomed, _ = (stack.enter_context(started(*worker)) for _ in range(2))
        wait_until(lambda: len(cluster.scheduler.workers) == 2)
        run = stack.enter_context(_crawl(web, tmp_path, "--scheduler", cluster.scheduler_address))
        wait_until(lambda: _written(tmp_path) >= 3)
        doomed.kill()
        assert _written(tmp_path) < len(EXPECTED)
        assert run.wait(240) == 0
    assert sorted(line["url"] for line in lines_of(tmp_path)) == EXPECTED
