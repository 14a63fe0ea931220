"""The Python API. A `Session` does the work, and the plain functions share one session.

Each function imports what it needs, so that comparing two files loads neither a model nor Playwright.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Self, TypedDict, Unpack

from wres.core.errors import UsageError
from wres.core.tuning import tuned_for_pages

if TYPE_CHECKING:
    from wres.collection.compare.aliases import AliasSource
    from wres.collection.compare.comparison import Change
    from wres.collection.compare.merging import MergedItem
    from wres.collection.compare.sources import Extract, RankingSource
    from wres.collection.compare.watching import Changes
    from wres.collection.crawling.crawler import Crawl
    from wres.extraction.extractor import AnyPath, Extractions, Extractor
    from wres.extraction.overview import Overview
    from wres.extraction.recipe.examples import Examples
    from wres.extraction.recipe.file import Recipe
    from wres.extraction.results.extraction import Extraction
    from wres.learning.model.model import Model
    from wres.loading.browser.browser import Browser
    from wres.loading.browser.options import BrowserOptions
    from wres.loading.sources.loader import Loaded, Source


class Settings(TypedDict, total=False):
    """The keywords that a session and every function take. docs/api.md describes each."""

    model: AnyPath | Model | None
    features: AnyPath | None
    recipe: AnyPath | Recipe | None
    kb: AnyPath | Iterable[AnyPath] | None
    within: str | None
    min_confidence: float | None
    ranking: int | None
    limit: int | None
    overlay: AnyPath | None
    details: bool
    delay: float
    # The fields of BrowserOptions, as one object or one by one.
    options: BrowserOptions | None
    viewport: tuple[int, int]
    timeout: float
    patience: float
    offline: bool
    online: bool
    base_url: str | None
    proxy: str | None
    user_agent: str | None
    locale: str | None
    headers: Mapping[str, str]
    login_state: AnyPath | None
    wait_for: str | None
    scripts: bool
    scroll: bool
    max_loads: int
    follow: int
    tabs: int
    executable: str | None


class Session:
    """Keeps a browser and the loaded models between calls. Threads may share it.

    The settings are the defaults of every call, and a call's own keywords override them.
    """

    @tuned_for_pages()
    def __init__(self, **settings: Unpack[Settings]) -> None:
        from wres.extraction.extractor import Extractor

        self._settings: dict[str, Any] = dict(settings)
        self._extractor = Extractor.load(**_for_extractor(settings))
        self._is_closed = False
        self._forget_browsers()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the browser. A session that is never closed stops it when the program exits."""
        self._leave_parent_alone()
        with self._lock:
            self._is_closed = True
            while self._browsers:
                self._browsers.popitem()[1].close()

    def extract(self, source: Source, **settings: Unpack[Settings]) -> Extraction:
        """The rankings of one address, file, HTML string or open Playwright page.

        Raises InputError if the source cannot be read.
        """
        extractor = self._extractor_for(settings)

        def found() -> Extractions:
            with self._fresh_browser(extractor) as browser:
                extraction = extractor.extract_one(source, "Give it to extract_many.", browser)
            yield extraction

        [extraction] = self._with_details(found(), extractor, [source], settings)
        return extraction

    async def extract_async(self, source: Source, **settings: Unpack[Settings]) -> Extraction:
        """`extract` without blocking the event loop. It also takes a page of Playwright's async API."""
        import asyncio

        return await asyncio.to_thread(self.extract, source, **settings)

    def extract_many(self, sources: Source | Iterable[Source], **settings: Unpack[Settings]) -> Extractions:
        """One result per page, in input order. A page that fails has an `error`.

        The overlays are numbered: `overlay="seen.png"` writes seen-1.png, seen-2.png and so on.
        """
        from wres.loading.sources.loader import expand_folders

        several = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
        extractor = self._extractor_for(settings)
        if (self._settings | settings).get("details"):
            # The detail pages need the passwords in the addresses.
            several = expand_folders(several)

        def found() -> Extractions:
            with self._fresh_browser(extractor) as browser:
                # A generator may be left suspended for good, so it does not count as a running call.
                results = extractor.extract_many(several, browser=browser)
            with closing(results):
                for extraction in results:
                    yield extraction
                    self._check_open()

        return self._with_details(found(), extractor, several, settings)

    def entities(
        self, source: Source, *, json_ld: bool = False, **settings: Unpack[Settings]
    ) -> dict[str, Any]:
        """One whole page as nested objects, as `wres entities` writes it."""
        from wres.collection.output.json_ld import CONTEXT, web_page

        extractor = self._extractor_for(settings)
        loaded = self._load(source, extractor, "Give entities one page at a time.")
        line = {"source": loaded.source, **extractor.entities(loaded.required().page)}
        return {"@context": CONTEXT, "@graph": [web_page(line, extractor.knowledge)]} if json_ld else line

    def inspect(self, source: Source, **settings: Unpack[Settings]) -> Overview:
        """The page's candidate lists, numbered as `ranking` takes them, each with all of its columns."""
        extractor = self._extractor_for(settings)
        return extractor.inspect(self._load(source, extractor, "Inspect one page at a time."))

    def make_recipe(
        self,
        source: Source,
        examples: Examples | None = None,
        *,
        rename: Mapping[str, str] | None = None,
        drop: str | Iterable[str] = (),
        without: str | Iterable[str] = (),
        **settings: Unpack[Settings],
    ) -> Recipe:
        """The page's list and columns, with the corrections that docs/recipes.md describes."""
        from wres.extraction.recipe.make import Corrections

        extractor = self._extractor_for(settings)
        loaded = self._load(source, extractor, "Make a recipe from one page.")
        return extractor.make_recipe(loaded, Corrections(examples or {}, rename or {}, drop, without))

    def merge(self, *sources: RankingSource | Iterable[RankingSource], **keywords: Any) -> list[MergedItem]:
        """`wres.merge`, with this session's browser and settings."""
        return merge(*sources, session=self, **keywords)

    def diff(
        self,
        old: RankingSource | Iterable[RankingSource],
        new: RankingSource | Iterable[RankingSource],
        **keywords: Any,
    ) -> list[Change]:
        """`wres.diff`, with this session's browser and settings."""
        return diff(old, new, session=self, **keywords)

    def watch(self, sources: Source | Iterable[Source], state: AnyPath, **keywords: Any) -> Changes:
        """`wres.watch`, with this session's browser and settings."""
        return watch(sources, state, session=self, **keywords)

    def crawl(self, seeds: AnyPath | Iterable[str], out: AnyPath, **settings: Any) -> Crawl:
        """`wres.crawl` with the session's settings. A crawl has a browser of its own."""
        from wres.collection.crawling.crawler import crawl

        return crawl(seeds, out, **self._settings | settings)

    def _extractor_for(self, settings: Mapping[str, Any]) -> Extractor:
        return self._extractor.given(**_for_extractor(settings))

    def _load(self, source: Source, extractor: Extractor, cure: str) -> Loaded:
        with self._fresh_browser(extractor) as browser:
            return extractor.load_one(source, cure, browser)

    def _with_details(
        self, found: Extractions, extractor: Extractor, sources: Iterable[Source], own: Mapping[str, Any]
    ) -> Extractions:
        settings = {**self._settings, **own}
        if not settings.get("details"):
            return found
        from wres.collection.crawling.details import with_details
        from wres.collection.crawling.settings import CrawlSettings

        return with_details(found, extractor, settings.get("delay", CrawlSettings.delay), sources=sources)

    @contextmanager
    def _fresh_browser(self, extractor: Extractor) -> Iterator[Browser]:
        """Without the cookies and cache of earlier calls. Chromium starts only when a page needs it."""
        from wres.loading.browser.browser import Browser

        self._leave_parent_alone()
        with self._lock:
            self._check_open()
            if (key := extractor.options.launch_key) not in self._browsers:
                self._browsers[key] = Browser(extractor.options).__enter__()
            browser = self._browsers[key]
            if not self._running_calls:
                browser.forget()
            self._running_calls += 1
        try:
            yield browser
        finally:
            with self._lock:
                self._running_calls -= 1

    def _check_open(self) -> None:
        if self._is_closed:
            raise UsageError("this session is closed. Use its results inside its `with` block.")

    def _leave_parent_alone(self) -> None:
        """A forked process has no thread to drive its parent's browser, so it starts its own."""
        if self._process != os.getpid():
            self._forget_browsers()

    def _forget_browsers(self) -> None:
        self._browsers: dict[Hashable, Browser] = {}
        self._lock, self._process = threading.Lock(), os.getpid()
        self._running_calls = 0


