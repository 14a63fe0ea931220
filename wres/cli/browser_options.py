"""The browser's flags, the same for every command that loads pages.

@with_browser_options()
def extract(sources: list[str], options: BrowserOptions) -> None: ...
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from wres.cli.option_groups import Command, option_group
from wres.core.errors import UsageError
from wres.loading.browser.options import BrowserOptions

_DEFAULTS = BrowserOptions()


def _flag(name: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel="Loading pages")


def _from_flags(
    scroll: Annotated[bool, _flag("--scroll", "Scroll, and press 'load more', until the list ends.")] = False,
    max_loads: Annotated[
        int, _flag("--max-loads", "With --scroll, stop once the list has grown this often.", "N")
    ] = _DEFAULTS.max_loads,
    follow: Annotated[int, _flag("--follow", "Follow up to N next-page links.", "N")] = 0,
    wait_for: Annotated[str | None, _flag("--wait-for", "Wait until this selector matches.", "CSS")] = None,
    timeout: Annotated[float, _flag("--timeout", "The deadline of one page.", "SECONDS")] = _DEFAULTS.timeout,
    patience: Annotated[
        float, _flag("--patience", "How long to wait for a page that stays busy.", "SECONDS")
    ] = _DEFAULTS.patience,
    viewport: Annotated[str, _flag("--viewport", "The window's size in pixels.", "WxH")] = "1280x900",
    locale: Annotated[str | None, _flag("--locale", "The reader's language, such as de-AT.", "TAG")] = None,
    header: Annotated[
        list[str] | None, _flag("--header", "A header for the page's own host. Repeatable.", "'NAME: VALUE'")
    ] = None,
    user_agent: Annotated[str | None, _flag("--user-agent", "The User-Agent header.", "TEXT")] = None,
    proxy: Annotated[str | None, _flag("--proxy", "Send all traffic through this proxy.", "URL")] = None,
    login_state: Annotated[
        Path | None, _flag("--login-state", "Cookies and storage, as Playwright saves them.", "FILE")
    ] = None,
    no_scripts: Annotated[bool, _flag("--no-scripts", "Run none of the page's scripts.")] = False,
    online: Annotated[
        bool, _flag("--online", "Let saved pages fetch what they lack from the network.")
    ] = False,
    offline: Annotated[bool, _flag("--offline", "Load no page from the network.")] = False,
    base_url: Annotated[
        str | None, _flag("--base-url", "The address of saved HTML, for its relative links.", "URL")
    ] = None,
    tabs: Annotated[int, _flag("--tabs", "How many pages load at once.", "N")] = _DEFAULTS.tabs,
    browser: Annotated[str | None, _flag("--browser", "The Chrome or Chromium to use.", "PATH")] = None,
) -> BrowserOptions:
    return BrowserOptions(
        viewport=_size(viewport),
        timeout=timeout,
        patience=patience,
        offline=offline,
        online=online,
        base_url=base_url,
        proxy=proxy,
        user_agent=user_agent,
        locale=locale,
        headers=dict(map(_header, header or ())),
        login_state=login_state,
        wait_for=wait_for,
        scripts=not no_scripts,
        scroll=scroll,
        max_loads=max_loads,
        follow=follow,
        tabs=tabs,
        executable=browser,
    )


def with_browser_options(*, omit: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Replace a command's `options` parameter by these flags, except for those in `omit`."""
    return option_group("options", _from_flags, omit=omit)


def _size(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*(\d+)\s*[x×X,]\s*(\d+)\s*", text):
        return int(found[1]), int(found[2])
    raise UsageError(f"--viewport {text!r} is not a size. Write width and height, as in 1280x900.")


def _header(text: str) -> tuple[str, str]:
    name, colon, value = text.partition(":")
    if not colon:
        raise UsageError("a --header has no colon. Write 'Name: value'.")
    return name.strip(), value.strip()
