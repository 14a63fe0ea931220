"""A made-up public web on loopback. Nothing here can look up a name or reach any other socket.

Run as a module, it is the `wres` command on that web: `python -m tests.crawl.web PORT PRIVATE_PORT crawl ...`.
"""

import contextlib
import json
import socket
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from wres.loading.net import guard

# Only a label, which the guard takes for public: `dial` swaps it for the loopback server.
PUBLIC_ADDRESS = "1.2.3.4"


@dataclass
class StandInNetwork(guard.Network):
    """`*.test` is public, but for `inside.test`. That and 127.0.0.1 lead to the private server alone."""

    port: int
    private_port: int | None = None
    tls_port: int | None = None

    def resolve(self, name):
        if name in ("inside.test", "localhost"):
            return ["127.0.0.1"]
        if name.endswith(".test") and not name.startswith(("unknown.", "www.unknown.", "only-www.")):
            return [PUBLIC_ADDRESS]
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    def dial(self, address, port, timeout):
        own_ports = {
            (PUBLIC_ADDRESS, 80): self.port,
            (PUBLIC_ADDRESS, 443): self.tls_port,
            ("127.0.0.1", self.private_port): self.private_port,
        }
        if not (own := own_ports.get((address, port))):
            raise ConnectionRefusedError(111, "Connection refused")
        return socket.create_connection(("127.0.0.1", own), timeout)


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    seconds: float = 0.0


def redirect(target, **headers):
    return Answer(status=302, headers={"Location": target, **headers})


@dataclass
class Request:
    method: str
    place: str
    headers: dict
    began: float
    answered: float | None = None


class Server(ThreadingHTTPServer):
    """`routes` maps `host/path`, or a `host/prefix*`, to markup, an Answer, a list of them or a function."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, routes=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes, self.requests, self.connections = routes or {}, [], 0
        self.port = self.server_address[1]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def verify_request(self, *_):
        self.connections += 1
        return True

    def handle_error(self, *_):
        """Clients hang up on purpose."""

    def asked(self, prefix):
        return [r for r in self.requests if r.place.startswith(prefix) and "favicon" not in r.place]

    def places(self, prefix):
        return [request.place for request in self.asked(prefix)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        place, routes = f"{self.headers['Host']}{self.path}", self.server.routes
        request = Request(self.command, place, dict(self.headers), time.time())
        self.server.requests.append(request)
        like = (route for key, route in routes.items() if key.endswith("*") and place.startswith(key[:-1]))
        answer = routes.get(place) or next(like, Answer(status=404))
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer) and (answer := answer(self)) is None:
            return
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        time.sleep(answer.seconds)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        request.answered = time.time()
        self.send_response(answer.status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
        for name, value in (usual | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        with contextlib.suppress(OSError):
            self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def page(*links, head="", body="", title="A page"):
    anchors = " ".join(link if "<" in link else f'<a href="{link}">{link}</a>' for link in links)
    return f"<!doctype html><title>{title}</title>{head}<h1>{title}</h1><p>{anchors}</p>{body}"


TEAS = (
    "Sencha",
    "Assam Gold",
    "Earl Grey",
    "Jasmine Pearl",
    "Rooibos",
    "Lapsang Souchong",
    "Oolong",
    "Matcha",
)


def shop(*links, title="The tea shop"):
    items = "".join(
        f"<li><h3><a href='/tea/{1000 + n}'>{name}</a></h3><p>Picked by hand in spring and dried slowly, "
        f"{name} suits a long afternoon.</p><span class='price'>€ {n + 3},50</span></li>"
        for n, name in enumerate(TEAS)
    )
    return page(*links, body=f"<h2>Our teas</h2><ul>{items}</ul>", title=title)


def lines_of(folder):
    return [json.loads(line) for line in (folder / "pages.jsonl").read_bytes().splitlines()]


def command(network, *arguments):
    ports = (network.port, network.private_port or 0)
    return [sys.executable, "-m", "tests.crawl.web", *map(str, (*ports, *arguments))]


if __name__ == "__main__":
    from tests.crawl import web
    from wres.cli.main import main

    stand_in = web.StandInNetwork(int(sys.argv.pop(1)), int(sys.argv.pop(1)) or None)
    guard.Network = lambda: stand_in
    main()
