"""Labelled pages read as `wres extract` reads them, and held against their labels.

`wres train`, the study by page and the benchmarks all count with this.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from wres.extraction.extractor import Extractor
from wres.extraction.ranking.scoring import PageOutcome, label_counts, page_verdict
from wres.extraction.ranking.train.retraining import TrainingSet
from wres.extraction.ranking.train.training import Learner
from wres.learning.model.model import Model
from wres.page.labels import PARTS, LabelledRanking
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.stats.significance import sign_test


@dataclass(frozen=True)
class ScoredPage:
    snapshot: Snapshot
    # Best first. Only the best is scored.
    found: Sequence[LabelledRanking]

    @property
    def verdict(self) -> PageOutcome | None:
        """None for a page that is labelled as having no ranking."""
        labelled = self.snapshot.labels.ranking
        return page_verdict(self.snapshot.page, next(iter(self.found), None), labelled) if labelled else None

    @property
    def counts(self) -> dict[str, tuple[int, int, int]]:
        labelled = self.snapshot.labels.ranking
        return label_counts(self.snapshot.page, next(iter(self.found), None), labelled) if labelled else {}


def score(snapshots: Iterable[Snapshot], model: Model) -> list[ScoredPage]:
    extractor = Extractor(model)
    scored = []
    for each in snapshots:
        scored.append(ScoredPage(each, extractor.find(each.page)))
        each.page.forget()
    return scored


def score_by_site(
    snapshots: Sequence[Snapshot], folds: int, learner: Learner, seed: int = 1
) -> list[ScoredPage]:
    """In the order given, each page by a model that learned from the other folds' sites."""
    models = learner.held_out(snapshots, folds, seed)
    scored = {id(each.snapshot): each for model, unseen in models for each in score(unseen, model)}
    return [scored[id(each)] for each in snapshots]


def figures(pages: Sequence[ScoredPage]) -> dict[str, str]:
    """As text, by name. A figure that no page bears on is left out."""
    verdicts = Counter(page.verdict for page in pages)
    figures = {}
    if with_ranking := len(pages) - verdicts[None]:
        figures["fully extracted"] = _share(verdicts["fully"], with_ranking)
    counts = [page.counts for page in pages]
    for label in ("item", *PARTS):
        if rows := [each[label] for each in counts if label in each]:
            right, found, labelled = map(sum, zip(*rows, strict=True))
            figures[f"{label} F1"] = f"{2 * right / (found + labelled):.2f}"
    if verdicts[None]:
        false = sum(bool(page.found) for page in pages if not page.snapshot.labels.ranking)
        figures["ranking where none is"] = _share(false, verdicts[None])
    return figures


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})"


@dataclass
class BeforeAndAfter:
    """What a user's pages and features change on unseen sites."""

    pages: TrainingSet
    learner: Learner
    # By "before" or "after", then by "yours" or "bundled".
    scored: dict[str, dict[str, list[ScoredPage]]] = field(default_factory=dict)

    @cached_property
    def _plain_learner(self) -> Learner:
        return Learner(self.learner.classifier) if self.learner.features else self.learner

    def add_fold(self, sites: set[str]) -> None:
        """Read the pages of `sites` with models that learned from all other sites."""
        taught, tested = self.pages.only(self.pages.sites - sites), self.pages.only(sites)
        models = {}
        if self.pages.bundled:
            models["before"] = replace(taught, own=()).train(self._plain_learner)
        if self.pages.own or self.learner.features:
            is_new = taught.own or self.learner.features or not models
            models["after"] = taught.train(self.learner) if is_new else models["before"]
        for side, model in models.items():
            scored = self.scored.setdefault(side, {"yours": [], "bundled": []})
            scored["yours"] += score(tested.own, model)
            scored["bundled"] += score(tested.bundled, model)

    def paired_test(self) -> tuple[int, int, float]:
        """How many pages are fully extracted only after, how many only before, and the p of that."""
        before, after = (list(chain(*self.scored[side].values())) for side in ("before", "after"))
        gains = [
            (new.verdict == "fully") - (old.verdict == "fully")
            for old, new in zip(before, after, strict=True)
        ]
        return gains.count(1), gains.count(-1), sign_test(gains, [page.snapshot.site for page in before])

    def rows(self) -> Iterator[list[str]]:
        """Whose pages, the figure's name, and its value on each side."""
        for whose in ("yours", "bundled"):
            sides = [figures(scored[whose]) for scored in self.scored.values()]
            yield from ([whose, name, *(each[name] for each in sides)] for name in sides[0])
