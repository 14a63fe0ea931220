"""Labelled pages to a table: one row for each element of a page that has a ranking."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError
from wres.features.registry import FeatureSet
from wres.learning.dataset.column_cache import cached_matrix
from wres.learning.dataset.table import Attribute, Origin, PageInfo, Table
from wres.page.labels import CLASSES, LabelledRanking
from wres.page.page import Page
from wres.page.snapshot import Snapshot
from wres.page.thesis.labels import label_of, marks_of

# Weka names a bin by its bounds to six decimals. BayesNet and DecisionTable fail where two names are equal.
DECIMALS = 6


def element_classes(page: Page, ranking: LabelledRanking | None) -> NDArray[np.int64]:
    """For each element, an index into `CLASSES`."""
    classes = np.zeros(len(page), dtype=np.int64)
    for element, mark in marks_of(ranking).items():
        classes[element] = CLASSES.index(label_of(mark))
    return classes


def row_elements(
    page: Page, ranking: LabelledRanking | None, max_items: int | None = None, *, hidden: bool = False
) -> NDArray[np.int64]:
    """The shown elements, or all, without the items after the first `max_items` and what is inside them."""
    later = np.zeros(len(page), dtype=bool)
    if ranking is not None and max_items is not None:
        for item in ranking.items[max_items:]:
            later[[*item.elements, *item.parts.values()]] = True
    return np.flatnonzero((page.shown | hidden) & (page.ancestor_count(later) == 0))


def build_table(
    snapshots: Iterable[Snapshot],
    features: FeatureSet,
    max_items_per_page: int | None = None,
    *,
    cache: bool = False,
    without_ranking: bool = False,
    hidden: bool = False,
) -> Table:
    """`without_ranking` takes in the pages that have none, with every element as `none`."""
    pages, elements, values, labels = [], [], [], []
    for snapshot in snapshots:
        page, ranking = snapshot.page, snapshot.labels.ranking
        if ranking is None and not without_ranking:
            continue
        rows = row_elements(page, ranking, max_items_per_page, hidden=hidden)
        kind = ranking.type if ranking else None
        pages.append(PageInfo(snapshot.name, page.title, page.url, snapshot.site, kind))
        elements.append(rows)
        values.append((cached_matrix(page, features) if cache else features.matrix(page))[rows])
        labels.append(element_classes(page, ranking)[rows])
    if not pages:
        raise UsageError("no page has a labelled ranking. Label some with `wres annotate`.")
    page_of_row = np.repeat(np.arange(len(pages)), [len(rows) for rows in elements])
    origin = Origin(tuple(pages), page_of_row, np.concatenate(elements))
    rounded = np.concatenate(values).round(DECIMALS)
    attributes = tuple(Attribute(feature.name, feature.values) for feature in features)
    return Table(attributes, rounded, CLASSES, np.concatenate(labels), origin)
