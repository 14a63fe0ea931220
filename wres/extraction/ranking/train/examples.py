"""What a labelled page teaches each stage of the decoder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from wres.extraction.columns.cells import AlignedItems, ItemCells, is_picture_cell, is_text_cell
from wres.extraction.columns.looks import picture_measures, text_measures
from wres.extraction.columns.roles import COLUMN, DESCRIPTION, THUMBNAIL, TITLE
from wres.extraction.ranking import stages
from wres.extraction.ranking.decode.judge import judge_measures
from wres.extraction.ranking.decode.proposals import group_votes, proposals_of
from wres.extraction.ranking.measures.groups import members_of
from wres.extraction.ranking.measures.heading import heading_candidates, heading_measures
from wres.extraction.ranking.measures.layout import type_measures
from wres.extraction.ranking.measures.survey import Survey
from wres.extraction.ranking.scoring import ALIKE, closest, page_verdict, text_overlap
from wres.features.registry import FeatureSet
from wres.learning.model.model import Model
from wres.learning.model.stage import Examples, Measures
from wres.page.boxes import Floats
from wres.page.labels import RANKING_TYPES, LabelledItem, LabelledRanking
from wres.page.page import Indices, Page
from wres.page.snapshot import Snapshot
from wres.page.structure.groups import Group

# A group whose members match the items with this F1 is the items, or nearly.
EXACT, NEARLY = 0.92, 0.6
# Long lists would drown out the other pages with copies of one example.
RUNS_OF_A_KIND, GROUPS_PER_PAGE = 5, 3
TEXTS_PER_COLUMN, PICTURES_PER_COLUMN = 2, 8


def examples_of(snapshot: Snapshot, survey: Survey) -> list[Examples]:
    """For each stage but the judge, whose examples depend on the others' votes."""
    ranking = snapshot.labels.ranking
    found = list(_group_examples(survey, ranking))
    if ranking and ranking.items:
        found += _ranking_examples(snapshot.page, ranking, survey.features)
    return found


def judge_examples(snapshot: Snapshot, survey: Survey, model: Model) -> Examples:
    """The proposals that `model` makes for the page, each with how right it is."""
    page, ranking = snapshot.page, snapshot.labels.ranking
    votes = group_votes(survey, model)
    proposals = proposals_of(survey, votes, model)
    labels = _grades(page, [each.group for each in proposals], ranking)
    for number, each in enumerate(proposals):
        if ranking and page_verdict(page, replace(ranking, items=each.items), ranking) == "fully":
            labels[number] = stages.JUDGE.classes.index("right")
    return stages.JUDGE.examples(judge_measures(survey, votes, proposals), labels)


def _spread(count: int, most: int) -> Indices:
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64))


def _group_examples(survey: Survey, ranking: LabelledRanking | None) -> Iterator[Examples]:
    page, groups = survey.page, survey.groups
    if not groups:
        return
    yield stages.GROUP.examples(survey.measures, _grades(page, groups, ranking))
    if not ranking:
        return
    fit = agreement(page, groups, ranking.items)
    for number in np.argsort(-fit, kind="stable")[:GROUPS_PER_PAGE].tolist():
        if fit[number] >= NEARLY:
            pool, measures = survey.pool(groups[number])
            is_item = closest(page, pool.runs.first, pool.runs.last, ranking.items)[1] >= ALIKE
            is_item |= pool.is_kin & np.isin(pool.runs.first, [item.element for item in ranking.items])
            kinds = (np.flatnonzero(is_item * 3 + pool.is_member + pool.is_kin == kind) for kind in range(6))
            rows = np.concatenate([kind[_spread(len(kind), RUNS_OF_A_KIND)] for kind in kinds])
            yield stages.MEMBER.examples(measures, is_item)[rows]


def _grades(page: Page, groups: Sequence[Group], ranking: LabelledRanking | None) -> Indices:
    """0 for a group that is not the items, 1 for one that nearly is, 2 for one that is."""
    fit = agreement(page, groups, ranking.items if ranking else ())
    return (fit >= NEARLY).astype(np.int64) + (fit >= EXACT)


def agreement(page: Page, groups: Sequence[Group], items: Sequence[LabelledItem]) -> Floats:
    """The F1 of each group's members against the items."""
    if not items:
        return np.zeros(len(groups))
    runs, sets = members_of(page, groups)
    nearest, alike = closest(page, runs.first, runs.last, items)
    # A run that starts one sibling late has nearly the same text, but the next item's title.
    titles = np.array([-1 if item.title is None else item.title for item in items])[nearest]
    has_title = (titles < 0) | ((titles < runs.stop) & (page.end[titles] > runs.first))
    return 2 * sets.sum((alike >= ALIKE) & has_title) / (sets.size + len(items))


def _ranking_examples(
    page: Page, ranking: LabelledRanking, features: FeatureSet | None
) -> Iterator[Examples]:
    items = sorted(ranking.items, key=lambda item: item.element)
    grid = AlignedItems(page, items)

    def labelled(cells: ItemCells, part: str) -> Indices:
        return cells.of_item(np.array([-1 if (e := getattr(item, part)) is None else e for item in items]))

    if texts := ItemCells(grid, is_text_cell(page)):
        title, description = (
            _has_text_of(page, texts.elements, labelled(texts, p)) for p in ("title", "description")
        )
        labels = np.where(title, TITLE, description * DESCRIPTION)
        yield _of_columns(texts, text_measures(texts, features), labels, TEXTS_PER_COLUMN)
    if pictures := ItemCells(grid, is_picture_cell(page)):
        labels = (pictures.elements == labelled(pictures, "thumbnail")) * THUMBNAIL
        yield _of_columns(pictures, picture_measures(pictures, features), labels, PICTURES_PER_COLUMN)
    if len(candidates := heading_candidates(page, grid.runs)):
        labels = _has_text_of(page, candidates, np.array(-1 if ranking.title is None else ranking.title))
        yield stages.HEADING.examples(heading_measures(page, grid.runs, candidates, features), labels)
    if ranking.type in RANKING_TYPES:
        yield stages.TYPE.examples(type_measures(grid), np.array([RANKING_TYPES.index(ranking.type)]))


def _of_columns(cells: ItemCells, measures: Measures, labels: np.ndarray, most: int) -> Examples:
    """A few cells of each column. One that few items have counts for less."""
    size = cells.columns.size[cells.columns.of_row]
    weights = np.sqrt(size / len(cells.grid.runs)) * most / np.minimum(size, most)
    return COLUMN.examples(measures, labels, weights)[cells.sample(most)]


def _has_text_of(page: Page, elements: Indices, labelled: Indices) -> np.ndarray:
    return (labelled >= 0) & (text_overlap(page, elements, labelled) > 0.97)
