"""Finding, starting and ending Chrome or Chromium."""

import asyncio
import contextlib
import json
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import psutil
from playwright.async_api import Browser, BrowserContext, Error, Playwright, ProxySettings

from wres.browser.options import BrowserOptions
from wres.browser.scripts import timers_source
from wres.core.errors import SetupError, UsageError

SETTING = "WRES_BROWSER"
CURE = (
    "Install Chrome or Chromium (`sudo apt install chromium`, or `python -m playwright install chromium`), "
    f"or name one with --browser or {SETTING}."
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


def find_chromium(chosen: str | None = None) -> str | None:
    """The browser that the user names, else an installed one. None leaves it to Playwright's own."""
    if chosen := chosen or os.environ.get(SETTING):
        if found := shutil.which(os.path.expanduser(chosen)):
            return found
        raise SetupError(f"there is no browser at {chosen}. {CURE}")
    return next(filter(None, map(shutil.which, _usual_places())), None)


def _usual_places() -> Iterator[str]:
    yield from _COMMANDS
    for folder in ("/Applications", os.path.expanduser("~/Applications")):
        yield from (f"{folder}/{name}.app/Contents/MacOS/{name}" for name in _MAC_APPLICATIONS)
    folders = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    yield from (os.path.join(folder, program) for folder in folders for program in _WINDOWS_PROGRAMS)


@dataclass(frozen=True)
class Chromium:
    browser: Browser
    context: BrowserContext
    process: psutil.Process | None

    async def close(self) -> None:
        """Ask first, so that it clears its temporary files; then end whatever is left."""
        family = []
        with contextlib.suppress(psutil.Error):
            family = [self.process, *self.process.children(recursive=True)] if self.process else []
        with contextlib.suppress(Error, TimeoutError):
            await asyncio.wait_for(self.browser.close(), _SECONDS_TO_CLOSE)
        for process in family:
            with contextlib.suppress(psutil.Error):
                process.kill()


async def launch(playwright: Playwright, options: BrowserOptions) -> Chromium:
    settings = _context_settings(options)
    browser = await _start(playwright, options)
    try:
        context = await browser.new_context(**settings)
    except Error as error:
        await browser.close()
        cause = first_line(error)
        raise UsageError(f"the browser refuses these options ({cause}). Check them.") from None
    await context.add_init_script(timers_source())
    return Chromium(browser, context, await _main_process(browser))


async def _start(playwright: Playwright, options: BrowserOptions) -> Browser:
    executable = find_chromium(options.executable)
    settings: dict[str, Any] = {
        "executable_path": executable,
        "args": [*QUIET_FLAGS, _LOAD_ALL_PICTURES, *options.launch_flags],
        "ignore_default_args": ["--disable-popup-blocking"],
        "proxy": proxy_settings(options.proxy),
        # Ctrl-C is Python's to handle: a browser that ends first would look like a crash.
        "handle_sigint": False,
    }
    # Pages are untrusted, but Chromium's sandbox cannot start as root or in most containers.
    if not (hasattr(os, "geteuid") and os.geteuid() == 0):
        with contextlib.suppress(Error):
            return await playwright.chromium.launch(**settings, chromium_sandbox=True)
    try:
        return await playwright.chromium.launch(**settings)
    except Error as error:
        if executable is None and "doesn't exist" in error.message:
            raise SetupError(f"no browser was found. {CURE}") from None
        raise SetupError(f"{executable or 'Chromium'} does not start ({first_line(error)}). {CURE}") from None


def _context_settings(options: BrowserOptions) -> dict[str, Any]:
    return {
        "viewport": {"width": options.viewport[0], "height": options.viewport[1]},
        "offline": options.offline,
        "user_agent": options.user_agent,
        "locale": options.locale and options.locale.replace("_", "-"),
        "java_script_enabled": options.scripts,
        "storage_state": options.login_state and read_login_state(Path(options.login_state)),
        "accept_downloads": False,
        "service_workers": "block",
    }


def proxy_settings(address: str | None) -> ProxySettings | None:
    if not address:
        return None
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        valid = parts.scheme in ("http", "https", "socks4", "socks5") and parts.hostname and parts.port != 0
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
        state = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UsageError(f"{path}: cannot read the login state ({cause}). {cure}") from None
    if not isinstance(state, dict) or not state.keys() & {"cookies", "origins"}:
        raise UsageError(f"{path}: not a login state: it has neither cookies nor origins. {cure}")
    return state


async def _main_process(browser: Browser) -> psutil.Process | None:
    session = await browser.new_browser_cdp_session()
    listed = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    await session.detach()
    ids = {entry["id"] for entry in listed if entry["type"] == "browser"}
    # A browser in a container of its own reports an id that means another process here.
    return next((child for child in psutil.Process().children(recursive=True) if child.pid in ids), None)


def first_line(error: Error) -> str:
    """Playwright's message, without the name of the call before it and the log after it."""
    line = error.message.strip().partition("\n")[0]
    return line.partition(": ")[2] or line
