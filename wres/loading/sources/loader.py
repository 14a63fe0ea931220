"""Whatever a user names, as pages: addresses, files, folders, standard input, markup, Playwright pages."""

import io
import os
import re
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

from wres.core.documents import parse_json
from wres.core.errors import InputError, UsageError
from wres.core.limits import read_file, read_limited
from wres.loading.browser.browser import Browser
from wres.loading.browser.failures import load_error
from wres.loading.browser.open_page import OpenPage, measure_open_page
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import PageError, Rendered, SitemapReply, StoredPage, is_sitemap
from wres.loading.browser.saved import path_of, stored_page
from wres.loading.net.addresses import host_of, is_web_address, site_of, web_address, without_login
from wres.loading.sources.files import page_files, page_name, suffix_of
from wres.loading.sources.seeds import is_named_as_list, listed_sources
from wres.loading.sources.sitemaps import Sitemap, download_sitemap, is_named_as_sitemap, read_sitemap
from wres.page.page import Page
from wres.page.snapshot import SUFFIX, Snapshot, snapshot_from_json
from wres.page.thesis.reader import is_thesis_json, snapshot_from_thesis

Source = str | os.PathLike[str] | Page | Snapshot | OpenPage
STANDARD_INPUT = "-"
# What a result names as its source when it was given the markup itself.
MARKUP = "<string>"

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_MARKUP = re.compile(r"[\ufeff\s]*<[A-Za-z!?]|[^<]*<[^<>]*>.*</[A-Za-z][\w-]*\s*>", re.DOTALL)
_BARE_HOST = re.compile(r"(www\.[\w.-]+|[\w.-]+\.(com|org|net)|[\w-]+\.[\w.-]+(?=/)|localhost)(:\d+)?(/.*)?")
_BARE_LOGIN = re.compile(r"[^\s/\\:@]+:[^\s/\\]*@(?=[\w.-]+(:\d+)?(/|$))")
_MAY_RUN = re.compile(rb"<(script(?![^<>]{0,200}json)|i?frame)|\son(load|error)\s*=", re.IGNORECASE)
# In any Unicode encoding, with or without its mark.
_JSON_START = re.compile(rb'[\xef\xbb\xbf\xfe\xff\0\s]*\{[\0\s]*"')
_MAX_INDEX_DEPTH = 3


@dataclass(frozen=True)
class Loaded:
    """One page, or the reason that there is none."""

    # The argument as given, without a password; for a file in a folder, its path.
    source: str
    snapshot: Snapshot | None = None
    error: InputError | None = None
    # Status, screenshot, `within`, following pages and gaps. None where no browser was needed.
    rendered: Rendered | None = None
    # For a saved page that is shown without its scripts: renders it with them, while the browser is open.
    with_scripts: Callable[[], "Loaded"] | None = None

    def required(self) -> Snapshot:
        """The page, or its error raised."""
        if self.snapshot is None:
            raise self.error or InputError(f"{self.source}: cannot be read")
        return self.snapshot


@dataclass(frozen=True)
class _Listed:
    """A source that a list names, and that may be no list itself."""

    name: str

    def __fspath__(self) -> str:
        return self.name


# Whether a page that is shown without its scripts has a list.
HasList = Callable[[Rendered], bool]
# A page that is on its way. Calling it waits for the page, or gives the pages that it turned out to list.
Pending = Callable[[], "Loaded | Iterator[Pending]"]


def load_sources(
    sources: Iterable[Source],
    options: BrowserOptions | None = None,
    *,
    browser: Browser | None = None,
    has_list: HasList | None = None,
) -> Generator[Loaded, None, None]:
    """In input order, a few pages ahead of the caller. A bad input is a value, a bad set-up is raised.

    One browser serves all: the caller's, or one that starts only if a page needs it. With `has_list`,
    a saved page's scripts run only if it has no list without them: they have usually run before it was saved.
    """
    with ExitStack() as resources:
        options = options or (browser.options if browser else BrowserOptions())
        loader = _Loader(browser or resources.enter_context(Browser(options)), options, has_list)
        resources.callback(loader.abandon)
        if isinstance(sources, Sequence):
            # Before the first request, where that is possible.
            check_one_site(sources, options)
        yield from _in_order(
            (pending for source in sources for pending in loader.start(source)), 3 * options.tabs
        )


