"""A crawl that is run again: as it is, to mend its errors, and afresh. In Python, on a server of one's own."""

import json
import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

import wres as api
from tests.crawl.web import TEAS, Answer, Server, lines_of, shop
from wres.collection.crawling.journal import RETRY_FILE

pytestmark = pytest.mark.slow
SETTINGS = {"delay": 0, "pages_per_site": 1, "csv": True}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """A finished crawl: one site is whole, and one was down for its robots.txt."""
    out = tmp_path_factory.mktemp("first") / "out"
    with Server() as up, Server() as down:
        hosts = [f"127.0.0.1:{server.port}" for server in (up, down)]
        up.routes = {f"{hosts[0]}/": shop("/products"), f"{hosts[0]}/products": shop()}
        down.routes = {
            f"{hosts[1]}/": shop("/products"),
            f"{hosts[1]}/products": shop(),
            f"{hosts[1]}/robots.txt": [Answer(status=503)] * 3 + [Answer()],
        }
        seeds = [f"http://{host}/" for host in hosts]
        yield SimpleNamespace(up=up, seeds=seeds, out=out, done=api.crawl(seeds, out, **SETTINGS))


@pytest.fixture
def out(first, tmp_path):
    first.up.requests.clear()
    return shutil.copytree(first.out, tmp_path / "out")


def test_a_seeds_password_opens_its_own_origin_and_is_never_stored(tmp_path):
    def guarded(handler):
        if handler.headers["Authorization"] == f"Basic {b64encode(b'ann:hunter2').decode()}":
            return shop("/products")
        return Answer(status=401, headers={"WWW-Authenticate": 'Basic realm="shop"'})

    with Server() as own, Server() as other:
        for server in (own, other):
            server.routes = {f"127.0.0.1:{server.port}/*": guarded}
        seeds = [f"http://ann:hunter2@127.0.0.1:{own.port}/", f"http://127.0.0.1:{other.port}/"]
        done = api.crawl(seeds, tmp_path, **SETTINGS, snapshots=True)
    read = {line["source"] for line in done.lines() if line.get("rankings")}
    assert read == {f"http://127.0.0.1:{own.port}/{path}" for path in ("", "products")}
    assert other.requests and not any("Authorization" in each.headers for each in other.requests)
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"hunter2" in path.read_bytes()]


def test_the_result_in_python(first):
    done = first.done
    assert (done.sites, done.pages, done.errors, done.fetched) == (2, 3, 1, 3)
    home = next(line for line in done.lines() if line["source"] == first.seeds[0])
    assert [(i["title"], i["page"]) for i in home["rankings"][0]["items"]] == [(t, home["url"]) for t in TEAS]
    assert datetime.fromisoformat(home["fetchedAt"]) <= datetime.now(UTC)


def test_a_finished_crawl_says_that_it_fetched_nothing(first, out, wres, tmp_path):
    (tmp_path / "seeds.txt").write_text("\n".join(first.seeds))
    _, printed, _ = wres("crawl", tmp_path / "seeds.txt", "-o", out, "--pages-per-site", 1)
    assert all(words in printed for words in ("fetched nothing", "--refresh", "--retry-errors"))
    assert not first.up.requests


def test_retrying_replaces_the_error_lines_and_no_other(first, out):
    good = [line for line in lines_of(out) if "error" not in line]
    done = api.crawl(first.seeds, out, retry_errors=True, **SETTINGS)
    assert (done.pages, done.errors, done.fetched, first.up.requests) == (4, 0, 2, [])
    *kept, mended, further = lines_of(out)
    assert (kept, mended["url"], further["url"]) == (good, first.seeds[1], f"{first.seeds[1]}products")
    assert first.seeds[1] in (out / "items.csv").read_text()


def test_a_retry_that_is_killed_loses_no_line(first, out, monkeypatch):
    before = lines_of(out)
    (out / RETRY_FILE).write_text(json.dumps(before[0])[:20])
    assert list(api.crawl(first.seeds, out, **SETTINGS).lines()) == before
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", _stopped)
        api.crawl(first.seeds, out, retry_errors=True, **SETTINGS)
    lines = list(api.crawl(first.seeds, out, **SETTINGS).lines())
    expected = [*(line["source"] for line in before), f"{first.seeds[1]}products"]
    assert sorted(line["source"] for line in lines) == sorted(expected)


def _wait_again(out):
    with closing(sqlite3.connect(out / "crawl.sqlite")) as db, db:
        db.execute("UPDATE pages SET outcome = 'waiting' WHERE outcome = 'error'")
        kept = b"".join(
            line for line in (out / "pages.jsonl").read_bytes().splitlines(True) if b'"error"' not in line
        )
        (out / "pages.jsonl").write_bytes(kept)
        db.execute("UPDATE files SET size = ?", (len(kept),))


EDITS = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "a longer value": lambda text: text.replace(b"Sencha", b"Sencha (checked)"),
    "a shorter value": lambda text: text.replace(b"Sencha", b"S"),
    "a repeated line": lambda text: text + text.splitlines(True)[-1],
    "a remark": lambda text: text + b"checked on Monday",
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("is_finished", [True, False])
def test_an_edited_file_is_refused_and_not_cut(first, out, edit, is_finished):
    if not is_finished:
        _wait_again(out)
    edited = EDITS[edit]((out / "pages.jsonl").read_bytes())
    (out / "pages.jsonl").write_bytes(edited)
    with pytest.raises(api.UsageError, match="changed since the crawl wrote it"):
        api.crawl(first.seeds, out, retry_errors=is_finished, **SETTINGS)
    assert (out / "pages.jsonl").read_bytes() == edited


def _stopped(*_):
    raise KeyboardInterrupt


def test_a_refresh_fetches_again_and_keeps_the_earlier_run_even_if_killed(first, out, monkeypatch):
    before = {path.name: path.read_bytes() for path in out.iterdir() if path.suffix != ".sqlite"}
    (out / "mine.txt").write_text("not the crawl's")
    rename = Path.rename
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(
            Path, "rename", lambda old, new: _stopped() if "sqlite" in old.name else rename(old, new)
        )
        api.crawl(first.seeds, out, refresh=True, **SETTINGS)
    done = api.crawl(first.seeds[:1], out, refresh=True, delay=0, pages_per_site=0)
    assert [done.earlier] == list((out / "runs").iterdir())
    assert {name: (done.earlier / name).read_bytes() for name in before} == before
    assert (done.fetched, len(lines_of(out)), len(first.up.places(""))) == (1, 1, 2)
    assert (out / "mine.txt").exists()


def test_bad_settings_leave_the_earlier_run_in_place(first, out):
    for seeds, settings in (
        (["no address"], {}),
        (first.seeds, {"delay": -1}),
        (first.seeds, {"timeout": 0}),
    ):
        with pytest.raises(api.UsageError):
            api.crawl(seeds, out, refresh=True, **settings)
    assert not (out / "runs").exists()
