"""A browser window that a person works in, with an extension loaded."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Error, Playwright, Route, sync_playwright

from wres.core.errors import SetupError
from wres.loading.browser.chromium import (
    QUIET_FLAGS,
    find_chromium,
    may_use_sandbox,
    needs_no_sandbox,
    proxy_settings,
    read_login_state,
    start_failure,
)
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import StoredPage

_SECONDS_TO_LOAD = 15
_NO_EXTENSION = (
    "this browser loads no extension from the command line, as Google Chrome does not. "
    "Name a Chromium with --browser, or run `wres annotate --serve` and load the extension yourself."
)


class Window:
    def __init__(self, context: BrowserContext) -> None:
        self.context = context
        self.tab = context.pages[0] if context.pages else context.new_page()

    def show(self, url: str) -> None:
        # The window itself says why a page does not load.
        with contextlib.suppress(Error):
            self.tab.goto(url, wait_until="commit")

    def wait_until_closed(self) -> None:
        while self.context.pages:
            with contextlib.suppress(Error):
                self.context.pages[0].wait_for_timeout(250)


def has_screen() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


@contextlib.contextmanager
def open_window(
    extension: Path,
    options: BrowserOptions,
    saved: Sequence[StoredPage] = (),
    *,
    profile: Path | None = None,
    headless: bool = False,
) -> Iterator[Window]:
    """`saved` pages stand in for what is at their addresses. `profile` keeps the extension's storage."""
    with tempfile.TemporaryDirectory(prefix="wres-") as scratch, sync_playwright() as playwright:
        context = _launch(playwright, extension, profile or Path(scratch), options, headless)
        try:
            if not context.service_workers:
                try:
                    context.wait_for_event("serviceworker", timeout=1000 * _SECONDS_TO_LOAD)
                except Error:
                    raise SetupError(_NO_EXTENSION) from None
            if options.login_state:
                context.add_cookies(read_login_state(Path(options.login_state)).get("cookies", []))
            if saved or options.offline:
                by_address = {page.url: page for page in saved}
                context.route(
                    lambda url: not url.startswith("chrome-extension:"),
                    lambda route: _answer(route, by_address, options),
                )
            window = Window(context)
            # Playwright would give downloads random names, and delete them with the window.
            context.new_cdp_session(window.tab).send("Browser.setDownloadBehavior", {"behavior": "default"})
            yield window
        finally:
            # After Ctrl-C the driver is gone, and it takes the browser with it.
            if not isinstance(sys.exception(), KeyboardInterrupt | SystemExit):
                with contextlib.suppress(Error):
                    context.close()


def _launch(
    playwright: Playwright, extension: Path, profile: Path, options: BrowserOptions, headless: bool
) -> BrowserContext:
    executable = find_chromium(options.executable)
    proxy = proxy_settings(options.proxy)
    settings: dict[str, Any] = {
        "executable_path": executable,
        # Playwright's default for headless is a shell that has no extensions.
        "channel": None if executable else "chromium",
        "headless": headless,
        "args": [
            *QUIET_FLAGS,
            f"--disable-extensions-except={extension}",
            f"--load-extension={extension}",
            "--window-size={},{}".format(*options.viewport),
            # Routes do not see sockets.
            *["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] * options.offline,
            *options.launch_flags,
        ],
        "no_viewport": True,
        # The extension must reach its server directly.
        "proxy": proxy and {**proxy, "bypass": "127.0.0.1"},
        "locale": options.locale,
        "user_agent": options.user_agent,
    }
    has_sandbox = may_use_sandbox()
    while True:
        try:
            return playwright.chromium.launch_persistent_context(
                profile, **settings, chromium_sandbox=has_sandbox
            )
        except Error as error:
            if not (has_sandbox and needs_no_sandbox(error)):
                raise start_failure(executable, error) from None
            has_sandbox = False


def _answer(route: Route, saved: dict[str, StoredPage], options: BrowserOptions) -> None:
    request = route.request
    is_own = request.service_worker and request.service_worker.url.startswith("chrome-extension:")
    fetch = (
        route.abort if options.offline and not is_own and request.url.startswith("http") else route.fallback
    )
    with contextlib.suppress(Error):
        if request.is_navigation_request() and request.url in saved:
            reply = saved[request.url].reply
        else:
            holder = None if request.service_worker else saved.get(request.frame.page.url.partition("#")[0])
            if holder is None or (request.is_navigation_request() and request.frame.parent_frame is None):
                return fetch()
            reply = holder.resource(request.url, request.resource_type)
            if (
                reply is None
                and holder.network
                and options.online
                and request.url.startswith(("http:", "https:"))
            ):
                return fetch()
        if reply is None:
            return route.abort()
        route.fulfill(status=reply.status, headers=dict(reply.headers), body=reply.body)
