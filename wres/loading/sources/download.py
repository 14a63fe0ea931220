"""A file that is streamed without the browser, such as a WARC or a sitemap, on the user's terms."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING
from urllib.parse import urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

from wres.core.errors import InputError
from wres.loading.browser.chromium import proxy_settings
from wres.loading.browser.failures import status_error
from wres.loading.browser.options import BrowserOptions
from wres.loading.net.addresses import may_share_headers, web_address

if TYPE_CHECKING:
    import urllib3

_MAX_REDIRECTS = 10


@contextmanager
def download(address: str, options: BrowserOptions) -> Iterator[IO[bytes]]:
    """Uses the proxy, headers, login and user agent of `options`. Any failure is an InputError."""
    import urllib3

    url = web_address(address)
    try:
        for _ in range(_MAX_REDIRECTS):
            if url is None:
                raise InputError("not a valid address. Check it.", kind="bad-address")
            with _pool(url, options) as pool:
                headers = _headers(address, url, options)
                settings = {"preload_content": False, "retries": False, "timeout": options.timeout}
                with pool.request("GET", url, headers=headers, redirect=False, **settings) as response:  # type: ignore[arg-type]
                    if location := response.get_redirect_location():
                        url = web_address(urljoin(url, location))
                        continue
                    if response.status >= 300:
                        raise status_error(response.status)
                    response.auto_close = False  # type: ignore[attr-defined]
                    yield io.BufferedReader(response)
                    return
    except urllib3.exceptions.HTTPError as error:
        cure = "Check the address and --proxy" if options.proxy else "Check the address"
        raise InputError(
            f"the download failed ({type(error).__name__}). {cure}.", kind="unreachable"
        ) from None
    raise InputError("it redirects for ever. It may need a login.", kind="redirect-loop")


def _headers(asked: str, url: str, options: BrowserOptions) -> dict[str, str]:
    headers = {"user-agent": options.user_agent} if options.user_agent else {}
    if login := options.login_for(url):
        headers["authorization"] = _basic(*login)
    own = options.headers if may_share_headers(asked, url) else {}
    return headers | {name.lower(): value for name, value in own.items()}


def _basic(user: str, password: str | None) -> str:
    """In UTF-8, as browsers send it. urllib3's own helper uses Latin-1."""
    return "Basic " + base64.b64encode(f"{user}:{password or ''}".encode()).decode()


def _pool(url: str, options: BrowserOptions) -> "urllib3.PoolManager":
    import urllib3

    parts = urlsplit(url)
    # Like Chromium, it falls back on the system's proxy.
    proxy = proxy_settings(
        options.proxy or (None if proxy_bypass(parts.netloc) else getproxies().get(parts.scheme))
    )
    if proxy is None:
        return urllib3.PoolManager()
    server, user, password = proxy["server"], proxy.get("username"), proxy.get("password")
    if server.startswith("socks5:"):
        from urllib3.contrib.socks import SOCKSProxyManager

        # With `h`, the proxy resolves the names.
        return SOCKSProxyManager(server.replace("socks5", "socks5h", 1), user, password)
    login = {"proxy-authorization": _basic(user, password)} if user else {}
    return urllib3.ProxyManager(server, proxy_headers=login)
