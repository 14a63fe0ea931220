"""Training the decoder's stages with Weka, and trying them on sites that they never saw."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from wres.core.errors import InputError
from wres.extraction.columns.roles import COLUMN
from wres.extraction.ranking import stages
from wres.extraction.ranking.train.examples import judge_examples
from wres.extraction.ranking.train.pages import TrainingPage, composed_pages, training_pages
from wres.features.registry import FeatureSet
from wres.learning.dataset.folds import site_folds
from wres.learning.dataset.table import Table
from wres.learning.model.model import Model
from wres.learning.model.predictor import Predictor
from wres.learning.model.stage import MODEL_KIND, Examples, Stage
from wres.learning.model.training import fit
from wres.page.snapshot import Snapshot

T = TypeVar("T")

# The stages whose votes the judge reads, and those that come after it.
PROPOSING = (stages.GROUP, stages.MEMBER, COLUMN)
FINISHING = (stages.HEADING, stages.TYPE)
# A forest is sure of the pages that it learned from. So the judge learns from the proposals of smaller
# forests that never saw the page's site.
INNER_FOLDS, INNER_SIZE = 3, 0.2


@dataclass(frozen=True)
class Learner:
    # A Weka classifier with its options. None is each stage's own forest.
    classifier: str | None = None
    # A user's own, which the stages read beside their measures.
    features: FeatureSet | None = None

    def train(self, snapshots: Iterable[Snapshot], own_sites: Collection[str] = ()) -> Model:
        """`own_sites` are those that the model is meant for: the judge learns to follow what they taught."""
        given = list(snapshots)
        pages = [page for each in given for page in training_pages(each, self.features)]
        pages += composed_pages(self.features)
        model = self._model((*PROPOSING, *FINISHING), pages)
        examples = _proposals([page for page in pages if page.snapshot.site in own_sites], model)
        fold_of = site_folds((page.snapshot.site for page in pages), INNER_FOLDS, 1)
        for fold in range(INNER_FOLDS):
            seen, unseen = _split(pages, fold_of, fold)
            inner = self._model(PROPOSING, seen, INNER_SIZE)
            examples += _proposals([page for page in unseen if page.snapshot.site not in own_sites], inner)
        judge = {stages.JUDGE.name: self._fit(stages.JUDGE, examples)}
        needs = {"features": list(self.features.names)} if self.features else {}
        return replace(model, predictors={**model.predictors, **judge}, notes={"pages": len(given), **needs})

    def held_out(
        self, snapshots: Sequence[Snapshot], folds: int, seed: int = 1
    ) -> Iterator[tuple[Model, list[Snapshot]]]:
        """For each fold, a model that was trained on the other folds' sites, and the fold's own pages."""
        fold_of = site_folds((snapshot.site for snapshot in snapshots), folds, seed)
        for fold in range(folds):
            seen, unseen = _split(snapshots, fold_of, fold)
            yield self.train(seen), unseen

    def _model(self, wanted: Sequence[Stage], pages: Sequence[TrainingPage], size: float = 1) -> Model:
        examples = [each for page in pages for each in page.examples]
        predictors = {stage.name: self._fit(stage, examples, size) for stage in wanted}
        return Model(
            MODEL_KIND, stages.FEATURE_SET, predictors, stages.FEATURE_VERSION, own_features=self.features
        )

    def _fit(self, stage: Stage, examples: Sequence[Examples], size: float = 1) -> Predictor:
        if not (own := [each for each in examples if each.stage == stage]):
            raise InputError(f"the pages have no example for the {stage.name} stage. Add labelled rankings.")
        rows = Examples.joined(own)
        options = f"-I {round(stage.trees * size)} -K {stage.attributes_a_split}"
        table = Table(rows.attributes, rows.values, stage.classes, rows.labels)
        return fit(table, self.classifier, forest_options=options, weights=rows.weights)


def _split(things: Sequence[T], fold_of: Iterable[int], fold: int) -> tuple[list[T], list[T]]:
    pairs = list(zip(things, fold_of, strict=True))
    return [thing for thing, at in pairs if at != fold], [thing for thing, at in pairs if at == fold]


def _proposals(pages: Sequence[TrainingPage], model: Model) -> list[Examples]:
    return [judge_examples(p.snapshot, p.survey, model).weighted(p.weight) for p in pages if p.survey.groups]
