"""Labelled pages to a table: one row for each element of a page that has a ranking."""

import hashlib
import marshal
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from wres.core.cache import CacheEntry
from wres.core.errors import UsageError
from wres.features.fingerprint import FeatureSource, source_of
from wres.features.registry import Feature, FeatureSet
from wres.learning.dataset.table import Attribute, Origin, PageInfo, Table
from wres.page.labels import CLASSES, LabelledRanking
from wres.page.page import Page, per_page
from wres.page.snapshot import Snapshot
from wres.page.snapshot.columns import page_to_columns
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


@per_page
def page_digest(page: Page) -> str:
    # Version 2 of marshal is several times as quick as JSON, and the last that ignores object identity.
    return hashlib.sha256(marshal.dumps(page_to_columns(page), 2)).hexdigest()


def cached_matrix(page: Page, features: FeatureSet) -> NDArray[np.float64]:
    """What `features.matrix(page)` gives. Editing one's own file leaves the bundled columns in place."""
    by_source: dict[FeatureSource | None, list[Feature]] = {}
    for feature in features:
        by_source.setdefault(source_of(feature), []).append(feature)
    columns: dict[str, NDArray[np.float64]] = {}
    for source, group in by_source.items():
        columns |= _columns(page, source, group) if source else {_key(f): f.column(page) for f in group}
    return np.column_stack([columns[_key(feature)] for feature in features])


def _key(feature: Feature) -> str:
    return f"{feature.compute.__module__}.{feature.name} {feature.values}"


def _columns(page: Page, source: FeatureSource, features: list[Feature]) -> dict[str, NDArray[np.float64]]:
    # One file for each place, so that the columns of an edited source replace the old ones.
    entry = CacheEntry("columns", source.place, page_digest(page))
    columns = {}
    if stored := entry.read():
        (written_by, keys), [values] = stored
        columns = dict(zip(keys, values, strict=True)) if written_by == source.digest else {}
    if missing := [feature for feature in features if _key(feature) not in columns]:
        columns |= {_key(feature): feature.column(page) for feature in missing}
        entry.write([source.digest, list(columns)], np.array([*columns.values()]))
    return columns
