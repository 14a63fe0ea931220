"""The public functions: from whatever a user names to its rankings."""

import asyncio
import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from wres.collection.crawling.settings import CrawlSettings
from wres.collection.output.json_ld import CONTEXT, web_page
from wres.core.errors import UsageError
from wres.extraction.extractor import AnyPath, Extractions, Extractor
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.recipe.examples import Examples
from wres.extraction.recipe.file import Recipe
from wres.extraction.results.extraction import Extraction
from wres.learning.model.model import Model
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Rendered
from wres.loading.sources.loader import Loaded, Source, load_sources
from wres.page.page import Page

_DELAY = CrawlSettings.delay


class Settings(TypedDict, total=False):
    """What `extract` and its kin take beside their sources. docs/api.md describes each."""

    model: AnyPath | Model | None
    features: AnyPath | None
    recipe: AnyPath | Recipe | None
    kb: AnyPath | Iterable[AnyPath] | None
    within: str | None
    min_confidence: float | None
    ranking: int | None
    overlay: AnyPath | None
    options: BrowserOptions | None


def extract(
    source: Source, *, details: bool = False, delay: float = _DELAY, **settings: Unpack[Settings]
) -> Extraction:
    """The rankings of one address, file or open Playwright page. Raises InputError if it cannot be read."""
    extractor = Extractor.load(**settings)

    def found() -> Extractions:
        yield extractor.extract_loaded(one_page(source, extractor.options, "Give it to wres.extract_many."))

    [extraction] = _with_details(found(), extractor, delay) if details else found()
    return extraction


async def extract_async(
    source: Source, *, details: bool = False, delay: float = _DELAY, **settings: Unpack[Settings]
) -> Extraction:
    """`extract`, while the event loop goes on. It also takes a page of Playwright's async API."""
    return await asyncio.to_thread(extract, source, details=details, delay=delay, **settings)


def extract_many(
    sources: Source | Iterable[Source],
    *,
    details: bool = False,
    delay: float = _DELAY,
    **settings: Unpack[Settings],
) -> Extractions:
    """One result a page, in input order, through one browser. A page that fails has an `error`.

    The overlays are numbered: `overlay="seen.png"` writes seen-1.png, seen-2.png and so on.
    """
    several = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    extractor = Extractor.load(**settings)
    found = extractor.extract_many(several)
    return _with_details(found, extractor, delay) if details else found


def _with_details(found: Extractions, extractor: Extractor, delay: float) -> Extractions:
    from wres.collection.crawling.details import with_details

    with closing(found):
        yield from with_details(found, extractor.knowledge, extractor.options, delay)


def entities(
    source: Source,
    *,
    json_ld: bool = False,
    model: AnyPath | Model | None = None,
    features: AnyPath | None = None,
    kb: AnyPath | Iterable[AnyPath] | None = None,
    options: BrowserOptions | None = None,
) -> dict[str, Any]:
    """One whole page as nested objects, as `wres entities` writes it. Raises InputError as `extract` does."""
    extractor = Extractor.load(model=model, features=features, kb=kb, options=options)
    loaded = one_page(source, extractor.options, "Give wres.entities one page at a time.")
    line = {"source": loaded.source, **extractor.entities(loaded.required().page)}
    return {"@context": CONTEXT, "@graph": [web_page(line, extractor.knowledge)]} if json_ld else line


def make_recipe(source: Source, examples: Examples | None = None, **settings: Unpack[Settings]) -> Recipe:
    """The page's list and columns. `examples` gives, by name, one or more values as the page shows them."""
    extractor = Extractor.load(**settings)
    return extractor.make_recipe(
        one_page(source, extractor.options, "Make a recipe from one page."), examples or {}
    )


def extract_page(
    page: Page,
    *,
    source: str | None = None,
    model: Model | None = None,
    knowledge: Knowledge | None = None,
    within: Sequence[int] | None = None,
    min_confidence: float | None = None,
) -> Extraction:
    """The rankings of a page that is already measured. `source` is the page's address unless given."""
    extractor = Extractor.load(model=model, min_confidence=min_confidence)
    extractor = replace(extractor, knowledge=knowledge or extractor.knowledge)
    return extractor.extract(Rendered(page, within=None if within is None else tuple(within)), source)


def one_page(source: Source, options: BrowserOptions, cure: str) -> Loaded:
    if isinstance(source, list | tuple) or (isinstance(source, str | os.PathLike) and os.path.isdir(source)):
        raise UsageError(f"a folder or a list is more than one page. {cure}")
    with closing(load_sources([source], options)) as pages:
        if (loaded := next(pages, None)) is None or next(pages, None) is not None:
            raise UsageError(f"{source}: it does not hold just one page. {cure}")
    return loaded