def check_one_site(sources: Iterable[Source], options: BrowserOptions) -> None:
    """Refuse headers for several sites. A header often holds a token, which is meant for one."""
    if options.headers:
        addresses = list(filter(web_address, map(_label, expand_folders(sources))))
        for address in addresses[1:]:
            _check_same_site(addresses[0], address)


def _check_same_site(first: str, address: str) -> None:
    if site_of(first) != site_of(address):
        hosts = " and ".join(host_of(web_address(each) or "") for each in (first, address))
        raise UsageError(f"--header would be sent to both {hosts}. Run one command for each site.")


def _in_order(pages: Iterator[Pending], lookahead: int) -> Iterator[Loaded]:
    ahead = deque(islice(pages, lookahead))
    while ahead:
        ahead.extend(islice(pages, 1))
        outcome = ahead.popleft()()
        yield from [outcome] if isinstance(outcome, Loaded) else _in_order(outcome, lookahead)


def expand_folders(sources: Iterable[Source]) -> list[Source]:
    """Each folder or list replaced by its pages, so that a progress bar can know its length."""
    pages: list[Source] = []
    for source in sources:
        pages += _pages_in(source) or (source,)
    return pages


def _pages_in(source: Source) -> Sequence[Source] | None:
    if not isinstance(source, str | os.PathLike):
        return None
    if is_named_as_list(path := Path(source)) and os.path.isfile(path):
        # The loader meets the error again, and gives it its place among the results.
        with suppress(InputError):
            return [_Listed(name) for name in listed_sources(read_file(path), path) or ()]
    return page_files(str(source)) if os.path.isdir(source) else None


