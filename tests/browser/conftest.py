from concurrent.futures import wait
from contextlib import closing
from urllib.parse import quote

import pytest

from tests.loopback import Site
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.loader import load_sources


@pytest.fixture
def visit(site, online_browser):
    """Serve markup on loopback and render it, with the options of one page."""

    def visited(markup, **options):
        return online_browser.render(site.add("/top", markup), BrowserOptions(**options))

    return visited


@pytest.fixture(scope="module")
def shared_site():
    with closing(Site()) as site:
        yield site


@pytest.fixture(scope="module")
def visit_together(shared_site, online_browser):
    """Like `visit`, for pages that mostly wait: they load side by side. Gives a future for each name."""

    def visited(pages, **options):
        futures = {
            name: online_browser.submit(shared_site.add(f"/{quote(name)}", markup), BrowserOptions(**options))
            for name, markup in pages.items()
        }
        wait(futures.values())
        return futures

    return visited


@pytest.fixture
def load(online_browser):
    """`load_sources` on the shared browser, as a list."""

    def loaded(*sources, has_list=None, **options):
        return list(
            load_sources(sources, BrowserOptions(**options), browser=online_browser, has_list=has_list)
        )

    return loaded
