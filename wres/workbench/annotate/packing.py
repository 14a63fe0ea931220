"""The folder that Chrome loads: the extension's source, the capture script, and how to reach the server."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wres.core.files import write_atomically
from wres.loading.browser.scripts import capture_source
from wres.workbench.annotate.server.http import Server

SOURCE = Path(__file__).with_name("extension")
PAGE_SCRIPTS = ["page/capture.js", "page/geometry.js", "page/frame.js", "page/probe.js"]


def extension_origin() -> str:
    """Chrome derives an extension's id from the public key in its manifest, so it is the same everywhere."""
    digits = hashlib.sha256(base64.b64decode(_manifest()["key"])).hexdigest()[:32]
    return "chrome-extension://" + "".join(chr(ord("a") + int(digit, 16)) for digit in digits)


def pack_extension(folder: Path, *, on_every_page: bool) -> None:
    """Without `on_every_page` the extension sees a page only after a press of its toolbar button."""
    folder.mkdir(parents=True, exist_ok=True)
    # The token will lie here.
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
