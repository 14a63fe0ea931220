"""The public functions: from whatever a user names to its rankings."""

import asyncio
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TypedDict, Unpack

from wres.browser.options import BrowserOptions
from wres.browser.rendered import Rendered
from wres.core.errors import InputError, UsageError, WresError
from wres.entities.fields import Knowledge, load_knowledge, name_fields
from wres.model.model import Model, default_model, load_model
from wres.output.extraction import Extraction, Failure, Item, Ranking
from wres.output.joining import joined
from wres.page.labels import LabelledRanking
from wres.page.page import Page
from wres.page.xpath import xpath_of
from wres.ranking import reading, stages
from wres.ranking.continuation import continuation
from wres.ranking.decode import find_rankings
from wres.relevancy.filter import judge
from wres.sources.loader import Loaded, Source, load_sources

AnyPath = str | os.PathLike[str]
# Closing it early closes the browser.
Extractions = Generator[Extraction, None, None]
_BEYOND_DOUBT = 0.9
_MOST_OF_IT = 0.6


class Settings(TypedDict, total=False):
    """What `extract` and its kin take beside their sources. docs/api.md describes each."""

    model: AnyPath | Model | None
    kb: AnyPath | Iterable[AnyPath]
    within: str | None
    min_confidence: float | None
    overlay: AnyPath | None
    options: BrowserOptions | None


def extract(source: Source, **settings: Unpack[Settings]) -> Extraction:
    """The rankings of one address, file or open Playwright page. Raises InputError if it cannot be read."""
    if isinstance(source, list | tuple) or (isinstance(source, str | os.PathLike) and os.path.isdir(source)):
        raise UsageError("extract reads one page. Give a folder or a list to wres.extract_many.")
    job = _Job.of(**settings)
    with closing(job.load([source])) as pages:
        if (loaded := next(pages, None)) is None or next(pages, None) is not None:
            raise UsageError(f"{source}: it does not hold just one page. Give it to wres.extract_many.")
    return job.extraction(loaded, job.overlay)


async def extract_async(source: Source, **settings: Unpack[Settings]) -> Extraction:
    """`extract`, while the event loop goes on. It also takes a page of Playwright's async API."""
    return await asyncio.to_thread(extract, source, **settings)


def extract_many(sources: Source | Iterable[Source], **settings: Unpack[Settings]) -> Extractions:
    """One result a page, in input order, through one browser. A page that fails has an `error`.

    The overlays are numbered: `overlay="seen.png"` writes seen-1.png, seen-2.png and so on.
    """
    job = _Job.of(**settings)
    several = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    path = job.overlay
    return job.extractions(several, (path and path.with_stem(f"{path.stem}-{n}") for n in count(1)))


def extract_alone(source: Source, **settings: Unpack[Settings]) -> Extractions:
    """`extract_many` for one source, whose first overlay keeps the name that it was given."""
    job = _Job.of(**settings)
    path = job.overlay
    overlays = (path and (path if n == 1 else path.with_stem(f"{path.stem}-{n}")) for n in count(1))
    return job.extractions([source], overlays)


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
    return read_page(page, _rankings(page, model, within, min_confidence), source=source, knowledge=knowledge)


def credible(
    page: Page, found: list[LabelledRanking], relevancy: Model | None = None
) -> list[LabelledRanking]:
    """Junk has lists too. The less relevant a page looks, the surer a ranking must be."""
    if not found or found[0].confidence >= _BEYOND_DOUBT:
        return found
    # The filter takes a page that is just two items for too small.
    if sum(len(reading.item_text(page, item)) for item in found[0].items) > _MOST_OF_IT * page.text.length[0]:
        return found
    return found if found[0].confidence + judge(page, relevancy).score >= 1 else []


def _rankings(
    page: Page, model: Model | None, within: Sequence[int] | None, min_confidence: float | None
) -> list[LabelledRanking]:
    found = find_rankings(page, model, within=within, min_confidence=min_confidence)
    # A user's own scope, threshold or model says more about the page than the default filter.
    is_default = model is None or model is default_model(stages.MODEL_KIND)
    return credible(page, found) if is_default and within is None and min_confidence is None else found


def read_page(
    page: Page,
    found: Iterable[LabelledRanking],
    *,
    source: str | None = None,
    knowledge: Knowledge | None = None,
) -> Extraction:
    """The values in rankings that a model found or a user labelled."""
    rankings = tuple(read_ranking(page, ranking, knowledge) for ranking in found)
    return Extraction(page.url if source is None else source, page.url, page.title, rankings)


