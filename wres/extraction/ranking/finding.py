"""From a page to its rankings: the likeliest group, its items and their parts; then the same on the rest."""

from collections.abc import Sequence

import numpy as np

from wres.extraction.fields import with_parts
from wres.extraction.ranking.features.heading import heading_candidates, heading_features
from wres.extraction.ranking.features.layout import in_reading_order, type_features
from wres.extraction.ranking.items import group_probabilities, list_scores, settle_items
from wres.extraction.ranking.stages import FEATURE_SET, FEATURE_VERSION, HEADING, TYPE
from wres.extraction.ranking.survey import Survey
from wres.extraction.table.aligned import AlignedItems
from wres.features.lists.runs import Runs
from wres.learning.model.model import Model, default_model
from wres.learning.model.stage import MODEL_KIND
from wres.page.boxes import Floats
from wres.page.labels import RANKING_TYPES, LabelledItem, LabelledRanking
from wres.page.page import Flags, Page

# The model estimates whether a group is the page's one main list. So a further list needs a higher
# probability, unless its members are plainly records.
MIN_FOR_MAIN, MIN_FOR_FURTHER, MIN_FOR_RECORDS = 1 / 4, 0.6, 0.08
MAX_RANKINGS = 100
MIN_HEADING_PROBABILITY = 0.2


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
    rankings: list[LabelledRanking] = []
    while survey.groups and len(rankings) < MAX_RANKINGS:
        grades = group_probabilities(survey, model)
        least = np.where(
            _are_records(survey) | (min_confidence is not None), MIN_FOR_RECORDS, MIN_FOR_FURTHER
        )
        if not rankings:
            least[:] = MIN_FOR_MAIN * (within is None and min_confidence is None)
        if not (is_likely := 1 - grades[:, 0] >= least).any():
            break
        best = _best(survey, np.where(is_likely, list_scores(grades), -1))
        probability = 1 - grades[best, 0]
        group, kept, left_out = settle_items(survey, survey.groups[best], model)
        # Doubt about single members lowers the probability that the list is right as a whole.
        probability *= max(1 - ((1 - kept).sum() + left_out.sum()) / len(kept), 0.5)
        ranking = build_ranking(
            survey.aligned(group), group.items(page), model, probability, rankings, find_parts=True
        )
        if ranking.confidence < (min_confidence or 0):
            break
        rankings.append(ranking)
        survey = survey.without(group, survey.groups[best])
    return rankings


def _best(survey: Survey, scores: Floats) -> int:
    """In a near tie the longer list wins: rows of cards, or boxes of entries, would hide most items."""
    features, best = survey.features, scores.argmax()
    longer = features["count"] / features["count"][best]
    is_inside = (features["start"] >= features["start"][best]) & (features["stop"] <= features["stop"][best])
    is_finer = (longer > 1.5) & is_inside & (features["text_share"] > 0.7 * features["text_share"][best])
    return int(
        (scores * np.where(is_finer, 4 / 3, np.where(longer <= 1.5, longer, 1).clip(1) ** 0.15)).argmax()
    )


def _are_records(survey: Survey) -> Flags:
    """Three or more members with several values each, outside the page's menus and margins."""
    features = survey.features
    in_margin = np.max(
        [features[f"in_{part}"] for part in ("navigation", "named_menu", "footer", "aside")], axis=0
    )
    return (features["count"] >= 3) & (features["texts"] + features["pictures"] >= 2) & (in_margin < 0.5)


def _inside(page: Page, elements: Sequence[int]) -> Flags:
    flags = np.zeros(len(page), dtype=bool)
    flags[list(elements)] = True
    return page.ancestor_count(flags) > 0


def build_ranking(
    aligned: AlignedItems,
    items: Sequence[LabelledItem],
    model: Model,
    confidence: float = 1,
    earlier: Sequence[LabelledRanking] = (),
    *,
    find_parts: bool = False,
) -> LabelledRanking:
    """With its type, its title and its items in the order that a reader meets them."""
    page = aligned.page
    kind = RANKING_TYPES[int(TYPE.probabilities(model, type_features(aligned))[0].argmax())]
    title = _title(page, aligned.runs, model, earlier)
    item_region = page.common_ancestor(int(page.parent[items[0].element]), items[-1].elements[-1])
    region = item_region if title is None else page.common_ancestor(item_region, title)
    items = in_reading_order(page, items, kind)
    if find_parts:
        items, certainty = with_parts(page, items, model)
        confidence *= certainty
    return LabelledRanking(
        region=region,
        items=items,
        type=kind,
        title=title,
        item_region=None if item_region == region else item_region,
        confidence=round(float(min([confidence, *(each.confidence for each in earlier)])), 3),
    )


def _title(page: Page, items: Runs, model: Model, earlier: Sequence[LabelledRanking]) -> int | None:
    candidates = heading_candidates(page, items)
    for other in earlier:
        # What stands before or inside another ranking's items heads that ranking, or both.
        stop = max(page.end[item.elements[-1]] for item in other.items)
        candidates = candidates[(candidates >= stop) | (stop > items.first[0])]
    if not len(candidates):
        return None
    scores = HEADING.probabilities(model, heading_features(page, items, candidates, model.own_features))[:, 1]
    return int(candidates[scores.argmax()]) if scores.max() >= MIN_HEADING_PROBABILITY else None
