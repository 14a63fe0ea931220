"""A web site on loopback, made of whatever a test puts on it."""

import contextlib
import threading
import time
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HTML = "text/html; charset=utf-8"


@dataclass(frozen=True)
class Request:
    # With its query. A request that came to the site as a proxy has the whole address here.
    path: str
    headers: Message
    time: float


class Site:
    def __init__(self):
        self.requests = []
        # Set when the site closes, which ends every reply that is being held back.
        self.closed = threading.Event()
        self._routes = {}
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append(Request(self.path, self.headers, time.monotonic()))
                answer = site._routes.get(self.path) or site._routes.get(self.path.partition("?")[0])
                with contextlib.suppress(ConnectionError):
                    answer(self) if answer else reply(self, "<h1>Not found</h1>", status=404)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def add(self, path, body="", *, status=200, headers=None, content_type=HTML, delay=0):
        """Serve `body` (text or bytes) at `path`, and return its address."""

        def answer(handler):
            self.closed.wait(delay)
            reply(handler, body, status=status, headers=headers, content_type=content_type)

        return self.handle(path, answer)

    def handle(self, path, answer):
        """`answer` gets the BaseHTTPRequestHandler. A path without a query matches any query."""
        self._routes[path] = answer
        return self.url(path)

    def url(self, path="/"):
        return self.origin + path

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def close(self):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()


def reply(handler, body="", *, status=200, headers=None, content_type=HTML):
    content = body.encode() if isinstance(body, str) else body
    handler.send_response(status)
    for name, value in {
        "Content-Type": content_type,
        "Content-Length": len(content),
        **(headers or {}),
    }.items():
        handler.send_header(name, str(value))
    handler.end_headers()
    handler.wfile.write(content)