def read_ranking(page: Page, ranking: LabelledRanking, knowledge: Knowledge | None = None) -> Ranking:
    fields = name_fields(page, ranking, knowledge)
    items = tuple(
        Item(
            position=position,
            xpath=xpath_of(page, item.element),
            text=reading.item_text(page, item),
            title=reading.item_title(page, item),
            description=reading.item_description(page, item),
            thumbnail=reading.item_thumbnail(page, item),
            url=reading.item_url(page, item),
            fields=fields[position - 1],
        )
        for position, item in enumerate(ranking.items, 1)
    )
    title = reading.ranking_title(page, ranking)
    return Ranking(title, ranking.type, ranking.confidence, xpath_of(page, ranking.region), items)


@dataclass(frozen=True)
class _Job:
    """Settings that have been checked and whose files have been read, before any page is loaded."""

    model: Model
    knowledge: Knowledge
    min_confidence: float | None
    overlay: Path | None
    options: BrowserOptions

    @classmethod
    def of(
        cls,
        model: AnyPath | Model | None = None,
        kb: AnyPath | Iterable[AnyPath] = (),
        within: str | None = None,
        min_confidence: float | None = None,
        overlay: AnyPath | None = None,
        options: BrowserOptions | None = None,
    ) -> "_Job":
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise UsageError(f"a confidence of {min_confidence} is out of range. Give one from 0 to 1.")
        if overlay is not None:
            from wres.output.overlay import check_overlay_name

            check_overlay_name(overlay)
        if not isinstance(model, Model):
            model = default_model(stages.MODEL_KIND) if model is None else load_model(Path(model))
        model.expect(stages.MODEL_KIND, stages.FEATURE_SET, stages.FEATURE_VERSION)
        knowledge = load_knowledge(map(Path, [kb] if isinstance(kb, str | os.PathLike) else kb))
        options = options or BrowserOptions()
        options = replace(options, within=within or options.within, screenshot=overlay is not None)
        return cls(model, knowledge, min_confidence, None if overlay is None else Path(overlay), options)

    def load(self, sources: Iterable[Source]) -> Generator[Loaded, None, None]:
        yield from load_sources(sources, self.options)

    def extractions(self, sources: Iterable[Source], overlays: Iterable[Path | None]) -> Extractions:
        with closing(self.load(sources)) as pages:
            for loaded, overlay in zip(pages, overlays, strict=False):
                try:
                    extraction = self.extraction(loaded, overlay)
                except InputError as error:
                    extraction = Extraction(loaded.source, error=Failure.of(error))
                except (WresError, OSError):
                    raise
                except Exception as error:
                    # One odd page must not cost a batch its other pages.
                    message = f"{loaded.source}: Wres failed on this page ({error!r}). Please report it."
                    extraction = Extraction(loaded.source, error=Failure("internal", message))
                yield extraction

    def extraction(self, loaded: Loaded, overlay: Path | None) -> Extraction:
        page = loaded.required().page
        rendered = loaded.rendered or Rendered(page)
        found = self._find(rendered)
        if overlay:
            from wres.output.overlay import LABEL_COLOURS, ranking_marks, write_overlay

            write_overlay(overlay, page, ranking_marks(found), rendered.screenshot, LABEL_COLOURS)
        extraction = read_page(page, found, source=loaded.source, knowledge=self.knowledge)
        notes = [note for each in (rendered, *rendered.following) for note in each.notes]
        if found and rendered.following:
            best, *others = extraction.rankings
            further = self._further_items(page, found[0], rendered.following, notes)
            extraction = replace(extraction, rankings=(joined(best, further), *others))
        return replace(extraction, notes=tuple(notes))

    def _find(self, rendered: Rendered) -> list[LabelledRanking]:
        return _rankings(rendered.page, self.model, rendered.within, self.min_confidence)

    def _further_items(
        self, first: Page, ranking: LabelledRanking, following: Iterable[Rendered], notes: list[str]
    ) -> Iterator[Sequence[Item]]:
        for rendered in following:
            page = rendered.page
            if more := continuation(first, ranking, page, self._find(rendered)):
                yield read_ranking(page, more, self.knowledge).items
            else:
                notes.append(f"the ranking does not go on at {page.url}")
