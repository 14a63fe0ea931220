"""What a labelled page teaches each stage of the decoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wres.dataset.table import Attribute
from wres.page.boxes import Floats
from wres.page.labels import RANKING_TYPES, LabelledItem, LabelledRanking
from wres.page.page import Indices, Page
from wres.page.snapshot import Snapshot
from wres.ranking import stages
from wres.ranking.cells import Cells, Grid, is_picture_cell, is_text_cell
from wres.ranking.group_measures import group_measures, members_of, shortlist
from wres.ranking.groups import Group, candidate_groups
from wres.ranking.heading import heading_candidates, heading_measures
from wres.ranking.layout import type_measures
from wres.ranking.members import pool_measures, with_neighbours
from wres.ranking.part_measures import picture_measures, text_measures
from wres.ranking.scoring import ALIKE, closest, text_overlap
from wres.ranking.stages import Measures, Stage

# A group whose members match the items with this F1 is the items, or nearly.
EXACT, NEARLY = 0.92, 0.6
# Long lists would drown out the other pages with copies of one example.
ITEMS_PER_PAGE = 8
GROUPS_PER_PAGE = 4


@dataclass(frozen=True)
class Examples:
    stage: Stage
    attributes: tuple[Attribute, ...]
    values: Floats
    labels: Indices
    weight: float = 1.0


def examples_of(snapshot: Snapshot) -> list[Examples]:
    page, ranking = snapshot.page, snapshot.labels.ranking
    if ranking is None and snapshot.labels.relevant is None:
        return []
    found = list(_group_examples(page, ranking))
    if ranking and ranking.items:
        found += _ranking_examples(page, ranking)
    return found


def _examples(
    stage: Stage, measures: Measures, labels: np.ndarray, rows: np.ndarray | None = None
) -> Examples:
    chosen = slice(None) if rows is None else rows
    values = stages.matrix_of(measures)[chosen]
    return Examples(stage, stages.attributes_of(measures), values, labels.astype(np.int64)[chosen])


def _spread(count: int, most: int) -> Indices:
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64))


def _group_examples(page: Page, ranking: LabelledRanking | None) -> Iterator[Examples]:
    everywhere = np.ones(len(page), dtype=bool)
    if not (groups := shortlist(page, candidate_groups(page))):
        return
    agreement = (
        _agreement(page, groups, ranking.items) if ranking and ranking.items else np.zeros(len(groups))
    )
    labels = (agreement >= NEARLY).astype(int) + (agreement >= EXACT)
    yield _examples(stages.GROUP, group_measures(page, groups, everywhere), labels)
    for number in np.argsort(-agreement, kind="stable")[:GROUPS_PER_PAGE].tolist():
        if ranking and agreement[number] >= NEARLY:
            pool = with_neighbours(page, groups[number], everywhere)
            measures = pool_measures(page, pool, groups[number])
            is_item = closest(page, pool.firsts, pool.lasts, ranking.items)[1] >= ALIKE
            is_item |= np.isin(pool.firsts, [item.element for item in ranking.items])
            kinds = (np.flatnonzero(is_item * 2 + measures["member"] == kind) for kind in range(4))
            rows = np.concatenate([kind[_spread(len(kind), ITEMS_PER_PAGE)] for kind in kinds])
            yield _examples(stages.MEMBER, measures, is_item, rows)


def _agreement(page: Page, groups: Sequence[Group], items: Sequence[LabelledItem]) -> Floats:
    runs, sets = members_of(page, groups)
    nearest, alike = closest(page, runs.first, runs.last, items)
    # A run that starts one sibling late has nearly the same text, but the next item's title.
    titles = np.array([-1 if item.title is None else item.title for item in items])[nearest]
    has_title = (titles < 0) | ((titles < runs.stop) & (page.end[titles] > runs.first))
    return 2 * sets.sum((alike >= ALIKE) & has_title) / (sets.size + len(items))


def _ranking_examples(page: Page, ranking: LabelledRanking) -> Iterator[Examples]:
    items = sorted(ranking.items, key=lambda item: item.element)
    grid, taught = Grid(page, items), _spread(len(items), ITEMS_PER_PAGE)

    def labelled(cells: Cells, part: str) -> Indices:
        return cells.of_item(np.array([-1 if (e := getattr(item, part)) is None else e for item in items]))

    if texts := Cells(grid, is_text_cell(page)):
        title, description = (
            _has_text_of(page, texts.elements, labelled(texts, p)) for p in ("title", "description")
        )
        labels = np.where(title, 1, description * 2)
        yield _examples(stages.TEXT_PART, text_measures(texts), labels, np.isin(texts.items.of_row, taught))
    if pictures := Cells(grid, is_picture_cell(page)):
        labels = pictures.elements == labelled(pictures, "thumbnail")
        rows = np.isin(pictures.items.of_row, taught)
        yield _examples(stages.THUMBNAIL, picture_measures(pictures), labels, rows)
    if len(candidates := heading_candidates(page, grid.runs)):
        labels = _has_text_of(page, candidates, np.array(-1 if ranking.title is None else ranking.title))
        yield _examples(stages.HEADING, heading_measures(page, grid.runs, candidates), labels)
    if ranking.type in RANKING_TYPES:
        yield _examples(stages.TYPE, type_measures(grid), np.array([RANKING_TYPES.index(ranking.type)]))


def _has_text_of(page: Page, elements: Indices, labelled: Indices) -> np.ndarray:
    return (labelled >= 0) & (text_overlap(page, elements, labelled) > 0.97)
