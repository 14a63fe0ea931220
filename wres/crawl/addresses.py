"""Web addresses: one spelling for each, and which of them are the same page or the same site."""

import ipaddress
import re
from urllib.parse import quote, urlsplit

import idna

DEFAULT_PORTS = {"http": 80, "https": 443}
_LABELS = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_TRACKING = re.compile(r"(utm_\w+|fbclid|gclid|msclkid|phpsessid|jsessionid|sessionid)=", re.IGNORECASE)
_INDEX_FILE = re.compile(r"/(index|default)\.(html?|php|aspx?)$", re.IGNORECASE)
_LEFT_AS_IS = "%/:@!$&'()*+,;=?[]~|^"


def web_address(text: str) -> str | None:
    """An http(s) address in ASCII, without fragment or password. None for anything else."""
    try:
        parts = urlsplit(text.strip())
        host, port = _ascii_host(parts.hostname or ""), parts.port
        path, query = (quote(part, safe=_LEFT_AS_IS) for part in (parts.path or "/", parts.query))
    except ValueError:
        return None
    if parts.scheme not in DEFAULT_PORTS or host is None:
        return None
    if port is not None and port != DEFAULT_PORTS[parts.scheme]:
        host = f"{host}:{port}"
    return f"{parts.scheme}://{host}{path}" + (f"?{query}" if query else "")


def _ascii_host(name: str) -> str | None:
    if ":" in name:
        return f"[{ipaddress.IPv6Address(name)}]"
    name = name.removesuffix(".")
    if not name.isascii():
        name = idna.encode(name, uts46=True).decode()
    return name if _LABELS.fullmatch(name) else None


def origin_of(url: str) -> str:
    """What one robots.txt speaks for."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def host_of(url: str) -> str:
    """What gets one request at a time. `www.` and the scheme make no other host; a port does."""
    return urlsplit(url).netloc.removeprefix("www.")


def is_on_site(url: str, site_host: str) -> bool:
    host = host_of(url)
    return host == site_host or host.endswith(f".{site_host}")


def page_key(url: str) -> str:
    """Equal for the addresses that nearly always lead to one page."""
    parts = urlsplit(url)
    path = _INDEX_FILE.sub("", parts.path).rstrip("/")
    query = "&".join(sorted(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair)))
    return host_of(url) + path + (f"?{query}" if query else "")
