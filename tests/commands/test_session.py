"""A session, and the plain functions, keep their browser between calls."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice

import psutil
import pytest

import wres
from tests.loopback import reply
from tests.ranking_pages import BIRDS, bird_table
from wres.extraction import parallel

pytestmark = pytest.mark.slow


def titles(extraction):
    return [item.title for item in extraction.items]


def drivers():
    children = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return {child for child in children if "run-driver" in child.cmdline()}


def test_a_session_has_one_browser_for_all_threads_and_outlives_its_crash(site):
    addresses = [site.add(f"/{n}", bird_table(BIRDS[n : n + 6])) for n in range(4)]
    others = drivers()
    with wres.Session(limit=3) as session:
        with ThreadPoolExecutor(4) as threads:
            found = list(threads.map(session.extract, addresses))
        assert list(map(titles, found)) == [BIRDS[n : n + 3] for n in range(4)]
        assert len(session.extract(addresses[0], limit=5).items) == 5
        changes = session.diff(*addresses[:2], limit=9)
        assert {change.change for change in changes} >= {"added", "removed"}
        [driver] = drivers() - others
        for process in driver.children():
            process.kill()
        assert titles(session.extract(addresses[0])) == BIRDS[:3]
        next(unfinished := session.extract_many(addresses * 9))
    assert drivers() <= others
    with pytest.raises(wres.UsageError, match="closed"):
        next(unfinished)
    with pytest.raises(wres.UsageError, match="closed"):
        session.extract(addresses[0])


def test_a_plain_call_keeps_the_browser_and_nothing_of_the_call_before(site):
    def answer(handler):
        headers = {"Cache-Control": "max-age=3600", "Set-Cookie": "seen=1"}
        reply(handler, bird_table(BIRDS[site.paths.count("/") :]), headers=headers)

    address = site.handle("/", answer)
    first, running = wres.extract(address), drivers()
    second = wres.extract(address)
    assert (titles(first)[0], titles(second)[0], drivers()) == (BIRDS[1], BIRDS[2], running)
    assert not any("Cookie" in request.headers for request in site.requests if request.path == "/")


def test_browser_options_are_keywords(site):
    wres.extract(site.add("/", bird_table()), locale="de-AT", headers={"X-Team": "red"})
    assert (site.requests[0].headers["Accept-Language"][:5], site.requests[0].headers["X-Team"]) == (
        "de-AT",
        "red",
    )
    markup = bird_table().replace("https://birds.example", "..")
    assert (
        wres.extract(markup, base_url="https://shop.example/a/b/").items[0].url == "https://shop.example/a/0"
    )


def test_a_calls_options_keep_the_sessions_proxy(site):
    site.add("http://birds.test/", bird_table())
    with wres.Session(proxy=site.origin) as session:
        assert session.extract("http://birds.test/", options=wres.BrowserOptions(locale="nl")).items
    assert site.requests[0].headers["Accept-Language"].startswith("nl")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wres.extract("a.html", folow=2), "Did you mean 'follow'"),
        (lambda: wres.extract_many([], limit=0), "at least 1"),
        (lambda: wres.Session(proxy="http://127.0.0.1:1").crawl([], "out"), "no setting 'proxy'"),
    ],
)
def test_a_wrong_setting_is_named(call, message):
    with pytest.raises(wres.UsageError, match=message):
        call()


def test_forked_workers_start_their_own_browser_and_all_are_gone_at_exit(site):
    code = f"""
import json, multiprocessing, psutil, wres
address = {site.add("/", bird_table())!r}
found = [wres.extract(address)]
pool = multiprocessing.get_context("fork").Pool(1)
found += [pool.apply(wres.extract, [address]), wres.extract(address)]
print(json.dumps([[len(each.items) for each in found], [p.pid for p in psutil.Process().children(True)]]))
"""
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=False, timeout=120
    )
    counts, processes = json.loads(done.stdout)
    assert (counts, done.returncode, done.stderr) == ([8, 8, 8], 0, "")
    left = [psutil.Process(pid) for pid in processes if psutil.pid_exists(pid)]
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(left, 30)[1])


def _where(parent, task):
    if task == "fails" or (task == "dies" and os.getpid() != parent and os._exit(1)):
        raise wres.InputError("it fails", kind="odd")
    return task, os.getpid() != parent


@pytest.fixture
def eager_workers(monkeypatch):
    monkeypatch.setattr(parallel, "available_cores", lambda: 2)
    monkeypatch.setattr(parallel.DecoderPool, "_is_bottleneck", lambda *_: True)


def test_workers_keep_the_order_and_the_errors_and_may_die(eager_workers):
    with closing(parallel.DecoderPool(os.getpid())) as pool:
        results = pool.map(_where, count())
        start = next(task for task, in_worker in results if in_worker)
        assert [task for task, _ in islice(results, 50)] == list(range(start + 1, start + 51))
        for _ in range(2):
            with pytest.raises(wres.InputError, match="it fails"):
                pool.call(_where, "fails")
        assert [pool.call(_where, "dies") for _ in range(2)] == [("dies", False)] * 2
        assert next(True for _, in_worker in results if in_worker)


def test_a_batch_on_several_cores_gives_the_same_results(eager_workers, render, monkeypatch):
    pages = [render(bird_table(BIRDS[n:])) for n in range(2)]
    expected, answers, run = list(map(wres.extract, pages)), [], parallel.WorkerProcess.run

    def recorded(worker, job):
        answers.append(outcome := run(worker, job))
        return outcome

    monkeypatch.setattr(parallel.WorkerProcess, "run", recorded)
    with closing(wres.extract_many(pages[n % 2] for n in count())) as results:
        for n, found in enumerate(results):
            assert found == expected[n % 2]
            if len(answers) > 8:
                break
    assert answers[1].value in expected