def _for_extractor(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in ("details", "delay")}


@cache
def _shared_session() -> Session:
    return Session()


def extract(source: Source, **settings: Unpack[Settings]) -> Extraction:
    """The rankings of one address, file, HTML string or open Playwright page.

    Raises InputError if the source cannot be read.
    """
    return _shared_session().extract(source, **settings)


async def extract_async(source: Source, **settings: Unpack[Settings]) -> Extraction:
    """`extract` without blocking the event loop. It also takes a page of Playwright's async API."""
    import asyncio

    return await asyncio.to_thread(extract, source, **settings)


def extract_many(sources: Source | Iterable[Source], **settings: Unpack[Settings]) -> Extractions:
    """One result per page, in input order. A page that fails has an `error`."""
    return _shared_session().extract_many(sources, **settings)


def entities(source: Source, *, json_ld: bool = False, **settings: Unpack[Settings]) -> dict[str, Any]:
    """One whole page as nested objects, as `wres entities` writes it."""
    return _shared_session().entities(source, json_ld=json_ld, **settings)


def inspect(source: Source, **settings: Unpack[Settings]) -> Overview:
    """The page's candidate lists, numbered as `ranking` takes them, each with all of its columns."""
    return _shared_session().inspect(source, **settings)


def make_recipe(
    source: Source,
    examples: Examples | None = None,
    *,
    rename: Mapping[str, str] | None = None,
    drop: str | Iterable[str] = (),
    without: str | Iterable[str] = (),
    **settings: Unpack[Settings],
) -> Recipe:
    """The page's list and columns, with the corrections that docs/recipes.md describes."""
    return _shared_session().make_recipe(
        source, examples, rename=rename, drop=drop, without=without, **settings
    )


