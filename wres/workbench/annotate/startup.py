"""Setting up a round of labelling: the queue, the server and the extension that reaches it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wres.core.errors import InputError
from wres.core.files import cache_folder
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import StoredPage
from wres.loading.browser.saved import as_ordinary_page
from wres.loading.sources.loader import Loaded
from wres.workbench.annotate.adviser import Adviser
from wres.workbench.annotate.folder.queue import Waiting
from wres.workbench.annotate.packing import connected, extension_origin, pack_extension
from wres.workbench.annotate.server.http import Server, serving
from wres.workbench.annotate.server.routes import PanelRoutes

_WEB = ("http://", "https://")


def waiting_page(
    loaded: Loaded, adviser: Adviser, options: BrowserOptions
) -> tuple[Waiting, StoredPage | None]:
    """Its place in the queue and, for a saved page, what the window shows. A snapshot opens its address."""
    snapshot = loaded.required()
    page, confidence = snapshot.page, adviser.confidence(snapshot.page)
    if loaded.rendered and Path(loaded.source).is_file():
        stored = as_ordinary_page(Path(loaded.source), options)
        return Waiting(stored.url, page.title, confidence, None if stored.address else page.url), stored
    if not page.url.startswith((*_WEB, "file://")):
        raise InputError(
            f"{loaded.source}: a window cannot show it. Give an address, or an HTML or MHTML file."
        )
    return Waiting(page.url, page.title, confidence), None


def own_window_folder(out: Path) -> Path:
    """One for each folder of labels, so that unsaved labels are there again next time."""
    return cache_folder() / "annotate" / hashlib.sha256(bytes(out.resolve())).hexdigest()[:16]


def lasting_extension_folder() -> Path:
    """Always the same, so that the user loads it only once."""
    return cache_folder() / "annotate" / "extension"


@contextmanager
def serve_panel(
    routes: PanelRoutes, extension: Path, *, on_every_page: bool, port: int = 0
) -> Iterator[Server]:
    pack_extension(extension, on_every_page=on_every_page)
    with serving(routes.by_path, extension_origin(), port) as server, connected(extension, server):
        yield server
