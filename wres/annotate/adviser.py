"""What the models think of a page. Nothing else in this room asks a model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from wres.annotate.draft import Draft, draft_of
from wres.annotate.editing import Edit
from wres.model.model import Model, default_model, load_model
from wres.page.labels import RANKING_TYPES, REJECT_REASONS, Labels
from wres.page.page import Page
from wres.ranking import stages
from wres.ranking.cells import Grid
from wres.ranking.decode import find_rankings
from wres.ranking.layout import type_measures
from wres.relevancy.filter import judge


@dataclass(frozen=True)
class Adviser:
    # None: the user labels unaided.
    model: Model | None = None

    @classmethod
    def using(cls, path: Path | None) -> Self:
        """With the model in that file, or the default one."""
        model = load_model(path, stages.MODEL_KIND) if path else default_model(stages.MODEL_KIND)
        model.expect(stages.MODEL_KIND, stages.FEATURE_SET, stages.FEATURE_VERSION)
        return cls(model)

    def suggest(self, page: Page) -> Edit:
        if self.model is None:
            return Edit(Draft())
        if rankings := find_rankings(page, self.model):
            note = (
                f"Suggested by the model, {rankings[0].confidence:.0%} sure. Save it, or click what is wrong."
            )
            return Edit(draft_of(page, Labels(rankings[0], relevant=True)), note=note)
        if (verdict := judge(page)).relevant:
            return Edit(Draft(), note="The model finds no ranking.")
        reason = verdict.reason if verdict.reason in REJECT_REASONS else None
        return Edit(Draft(verdict="reject", reason=reason), note="The filter would reject this page.")

    def confidence(self, page: Page) -> float | None:
        """In the best ranking, however low: the user has named the page as one to learn from."""
        if self.model is None:
            return None
        rankings = find_rankings(page, self.model) or find_rankings(page, self.model, min_confidence=0.0)
        return rankings[0].confidence if rankings else 0.0

    def ranking_type(self, page: Page, draft: Draft) -> str | None:
        """The user's choice, else a guess. The items must not overlap."""
        if draft.type or self.model is None or len(draft.items) < 2:
            return draft.type
        measures = type_measures(Grid(page, sorted(draft.items, key=lambda item: item.element)))
        return RANKING_TYPES[int(stages.TYPE.probabilities(self.model, measures)[0].argmax())]