class _Loader:
    def __init__(self, browser: Browser, options: BrowserOptions, has_list: HasList | None) -> None:
        self._browser, self._options, self._has_list = browser, options, has_list
        self._first_address: str | None = None
        self._in_flight: dict[Future[Rendered], ExitStack] = {}
        self._is_in_list = False

    def start(self, source: Source) -> Iterator[Pending]:
        label = _label(source)
        if label is not MARKUP:
            self._options = self._options.with_logins([source])
        try:
            if isinstance(source, Page | Snapshot):
                yield self._ready(label, source if isinstance(source, Snapshot) else Snapshot("page", source))
            elif isinstance(source, str) and label is MARKUP:
                yield from self._start_markup(source)
            elif isinstance(source, _Listed):
                yield from self._start_listed(label)
            elif isinstance(source, str | os.PathLike):
                yield from self._start_named(label)
            else:
                shown = measure_open_page(
                    source, within=self._options.within, screenshot=self._options.screenshot
                )
                yield lambda: Loaded(label, Snapshot(_name_of_address(label), shown.page), rendered=shown)
        except InputError as error:
            failed = _failed(label, error)
            yield lambda: failed

    def abandon(self) -> None:
        for future, files in self._in_flight.items():
            future.cancel()
            files.close()

    def _check_site(self, address: str) -> None:
        """`check_one_site` for the addresses that turn up while the sources are read."""
        if self._options.headers and web_address(address):
            self._first_address = self._first_address or address
            _check_same_site(self._first_address, address)

    def _start_listed(self, label: str) -> Iterator[Pending]:
        self._is_in_list = True
        try:
            yield from self._start_named(label)
        finally:
            self._is_in_list = False

    def _start_named(self, label: str) -> Iterator[Pending]:
        is_file_address = label.lower().startswith("file:")
        path = path_of(label) if is_file_address else Path(label)
        self._check_site(label)
        if label == STANDARD_INPUT:
            content = read_limited(sys.stdin.buffer, label, self._options.max_bytes)
            yield from self._start_content(label, content, None)
        elif _is_warc(label) and not os.path.isdir(path):
            yield from self._start_archive(str(path) if is_file_address else label)
        elif _ADDRESS.match(label.strip()) and not is_file_address:
            yield from self._start_address(label)
        elif label and os.path.isdir(path):
            if not (files := page_files(str(path) if is_file_address else label)):
                raise InputError("the folder holds no HTML, MHTML or snapshot files.", kind="not-found")
            for file in files:
                yield from self.start(file)
        elif _BARE_HOST.fullmatch(label) and not os.path.lexists(path.parts[0]):
            raise InputError(f"no such file. For a web page, write https://{label}", kind="not-found")
        else:
            yield from self._start_content(label, read_file(path, self._options.max_bytes), path)

    def _start_address(self, label: str) -> Iterator[Pending]:
        url, sitemap = label.strip(), None
        if is_web_address(url) and is_named_as_sitemap(url) and not self._options.offline:
            try:
                sitemap = download_sitemap(url, self._options)
            except PageError:
                # A server that refuses this client may answer the browser, with its cookies.
                sitemap = None
        if sitemap:
            yield from self._start_sitemap(url, sitemap, {url})
        else:
            yield self._submit(label, _name_of_address(label), url)

    def _start_sitemap(
        self, origin: str, sitemap: Sitemap, seen: set[str], depth: int = 0
    ) -> Iterator[Pending]:
        """A sitemap from the web is untrusted: it leads to its own site, and never to a file."""
        for url in map(without_login, sitemap.addresses):
            if url in seen:
                continue
            seen.add(url)
            try:
                if not web_address(url) or (is_web_address(origin) and site_of(url) != site_of(origin)):
                    message = (
                        f"not an address on the site of the sitemap {origin}. To load it, name it yourself."
                    )
                    raise InputError(message, kind="bad-address")
                self._check_site(url)
                if not sitemap.is_index:
                    yield self._submit(url, _name_of_address(url), url, is_in_sitemap=True)
                elif self._options.offline:
                    raise load_error("net::ERR_INTERNET_DISCONNECTED")
                elif depth < _MAX_INDEX_DEPTH and (inner := download_sitemap(url, self._options)):
                    yield from self._start_sitemap(url, inner, seen, depth + 1)
                else:
                    raise InputError(
                        f"not a sitemap, although the index {origin} lists it.", kind="not-a-page"
                    )
            except InputError as error:
                yield partial(_failed, url, error)

    def _start_markup(self, markup: str) -> Iterator[Pending]:
        # The mark overrules any encoding that the markup declares.
        content = markup.removeprefix("\ufeff").encode("utf-8-sig", errors="replace")
        content = read_limited(io.BytesIO(content), MARKUP, self._options.max_bytes)
        return self._start_content(MARKUP, content, None)

    def _start_archive(self, archive: str) -> Iterator[Pending]:
        from wres.loading.sources.warc import warc_pages

        for source, page in warc_pages(archive, self._options):
            if isinstance(page, InputError):
                yield partial(Loaded, source, error=page)
            else:
                yield self._submit(source, _name_of_address(page.url), page)

    def _start_content(self, label: str, content: bytes, path: Path | None) -> Iterator[Pending]:
        name = page_name(path) if path else "stdin"
        if is_sitemap(content):
            yield from self._start_sitemap(label, read_sitemap(content), set())
        elif listed := listed_sources(content, path or Path(label)):
            if self._is_in_list:
                raise InputError("a list of addresses within a list. Name its addresses there.")
            yield from (pending for source in listed for pending in self.start(_Listed(source)))
        elif snapshot := _stored_snapshot(content, path or Path(label), name):
            yield self._ready(label, snapshot)
        else:
            files = ExitStack()
            stored = files.enter_context(stored_page(content, path, label, self._options))
            yield self._submit(label, name, stored, files)

    def _ready(self, label: str, snapshot: Snapshot) -> Pending:
        if self._options.within:
            raise InputError("a snapshot cannot be searched by CSS. Give --within the page itself.")
        return lambda: Loaded(label, snapshot)

    def _submit(
        self,
        label: str,
        name: str,
        target: str | StoredPage,
        files: ExitStack | None = None,
        is_in_sitemap: bool = False,
    ) -> Pending:
        options, files = self._options, files or ExitStack()
        inert = self._without_scripts(target)
        future = self._browser.submit(inert or target, options)
        self._in_flight[future] = files

        def loaded_from(rendering: Future[Rendered]) -> Loaded:
            try:
                rendered = rendering.result()
                return Loaded(label, Snapshot(name, rendered.page), rendered=rendered)
            except InputError as error:
                return _failed(label, error)

        def with_scripts() -> Loaded:
            return loaded_from(self._browser.submit(target, options))

        def finished() -> Loaded | Iterator[Pending]:
            loaded = loaded_from(future)
            self._in_flight.pop(future).close()
            if isinstance(loaded.error, SitemapReply) and not is_in_sitemap:
                return self._start_replied_sitemap(label, loaded.error.content)
            if inert is None:
                return loaded
            return (
                with_scripts() if self._needs_scripts(loaded) else replace(loaded, with_scripts=with_scripts)
            )

        return finished

    def _without_scripts(self, target: str | StoredPage) -> StoredPage | None:
        """The first rendering of a saved page that has scripts. Scrolling asks for them."""
        if isinstance(target, str) or not self._has_list or not self._options.scripts or self._options.scroll:
            return None
        return replace(target, scripts=False) if target.reply and _MAY_RUN.search(target.reply.body) else None

    def _needs_scripts(self, loaded: Loaded) -> bool:
        if loaded.error:
            return loaded.error.kind == "no-match"
        return not (self._has_list and loaded.rendered and self._has_list(loaded.rendered))

    def _start_replied_sitemap(self, label: str, content: bytes) -> Iterator[Pending]:
        try:
            yield from self._start_sitemap(label.strip(), read_sitemap(content), {label})
        except InputError as error:
            yield partial(_failed, label, error)


