"""From a page to its rankings: decode its best few groups, and let the judge choose one of them, or none."""

from collections.abc import Sequence

import numpy as np

from wres.extraction.columns.cells import AlignedItems
from wres.extraction.ranking.decode.judge import choose
from wres.extraction.ranking.decode.proposals import group_votes, worth
from wres.extraction.ranking.measures.heading import heading_candidates, heading_measures
from wres.extraction.ranking.measures.layout import in_reading_order, type_measures
from wres.extraction.ranking.measures.survey import Survey
from wres.extraction.ranking.stages import FEATURE_SET, FEATURE_VERSION, HEADING, TYPE
from wres.features.lists.runs import Runs
from wres.learning.model.model import Model, default_model
from wres.learning.model.stage import MODEL_KIND
from wres.page.labels import RANKING_TYPES, LabelledItem, LabelledRanking
from wres.page.page import Flags, Page

# The judge's vote for "none" that ends the search. A further ranking is judged as if the page had no
# better one, so it must be surer.
NONE, NO_FURTHER = 0.75, 0.4
MOST_RANKINGS = 12
# It only saves work: the judge takes no further ranking from groups with so few votes.
WORTH_DECODING = 0.25
LEAST_HEADING = 0.15


def find_rankings(
    page: Page,
    model: Model | None = None,
    *,
    within: Sequence[int] | None = None,
    min_confidence: float | None = None,
) -> list[LabelledRanking]:
    """Best first. With `within`, only inside those elements, where the best group is always taken."""
    model = model or default_model(MODEL_KIND)
    model.expect(MODEL_KIND, FEATURE_SET, FEATURE_VERSION)
    survey = Survey(page, model.own_features, None if within is None else _inside(page, within))
    most_doubt = NONE if within is None else np.inf
    rankings: list[LabelledRanking] = []
    while survey.groups and len(rankings) < MOST_RANKINGS:
        votes = group_votes(survey, model)
        if rankings and min_confidence is None and worth(votes).max() < WORTH_DECODING:
            break
        choice = choose(survey, votes, model)
        confidence = round(min([choice.confidence, *(each.confidence for each in rankings)]), 3)
        if choice.none >= most_doubt if min_confidence is None else confidence < min_confidence:
            break
        rankings.append(finished(choice.proposal.aligned, choice.proposal.items, model, confidence, rankings))
        survey, most_doubt = survey.without(choice.proposal.group), NO_FURTHER
    return rankings


def _inside(page: Page, elements: Sequence[int]) -> Flags:
    flags = np.zeros(len(page), dtype=bool)
    flags[list(elements)] = True
    return page.ancestor_count(flags) > 0


def finished(
    aligned: AlignedItems,
    items: Sequence[LabelledItem],
    model: Model,
    confidence: float = 1,
    earlier: Sequence[LabelledRanking] = (),
) -> LabelledRanking:
    """With its type, its title and its items in the order that a reader meets them."""
    page = aligned.page
    kind = RANKING_TYPES[int(TYPE.probabilities(model, type_measures(aligned))[0].argmax())]
    title = _title(page, aligned.runs, model, earlier)
    item_region = page.common_ancestor(int(page.parent[items[0].element]), items[-1].elements[-1])
    region = item_region if title is None else page.common_ancestor(item_region, title)
    return LabelledRanking(
        region=region,
        items=in_reading_order(page, items, kind),
        type=kind,
        title=title,
        item_region=None if item_region == region else item_region,
        confidence=confidence,
    )


def _title(page: Page, items: Runs, model: Model, earlier: Sequence[LabelledRanking]) -> int | None:
    candidates = heading_candidates(page, items)
    for other in earlier:
        # What stands before or inside another ranking's items heads that ranking, or both.
        stop = max(page.end[item.elements[-1]] for item in other.items)
        candidates = candidates[(candidates >= stop) | (stop > items.first[0])]
    if not len(candidates):
        return None
    scores = HEADING.probabilities(model, heading_measures(page, items, candidates, model.own_features))[:, 1]
    return int(candidates[scores.argmax()]) if scores.max() >= LEAST_HEADING else None
