import pytest

from wres.loading.browser.options import BrowserOptions


@pytest.fixture
def visit(site, online_browser):
    """Serve markup on loopback and render it, with the options of one page."""

    def visited(markup, **options):
        return online_browser.render(site.add("/top", markup), BrowserOptions(**options))

    return visited
