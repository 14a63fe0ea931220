"""One GET request through the guard, bounded in time and size. It follows no redirect."""

import contextlib
import http.client
import socket
import ssl
import threading
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import quote, urljoin, urlsplit

from wres.core.errors import InputError
from wres.crawl.addresses import DEFAULT_PORTS
from wres.crawl.guard import Guard, Zone

_REDIRECTS = (301, 302, 303, 307, 308)


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    reason: str
    headers: tuple[tuple[str, str], ...]
    zone: Zone
    # Unpacked. Empty where it was not wanted, and cut off where it was longer than the limit.
    body: bytes = b""
    is_cut: bool = False

    def values(self, name: str) -> list[str]:
        return [value for key, value in self.headers if key.lower() == name]

    def header(self, name: str) -> str:
        return next(iter(self.values(name)), "").strip()

    @property
    def location(self) -> str | None:
        """Where a redirect leads. It may be any text."""
        if self.status not in _REDIRECTS or not (target := self.header("location")):
            return None
        # http.client reads headers as Latin-1; this gives back the bytes that were sent.
        target = quote(target, safe="".join(map(chr, range(33, 127))), encoding="latin-1")
        try:
            return urljoin(self.url, target)
        except ValueError:
            return target


@dataclass(frozen=True)
class Fetcher:
    guard: Guard
    headers: Mapping[str, str]
    timeout: float

    def get(
        self, url: str, origin: Zone, max_bytes: int, wants_body: Callable[[Reply], bool], cookies: str = ""
    ) -> Reply:
        parts = urlsplit(url)
        name, port = parts.hostname or "", parts.port or DEFAULT_PORTS[parts.scheme]
        headers = {"Host": parts.netloc, **self.headers, "Accept-Encoding": "gzip", "Connection": "close"}
        with _as_input_error(url):
            plain, zone = self.guard.connect(name, port, origin, self.timeout)
            plain.settimeout(None)
            with plain, _deadline(plain, self.timeout), contextlib.closing(_client(plain, url)) as client:
                target = parts.path + (f"?{parts.query}" if parts.query else "")
                client.request("GET", target, headers=headers | ({"Cookie": cookies} if cookies else {}))
                with client.getresponse() as response:
                    reply = Reply(url, response.status, response.reason, tuple(response.getheaders()), zone)
                    if not wants_body(reply):
                        return reply
                    body = _read(response, max_bytes + 1)
                    return replace(reply, body=body[:max_bytes], is_cut=len(body) > max_bytes)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _client(plain: socket.socket, url: str) -> http.client.HTTPConnection:
    parts = urlsplit(url)
    client = http.client.HTTPConnection(parts.netloc)
    client.auto_open = False  # it must never connect by itself, past the guard
    client.sock = (
        _tls().wrap_socket(plain, server_hostname=parts.hostname) if parts.scheme == "https" else plain
    )
    return client


@contextlib.contextmanager
def _deadline(connection: socket.socket, seconds: float) -> Iterator[None]:
    """A socket's own timeout starts anew with each byte, so a server that drips would never meet it."""
    passed = threading.Event()

    def hang_up() -> None:
        passed.set()
        with contextlib.suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    with connection.dup() as handle:
        timer = threading.Timer(seconds, hang_up)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            if passed.is_set():
                raise TimeoutError


def _read(response: http.client.HTTPResponse, limit: int) -> bytes:
    body = response.read(limit)
    if len(body) < limit and response.length:
        raise http.client.IncompleteRead(body, response.length)
    encoding = response.getheader("content-encoding", "").strip().lower()
    if encoding in ("br", "zstd", "compress"):
        raise zlib.error
    if encoding not in ("gzip", "x-gzip", "deflate") or not body:
        return body
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    unpacked = unpacker.decompress(body, limit)
    if len(unpacked) < limit and not unpacker.eof:
        raise zlib.error
    return unpacked


@contextlib.contextmanager
def _as_input_error(url: str) -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise InputError(f"{url}: no whole reply in time. Raise --timeout.", kind="timeout") from None
    except socket.gaierror as error:
        kind = "unreachable" if error.errno == socket.EAI_AGAIN else "unknown-host"
        raise InputError(f"{url}: the name cannot be looked up. Check its spelling.", kind=kind) from None
    except ssl.SSLError as error:
        cause = getattr(error, "verify_message", None) or error.reason or "TLS failed"
        raise InputError(f"{url}: no secure connection ({cause}). Try http://.", kind="tls") from None
    except OSError as error:
        raise InputError(f"{url}: {error.strerror or 'the server hung up'}.", kind="unreachable") from None
    except (http.client.HTTPException, zlib.error, ValueError):
        raise InputError(f"{url}: the reply is cut short or is not valid HTTP.", kind="bad-reply") from None
