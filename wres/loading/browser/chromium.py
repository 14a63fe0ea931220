"""Finding, starting and ending Chrome or Chromium."""

import asyncio
import contextlib
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import psutil
from playwright.async_api import (
    Browser,
    BrowserContext,
    CDPSession,
    Error,
    Playwright,
    ProxySettings,
    async_playwright,
)

from wres.core.documents import read_json
from wres.core.errors import SetupError, UsageError, note
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.scripts import early_source
from wres.loading.net.addresses import origin_of, web_address

SETTING = "WRES_BROWSER"
_CURE = (
    "Install Chrome or Chromium (`sudo apt install chromium-headless-shell`, or "
    f"`python -m playwright install chromium`), or name one with --browser or {SETTING}."
)
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # WebRTC would otherwise go round a proxy.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]
# A picture or frame that waits to be scrolled to has no size and no content yet.
# The flag replaces Playwright's, which gives the browser a mouse, so that is said again.
_LOAD_ALL_PICTURES = (
    "--blink-settings=lazyLoadEnabled=false,"
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"
)
# Text in a headless shell is then as wide as in the full browser.
_SAME_FONTS = "--font-render-hinting=slight"
_SAVINGS = (
    # A process for each site, where Chromium would start one for each saved page and sandboxed frame too.
    "--site-per-process",
    "--disable-site-isolation-trials",
    # A tab keeps its frame from page to page. The flag replaces Playwright's, whose two features follow.
    "--enable-features=RenderDocument:level/crashed-frame,"
    "CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies",
    # A page is closed before V8's optimising compiler pays off.
    "--js-flags=--no-turbofan",
)
# With no memory for pixels, none are drawn. Layout and scripts notice nothing.
_DRAW_NOTHING = ("--force-gpu-mem-available-mb=0",)
# Chromium without its user interface loads pages a quarter faster.
_HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
)
_MAC_APPLICATIONS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_SECONDS_TO_CLOSE = 3
_SANDBOX_ERROR = re.compile(
    "sandboxing failed|No usable sandbox|SUID sandbox|setuid sandbox|Failed to move to new namespace",
    re.IGNORECASE,
)
# A proxy that cannot be reached. It stops sockets, preconnects and DNS prefetches, which routes miss.
_NO_NETWORK = "offline.invalid"


def find_chromium(chosen: str | None = None) -> str | None:
    """The full browser that the user names, else an installed one. None leaves it to Playwright's own."""
    if chosen := chosen or os.environ.get(SETTING):
        if found := shutil.which(os.path.expanduser(chosen)):
            return found
        raise SetupError(f"there is no browser at {chosen}. {_CURE}")
    return next(filter(None, map(shutil.which, _usual_places())), None)


def headless_browsers(chosen: str | None = None) -> list[str | None]:
    """The browsers to try, fastest first. None stands for Playwright's own headless shell."""
    full = find_chromium(chosen)
    if chosen or os.environ.get(SETTING):
        return [full]
    return [*filter(None, map(shutil.which, _HEADLESS_SHELLS)), None, *filter(None, [full])]


def may_use_sandbox() -> bool:
    """Chromium refuses to start its sandbox as root."""
    return not hasattr(os, "geteuid") or os.geteuid() != 0


def needs_no_sandbox(error: Error) -> bool:
    """Whether a start failed because this machine cannot run the sandbox. If so, the user is told."""
    if is_sandbox_error := bool(_SANDBOX_ERROR.search(error.message)):
        note(
            "Chromium's sandbox cannot start on this machine, so pages run without it. "
            "Allow unprivileged user namespaces, or install the package chromium-sandbox."
        )
    return is_sandbox_error


def _usual_places() -> Iterator[str]:
    yield from _COMMANDS
    for folder in ("/Applications", os.path.expanduser("~/Applications")):
        yield from (f"{folder}/{name}.app/Contents/MacOS/{name}" for name in _MAC_APPLICATIONS)
    folders = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    yield from (os.path.join(folder, program) for folder in folders for program in _WINDOWS_PROGRAMS)


@dataclass
class Chromium:
    """A browser, and the Playwright driver that lives and dies with it."""

    playwright: Playwright
    browser: Browser
    session: CDPSession
    executable: str | None
    has_sandbox: bool
    process: psutil.Process | None
    is_lost: bool = False

    @property
    def is_usable(self) -> bool:
        return self.browser.is_connected() and not self.is_lost

    async def new_context(self, settings: Mapping[str, Any]) -> BrowserContext:
        try:
            context = await self.browser.new_context(**settings)
        except Error as error:
            if not await self.answers():
                raise
            raise UsageError(
                f"the browser refuses these options ({first_line(error)}). Check them."
            ) from None
        await context.add_init_script(early_source("timers"))
        return context

    async def answers(self) -> bool:
        try:
            await asyncio.wait_for(self.session.send("Browser.getVersion"), _SECONDS_TO_CLOSE)
        except Exception as error:
            self.is_lost = self.is_lost or not isinstance(error, TimeoutError)
        return self.is_usable

    async def close(self) -> None:
        """Ask first, so that it clears its temporary files; then end whatever is left."""
        self.is_lost, family = True, []
        with contextlib.suppress(psutil.Error):
            family = [self.process, *self.process.children(recursive=True)] if self.process else []
        with contextlib.suppress(Exception):
            await asyncio.wait_for(self.browser.close(), _SECONDS_TO_CLOSE)
        for process in family:
            with contextlib.suppress(psutil.Error):
                process.kill()
        await self.playwright.stop()


