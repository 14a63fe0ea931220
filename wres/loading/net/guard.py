"""Protection against SSRF: resolve a name, check the address, and connect to exactly that address."""

import contextlib
import ipaddress
import socket
import threading
import time
from enum import StrEnum

from wres.core.errors import InputError

_REMEMBERED_NAMES = 4096
_REMEMBERED_SECONDS = 300
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ipaddress.ip_network("2000::/3")
# Not public, though some versions of `ipaddress` say so: protocol assignments and Azure's host service.
_ALSO_RESERVED = (ipaddress.ip_network("192.0.0.0/24"), ipaddress.ip_network("168.63.129.16/32"))


class Zone(StrEnum):
    """A kind of address. What comes from one zone may lead into that zone and the public one, no other."""

    PUBLIC = "public"
    PRIVATE = "private"
    LOOPBACK = "loopback"
    LINK_LOCAL = "link-local"
    RESERVED = "reserved"
    # Not an address: the zone of a seed, which may lead anywhere.
    USER = "user"


def zone_of(address: str) -> Zone:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    if ip.is_loopback or ip.is_unspecified:
        return Zone.LOOPBACK
    if ip.is_link_local:
        return Zone.LINK_LOCAL
    if ip.is_multicast or ip.is_reserved or any(ip in network for network in _ALSO_RESERVED):
        return Zone.RESERVED
    return Zone.PUBLIC if ip.is_global and (ip.version == 4 or ip in _GLOBAL_IPV6) else Zone.PRIVATE


def may_reach(origin: Zone, target: Zone) -> bool:
    return origin is Zone.USER or target in (Zone.PUBLIC, origin)


class Network:
    """The machine's resolver and sockets. Tests and benchmarks put their own in its place."""

    def resolve(self, name: str) -> list[str]:
        return [str(found[4][0]) for found in socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)]

    def dial(self, address: str, port: int, timeout: float) -> socket.socket:
        return socket.create_connection((address, port), timeout)


class NoLookups(Network):
    """Behind a user's proxy, a lookup would tell the local resolver which sites are visited."""

    def resolve(self, name: str) -> list[str]:
        if f".{name}".removesuffix(".").endswith(".localhost"):
            return ["127.0.0.1"]
        try:
            # Browsers also read `2130706433` and `0x7f.1` as addresses.
            return [socket.inet_ntoa(socket.inet_aton(name))]
        except OSError:
            raise socket.gaierror(socket.EAI_NONAME, "left to the proxy") from None


class Guard:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._names: dict[str, tuple[float, list[str]]] = {}
        self._lock = threading.Lock()

    def zone_for(self, name: str, origin: Zone) -> Zone:
        """The zone in which to ask for a host's pages. Raises InputError where that is barred or unknown."""
        try:
            zones = [zone_of(address) for address in self._allowed(name, origin)]
        except socket.gaierror as error:
            kind = "unreachable" if error.errno == socket.EAI_AGAIN else "unknown-host"
            raise InputError("the name cannot be looked up. Check its spelling.", kind=kind) from None
        # Else a public server could pass for a private one by naming a private address first.
        return Zone.PUBLIC if Zone.PUBLIC in zones else zones[0]

    def connect(self, name: str, port: int, origin: Zone, timeout: float) -> socket.socket:
        """Raises InputError where barred, else OSError."""
        *first, last = tried = self._allowed(name, origin)[:4]
        for address in first:
            with contextlib.suppress(OSError):
                return self._network.dial(address, port, timeout / len(tried))
        return self._network.dial(last, port, timeout / len(tried))

    def _allowed(self, name: str, origin: Zone) -> list[str]:
        addresses = self._addresses(name)
        if allowed := [address for address in addresses if may_reach(origin, zone_of(address))]:
            return allowed
        raise InputError(
            f"{name} is a {zone_of(addresses[0])} address, which a {origin} site may not lead to. "
            "To fetch it, name it yourself.",
            kind="private-address",
        )

    def _addresses(self, name: str) -> list[str]:
        """Remembered while in use, so that a page and its parts come from the place that was checked."""
        with self._lock:
            expiry, addresses = self._names.get(name, (0.0, []))
        if expiry < time.monotonic():
            addresses = self._resolve(name)
        with self._lock:
            self._names.pop(name, None)
            self._names[name] = (time.monotonic() + _REMEMBERED_SECONDS, addresses)
            if len(self._names) > _REMEMBERED_NAMES:
                del self._names[next(iter(self._names))]
        return addresses

    def _resolve(self, name: str) -> list[str]:
        with contextlib.suppress(ValueError):
            return [str(ipaddress.ip_address(name))]
        try:
            return self._network.resolve(name)
        except UnicodeError:
            raise socket.gaierror(socket.EAI_NONAME, "not a valid name") from None
