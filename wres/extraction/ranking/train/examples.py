"""What a labelled page teaches each stage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wres.extraction.ranking import stages
from wres.extraction.ranking.features.heading import heading_candidates, heading_features
from wres.extraction.ranking.features.layout import type_features
from wres.extraction.ranking.scoring import MIN_OVERLAP, closest, text_overlap
from wres.extraction.ranking.survey import Survey
from wres.extraction.roles.examples import LabelledColumns, labelled_columns
from wres.extraction.table.aligned import AlignedItems
from wres.features.lists.runs import members_of
from wres.features.registry import FeatureSet
from wres.learning.model.stage import Examples
from wres.page.boxes import Floats
from wres.page.labels import RANKING_TYPES, LabelledItem, LabelledRanking
from wres.page.page import Indices, Page
from wres.page.snapshot import Snapshot
from wres.page.structure.groups import Group

# A group whose members match the items with this F1 is the items, or nearly.
EXACT, NEARLY = 0.92, 0.6
# Long lists would drown out the other pages with copies of one example.
RUNS_OF_A_KIND, GROUPS_PER_PAGE = 6, 4


@dataclass(frozen=True)
class PageExamples:
    """All that training needs of a page, so that the page itself need not stay in memory."""

    site: str
    groups: Examples | None
    # By the name of the stage.
    others: dict[str, list[Examples]]
    columns: LabelledColumns | None


def examples_of(snapshot: Snapshot, user_features: FeatureSet | None = None) -> PageExamples:
    page, ranking = snapshot.page, snapshot.labels.ranking
    survey, items = Survey(page, user_features), ranking.items if ranking else ()
    groups, others = None, dict[str, list[Examples]]()
    if survey.groups:
        fit = agreement(page, survey.groups, items)
        grades = (fit >= NEARLY).astype(np.int64) + (fit >= EXACT)
        groups = stages.GROUP_ESTIMATE.examples(survey.features, grades, words=survey.words)
        others[stages.MEMBER.name] = list(_member_examples(survey, fit, items))
    if ranking and items:
        others |= _frame_examples(page, ranking, user_features)
    found = PageExamples(
        snapshot.site, groups, others, labelled_columns(snapshot, user_features) if items else None
    )
    page.forget()
    return found


def _member_examples(survey: Survey, fit: Floats, items: Sequence[LabelledItem]) -> Iterator[Examples]:
    for number in np.argsort(-fit, kind="stable")[:GROUPS_PER_PAGE].tolist():
        if fit[number] >= NEARLY:
            pool, features = survey.pool(survey.groups[number])
            is_item = closest(survey.page, pool.runs.first, pool.runs.last, items)[1] >= MIN_OVERLAP
            is_item |= pool.is_kin & np.isin(pool.runs.first, [item.element for item in items])
            kind = is_item * 3 + pool.is_member + pool.is_kin
            rows = np.concatenate(
                [_spread(np.flatnonzero(kind == each), RUNS_OF_A_KIND) for each in range(6)]
            )
            weights = np.sqrt(np.maximum(np.bincount(kind)[kind] / RUNS_OF_A_KIND, 1))
            yield stages.MEMBER.examples(features, is_item, weights).take(rows)


def _spread(rows: Indices, most: int) -> Indices:
    return rows[np.unique(np.linspace(0, len(rows) - 1, min(len(rows), most)).round().astype(np.int64))]


def agreement(page: Page, groups: Sequence[Group], items: Sequence[LabelledItem]) -> Floats:
    """The F1 of each group's members against the items."""
    if not items:
        return np.zeros(len(groups))
    runs, sets = members_of(page, groups)
    nearest, alike = closest(page, runs.first, runs.last, items)
    # A run that starts one sibling late has nearly the same text, but the next item's title.
    titles = np.array([-1 if item.title is None else item.title for item in items])[nearest]
    has_title = (titles < 0) | ((titles < runs.stop) & (page.end[titles] > runs.first))
    return 2 * sets.sum((alike >= MIN_OVERLAP) & has_title) / (sets.size + len(items))


def _frame_examples(
    page: Page, ranking: LabelledRanking, user_features: FeatureSet | None
) -> dict[str, list[Examples]]:
    """For the list's own title and its type."""
    grid, found = AlignedItems(page, sorted(ranking.items, key=lambda item: item.element)), {}
    if len(candidates := heading_candidates(page, grid.runs)):
        labels = (ranking.title is not None) & (text_overlap(page, candidates, ranking.title or 0) > 0.97)
        found[stages.HEADING.name] = [
            stages.HEADING.examples(heading_features(page, grid.runs, candidates, user_features), labels)
        ]
    if ranking.type in RANKING_TYPES:
        found[stages.TYPE.name] = [
            stages.TYPE.examples(type_features(grid), np.array([RANKING_TYPES.index(ranking.type)]))
        ]
    return found