def _stored_snapshot(content: bytes, path: Path, name: str) -> Snapshot | None:
    """The page in a snapshot or in the thesis's JSON. None for markup, which must be rendered."""
    if suffix_of(path) not in (SUFFIX, ".json") and not _JSON_START.match(content):
        return None
    what = "snapshot" if suffix_of(path) != ".json" else "JSON file"
    # In the thesis's form a page as deep as Chromium builds them is nested a thousand times.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 2000))
    document = parse_json(content, f"{path}: broken {what}")
    if is_thesis_json(document):
        return snapshot_from_thesis(document, path, name)
    return replace(snapshot_from_json(document, path), name=name)


def _is_warc(source: str) -> bool:
    name = re.split("[?#]", source)[0] if is_web_address(source) else source
    return name.lower().endswith((".warc", ".warc.gz"))


def _label(source: Source) -> str:
    if isinstance(source, str) and _MARKUP.match(source) and not os.path.lexists(source):
        return MARKUP
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        login = None if os.path.lexists(name) else _BARE_LOGIN.match(name)
        return name[login.end() :] if login else without_login(name)
    return source.name if isinstance(source, Snapshot) else without_login(source.url)


def _failed(label: str, error: InputError) -> Loaded:
    """Every message begins with its source."""
    if not str(error).startswith(f"{label}: "):
        error.args = (f"{label}: {str(error).removeprefix(f'{Path(label)}: ')}",)
    return Loaded(label, error=error.with_traceback(None))


def _name_of_address(address: str) -> str:
    """A name that is safe for a file, and holds no password."""
    try:
        parts = urlsplit(address)
        words = f"{parts.hostname or ''} {parts.path} {parts.query}"
    except ValueError:
        words = ""
    return re.sub(r"[^A-Za-z0-9]+", "-", words).strip("-")[:100] or "page"
