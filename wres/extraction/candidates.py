"""The numbered lists of a page. `inspect`, `--ranking`, the annotator and the MCP server share them."""

from collections.abc import Sequence

import numpy as np

from wres.extraction.ranking.finding import build_ranking
from wres.extraction.ranking.items import group_probabilities, list_scores, settle_items
from wres.extraction.ranking.survey import Survey
from wres.learning.model.model import Model
from wres.page.labels import LabelledItem, LabelledRanking
from wres.page.page import Page

MAX_FURTHER_LISTS, MAX_GROUPS_TRIED, GROUPS_AS_THEY_ARE = 6, 60, 3
# A list of two items, or one that overlaps an earlier list, needs this probability.
MIN_MINOR_PROBABILITY = 0.005
# Two lists that share this fraction of their items (Jaccard) count as one.
DUPLICATE_OVERLAP = 0.9


def candidate_lists(
    page: Page, model: Model, found: Sequence[LabelledRanking], within: Sequence[int] | None = None
) -> list[LabelledRanking]:
    """The rankings that were `found`, then the next likeliest lists, which may overlap them.

    List number N is at index N - 1.
    """
    scope = None if within is None else page.ancestor_count(np.isin(np.arange(len(page)), within)) > 0
    survey, lists = Survey(page, model.own_features, scope), list(found)
    if not survey.groups:
        return lists
    probabilities = list_scores(group_probabilities(survey, model))
    listed = [_spans(page, ranking.items) for ranking in lists]

    def is_new(items: Sequence[LabelledItem]) -> bool:
        spans = _spans(page, items)
        return all(len(spans & other) < DUPLICATE_OVERLAP * len(spans | other) for other in listed)

    for turn, at in enumerate(np.argsort(-probabilities, kind="stable")[:MAX_GROUPS_TRIED].tolist()):
        start, stop = survey.groups[at].firsts[0], page.end[survey.groups[at].lasts[-1]]
        overlaps = any(
            start <= item.elements[-1] and item.element < stop for each in lists for item in each.items
        )
        overlaps |= any(page.contains(item.element, start) for each in lists for item in each.items)
        is_minor = overlaps or len(survey.groups[at]) < 3
        if (is_minor and probabilities[at] < MIN_MINOR_PROBABILITY) or not is_new(
            survey.groups[at].items(page)
        ):
            continue
        groups = [settle_items(survey, survey.groups[at], model)[0], survey.groups[at]]
        # The model may have added or removed the wrong items, so the best groups also stand as they are.
        for group in groups if turn < GROUPS_AS_THEY_ARE else groups[:1]:
            if len(lists) < len(found) + MAX_FURTHER_LISTS and is_new(items := group.items(page)):
                aligned = survey.aligned(group)
                confidence = round(min([float(probabilities[at]), *(each.confidence for each in lists)]), 3)
                lists.append(build_ranking(aligned, items, model, confidence, find_parts=True))
                listed.append(_spans(page, items))
        if len(lists) == len(found) + MAX_FURTHER_LISTS:
            break
    return lists


def _spans(page: Page, items: Sequence[LabelledItem]) -> set[tuple[int, int]]:
    """An item and a wrapper around it have the same span of text. An item without text stands for itself."""
    spans = (
        (item, int(page.text.start[item.element]), int(page.text.stop[item.elements[-1]])) for item in items
    )
    return {(start, stop) if start < stop else (-1, item.element) for item, start, stop in spans}
