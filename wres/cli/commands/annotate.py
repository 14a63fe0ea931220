"""`wres annotate`."""

import contextlib
import shlex
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import FeatureFile, ModelFile
from wres.cli.browser_options import with_browser_options
from wres.core.destination import check_writable
from wres.core.errors import InputError, SetupError, UsageError
from wres.core.escaping import printable
from wres.extraction.extractor import Extractor
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import StoredPage
from wres.loading.browser.window import has_screen, open_window
from wres.loading.sources.loader import load_sources
from wres.workbench.annotate.adviser import Adviser
from wres.workbench.annotate.routes import PanelRoutes
from wres.workbench.annotate.startup import (
    fit_to_screen,
    lasting_extension_folder,
    own_window_folder,
    serve_panel,
    waiting_page,
)
from wres.workbench.annotate.store import Store, Waiting

# The page keeps the width that Wres measures at, beside the panel.
_PANEL_WIDTH = 380
_NOT_FOR_A_WINDOW = ("scroll", "max_loads", "follow", "wait_for", "header", "no_scripts")


@with_browser_options(omit=_NOT_FOR_A_WINDOW)
def annotate(
    options: BrowserOptions,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Where labelled pages are saved.")],
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="[SOURCE]...", help="Pages to queue, least confident first.")
    ] = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Open no browser: use the extension in your own Chrome.")
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The server's port. By default, any free one.")
    ] = 0,
    model: ModelFile = None,
    features: FeatureFile = None,
    no_model: Annotated[bool, typer.Option("--no-model", help="Suggest no labels and no lists.")] = False,
    headless: Annotated[bool, typer.Option("--headless", hidden=True)] = False,
) -> None:
    """Label pages in Chrome, to teach Wres your own sites."""
    if not (serve or headless or has_screen()):
        raise SetupError("there is no screen for a window. Run this on a desktop, or use --serve.")
    if model and no_model:
        raise UsageError("--model and --no-model contradict each other. Give one.")
    check_writable(out / "page.wres")
    adviser = Adviser() if no_model else Adviser(Extractor.load(model=model, features=features))
    waiting, saved = _queue(sources or [], adviser, options)
    out.mkdir(parents=True, exist_ok=True)
    routes = PanelRoutes(Store(out), adviser, waiting)
    with contextlib.suppress(KeyboardInterrupt):
        if serve:
            _serve(routes, port)
        else:
            _in_own_window(routes, saved, options, port, headless)
    further = f" Learn from them with: wres train {shlex.quote(str(out))} -o my.wresmodel" * bool(
        routes.saved
    )
    print(printable(f"Saved {len(routes.saved)} pages in {out}.{further}"))


def _queue(
    sources: list[str], adviser: Adviser, options: BrowserOptions
) -> tuple[list[Waiting], list[StoredPage]]:
    waiting, saved = [], []
    for loaded in load_sources(sources, replace(options, any_status=True)):
        try:
            place, stored = waiting_page(loaded, adviser, options)
        except InputError as error:
            print(printable(f"note: {error}"), file=sys.stderr)
            # A person may get where a program does not, past a login or a challenge.
            if loaded.source.startswith(("http://", "https://")):
                waiting.append(Waiting(loaded.source))
        else:
            waiting.append(place)
            saved += [stored] if stored else []
    if sources and not waiting:
        raise InputError("none of the pages can be opened. Check their names.")
    return waiting, saved


def _serve(routes: PanelRoutes, port: int) -> None:
    extension = lasting_extension_folder()
    with serve_panel(routes, extension, on_every_page=False, port=port):
        print(
            "Once: at chrome://extensions, turn on Developer mode, press 'Load unpacked' and choose\n"
            f"  {extension}\n"
            "Then press the Wres button, or Alt+W, on any page. Ctrl-C stops the server.",
            flush=True,
        )
        while True:
            time.sleep(3600)


def _in_own_window(
    routes: PanelRoutes, saved: list[StoredPage], options: BrowserOptions, port: int, headless: bool
) -> None:
    folder = own_window_folder(routes.store.folder)
    width, height = options.viewport
    options = replace(options, viewport=(width + _PANEL_WIDTH, height))
    with (
        serve_panel(routes, folder / "extension", on_every_page=True, port=port),
        open_window(
            folder / "extension", options, saved, profile=folder / "profile", headless=headless
        ) as window,
    ):
        fit_to_screen(window)
        if first := routes.queue.first():
            window.show(first.url)
        print("Label pages in the window, and close it when you are done.", flush=True)
        window.wait_until_closed()
