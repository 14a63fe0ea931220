"""What the models suggest for a page."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from wres.extraction.candidates import candidate_lists
from wres.extraction.extractor import Extractor
from wres.extraction.ranking import stages
from wres.extraction.ranking.features.layout import type_features
from wres.extraction.relevancy.filter import judge
from wres.extraction.table.aligned import AlignedItems
from wres.page.labels import RANKING_TYPES, REJECT_REASONS, LabelledRanking, Labels
from wres.page.page import Page
from wres.workbench.annotate.draft import Draft, Edit, draft_of


@dataclass(frozen=True)
class Adviser:
    # None: the user labels unaided.
    extractor: Extractor | None = None
    _lists: WeakKeyDictionary[Page, list[LabelledRanking]] = field(
        default_factory=WeakKeyDictionary, init=False
    )

    @cached_property
    def reader(self) -> Extractor:
        """Reads the values in labelled items, which takes a model even where none is asked for labels."""
        return self.extractor or Extractor()

    def suggest(self, page: Page) -> Edit:
        if self.extractor is None:
            return Edit(Draft())
        if rankings := self.extractor.find(page):
            note = (
                f"Suggested by the model, {rankings[0].confidence:.0%} sure. Save it, or click what is wrong."
            )
            return Edit(draft_of(page, Labels(rankings[0], relevant=True)), note=note)
        if (verdict := judge(page, self.extractor.filter)).relevant:
            return Edit(Draft(), note="The model finds no ranking.")
        reason = verdict.reason if verdict.reason in REJECT_REASONS else None
        return Edit(Draft(verdict="reject", reason=reason), note="The filter would reject this page.")

    def lists(self, page: Page) -> list[LabelledRanking]:
        """The page's candidate lists, with the numbers that `wres inspect` gives them."""
        if self.extractor and page not in self._lists:
            self._lists[page] = candidate_lists(page, self.extractor.model, self.extractor.find(page))
        return self._lists.get(page, [])

    def choose_list(self, page: Page, draft: Draft, number: int) -> Edit:
        if number > len(lists := self.lists(page)):
            return Edit(draft, note=f"The page has no list {number}.")
        chosen = draft_of(page, Labels(lists[number - 1], relevant=True))
        return Edit(chosen, note=f"This is list {number}. Save it, or click what is wrong.")

    def confidence(self, page: Page) -> float | None:
        """In the best ranking, however low: the user has named the page as one to learn from."""
        if self.extractor is None:
            return None
        rankings = self.extractor.find(page) or replace(self.extractor, min_confidence=0.0).find(page)
        return rankings[0].confidence if rankings else 0.0

    def ranking_type(self, page: Page, draft: Draft) -> str | None:
        """The user's choice, else a guess. The items must not overlap."""
        if draft.type or self.extractor is None or len(draft.items) < 2:
            return draft.type
        measures = type_features(AlignedItems(page, sorted(draft.items, key=lambda item: item.element)))
        return RANKING_TYPES[int(stages.TYPE.probabilities(self.extractor.model, measures)[0].argmax())]
