"""From a page to its result. The commands, the API, the crawler and the evaluator all use this class.

Recipes, overviews and whole-page objects are imported on first use, which shortens the start of a plain run.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from wres.core.errors import InputError, UsageError, WresError, suggestion
from wres.core.tuning import tuned_for_pages
from wres.extraction.candidates import candidate_lists
from wres.extraction.fields import Fields
from wres.extraction.knowledge import Knowledge, load_knowledge
from wres.extraction.parallel import DecoderPool
from wres.extraction.ranking import stages
from wres.extraction.ranking.continuation import continuation
from wres.extraction.ranking.finding import MAX_RANKINGS, find_rankings
from wres.extraction.reading import read_ranking
from wres.extraction.relevancy import filter as relevancy
from wres.extraction.results.extraction import Extraction, Failure, Item, Ranking
from wres.extraction.results.joining import joined
from wres.extraction.results.rows import RecipeColumn
from wres.features.own import load_own_features
from wres.learning.model.model import Model, default_model, load_model
from wres.learning.model.stage import MODEL_KIND
from wres.loading.browser.browser import Browser
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Rendered
from wres.loading.sources.labelled import with_labels
from wres.loading.sources.loader import HasList, Loaded, Source, load_sources
from wres.page.labels import LabelledRanking
from wres.page.page import Page

if TYPE_CHECKING:
    from wres.extraction.objects.blocks import Json
    from wres.extraction.overview import Overview
    from wres.extraction.recipe.file import Recipe
    from wres.extraction.recipe.make import Corrections

AnyPath = str | os.PathLike[str]
# Closing it early stops the pages that are still loading.
Extractions = Generator[Extraction, None, None]
_SETTINGS = (
    *("model", "features", "recipe", "kb", "filter_model"),
    *("min_confidence", "ranking", "limit", "overlay", "options"),
)
_BROWSER_SETTINGS = tuple(each.name for each in fields(BrowserOptions) if each.name != "screenshot")


@dataclass(frozen=True)
class Extractor:
    """Models and settings, checked before any page is loaded. docs/api.md describes the settings."""

    model: Model = field(default_factory=lambda: default_model(MODEL_KIND))
    knowledge: Knowledge = field(default_factory=load_knowledge)
    # The user's own, for a crawl. None stands for the default.
    filter: relevancy.Filter | None = None
    recipe: Recipe | None = None
    min_confidence: float | None = None
    ranking: int | None = None
    limit: int | None = None
    overlay: Path | None = None
    options: BrowserOptions = field(default_factory=BrowserOptions)

    def __post_init__(self) -> None:
        self.model.expect(MODEL_KIND, stages.FEATURE_SET, stages.FEATURE_VERSION)
        if self.ranking is not None and self.ranking < 1:
            raise UsageError("--ranking must be at least 1.")
        if self.limit is not None and self.limit < 1:
            raise UsageError("--limit must be at least 1.")
        if self.recipe and (self.ranking or self.options.within or self.min_confidence is not None):
            raise UsageError("a recipe names its list. Leave --ranking, --within and --min-confidence out.")
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise UsageError("--min-confidence must be from 0 to 1.")
        if self.overlay is not None:
            from wres.extraction.results.overlay import check_overlay_name

            check_overlay_name(self.overlay)

    @classmethod
    def load(cls, **settings: Any) -> Self:
        """From the settings of docs/api.md. The files that they name are read now."""
        return cls(**_fields_for(settings, None))

    def given(self, **settings: Any) -> Self:
        """A copy with some settings changed, which keeps the models that are already loaded."""
        return replace(self, **_fields_for(settings, self))

    @property
    def recipe_columns(self) -> tuple[RecipeColumn, ...]:
        columns = self.recipe.columns if self.recipe else ()
        return tuple(RecipeColumn(each.name, each.type, each.label) for each in columns)

    @tuned_for_pages()
    def find(self, page: Page, within: Sequence[int] | None = None) -> list[LabelledRanking]:
        """The page's rankings as elements, best first."""
        return find_rankings(page, self.model, within=within, min_confidence=self.min_confidence)

    @tuned_for_pages()
    def read(self, page: Page, ranking: LabelledRanking, fields: Sequence[Fields] | None = None) -> Ranking:
        """The values in a ranking that was found, or that a user labelled. `fields` replaces the model's."""
        return read_ranking(page, ranking, self.knowledge, self.model, fields)

    @tuned_for_pages()
    def extract(self, rendered: Rendered | Page, source: str | None = None) -> Extraction:
        """The result for a measured page and those that follow it. `source` is its address unless given."""
        rendered = Rendered(rendered) if isinstance(rendered, Page) else rendered
        page, notes = rendered.page, list[str]()
        source = page.url if source is None else source
        with _about(source):
            found, rankings = self._rankings(rendered, notes)
        if self.overlay:
            from wres.extraction.results.overlay import LABEL_COLOURS, ranking_marks, write_overlay

            write_overlay(self.overlay, page, ranking_marks(found), rendered.screenshot, LABEL_COLOURS)
        if found and rendered.has_next_page and rendered.fetched_at and not self.options.follow:
            notes.append("the list has a next page. Add --follow N to read up to N further pages.")
        extraction = Extraction(
            source,
            page.url,
            page.title,
            tuple(rankings),
            notes=tuple(notes),
            fetched_at=rendered.fetched_at,
            recipe_columns=self.recipe_columns,
            failed_request=rendered.failed_request,
            has_next_page=bool(found) and rendered.has_next_page,
        )
        if found and rendered.following:
            extraction = self._with_next_pages(extraction, rendered, found[0])
        for gap in rendered.gaps:
            extraction = extraction.lacking("next-page" if gap.is_failure else "more-items", gap.message)
        if rendered.failed_request and not extraction.items:
            extraction = extraction.lacking("next-page", rendered.failed_request)
        if len(found) >= MAX_RANKINGS:
            note = f"only the first {MAX_RANKINGS} lists are returned. Choose others with --within."
            extraction = extraction.lacking("more-rankings", note)
        # What was computed refers back to the page, so only the slower cycle collector would free it.
        for each in (rendered, *rendered.following):
            each.page.forget()
        return _limited(extraction, self.limit)

    def _rankings(self, rendered: Rendered, notes: list[str]) -> tuple[list[LabelledRanking], list[Ranking]]:
        page = rendered.page
        if self.recipe:
            from wres.extraction.recipe.apply import apply_recipe

            applied = apply_recipe(page, self.recipe, self.knowledge, self.model)
            notes += applied.notes
            return [applied.ranking], [applied.result]
        found = self._chosen(page, rendered.within)
        return found, [self.read(page, ranking) for ranking in found]

    def _chosen(self, page: Page, within: Sequence[int] | None) -> list[LabelledRanking]:
        """The page's rankings, or the one list that the user chose by its number."""
        return [self._numbered(page, within)[self.ranking - 1]] if self.ranking else self.find(page, within)

    def _numbered(self, page: Page, within: Sequence[int] | None) -> list[LabelledRanking]:
        """The candidate lists, at least as far as the one that the user chose."""
        lists = self.find(page, within)
        if not self.ranking or len(lists) < self.ranking:
            lists = candidate_lists(page, self.model, lists, within)
        if self.ranking and len(lists) < self.ranking:
            message = f"it has no list {self.ranking}, only {len(lists)}. `wres inspect` shows them."
            raise InputError(message, kind="no-ranking")
        return lists

    def _with_next_pages(
        self, extraction: Extraction, first: Rendered, ranking: LabelledRanking
    ) -> Extraction:
        """The list ends at the first page that lacks it, since later positions would be wrong."""
        pages, notes = [], list[str]()
        for number, rendered in enumerate(first.following, 2):
            if not (items := self._next_items(first.page, ranking, rendered, notes)):
                note = f"page {number} of the list, {rendered.page.url}, came back without the list."
                extraction = extraction.lacking("next-page", note)
                break
            pages.append(items)
        main, *others = extraction.rankings
        return replace(extraction, rankings=(joined(main, pages), *others), notes=(*extraction.notes, *notes))

    def _next_items(
        self, first: Page, ranking: LabelledRanking, rendered: Rendered, notes: list[str]
    ) -> Sequence[Item]:
        page, own = rendered.page, list[str]()
        if not self.recipe:
            more = continuation(first, ranking, page, self.find(page, rendered.within))
            return self.read(page, more).items if more else ()
        try:
            items = self._rankings(rendered, own)[1][0].items
        except InputError as error:
            items, own = (), [str(error)]
        notes += [f"at {page.url}, {note}" for note in own]
        return items

    @tuned_for_pages()
    def inspect(self, loaded: Loaded) -> Overview:
        """The page's candidate lists, or the one that `ranking` chooses, each with all of its columns."""
        from wres.extraction.overview import overview_of

        page, within = loaded.required().page, loaded.rendered.within if loaded.rendered else None
        with _about(loaded.source):
            lists = self._numbered(page, within)
        return overview_of(loaded.source, page, lists, self.knowledge, self.model, self.ranking)

    @tuned_for_pages()
    def make_recipe(self, loaded: Loaded, corrections: Corrections) -> Recipe:
        """From the page's labels, or else from what the model finds. The corrections overrule both."""
        from wres.extraction.recipe.make import make_recipe

        snapshot = with_labels(loaded.required(), Path(loaded.source))
        page, labelled = snapshot.page, snapshot.labels.ranking
        within = loaded.rendered.within if loaded.rendered else None
        with _about(loaded.source):
            found = (
                [labelled] if labelled and labelled.items and not self.ranking else self._chosen(page, within)
            )
            return make_recipe(page, found, self.knowledge, self.model, corrections)

    def has_list(self, rendered: Rendered) -> bool:
        """Whether a saved page has its list without its scripts, which would only add the items again."""
        if not self.recipe:
            return bool(self.find(rendered.page, rendered.within))
        try:
            return bool(self._rankings(rendered, [])[1][0].items)
        except InputError:
            return False

    def load_one(
        self, source: Source, cure: str, browser: Browser | None = None, has_list: HasList | None = None
    ) -> Loaded:
        """The page of a source that must hold exactly one. `cure` ends the error if it holds several."""
        is_folder = isinstance(source, str | os.PathLike) and os.path.isdir(source)
        if is_folder or isinstance(source, list | tuple):
            raise UsageError(f"a folder or a list is more than one page. {cure}")
        pages = load_sources([source], self.options, browser=browser, has_list=has_list or self.has_list)
        with closing(pages):
            if (loaded := next(pages, None)) is None or next(pages, None) is not None:
                raise UsageError(f"this source does not hold exactly one page. {cure}")
        return loaded

    def extract_one(self, source: Source, cure: str, browser: Browser) -> Extraction:
        """Raises the error of a source that could not be read."""
        loaded = self.load_one(source, cure, browser, _decide_later)
        if not loaded.with_scripts:
            return self.extract_loaded(loaded)
        with suppress(InputError):
            if (extraction := self.extract_loaded(loaded)).items:
                return extraction
        return self.extract_loaded(loaded.with_scripts())

    def extract_loaded(self, loaded: Loaded) -> Extraction:
        """Raises the error of a source that could not be read."""
        return self.extract(loaded.rendered or loaded.required().page, loaded.source)

    def extract_many(
        self,
        sources: Iterable[Source],
        *,
        first_overlay_as_named: bool = False,
        browser: Browser | None = None,
    ) -> Extractions:
        """One result per page, in input order, through one browser. A page that fails has an `error`."""
        with ExitStack() as stack:
            browser = browser or stack.enter_context(Browser(self.options))
            pages = load_sources(sources, self.options, browser=browser, has_list=_decide_later)
            stack.enter_context(closing(pages))
            pool = stack.enter_context(closing(DecoderPool(self)))
            in_pool: deque[tuple[Loaded, Path | None]] = deque()

            def tasks() -> Iterator[tuple[Loaded, Path | None]]:
                for number, loaded in enumerate(pages, 1):
                    overlay = self.overlay
                    if overlay and not (first_overlay_as_named and number == 1):
                        overlay = overlay.with_stem(f"{overlay.stem}-{number}")
                    in_pool.append((loaded, overlay))
                    yield replace(loaded, with_scripts=None), overlay

            for extraction in pool.map(Extractor._result_or_error, tasks()):
                loaded, overlay = in_pool.popleft()
                if loaded.with_scripts and not extraction.items:
                    yield pool.call(Extractor._result_or_error, (loaded.with_scripts(), overlay))
                else:
                    yield extraction

    def _result_or_error(self, task: tuple[Loaded, Path | None]) -> Extraction:
        loaded, overlay = task
        try:
            return replace(self, overlay=overlay).extract_loaded(loaded)
        except InputError as error:
            failure = Failure.of(error)
        except (WresError, OSError):
            raise
        except Exception as error:
            # One odd page must not cost a batch its other pages.
            message = f"{loaded.source}: Wres failed on this page ({error!r}). Please report it."
            failure = Failure("internal", message)
        return Extraction(loaded.source, error=failure, recipe_columns=self.recipe_columns)

    @tuned_for_pages()
    def entities(self, page: Page) -> Json:
        """The whole page as nested objects."""
        from wres.extraction.objects.page_objects import page_objects

        return page_objects(page, self.find(page), self.model, self.knowledge)


