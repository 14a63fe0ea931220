import signal
from collections import defaultdict
from statistics import fmean

import pytest

from tests.in_process import exit_status
from tests.loopback import Site
from wres.learning.dataset.folders.pages import bundled_dataset, load_pages
from wres.loading.browser.browser import Browser
from wres.loading.browser.options import BrowserOptions

# A shell starts background jobs deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    # xdist would hand out the files with the most tests first, and those are the quickest.
    config.option.loadscopereorder = False


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Slow files run first, so that the quick ones even out the workers' ends."""
    are_slow = defaultdict(list)
    for item in items:
        if {"browser", "online_browser", "new_site"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        are_slow[item.path].append(item.get_closest_marker("slow") is not None)
    slowness = {path: fmean(marks) for path, marks in are_slow.items()}
    items.sort(key=lambda item: -slowness[item.path])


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


@pytest.fixture
def wres(capsys):
    """Runs the command in this process, and gives its exit status, output and errors."""
    return lambda *arguments: (exit_status("wres", arguments), *capsys.readouterr())


@pytest.fixture
def wres_exp(capsys):
    return lambda *arguments: (exit_status("wres-exp", arguments), *capsys.readouterr())


@pytest.fixture(scope="session")
def bundled_pages():
    """The bundled dataset, read once a worker."""
    return load_pages(bundled_dataset())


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
