"""Setting up the annotator: its queue, its window, its server, and the folder that Chrome loads."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wres.core.errors import InputError
from wres.core.files import cache_folder, write_atomically
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import StoredPage
from wres.loading.browser.saved import as_ordinary_page
from wres.loading.browser.scripts import capture_source
from wres.loading.browser.window import Window
from wres.loading.sources.loader import Loaded
from wres.workbench.annotate.adviser import Adviser
from wres.workbench.annotate.http_server import Server, serving
from wres.workbench.annotate.routes import PanelRoutes
from wres.workbench.annotate.store import Waiting

SOURCE = Path(__file__).with_name("extension")
PAGE_SCRIPTS = ["page/capture.js", "page/geometry.js", "page/frame.js", "page/probe.js"]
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


def fit_to_screen(window: Window) -> None:
    """Shrink a window that is larger than the screen, since its panel would be out of sight."""
    session = window.context.new_cdp_session(window.tab)
    own = session.send("Browser.getWindowForTarget")
    width, height = window.tab.evaluate("[screen.availWidth, screen.availHeight]")
    if own["bounds"]["width"] > width or own["bounds"]["height"] > height:
        left, top = window.tab.evaluate("[screen.availLeft, screen.availTop]")
        size = {"width": min(own["bounds"]["width"], width), "height": min(own["bounds"]["height"], height)}
        bounds = {"left": left, "top": top, **size}
        session.send("Browser.setWindowBounds", {"windowId": own["windowId"], "bounds": bounds})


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


def extension_origin() -> str:
    """Chrome derives an extension's id from the public key in its manifest, so it is the same everywhere."""
    digits = hashlib.sha256(base64.b64decode(_manifest()["key"])).hexdigest()[:32]
    return "chrome-extension://" + "".join(chr(ord("a") + int(digit, 16)) for digit in digits)


def pack_extension(folder: Path, *, on_every_page: bool) -> None:
    """Without `on_every_page` the extension sees a page only after a press of its toolbar button."""
    folder.mkdir(parents=True, exist_ok=True)
    # The folder will hold the server's token.
    folder.chmod(0o700)
    sources = sorted(path for path in SOURCE.rglob("*") if path.suffix in (".js", ".css", ".html"))
    files = {path.relative_to(SOURCE).as_posix(): path.read_bytes() for path in sources}
    files[PAGE_SCRIPTS[0]] = capture_source().encode()
    files["scripts.json"] = json.dumps(PAGE_SCRIPTS).encode()
    # Chrome keeps an old worker for as long as the version stays the same.
    manifest = _manifest()
    manifest["version"] += f".{zlib.crc32(b''.join(files.values())) % 65536}"
    if on_every_page:
        manifest["content_scripts"] = [
            {"matches": ["<all_urls>"], "js": PAGE_SCRIPTS, "run_at": "document_end"}
        ]
    files["manifest.json"] = json.dumps(manifest, indent=2).encode()
    for name, content in files.items():
        write_atomically(folder / name, content)


@contextmanager
def connected(folder: Path, server: Server) -> Iterator[None]:
    """Afterwards the extension knows no port, and so sends no page to whatever listens there next."""
    path = folder / "connection.json"
    connection = json.dumps({"port": server.server_port, "token": server.token})
    write_atomically(path, connection)
    try:
        yield
    finally:
        if path.exists() and path.read_text() == connection:
            path.unlink()


def _manifest() -> dict[str, Any]:
    return json.loads((SOURCE / "manifest.json").read_text())
