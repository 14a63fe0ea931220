"""Web addresses: one spelling for each, and which of them are the same page or the same site."""

import ipaddress
import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urlsplit

import idna

if TYPE_CHECKING:
    from tldextract import TLDExtract

_DEFAULT_PORTS = {"http": 80, "https": 443}
_LABELS = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_TRACKING = re.compile(r"(utm_\w+|fbclid|gclid|msclkid|phpsessid|jsessionid|sessionid)=", re.IGNORECASE)
_INDEX_FILE = re.compile(r"/(index|default)\.(html?|php|aspx?)$", re.IGNORECASE)
_LEFT_AS_IS = "%/:@!$&'()*+,;=?[]~|^"
# The second form has a password with an unescaped `/`, `?` or `#`, where a port would stand.
_LOGIN = re.compile(r"(\s*[a-z][a-z0-9+.-]*://)([^/?#]*|[^/?#:@\[]*:(?!\d*(?:[/?#]|$))[^@]*)@", re.IGNORECASE)


def is_web_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def without_login(text: str) -> str:
    """An address without its `user:password@`. Any other text stays as it is."""
    return found[1] + text[found.end() :] if (found := _LOGIN.match(text)) else text


def login_in(address: str) -> tuple[str, str] | None:
    """The user name and the password."""
    if not (found := _LOGIN.match(address)):
        return None
    user, _, password = found[2].partition(":")
    return unquote(user), unquote(password)


def web_address(text: str) -> str | None:
    """An http(s) address in ASCII, without fragment or password. None for anything else."""
    try:
        parts = urlsplit(without_login(text).strip())
        host, port = _ascii_host(parts.hostname or ""), parts.port
        path, query = (quote(part, safe=_LEFT_AS_IS) for part in (parts.path or "/", parts.query))
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or host is None:
        return None
    if port is not None and port != _DEFAULT_PORTS[parts.scheme]:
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


def may_share_headers(asked: str, other: str) -> bool:
    """What a user sends to one address goes to the same host alone, and never from https down to http."""
    first, second = web_address(asked) or asked, web_address(other) or other
    return host_of(first) == host_of(second) and (second.startswith("https:") or first.startswith("http:"))


def is_on_site(url: str, site_host: str) -> bool:
    """A subdomain is, unless a public suffix gives it an owner of its own, as under gov.uk or github.io."""
    host = host_of(url)
    return host == site_host or (host.endswith(f".{site_host}") and _owner(host) == _owner(site_host))


def site_of(url: str) -> tuple[str, int | None]:
    """The registrable domain, and the port unless it is the scheme's own."""
    parts = urlsplit(web_address(url) or "")
    domain, suffix = _owner(parts.hostname or "")
    return f"{domain}.{suffix}" if suffix else (parts.hostname or "").removeprefix("www."), parts.port


def _owner(host: str) -> tuple[str, str]:
    parts = _public_suffixes()(host)
    return parts.domain, parts.suffix


@cache
def _public_suffixes() -> "TLDExtract":
    """The list that ships with the library: nothing is downloaded, and nothing is written."""
    from tldextract import TLDExtract

    return TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)


def page_key(url: str) -> str:
    """Equal for the addresses that nearly always lead to one page."""
    parts = urlsplit(url)
    path = _INDEX_FILE.sub("", parts.path).rstrip("/")
    query = "&".join(sorted(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair)))
    return host_of(url) + path + (f"?{query}" if query else "")
