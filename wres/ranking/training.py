"""Training the decoder's stages with Weka, and trying them on sites that they never saw."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from wres.core.errors import InputError
from wres.core.files import bundled_folder
from wres.dataset.folds import site_folds
from wres.dataset.table import Table
from wres.model.model import Model
from wres.model.predictor import Predictor
from wres.model.training import fit
from wres.page.snapshot import SUFFIX, Snapshot, read_snapshot
from wres.ranking import stages
from wres.ranking.examples import Examples, examples_of
from wres.ranking.stages import Stage

# More attributes a split than Weka's default, since few of so many bear on any one decision.
FOREST_OPTIONS = {
    stages.GROUP: "-I 150 -K 16",
    stages.MEMBER: "-I 60 -K 8",
    stages.TEXT_PART: "-I 100 -K 12",
    stages.THUMBNAIL: "-I 50",
    stages.HEADING: "-I 100 -K 8",
    stages.TYPE: "-I 200",
}
# Generated pages are many and tidy. At full weight they would drown out the real ones.
COMPOSED_WEIGHT = 0.3
# Most pages that users bring have their style sheets.
BARE_WEIGHT = 0.5

_known_examples: WeakKeyDictionary[object, tuple[object, list[Examples]]] = WeakKeyDictionary()


def _examples(snapshot: Snapshot) -> list[Examples]:
    """Measured once, however many folds learn from the page."""
    labels, examples = _known_examples.get(snapshot.page, (None, []))
    if labels is not snapshot.labels:
        examples = examples_of(snapshot) + _bare_examples(snapshot)
        _known_examples[snapshot.page] = (snapshot.labels, examples)
    return examples


def _bare_examples(snapshot: Snapshot) -> list[Examples]:
    """From the same page without its style sheets and pictures. So a fold that lacks the page lacks these."""
    path = _bare_pages().get(snapshot.name)
    if path is None or (bare := read_snapshot(path)).labels != snapshot.labels:
        return []
    # The type was judged from the page as its makers laid it out.
    return [replace(each, weight=BARE_WEIGHT) for each in examples_of(bare) if each.stage != stages.TYPE]


@cache
def _bare_pages() -> dict[str, Path]:
    return {path.stem: path for path in (bundled_folder("datasets") / "bare").glob(f"*{SUFFIX}")}


@cache
def _composed_examples() -> list[Examples]:
    """From the project's own pages, which supply what the corpus has little of: short and plain lists."""
    paths = sorted((bundled_folder("datasets") / "composed").glob(f"*{SUFFIX}"))
    return [
        replace(each, weight=COMPOSED_WEIGHT) for path in paths for each in examples_of(read_snapshot(path))
    ]


def train_ranking_model(snapshots: Iterable[Snapshot], classifier: str | None = None) -> Model:
    pages = [_examples(snapshot) for snapshot in snapshots]
    examples = [each for page in pages for each in page] + _composed_examples()
    predictors = {stage.name: _fit(stage, examples, classifier) for stage in FOREST_OPTIONS}
    notes = {"pages": len(pages)}
    return Model(stages.MODEL_KIND, stages.FEATURE_SET, predictors, stages.FEATURE_VERSION, notes)


def _fit(stage: Stage, examples: Sequence[Examples], classifier: str | None) -> Predictor:
    if not (own := [each for each in examples if each.stage == stage]):
        raise InputError(f"the pages have no example for the {stage.name} stage. Add labelled rankings.")
    values, labels = np.vstack([each.values for each in own]), np.concatenate([each.labels for each in own])
    table = Table(own[0].attributes, values, stage.classes, labels)
    weights = np.concatenate([np.full(len(each.labels), each.weight) for each in own])
    return fit(table, classifier, forest_options=FOREST_OPTIONS[stage], weights=weights)


def held_out_models(
    snapshots: Sequence[Snapshot], folds: int, classifier: str | None = None, *, seed: int = 1
) -> Iterator[tuple[Model, list[Snapshot]]]:
    """For each fold, a model that was trained on the other folds' sites, and the fold's own pages."""
    fold_of = site_folds((snapshot.site for snapshot in snapshots), folds, seed)
    for fold in range(folds):
        others = (s for s, f in zip(snapshots, fold_of, strict=True) if f != fold)
        own = [s for s, f in zip(snapshots, fold_of, strict=True) if f == fold]
        yield train_ranking_model(others, classifier), own
