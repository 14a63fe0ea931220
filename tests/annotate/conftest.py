from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.window import open_window
from wres.workbench.annotate.adviser import Adviser
from wres.workbench.annotate.routes import PanelRoutes
from wres.workbench.annotate.startup import serve_panel
from wres.workbench.annotate.store import Store

expect.set_options(timeout=30_000)


class Desk:
    """The window that a module's tests share, for as long as they ask for the same one."""

    def __init__(self, extension, resources):
        self.extension, self._resources, self._open = extension, resources, (None, None)

    def window(self, options, saved):
        wanted, window = self._open
        if wanted == (options, saved):
            window.context.service_workers[0].evaluate("chrome.storage.local.clear()")
            return window
        self._resources.close()
        window = self._resources.enter_context(open_window(self.extension, options, saved, headless=True))
        self._open = (options, saved), window
        return window


class Person:
    """Someone at the real extension, with a mouse and a keyboard."""

    def __init__(self, folder, desk, resources):
        self.out, self._desk, self._resources = folder / "labels", desk, resources
        self.out.mkdir()
        self.clicks = 0
        self._serving = resources.enter_context(ExitStack())

    def sit_down(self, adviser=None, waiting=(), saved=(), **options):
        self._routes = adviser or Adviser(), waiting
        self.start_server()
        options = BrowserOptions(viewport=(1660, 1000), **options)
        self.window = self._desk.window(options, saved)
        self._resources.callback(self.window.show, "about:blank")
        self.tab = self.window.tab

    def start_server(self):
        routes = PanelRoutes(Store(self.out), *self._routes)
        self.server = self._serving.enter_context(
            serve_panel(routes, self._desk.extension, on_every_page=True)
        )

    def stop_server(self):
        self._serving.close()

    def open(self, url):
        self.until_panel(lambda: self.window.show(url))

    def until_panel(self, step):
        with self.tab.expect_event("framenavigated", lambda frame: "panel.html" in frame.url) as opened:
            step()
        self.panel = opened.value
        expect(self.panel.locator("#save")).to_be_enabled()
        self.wait()

    def wait(self):
        expect(self.panel.locator("#panel")).to_have_attribute("aria-busy", "false")

    def click(self, selector, *, at=0, corner=False):
        box = self.tab.locator(selector).nth(at).bounding_box()
        x = box["width"] - 4 if corner else box["width"] / 2
        self.tab.mouse.click(box["x"] + x, box["y"] + (3 if corner else box["height"] / 2))
        self.clicks += 1
        # The click reaches the panel, which is a process of its own, a moment later.
        self.panel.evaluate("new Promise(requestAnimationFrame)")
        self.wait()

    def press(self, selector):
        self.panel.locator(selector).click()
        self.clicks += 1
        self.wait()

    def key(self, key):
        self.panel.locator("body").press(key)
        self.wait()

    def sees(self, selector, text):
        expect(self.panel.locator(selector)).to_contain_text(text)

    @property
    def titles(self):
        return self.panel.locator("td.words div:first-child").all_inner_texts()


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with ExitStack() as resources:
        yield Desk(tmp_path_factory.mktemp("extension"), resources)


@pytest.fixture
def person(tmp_path, desk):
    with ExitStack() as resources:
        yield Person(tmp_path, desk, resources)
