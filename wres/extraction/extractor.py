"""The one way from a page to its result. Commands, functions, the crawler and the evaluator all take it."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from wres.core.errors import InputError, UsageError, WresError
from wres.extraction.fields.fields import Fields
from wres.extraction.fields.knowledge import Knowledge, load_knowledge
from wres.extraction.objects.blocks import Json
from wres.extraction.objects.page_objects import page_objects
from wres.extraction.ranking import stages
from wres.extraction.ranking.decode.continuation import continuation
from wres.extraction.ranking.decode.rankings import MOST_RANKINGS, find_rankings
from wres.extraction.reading import read_ranking
from wres.extraction.recipe.apply import apply_recipe
from wres.extraction.recipe.examples import Examples, list_holding, located
from wres.extraction.recipe.file import Recipe, load_recipe
from wres.extraction.recipe.make import recipe_of
from wres.extraction.relevancy import filter as relevancy
from wres.extraction.results.extraction import Extraction, Failure, Item, Missing, Ranking
from wres.extraction.results.joining import joined
from wres.features.own import load_own_features
from wres.learning.model.model import Model, default_model, load_model
from wres.learning.model.stage import MODEL_KIND
from wres.loading.browser.browser import Browser
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Rendered
from wres.loading.sources.labelled import with_labels
from wres.loading.sources.loader import Loaded, Source, load_sources
from wres.page.labels import LabelledRanking
from wres.page.page import Page

AnyPath = str | os.PathLike[str]
# Closing it early closes the browser.
Extractions = Generator[Extraction, None, None]
_BEYOND_DOUBT = 0.75
_MOST_OF_IT = 0.6
_ALBUM = 10


@dataclass(frozen=True)
class Extractor:
    """Models and settings, checked before any page is loaded. docs/api.md describes the settings."""

    model: Model = field(default_factory=lambda: default_model(MODEL_KIND))
    knowledge: Knowledge = field(default_factory=load_knowledge)
    # None takes every page as relevant.
    filter: relevancy.Filter | None = field(default_factory=lambda: default_model(relevancy.KIND))
    recipe: Recipe | None = None
    min_confidence: float | None = None
    ranking: int | None = None
    overlay: Path | None = None
    options: BrowserOptions = field(default_factory=BrowserOptions)

    def __post_init__(self) -> None:
        self.model.expect(MODEL_KIND, stages.FEATURE_SET, stages.FEATURE_VERSION)
        if self.ranking is not None and self.ranking < 1:
            raise UsageError(f"there is no ranking {self.ranking}. They are counted from 1.")
        if self.recipe and (self.ranking or self.options.within or self.min_confidence is not None):
            raise UsageError("a recipe names its list. Leave --ranking, --within and --min-confidence out.")
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise UsageError(f"a confidence of {self.min_confidence} is out of range. Give one from 0 to 1.")
        if self.overlay is not None:
            from wres.extraction.results.overlay import check_overlay_name

            check_overlay_name(self.overlay)

    @classmethod
    def load(
        cls,
        *,
        model: AnyPath | Model | None = None,
        features: AnyPath | None = None,
        recipe: AnyPath | Recipe | None = None,
        kb: AnyPath | Iterable[AnyPath] | None = None,
        filter_model: AnyPath | None = None,
        within: str | None = None,
        min_confidence: float | None = None,
        ranking: int | None = None,
        overlay: AnyPath | None = None,
        options: BrowserOptions | None = None,
    ) -> Self:
        """From settings as a user gives them, whose files are read now."""
        if not isinstance(model, Model):
            model = default_model(MODEL_KIND) if model is None else load_model(Path(model))
        options = options or BrowserOptions()
        return cls(
            model=model.given(None if features is None else load_own_features(os.fspath(features))),
            recipe=recipe if recipe is None or isinstance(recipe, Recipe) else load_recipe(Path(recipe)),
            knowledge=load_knowledge(paths_of(kb)),
            filter=relevancy.load_filter(filter_model),
            min_confidence=min_confidence,
            ranking=ranking,
            overlay=None if overlay is None else Path(overlay),
            options=replace(options, within=within or options.within, screenshot=overlay is not None),
        )

    def find(self, page: Page, within: Sequence[int] | None = None) -> list[LabelledRanking]:
        """The page's rankings as elements, best first."""
        found = find_rankings(page, self.model, within=within, min_confidence=self.min_confidence)
        # A user's own scope or threshold says more about the page than the filter.
        if found and within is None and self.min_confidence is None and self._is_junk(page, found[0]):
            return []
        return found

    def _is_junk(self, page: Page, best: LabelledRanking) -> bool:
        """Junk has lists too. On a page that the filter rejects, a ranking must be sure."""
        if self.filter is None or best.confidence >= _BEYOND_DOUBT:
            return False
        # The filter takes a page that is just two items for too small, and an album for empty.
        elements = [element for item in best.items for element in item.elements]
        characters = page.text.stop[elements].max() - page.text.start[elements].min()
        pictures = sum(item.thumbnail is not None for item in best.items)
        if characters > _MOST_OF_IT * page.text.length[0] or pictures >= _ALBUM:
            return False
        return not relevancy.judge(page, self.filter).relevant

    def read(self, page: Page, ranking: LabelledRanking, fields: Sequence[Fields] | None = None) -> Ranking:
        """The values in a ranking that was found, or that a user labelled. A recipe brings its `fields`."""
        return read_ranking(page, ranking, self.knowledge, self.model, fields)

    def extract(self, rendered: Rendered | Page, source: str | None = None) -> Extraction:
        """The result for a measured page and those that follow it. `source` is its address unless given."""
        rendered = Rendered(rendered) if isinstance(rendered, Page) else rendered
        page = rendered.page
        source = page.url if source is None else source
        notes = [note for each in (rendered, *rendered.following) for note in each.notes]
        try:
            found, rankings = self._rankings(rendered, notes)
        except InputError as error:
            raise InputError(f"{source}: {error}", kind=error.kind) from None
        if self.overlay:
            from wres.extraction.results.overlay import LABEL_COLOURS, ranking_marks, write_overlay

            write_overlay(self.overlay, page, ranking_marks(found), rendered.screenshot, LABEL_COLOURS)
        missing: list[Missing] = []
        if len(found) >= MOST_RANKINGS:
            missing.append("more-rankings")
            notes.append(f"only the first {MOST_RANKINGS} lists are returned. Choose others with --within.")
        if found and rendered.following:
            rankings[0] = joined(rankings[0], self._further_items(rendered, found[0], notes, missing))
        return Extraction(
            source,
            page.url,
            page.title,
            tuple(rankings),
            notes=tuple(notes),
            fetched_at=rendered.fetched_at,
            missing=tuple(dict.fromkeys(missing)),
        )

    def _rankings(self, rendered: Rendered, notes: list[str]) -> tuple[list[LabelledRanking], list[Ranking]]:
        page = rendered.page
        if self.recipe:
            applied = apply_recipe(page, self.recipe, self.knowledge, self.model)
            notes += applied.notes
            fields = [applied.fields[item.element] for item in applied.ranking.items]
            return [applied.ranking], [self.read(page, applied.ranking, fields)]
        found = self._chosen(self.find(page, rendered.within))
        return found, [self.read(page, ranking) for ranking in found]

    def _chosen(self, found: list[LabelledRanking]) -> list[LabelledRanking]:
        if self.ranking and len(found) < self.ranking:
            message = f"it has no ranking {self.ranking}, but {len(found)} in all."
            raise InputError(f"{message} A lower --min-confidence may find more.", kind="no-ranking")
        return [found[self.ranking - 1]] if self.ranking else found

    def _further_items(
        self, first: Rendered, ranking: LabelledRanking, notes: list[str], missing: list[Missing]
    ) -> Iterator[Sequence[Item]]:
        for rendered in first.following:
            page, own = rendered.page, list[str]()
            if self.recipe:
                try:
                    yield self._rankings(rendered, own)[1][0].items
                except InputError as error:
                    own.append(str(error))
                    missing.append("next-page")
                notes += [f"at {page.url}, {note}" for note in own]
            elif more := continuation(first.page, ranking, page, self.find(page, rendered.within)):
                yield self.read(page, more).items
            else:
                notes.append(f"the next page, {page.url}, came back without the list")
                missing.append("next-page")

    def make_recipe(self, loaded: Loaded, examples: Examples) -> Recipe:
        """From the page's labels, or else from what the model finds. The examples overrule both."""
        snapshot = with_labels(loaded.required(), Path(loaded.source))
        page, labelled = snapshot.page, snapshot.labels.ranking
        within = loaded.rendered.within if loaded.rendered else None
        found = (
            [labelled]
            if labelled and labelled.items and not self.ranking
            else self._chosen(self.find(page, within))
        )
        if given := located(page, examples):
            found = [list_holding(page, given, found, self.model)]
        if not found:
            cure = "Point at the list with --example 'title=...', for two of its items."
            raise InputError(f"{loaded.source}: Wres finds no list here. {cure}", kind="no-ranking")
        return recipe_of(page, found[0], self.knowledge, self.model, given)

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
        """One result a page, in input order, through one browser. A page that fails has an `error`."""
        with closing(load_sources(sources, self.options, browser=browser)) as pages:
            for number, loaded in enumerate(pages, 1):
                overlay = self.overlay
                if overlay and not (first_overlay_as_named and number == 1):
                    overlay = overlay.with_stem(f"{overlay.stem}-{number}")
                try:
                    extraction = replace(self, overlay=overlay).extract_loaded(loaded)
                except InputError as error:
                    extraction = Extraction(loaded.source, error=Failure.of(error))
                except (WresError, OSError):
                    raise
                except Exception as error:
                    # One odd page must not cost a batch its other pages.
                    message = f"{loaded.source}: Wres failed on this page ({error!r}). Please report it."
                    extraction = Extraction(loaded.source, error=Failure("internal", message))
                yield extraction

    def entities(self, page: Page) -> Json:
        """The whole page as nested objects."""
        return page_objects(page, self.find(page), self.model, self.knowledge)


def paths_of(named: AnyPath | Iterable[AnyPath] | None) -> list[Path]:
    return list(map(Path, [named] if isinstance(named, str | os.PathLike) else named or ()))
