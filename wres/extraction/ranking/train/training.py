"""Training a ranking model, and trying it on sites that it never saw."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from wres.core.errors import InputError
from wres.extraction.ranking import stages
from wres.extraction.ranking.features.surroundings import with_rivals
from wres.extraction.ranking.train.examples import PageExamples, examples_of
from wres.extraction.roles.scoring import ROLE, ROLE_ESTIMATE
from wres.features.registry import FeatureSet
from wres.learning.dataset.folds import site_folds
from wres.learning.model.model import Model
from wres.learning.model.predictor import Predictor
from wres.learning.model.stage import MODEL_KIND, Examples, Stage
from wres.learning.model.training import fit_stage
from wres.page.boxes import Floats
from wres.page.labels import Labels
from wres.page.page import Page
from wres.page.snapshot import Snapshot

# The trees train on the network's out-of-fold estimates (stacking), to avoid leakage.
INNER_FOLDS = 4
# Generated pages are many and tidy. At full weight they would drown out the real ones.
GENERATED_WEIGHT = 0.5
# A page without one main list may well have lists, so its "no" is a weak one.
WITHOUT_LIST_WEIGHT = 0.5
# Error pages, logins and the like are few in the corpus, and common on the web.
REJECTED_WEIGHT = 3

Weighted = Sequence[tuple[PageExamples, float]]


@dataclass(frozen=True)
class Learner:
    # A Weka classifier with its options, in place of the boosted trees.
    classifier: str | None = None
    # A user's own features, which each stage reads beside the bundled ones.
    features: FeatureSet | None = None
    # So that each page is measured once, however many folds learn from it.
    _known: WeakKeyDictionary[Page, tuple[Labels, PageExamples]] = field(
        default_factory=WeakKeyDictionary, init=False, compare=False
    )

    def train(self, snapshots: Iterable[Snapshot]) -> Model:
        return self.fit([(self.examples(each), weight_of(each)) for each in snapshots if is_labelled(each)])

    def held_out(
        self, snapshots: Sequence[Snapshot], folds: int, seed: int = 1
    ) -> Iterator[tuple[Model, list[Snapshot]]]:
        """For each fold, a model that was trained on the other folds' sites, and the fold's own pages."""
        pairs = list(zip(snapshots, site_folds((each.site for each in snapshots), folds, seed), strict=True))
        for fold in range(folds):
            yield (
                self.train(each for each, at in pairs if at != fold),
                [each for each, at in pairs if at == fold],
            )

    def examples(self, snapshot: Snapshot) -> PageExamples:
        known = self._known.get(snapshot.page)
        if not known or known[0] is not snapshot.labels:
            known = self._known[snapshot.page] = snapshot.labels, examples_of(snapshot, self.features)
        return known[1]

    def fit(self, pages: Weighted, own_sites: Collection[str] = ()) -> Model:
        """The model is meant for `own_sites`, so there the trees learn to trust the network."""
        predictors: dict[str, Predictor] = {}
        grouped = [(page.site, page.groups.weighted(weight)) for page, weight in pages if page.groups]
        predictors[stages.GROUP_ESTIMATE.name], estimates = _stacked(
            stages.GROUP_ESTIMATE, grouped, own_sites
        )
        examples = {
            stages.GROUP: [
                stages.GROUP.examples(with_rivals(rows.features, estimate), rows.labels, rows.weights)
                for (_, rows), estimate in zip(grouped, estimates, strict=True)
            ]
        }
        tables = [(page.site, page.columns, weight) for page, weight in pages if page.columns]
        columns = [(site, table.estimate_examples().weighted(weight)) for site, table, weight in tables]
        predictors[ROLE_ESTIMATE.name], estimates = _stacked(ROLE_ESTIMATE, columns, own_sites)
        examples[ROLE] = [
            table.pair_examples(estimate).weighted(weight)
            for (_, table, weight), estimate in zip(tables, estimates, strict=True)
        ]
        for stage in (stages.MEMBER, stages.HEADING, stages.TYPE):
            examples[stage] = [
                rows.weighted(weight) for page, weight in pages for rows in page.others.get(stage.name, ())
            ]
        predictors |= {
            stage.name: fit_stage(stage, _joined(stage, rows), self.classifier)
            for stage, rows in examples.items()
        }
        notes = {"pages": len(pages)} | ({"features": list(self.features.names)} if self.features else {})
        return Model(
            MODEL_KIND,
            stages.FEATURE_SET,
            predictors,
            stages.FEATURE_VERSION,
            notes,
            own_features=self.features,
        )


def is_labelled(snapshot: Snapshot) -> bool:
    return snapshot.labels.ranking is not None or snapshot.labels.relevant is not None


def weight_of(snapshot: Snapshot) -> float:
    labels = snapshot.labels
    if labels.is_generated:
        return GENERATED_WEIGHT
    if labels.ranking:
        return 1
    return WITHOUT_LIST_WEIGHT if labels.relevant else REJECTED_WEIGHT


def _joined(stage: Stage, examples: Sequence[Examples]) -> Examples:
    if not any(each.weights.any() for each in examples):
        raise InputError(f"the pages have no example for the {stage.name} stage. Add labelled rankings.")
    return Examples.joined(examples)


def _stacked(
    stage: Stage, pages: Sequence[tuple[str, Examples]], own_sites: Collection[str]
) -> tuple[Predictor, list[Floats]]:
    """The stage's network, and for each page the estimates of a network that never saw its site."""
    rows, sizes = _joined(stage, [each for _, each in pages]), [len(each) for _, each in pages]
    names = [site for site, _ in pages]
    sites, folds = np.repeat(names, sizes), min(INNER_FOLDS, len(set(names)))
    predictor = fit_stage(stage, rows, sites=sites.tolist())
    estimates = predictor.probabilities(rows.values, rows.words)
    fold_of = np.repeat(site_folds(names, folds, 1), sizes) if folds > 1 else np.zeros(len(rows))
    for fold in range(folds):
        seen, unseen = (
            np.flatnonzero(fold_of != fold),
            np.flatnonzero((fold_of == fold) & ~np.isin(sites, list(own_sites))),
        )
        if len(unseen) and rows.weights[seen].any():
            inner, tested = fit_stage(stage, rows.take(seen), sites=sites[seen].tolist()), rows.take(unseen)
            estimates[unseen] = inner.probabilities(tested.values, tested.words)
    return predictor, np.split(estimates, np.cumsum(sizes)[:-1])
