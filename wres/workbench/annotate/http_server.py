"""HTTP for the extension alone: on loopback, with a token, and deaf to every web page."""

import hmac
import json
import logging
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from pydantic import ValidationError

from wres.core.errors import SetupError, WresError

HOST = "127.0.0.1"
# Chrome passes no larger message from the panel.
MAX_BODY_BYTES = 64 << 20

Routes = Mapping[str, Callable[[bytes], Any]]
_log = logging.getLogger(__name__)


class Refusal(Exception):
    def __init__(self, status: HTTPStatus, kind: str, message: str) -> None:
        super().__init__(message)
        self.status, self.kind = status, kind


class Server(ThreadingHTTPServer):
    def __init__(self, routes: Routes, origin: str, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.routes, self.origin = routes, origin
        self.token = secrets.token_urlsafe(32)
        # One request at a time does the work, so two tabs never race for a file.
        self.working = threading.Lock()


@contextmanager
def serving(routes: Routes, origin: str, port: int = 0) -> Iterator[Server]:
    """Answer POSTs from `origin` in the background. Port 0 is any free one."""
    try:
        server = Server(routes, origin, port)
    except OSError as error:
        raise SetupError(
            f"cannot listen on {HOST}:{port} ({error.strerror}). Choose another --port."
        ) from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            # A save that is under way finishes.
            with server.working:
                pass


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_POST(self) -> None:
        try:
            self._admit()
            self._reply(HTTPStatus.OK, self._answer(self._body()))
        except Refusal as refusal:
            self._reply(refusal.status, {"error": {"kind": refusal.kind, "message": str(refusal)}})

    def _admit(self) -> None:
        # A page that rebinds its own name to this address still sends its own Host and Origin.
        if self.headers.get("Host") != f"{HOST}:{self.server.server_port}":
            raise Refusal(HTTPStatus.FORBIDDEN, "host", "Wrong Host.")
        if self.headers.get("Origin") != self.server.origin:
            raise Refusal(HTTPStatus.FORBIDDEN, "origin", "Only the Wres extension may call.")
        offered = self.headers.get("Authorization", "").encode()
        if not hmac.compare_digest(offered, f"Bearer {self.server.token}".encode()):
            message = "Wrong token. Load the extension from the folder that `wres annotate --serve` names."
            raise Refusal(HTTPStatus.UNAUTHORIZED, "token", message)
        if self.path not in self.server.routes:
            raise Refusal(HTTPStatus.NOT_FOUND, "route", "No such route. Reload the extension.")

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdigit() and len(length) < 20):
            raise Refusal(HTTPStatus.LENGTH_REQUIRED, "length", "Content-Length is missing.")
        if int(length) > MAX_BODY_BYTES:
            message = f"The page is larger than {MAX_BODY_BYTES >> 20} MB. Label a shorter page of the site."
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too-large", message)
        return self.rfile.read(int(length))

    def _answer(self, body: bytes) -> Any:
        try:
            with self.server.working:
                return self.server.routes[self.path](body)
        except ValidationError as error:
            fault = error.errors()[0]
            message = (
                f"Bad request: {'.'.join(map(str, fault['loc']))}: {fault['msg']}. Reload the extension."
            )
            raise Refusal(HTTPStatus.BAD_REQUEST, "bad-request", message) from None
        except WresError as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, error.kind, str(error)) from None
        except OSError as error:
            message = (
                f"Not saved: {error.strerror}. Check the folder's rights and free space, then save again."
            )
            raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "disk", message) from None
        except Exception:
            _log.exception("%s failed", self.path)
            message = "Wres failed at this step; the terminal shows why. Your labels are kept."
            raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "internal", message) from None

    def _reply(self, status: HTTPStatus, answer: Any) -> None:
        body = json.dumps(answer).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            _log.debug("the browser left before its answer")

    def log_message(self, format: str, *args: Any) -> None:
        _log.debug(format, *args)