async def launch(options: BrowserOptions) -> Chromium:
    candidates, settings = headless_browsers(options.executable), _launch_settings(options)
    async with contextlib.AsyncExitStack() as on_failure:
        playwright = await on_failure.enter_async_context(async_playwright())
        executable, has_sandbox = candidates.pop(0), may_use_sandbox()
        while True:
            try:
                browser = await playwright.chromium.launch(
                    **settings, executable_path=executable, chromium_sandbox=has_sandbox
                )
                break
            except Error as error:
                if has_sandbox and needs_no_sandbox(error):
                    has_sandbox = False
                elif executable is None and candidates:
                    executable = candidates.pop(0)
                else:
                    raise start_failure(executable, error) from None
        session = await browser.new_browser_cdp_session()
        chromium = Chromium(
            playwright, browser, session, executable, has_sandbox, await _main_process(session)
        )
        on_failure.pop_all()
    return chromium


def _launch_settings(options: BrowserOptions) -> dict[str, Any]:
    proxy = proxy_settings(options.proxy)
    # Behind a proxy, Chromium looks up no name but the proxy's own.
    unresolved = (
        f"* ~NOTFOUND, EXCLUDE {urlsplit(proxy['server']).hostname}" if proxy else f"{_NO_NETWORK} ~NOTFOUND"
    )
    savings = _SAVINGS + (() if options.screenshot else _DRAW_NOTHING)
    return {
        "args": [
            *QUIET_FLAGS,
            _LOAD_ALL_PICTURES,
            _SAME_FONTS,
            *savings,
            f"--host-resolver-rules=MAP {unresolved}",
            *options.launch_flags,
        ],
        "ignore_default_args": ["--disable-popup-blocking"],
        "proxy": proxy,
        # Ctrl-C is Python's to handle: a browser that ends first would look like a crash.
        "handle_sigint": False,
    }


def start_failure(executable: str | None, error: Error) -> SetupError:
    if executable is None and "doesn't exist" in error.message:
        return SetupError(f"no browser was found. {_CURE}")
    return SetupError(f"{executable or 'Chromium'} does not start ({first_line(error)}). {_CURE}")


def context_settings(options: BrowserOptions, url: str) -> dict[str, Any]:
    """Playwright's settings for the page at `url`. Pages with equal settings share cookies and a cache."""
    settings: dict[str, Any] = {
        "viewport": {"width": options.viewport[0], "height": options.viewport[1]},
        "user_agent": options.user_agent,
        "locale": options.locale and options.locale.replace("_", "-"),
        "java_script_enabled": options.scripts,
        "storage_state": options.login_state and read_login_state(Path(options.login_state)),
        "accept_downloads": False,
        "service_workers": "block",
    }
    if options.offline:
        settings |= {"offline": True, "proxy": proxy_settings(f"socks5://{_NO_NETWORK}:1080")}
    elif login := options.login_for(url):
        origin = origin_of(web_address(url) or "")
        settings["http_credentials"] = {"username": login[0], "password": login[1], "origin": origin}
    return settings


def proxy_settings(address: str | None) -> ProxySettings | None:
    if not address:
        return None
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        valid = parts.scheme in ("http", "https", "socks5") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UsageError("the proxy is not an address. Write http://HOST:PORT or socks5://HOST:PORT.")
    proxy = ProxySettings(server=f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", bypass="<-loopback>")
    if parts.username:
        proxy["username"], proxy["password"] = unquote(parts.username), unquote(parts.password or "")
    return proxy


def read_login_state(path: Path) -> dict[str, Any]:
    cure = "Save one with `python -m playwright open --save-storage=FILE URL`."
    try:
        state = read_json(path)
    except UsageError as error:
        raise UsageError(f"cannot read the login state ({error}). {cure}") from None
    if not isinstance(state, dict) or not state.keys() & {"cookies", "origins"}:
        raise UsageError(f"{path}: not a login state: it has neither cookies nor origins. {cure}")
    return state


async def _main_process(session: CDPSession) -> psutil.Process | None:
    listed = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    ids = {entry["id"] for entry in listed if entry["type"] == "browser"}
    # A browser in a container of its own reports an id that means another process here.
    return next((child for child in psutil.Process().children(recursive=True) if child.pid in ids), None)


def first_line(error: Error) -> str:
    """Playwright's message, without the name of the call before it and the log after it."""
    line = error.message.strip().partition("\n")[0]
    return line.partition(": ")[2] or line