def _decide_later(_: Rendered) -> bool:
    """In place of `has_list`, where the result will tell: no page is then searched for lists twice."""
    return True


@contextmanager
def _about(source: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}", kind=error.kind) from None


def _limited(extraction: Extraction, limit: int | None) -> Extraction:
    if limit is None or all(len(each.items) <= limit for each in extraction.rankings):
        return extraction
    rankings = tuple(replace(each, items=each.items[:limit]) for each in extraction.rankings)
    note = f"only the first {limit} items of a list are returned, because of --limit."
    return replace(extraction, rankings=rankings).lacking("more-items", note)


def _fields_for(settings: Mapping[str, Any], base: Extractor | None) -> dict[str, Any]:
    """The fields of an Extractor that the settings change. A setting of None changes nothing."""
    known = (*_SETTINGS, *_BROWSER_SETTINGS)
    if unknown := next((name for name in settings if name not in known), None):
        raise UsageError(f"there is no setting {unknown!r}. {suggestion(unknown, known)}")
    given = {name: value for name, value in settings.items() if value is not None}
    changed: dict[str, Any] = {
        name: given[name] for name in ("min_confidence", "ranking", "limit") if name in given
    }
    model = given.get("model") or (base.model if base else default_model(MODEL_KIND))
    model = model if isinstance(model, Model) else load_model(Path(model))
    features = load_own_features(os.fspath(given["features"])) if "features" in given else None
    changed["model"] = model.given(features)
    if recipe := given.get("recipe"):
        from wres.extraction.recipe.file import Recipe, load_recipe

        changed["recipe"] = recipe if isinstance(recipe, Recipe) else load_recipe(Path(recipe))
    if "kb" in given:
        changed["knowledge"] = load_knowledge(paths_of(given["kb"]))
    if "filter_model" in given:
        changed["filter"] = relevancy.load_filter(given["filter_model"])
    changed["overlay"] = Path(given["overlay"]) if "overlay" in given else base and base.overlay
    options = _browser_options(given, base.options if base else BrowserOptions())
    return changed | {"options": replace(options, screenshot=changed["overlay"] is not None)}


def _browser_options(given: Mapping[str, Any], base: BrowserOptions) -> BrowserOptions:
    """An `options` object changes only what it sets, so that a call cannot lose its session's proxy."""
    defaults = vars(BrowserOptions())
    changed = (
        {n: v for n, v in vars(given["options"]).items() if v != defaults[n]} if "options" in given else {}
    )
    changed |= {name: given[name] for name in _BROWSER_SETTINGS if name in given}
    if "login_state" in changed:
        changed["login_state"] = Path(changed["login_state"])
    return replace(base, **changed)


def paths_of(named: AnyPath | Iterable[AnyPath] | None) -> list[Path]:
    return list(map(Path, [named] if isinstance(named, str | os.PathLike) else named or ()))
