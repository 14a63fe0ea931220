import signal
import sys

import pytest

from tests.loopback import Site
from wres.cli import exp, main
from wres.extraction.ranking.train import training
from wres.extraction.ranking.train.pages import composed_pages
from wres.loading.browser.browser import Browser
from wres.loading.browser.options import BrowserOptions

# A shell starts background jobs deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "online_browser", "new_site"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_make_parametrize_id(val, argname):
    """Zipped bytes hold the time, and parallel workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WRES_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def browser():
    with Browser(BrowserOptions(offline=True)) as running:
        yield running


@pytest.fixture(scope="session")
def render(browser, tmp_path_factory):
    """Markup to a Page, through real Chromium."""

    def rendered(markup):
        path = tmp_path_factory.mktemp("page") / "page.html"
        path.write_text(f'<!doctype html><meta charset="utf-8">{markup}', encoding="utf-8")
        return browser.render(path.as_uri()).page

    return rendered


@pytest.fixture(scope="session")
def online_browser():
    with Browser() as running:
        yield running


def in_this_process(name, command, monkeypatch, capsys):
    """A function that runs the command, and gives its exit status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            command()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def wres(monkeypatch, capsys):
    return in_this_process("wres", main.main, monkeypatch, capsys)


@pytest.fixture
def wres_exp(monkeypatch, capsys):
    return in_this_process("wres-exp", exp.main, monkeypatch, capsys)


@pytest.fixture
def few_composed(monkeypatch):
    """Training in this process learns from a tenth of the composed pages, and so is quick."""
    monkeypatch.setattr(training, "composed_pages", lambda features: composed_pages(features, step=10))


@pytest.fixture
def new_site():
    """Makes sites on loopback, each an origin of its own."""
    sites = []

    def made():
        sites.append(Site())
        return sites[-1]

    yield made
    for each in sites:
        each.close()


@pytest.fixture
def site(new_site):
    return new_site()
