"""What extraction asks a model: which group is the list, which runs are items, and what each column is."""

from collections.abc import Sequence
from dataclasses import dataclass

from wres.extraction.ranking.features.surroundings import with_rivals
from wres.extraction.ranking.stages import GROUP, GROUP_ESTIMATE, MEMBER
from wres.extraction.ranking.survey import Survey
from wres.extraction.roles.features import column_features
from wres.extraction.roles.scoring import ROLE, role_probabilities
from wres.extraction.table.aligned import AlignedItems
from wres.extraction.table.cells import ListContext, TableColumn
from wres.learning.model.model import Model, default_model
from wres.learning.model.stage import MODEL_KIND, Features
from wres.page.boxes import Floats


@dataclass(frozen=True)
class Scorer:
    model: Model

    def groups(self, survey: Survey) -> Floats:
        """For each group of the survey, the probability of each of GRADES."""
        estimate = GROUP_ESTIMATE.probabilities(self.model, survey.features, survey.words)
        # The two err differently, so their mean is better than either.
        return (GROUP.probabilities(self.model, with_rivals(survey.features, estimate)) + estimate) / 2

    def members(self, features: Features) -> Floats:
        """For each run in and around a group, the probability that it is an item."""
        return MEMBER.probabilities(self.model, features)[:, 1]

    def roles(self, context: ListContext, grid: AlignedItems, columns: Sequence[TableColumn]) -> Floats:
        """For each column, the probability of each of ROLES."""
        return role_probabilities(
            column_features(context, grid, columns, self.model.own_features), self.model
        )


def scorer_of(model: Model | None) -> Scorer:
    """This is the only place that tells the models of Wres 0.1 from today's."""
    model = model or default_model(MODEL_KIND)
    if ROLE.name in model.predictors:
        return Scorer(model)
    from wres.extraction.legacy import LegacyScorer

    return LegacyScorer(model)
