"""Feature columns on disk, by page and by the source code that computed them."""

import hashlib
import marshal

import numpy as np
from numpy.typing import NDArray

from wres.core.cache import CacheEntry
from wres.features.fingerprint import FeatureSource, source_of
from wres.features.registry import Feature, FeatureSet
from wres.page.page import Page, per_page
from wres.page.snapshot.columns import page_to_columns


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
