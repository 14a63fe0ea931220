"""The pages that a model learns from: those it is given, their bare copies, and the composed ones."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wres.core.files import bundled_folder
from wres.extraction.fields.examples import field_examples
from wres.extraction.ranking import stages
from wres.extraction.ranking.measures.survey import Survey
from wres.extraction.ranking.train.examples import examples_of
from wres.features.registry import FeatureSet
from wres.learning.model.stage import Examples
from wres.page.page import Page, per_page
from wres.page.snapshot import SUFFIX, Snapshot, read_snapshot

# Generated pages are many and tidy. At full weight they would drown out the real ones.
COMPOSED_WEIGHT = 0.3
# Most pages that users bring have their style sheets.
BARE_WEIGHT = 0.5


@dataclass(frozen=True)
class TrainingPage:
    snapshot: Snapshot
    survey: Survey
    weight: float
    examples: list[Examples]


def training_pages(snapshot: Snapshot, features: FeatureSet | None = None) -> list[TrainingPage]:
    """The page and its bare copy, measured once however many folds learn from them."""
    if snapshot.labels.ranking is None and snapshot.labels.relevant is None:
        return []
    known = _known(snapshot.page, features)
    if not known or known[0].snapshot.labels is not snapshot.labels:
        known[:] = [_measured(snapshot, features, 1)]
        # The same page without its style sheets and pictures. So a fold that lacks the page lacks this too.
        path = _bare_paths().get(snapshot.name)
        if path and (bare := read_snapshot(path)).labels == snapshot.labels:
            known.append(_measured(bare, features, BARE_WEIGHT))
    return list(known)


@per_page
def _known(page: Page, features: FeatureSet | None) -> list[TrainingPage]:
    return []


@cache
def _bare_paths() -> dict[str, Path]:
    return {path.stem: path for path in (bundled_folder("datasets") / "bare").glob(f"*{SUFFIX}")}


@cache
def composed_pages(features: FeatureSet | None = None, step: int = 1) -> list[TrainingPage]:
    """The project's own pages, which supply what the corpus has little of: short and plain lists."""
    paths = sorted((bundled_folder("datasets") / "composed").glob(f"*{SUFFIX}"))
    return [_measured(read_snapshot(path), features, COMPOSED_WEIGHT) for path in paths[::step]]


def _measured(snapshot: Snapshot, features: FeatureSet | None, weight: float) -> TrainingPage:
    survey, examples = Survey(snapshot.page, features), []
    for each in (*examples_of(snapshot, survey), *field_examples(snapshot)):
        if weight < 1 and each.stage in (stages.GROUP, stages.HEADING):
            # Half of what these pages say "no" to teaches as much, in less time.
            each = each[(each.labels > 0) | (np.arange(len(each.labels)) % 2 == 0)]
        # The type was judged from the page as its makers laid it out.
        if weight != BARE_WEIGHT or each.stage != stages.TYPE:
            examples.append(each.weighted(weight))
    return TrainingPage(snapshot, survey, weight, examples)
