"""Whatever a user names, as pages: addresses, files, folders, standard input, markup, Playwright pages."""

import io
import os
import re
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from wres.core.errors import InputError
from wres.core.limits import read_file, read_limited
from wres.loading.browser.browser import Browser
from wres.loading.browser.open_page import OpenPage, measure_open_page
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Rendered, StoredPage
from wres.loading.browser.saved import path_of, stored_page
from wres.loading.sources.files import page_files, page_name, stored_snapshot
from wres.loading.sources.seeds import is_named_as_list, listed_sources
from wres.loading.sources.warc import is_warc, warc_pages
from wres.page.page import Page
from wres.page.snapshot import Snapshot

Source = str | os.PathLike[str] | Page | Snapshot | OpenPage
STANDARD_INPUT = "-"
# What a result names as its source when it was given the markup itself.
MARKUP = "<string>"

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_MARKUP = re.compile(r"[\ufeff\s]*<[A-Za-z!?]|[^<]*<[^<>]*>.*</[A-Za-z][\w-]*\s*>", re.DOTALL)
_BARE_HOST = re.compile(r"(www\.[\w.-]+|[\w.-]+\.(com|org|net)|[\w-]+\.[\w.-]+(?=/)|localhost)(:\d+)?(/.*)?")


@dataclass(frozen=True)
class Loaded:
    """One page, or the reason that there is none."""

    # The argument as given; for a file in a folder, its path.
    source: str
    snapshot: Snapshot | None = None
    error: InputError | None = None
    # Status, screenshot, `within`, following pages and notes. None where no browser was needed.
    rendered: Rendered | None = None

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


# A page that is on its way. Calling it waits for the page.
Pending = Callable[[], Loaded]


def load_sources(
    sources: Iterable[Source], options: BrowserOptions | None = None, *, browser: Browser | None = None
) -> Generator[Loaded, None, None]:
    """In input order, a few pages ahead of the caller. A bad input is a value, a bad set-up is raised.

    One browser serves all: the caller's, or one that starts only if a page needs it.
    """
    with ExitStack() as resources:
        options = options or (browser.options if browser else BrowserOptions())
        loader = _Loader(browser or resources.enter_context(Browser(options)), options)
        resources.callback(loader.abandon)
        ahead: deque[Pending] = deque()
        for source in sources:
            for pending in loader.start(source):
                ahead.append(pending)
                if len(ahead) > 3 * options.tabs:
                    yield ahead.popleft()()
        while ahead:
            yield ahead.popleft()()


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
    def __init__(self, browser: Browser, options: BrowserOptions) -> None:
        self._browser, self._options = browser, options
        self._in_flight: dict[Future[Rendered], ExitStack] = {}
        self._is_in_list = False

    def start(self, source: Source) -> Iterator[Pending]:
        label = _label(source)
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

    def _start_listed(self, label: str) -> Iterator[Pending]:
        self._is_in_list = True
        try:
            yield from self._start_named(label)
        finally:
            self._is_in_list = False

    def _start_named(self, label: str) -> Iterator[Pending]:
        is_file_address = label.lower().startswith("file:")
        path = path_of(label) if is_file_address else Path(label)
        if label == STANDARD_INPUT:
            content = read_limited(sys.stdin.buffer, label, self._options.max_bytes)
            yield from self._start_content(label, content, None)
        elif is_warc(label) and not os.path.isdir(path):
            yield from self._start_archive(str(path) if is_file_address else label)
        elif _ADDRESS.match(label.strip()) and not is_file_address:
            yield self._submit(label, _name_of_address(label), label.strip())
        elif label and os.path.isdir(path):
            if not (files := page_files(str(path) if is_file_address else label)):
                raise InputError("the folder holds no HTML, MHTML or snapshot files.", kind="not-found")
            for file in files:
                yield from self.start(file)
        elif _BARE_HOST.fullmatch(label) and not os.path.lexists(path.parts[0]):
            raise InputError(f"no such file. For a web page, write https://{label}", kind="not-found")
        else:
            yield from self._start_content(label, read_file(path, self._options.max_bytes), path)

    def _start_markup(self, markup: str) -> Iterator[Pending]:
        # The mark overrules any encoding that the markup declares.
        content = markup.removeprefix("\ufeff").encode("utf-8-sig", errors="replace")
        content = read_limited(io.BytesIO(content), MARKUP, self._options.max_bytes)
        return self._start_content(MARKUP, content, None)

    def _start_archive(self, archive: str) -> Iterator[Pending]:
        for source, page in warc_pages(archive):
            if isinstance(page, InputError):
                yield partial(Loaded, source, error=page)
            else:
                yield self._submit(source, _name_of_address(page.url), page)

    def _start_content(self, label: str, content: bytes, path: Path | None) -> Iterator[Pending]:
        name = page_name(path) if path else "stdin"
        if listed := listed_sources(content, path or Path(label)):
            if self._is_in_list:
                raise InputError("a list of addresses within a list. Name its addresses there.")
            yield from (pending for source in listed for pending in self.start(_Listed(source)))
        elif snapshot := stored_snapshot(content, path or Path(label), name):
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
        self, label: str, name: str, target: str | StoredPage, files: ExitStack | None = None
    ) -> Pending:
        future = self._browser.submit(target, self._options)
        self._in_flight[future] = files or ExitStack()

        def finished() -> Loaded:
            try:
                rendered = future.result()
                loaded = Loaded(label, Snapshot(name, rendered.page), rendered=rendered)
            except InputError as error:
                loaded = _failed(label, error)
            self._in_flight.pop(future).close()
            return loaded

        return finished


def _label(source: Source) -> str:
    if isinstance(source, str) and _MARKUP.match(source) and not os.path.lexists(source):
        return MARKUP
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return source.name if isinstance(source, Snapshot) else source.url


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
