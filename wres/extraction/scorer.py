"""What extraction asks a model: which group is the list, which runs are items, and what each column is."""

from collections.abc import Sequence
from dataclasses import dataclass

from wres.extraction.columns.cells import AlignedItems
from wres.extraction.fields.cells import Cells
from wres.extraction.fields.measures.evidence import Context
from wres.extraction.ranking.measures.rivals import with_rivals
from wres.extraction.ranking.measures.survey import Survey
from wres.extraction.ranking.stages import GROUP, GROUP_ESTIMATE, MEMBER
from wres.extraction.roles.features import column_features
from wres.extraction.roles.scoring import ROLE, role_probabilities
from wres.learning.model.model import Model, default_model
from wres.learning.model.stage import MODEL_KIND, Measures
from wres.page.boxes import Floats


@dataclass(frozen=True)
class Scorer:
    model: Model

    def groups(self, survey: Survey) -> Floats:
        """For each group of the survey, the probability of each of GRADES."""
        estimate = GROUP_ESTIMATE.probabilities(self.model, survey.measures, survey.words)
        return GROUP.probabilities(self.model, with_rivals(survey.measures, estimate))

    def members(self, features: Measures) -> Floats:
        """For each run in and around a group, the probability that it is an item."""
        return MEMBER.probabilities(self.model, features)[:, 1]

    def roles(self, context: Context, grid: AlignedItems, columns: Sequence[Cells]) -> Floats:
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