def _compared(
    sides: Iterable[Any], session: Session | None, settings: Settings
) -> tuple[list[list[RankingSource]], Extract]:
    """The sources of each side, and the function that reads the pages among them."""
    from wres.collection.compare.sources import check_headers, several

    listed = [several(side) for side in sides]
    sources = (source for side in listed for source in side)
    check_headers(sources, lambda: (session or _shared_session())._extractor_for(settings).options)
    return listed, partial(session.extract_many if session else extract_many, **settings)


def merge(
    *sources: RankingSource | Iterable[RankingSource],
    method: str = "borda",
    all_rankings: bool = False,
    column: str | None = None,
    aliases: AliasSource | None = None,
    session: Session | None = None,
    **settings: Unpack[Settings],
) -> list[MergedItem]:
    """One ranking from several files, pages or results."""
    from wres.collection.compare import merging

    sides, pages = _compared(sources, session, settings)
    return merging.merge(
        *sides, method=method, all_rankings=all_rankings, column=column, aliases=aliases, extract=pages
    )


def diff(
    old: RankingSource | Iterable[RankingSource],
    new: RankingSource | Iterable[RankingSource],
    *,
    only: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    all_rankings: bool = False,
    column: str | None = None,
    aliases: AliasSource | None = None,
    session: Session | None = None,
    **settings: Unpack[Settings],
) -> list[Change]:
    """What entered, left, moved or changed. Each side is a file that Wres wrote, pages, or results."""
    from wres.collection.compare import changes

    (old, new), pages = _compared([old, new], session, settings)
    return changes.diff(
        old,
        new,
        only=only,
        ignore=ignore,
        all_rankings=all_rankings,
        column=column,
        aliases=aliases,
        extract=pages,
    )


def watch(
    sources: Source | Iterable[Source],
    state: AnyPath,
    *,
    only: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    all_rankings: bool = False,
    aliases: AliasSource | None = None,
    session: Session | None = None,
    **settings: Unpack[Settings],
) -> Changes:
    """What changed on the pages since the last call with this state file. The first call reports nothing."""
    from wres.collection.compare import watching

    with closing((session or _shared_session()).extract_many(sources, **settings)) as found:
        return watching.watch(
            found, state, only=only, ignore=ignore, all_rankings=all_rankings, aliases=aliases
        )
