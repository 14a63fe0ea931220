"""A SOCKS5 proxy on loopback, which puts all of Chromium's connections through the guard."""

import contextlib
import ipaddress
import selectors
import socket
import socketserver
import threading

from wres.core.errors import InputError
from wres.loading.net.guard import Guard, Zone

MAX_CONNECTION_BYTES = 256 << 20
_CONNECT_SECONDS = 15
_IDLE_SECONDS = 60
_CONNECT, _IPV4, _NAME = 1, 1, 3
_GRANTED, _REFUSED = (b"\x05" + code + b"\x00\x01" + bytes(6) for code in (b"\x00", b"\x02"))


class GuardedProxy(socketserver.ThreadingTCPServer):
    """Serves the pages of one zone, from its creation until `close`."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, guard: Guard, zone: Zone) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self._guard, self._zone = guard, zone
        self.url = f"socks5://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def finish_request(self, request: socket.socket | tuple[bytes, socket.socket], _: object) -> None:
        assert isinstance(request, socket.socket)
        with contextlib.suppress(OSError, ValueError):
            request.settimeout(_IDLE_SECONDS)
            name, port = _destination(request)
            try:
                server = self._guard.connect(name, port, self._zone, _CONNECT_SECONDS)
            except (InputError, OSError):
                request.sendall(_REFUSED)
                return
            with server:
                request.sendall(_GRANTED)
                _relay(request, server)


def _destination(client: socket.socket) -> tuple[str, int]:
    """RFC 1928's greeting and request."""

    def read(count: int) -> bytes:
        data = b""
        while len(data) < count:
            if not (more := client.recv(count - len(data))):
                raise ConnectionError
            data += more
        return data

    version, methods = read(2)
    if version != 5:
        raise ValueError("not SOCKS5")
    read(methods)
    client.sendall(b"\x05\x00")
    _, command, _, form = read(4)
    if command != _CONNECT:
        raise ValueError("only TCP is carried")
    if form == _NAME:
        name = read(read(1)[0]).decode("ascii").strip("[]")
    else:
        name = str(ipaddress.ip_address(read(4 if form == _IPV4 else 16)))
    return name, int.from_bytes(read(2))


def _relay(client: socket.socket, server: socket.socket) -> None:
    carried = 0
    with selectors.DefaultSelector() as selector:
        for source, sink in ((client, server), (server, client)):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(source, selectors.EVENT_READ, (source, sink))
        while carried < MAX_CONNECTION_BYTES and (ready := selector.select(_IDLE_SECONDS)):
            for key, _ in ready:
                source, sink = key.data
                if not (data := source.recv(1 << 16)):
                    return
                sink.sendall(data)
                carried += len(data)
