"""Labelled pages to a table: one row for each shown element of a page that has a ranking."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError
from wres.dataset.column_cache import cached_matrix
from wres.dataset.table import Attribute, Origin, PageInfo, Table
from wres.features.registry import FeatureSet
from wres.page.labels import CLASSES, LabelledRanking
from wres.page.page import Page
from wres.page.snapshot import Snapshot

# Weka names a bin by its bounds to six decimals. BayesNet and DecisionTable fail where two names are equal.
DECIMALS = 6


def element_classes(page: Page, ranking: LabelledRanking | None) -> NDArray[np.int64]:
    """For each element, an index into `CLASSES`.

    An item is one `wr-item`, as in the thesis: the further siblings that it is continued in are `none`.
    """
    classes = np.zeros(len(page), dtype=np.int64)
    if ranking is None:
        return classes
    items = ranking.items
    # An element with several labels keeps the last of them here.
    labelled: dict[str, list[int | None]] = {
        "wr-item-description": [item.description for item in items],
        "wr-item-thumbnail": [item.thumbnail for item in items],
        "wr-item-title": [item.title for item in items],
        "wr-title": [ranking.title],
        "wr-item-region": [ranking.item_region],
        "wr-region": [ranking.region],
        "wr-item": [item.element for item in items],
    }
    for name, elements in labelled.items():
        classes[[element for element in elements if element is not None]] = CLASSES.index(name)
    return classes


def row_elements(
    page: Page, ranking: LabelledRanking | None, max_items: int | None = None
) -> NDArray[np.int64]:
    """The shown elements, without the items after the first `max_items` and all inside them."""
    later = np.zeros(len(page), dtype=bool)
    if ranking is not None and max_items is not None:
        for item in ranking.items[max_items:]:
            parts = (*item.elements, item.title, item.description, item.thumbnail)
            later[[element for element in parts if element is not None]] = True
    return np.flatnonzero(page.shown & (page.ancestor_count(later) == 0))


def attributes_of(features: FeatureSet) -> tuple[Attribute, ...]:
    return tuple(Attribute(feature.name, feature.values) for feature in features)


def build_table(
    snapshots: Iterable[Snapshot],
    features: FeatureSet,
    max_items_per_page: int | None = None,
    *,
    cache: bool = False,
    without_ranking: bool = False,
) -> Table:
    """`without_ranking` takes in the pages that have none, with every element as `none`."""
    pages, elements, values, labels = [], [], [], []
    for snapshot in snapshots:
        page, ranking = snapshot.page, snapshot.labels.ranking
        if ranking is None and not without_ranking:
            continue
        rows = row_elements(page, ranking, max_items_per_page)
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
    return Table(attributes_of(features), rounded, CLASSES, np.concatenate(labels), origin)
