"""Why a page did not load, in words that name the cause and the cure."""

import re
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import TYPE_CHECKING

from wres.loading.browser.rendered import PageError

if TYPE_CHECKING:
    from wres.page.page import Page

_BY_STATUS = {
    401: ("forbidden", "Give a login with --login-state or --header."),
    403: ("forbidden", "If you may see it, give a login with --login-state, or save it from your browser."),
    404: ("not-found", "Check the address."),
    407: ("proxy", "Give the proxy's login: --proxy http://USER:PASSWORD@HOST:PORT."),
    410: ("not-found", "Check the address."),
    429: ("rate-limited", "Wait, and ask for fewer pages at once (--tabs 1)."),
}
_BY_NETWORK_CODE = (
    ("INTERNET_DISCONNECTED", "offline", "there is no network. Leave out --offline, or give a saved file."),
    ("PROXY|TUNNEL|SOCKS", "proxy", "the proxy does not let it through ({code}). Check --proxy."),
    ("NAME_", "unreachable", "no such host. Check the address."),
    ("CERT_|SSL_", "tls", "the connection is not secure ({code}). Check the address."),
    ("TOO_MANY_REDIRECTS", "redirect-loop", "it redirects for ever. It may need a login (--login-state)."),
    ("TIMED_OUT", "timeout", "the server does not answer. Try again later."),
    ("AUTH_CREDENTIALS", "forbidden", "it needs a login. Give one with --login-state or --header."),
    ("INVALID_URL|UNSAFE_PORT", "bad-address", "browsers do not open this address ({code}). Check it."),
    ("ABORTED", "not-a-page", "the reply holds no page. Check the address."),
)
# A crawler's proxy is its own guard, and what it tries again depends on the kind.
_BY_CODE_IN_CRAWL = (
    ("SOCKS", "unreachable", "no connection can be made. Check the address."),
    ("LENGTH_MISMATCH|CHUNKED|DECODING|HTTP_RESPONSE|_HEADERS", "bad-reply", "the reply is broken ({code})."),
)
_PAGE_TYPES = re.compile(r"text/(html|plain)|application/xhtml\+xml|multipart/related|(text|application)/xml")
_CHALLENGE_WORDS = re.compile(
    r"(verify(ing)?|confirm|prove)( that)? you('| a)re (a |not a )?(human|robot|bot)|are you a (human|robot)"
    r"|(make sure|making sure) you('| a)re not a (ro)?bot|checking (your browser|if the site connection)"
    r"|enable javascript and cookies to continue|unusual traffic from your|pardon our interruption"
    r"|complete the security check|press (&|and) hold to confirm|incapsula incident",
    re.IGNORECASE,
)
_CHALLENGE_TITLES = re.compile(r"just a moment(\.\.\.|…)|attention required!.*|robot check", re.IGNORECASE)
# A longer page that uses those words merely talks about challenges, or has a form with a captcha.
_LONGEST_CHALLENGE = 800
_MAX_CHALLENGE_ROWS = 2


def crashed() -> PageError:
    return PageError("the browser crashed on this page. Try --no-scripts, or free memory.", kind="crashed")


def timed_out(seconds: float, awaited: str | None) -> PageError:
    if awaited:
        message = f"nothing matched {awaited!r} in {seconds:g} s. Check --wait-for, or raise --timeout."
    else:
        message = f"not done after {seconds:g} s. Raise --timeout, or try --no-scripts."
    return PageError(message, kind="timeout")


def load_error(message: str, by_code: Iterable[tuple[str, str, str]] = _BY_NETWORK_CODE) -> PageError:
    """From what Playwright or Chromium says about a navigation that failed."""
    if found := re.search(r"net::(ERR_\w+)", message):
        for pattern, kind, text in by_code:
            if re.search(pattern, found[1]):
                return PageError(text.format(code=found[1]), kind=kind)
        return PageError(f"cannot be reached ({found[1]}). Check the address.", kind="unreachable")
    if "Download is starting" in message:
        return PageError("a download, not a web page. Give the page that links to it.", kind="not-a-page")
    if "invalid URL" in message:
        return PageError("not a valid address. Check it.", kind="bad-address")
    if re.search("crashed|closed", message, re.IGNORECASE):
        return crashed()
    return PageError(f"the browser failed ({message.strip().splitlines()[0]}). Try again.", kind="browser")


def crawl_error(message: str) -> PageError:
    return load_error(message, (*_BY_CODE_IN_CRAWL, *_BY_NETWORK_CODE))


def status_error(status: int) -> PageError:
    other = ("server-error", "Try again later.") if status >= 500 else ("http-error", "Check the address.")
    kind, cure = _BY_STATUS.get(status, other)
    phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
    return PageError(f"the server answered {status}{phrase}. {cure}", kind=kind)


def type_error(status: int, headers: Mapping[str, str]) -> PageError | None:
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    if status >= 300 or not media_type or _PAGE_TYPES.match(media_type):
        return None
    return PageError(f"not a web page but {media_type!r}. Give the address of a page.", kind="not-a-page")


def refusal(page: "Page", status: int | None, headers: Mapping[str, str]) -> PageError | None:
    """The error that a page stands for, if the site sent it in place of what was asked."""
    if headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in headers or _is_challenge(page):
        return PageError(
            "the site answers with a challenge for robots. Open it in your browser and give the saved page.",
            kind="challenge",
        )
    return status_error(status) if status and status >= 400 else None


def _is_challenge(page: "Page") -> bool:
    if (page.has_tag("li", "tr", "article") & page.shown).sum() > _MAX_CHALLENGE_ROWS:
        return False
    text = page.text.string.replace("’", "'")
    return len(text) <= _LONGEST_CHALLENGE and bool(
        _CHALLENGE_TITLES.fullmatch(page.title.strip()) or _CHALLENGE_WORDS.search(f"{page.title} {text}")
    )
