"""From a page to its rankings: choose a group, settle its members, then name their parts."""

from collections.abc import Sequence

import numpy as np

from wres.model.model import Model, default_model
from wres.page.labels import RANKING_TYPES, LabelledItem, LabelledRanking
from wres.page.page import Flags, Page
from wres.ranking.cells import Grid
from wres.ranking.group_measures import group_measures, shortlist
from wres.ranking.groups import Group, candidate_groups
from wres.ranking.heading import heading_candidates, heading_measures
from wres.ranking.layout import in_reading_order, type_measures
from wres.ranking.members import pool_measures, with_neighbours
from wres.ranking.parts import with_parts
from wres.ranking.runs import Runs
from wres.ranking.stages import (
    FEATURE_SET,
    FEATURE_VERSION,
    GROUP,
    HEADING,
    MEMBER,
    MODEL_KIND,
    TYPE,
    Measures,
)

DEFAULT_MIN_CONFIDENCE = 0.25
# A further ranking is judged as if the page had no better one, so it must be surer.
FURTHER_MIN_CONFIDENCE = 0.5
MOST_RANKINGS = 12
# What a group that is nearly the items counts for, since its members are settled afterwards.
NEARLY_WORTH = 0.5
# What is left of the probability of plain paragraphs, which are much alike on any page of running text.
PROSE_WORTH = 0.6
LEAST_HEADING = 0.15
# The probability that a member needs to stay, and a neighbour to join.
STAYS, JOINS = 0.3, 0.45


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
    scope = np.ones(len(page), dtype=bool) if within is None else _inside(page, within)
    groups = candidate_groups(page, scope)
    least = DEFAULT_MIN_CONFIDENCE if within is None else 0.0
    rankings: list[LabelledRanking] = []
    while groups and len(rankings) < MOST_RANKINGS:
        weighed = shortlist(page, groups)
        measures = group_measures(page, weighed, scope)
        _, nearly, exact = GROUP.probabilities(model, measures).T * np.where(
            _is_prose(measures), PROSE_WORTH, 1
        )
        best = int((exact + NEARLY_WORTH * nearly).argmax())
        confidence = float(exact[best] + nearly[best])
        if confidence < (least if min_confidence is None else min_confidence):
            break
        items = _settled(page, weighed[best], scope, model).items(page)
        ceiling = rankings[-1].confidence if rankings else 1.0
        if ranking := _ranking(page, items, model, min(confidence, ceiling), rankings):
            rankings.append(ranking)
        start, stop = items[0].element, int(page.end[items[-1].elements[-1]])
        scope[start:stop] = False
        groups = [g for g in groups if page.end[g.lasts[-1]] <= start or g.firsts[0] >= stop]
        least = FURTHER_MIN_CONFIDENCE
    return rankings


def _is_prose(groups: Measures) -> Flags:
    marks = ("spanning", "numbered", "opening_linked", "opening_bold", "with_pictures")
    return (groups["tag_p"] == 1) & (groups["sentences"] > 0.5) & (sum(groups[mark] for mark in marks) == 0)


def _inside(page: Page, elements: Sequence[int]) -> Flags:
    flags = np.zeros(len(page), dtype=bool)
    flags[list(elements)] = True
    return page.ancestor_count(flags) > 0


def _settled(page: Page, group: Group, scope: Flags, model: Model) -> Group:
    pool = with_neighbours(page, group, scope)
    measures = pool_measures(page, pool, group)
    is_item = MEMBER.probabilities(model, measures)[:, 1] >= np.where(measures["member"], STAYS, JOINS)
    if is_item.sum() < max(2, len(group) / 2):
        return group
    firsts, lasts = (tuple(np.array(ends)[is_item].tolist()) for ends in (pool.firsts, pool.lasts))
    return Group(group.container, firsts, lasts)


def _ranking(
    page: Page, items: Sequence[LabelledItem], model: Model, confidence: float, earlier: list[LabelledRanking]
) -> LabelledRanking | None:
    grid = Grid(page, items)
    items = with_parts(grid, items, model)
    if len(items) < 2:
        return None
    kind = RANKING_TYPES[int(TYPE.probabilities(model, type_measures(grid))[0].argmax())]
    title = _title(page, grid.runs, model, earlier)
    item_region = page.common_ancestor(int(page.parent[items[0].element]), items[-1].elements[-1])
    region = item_region if title is None else page.common_ancestor(item_region, title)
    return LabelledRanking(
        region=region,
        items=in_reading_order(page, items, kind),
        type=kind,
        title=title,
        item_region=None if item_region == region else item_region,
        confidence=round(confidence, 3),
    )


def _title(page: Page, items: Runs, model: Model, earlier: list[LabelledRanking]) -> int | None:
    candidates = heading_candidates(page, items)
    for other in earlier:
        # What stands before or inside another ranking's items heads that ranking, or both.
        stop = max(page.end[item.elements[-1]] for item in other.items)
        candidates = candidates[(candidates >= stop) | (stop > items.first[0])]
    if not len(candidates):
        return None
    scores = HEADING.probabilities(model, heading_measures(page, items, candidates))[:, 1]
    return int(candidates[scores.argmax()]) if scores.max() >= LEAST_HEADING else None
