"""Feature columns on disk, by page and by the source code that computed them."""

import hashlib
import json
import marshal
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wres.core.files import atomic_path, cache_folder
from wres.features.fingerprint import Source, source_of
from wres.features.registry import Feature, FeatureSet
from wres.page.page import Page, per_page

Columns = dict[str, NDArray[np.float64]]


@per_page
def page_digest(page: Page) -> str:
    digest = hashlib.sha256()
    for holder in (page.boxes, page.styles, page.text_nodes):
        for column in vars(holder).values():
            if isinstance(column, np.ndarray):
                digest.update(column.tobytes())
    for column in (
        page.parent,
        page.tags,
        page.visibility,
        page.attribute_count,
        page.scroll_width,
        page.scroll_height,
    ):
        digest.update(column.tobytes())
    mappings: list[Any] = [*page.attributes, *page.styles.distinct, page.meta, page.grafts]
    rest = (page.url, page.title, page.width, page.height, page.text_nodes.values, page.json_ld)
    # Version 2 of marshal is several times as quick as JSON, and the last that ignores object identity.
    digest.update(marshal.dumps((rest, list(map(dict, mappings))), 2))
    return digest.hexdigest()


def cached_matrix(page: Page, features: FeatureSet) -> NDArray[np.float64]:
    """What `features.matrix(page)` gives. Editing one's own file leaves the bundled columns in place."""
    by_source: dict[Source | None, list[Feature]] = {}
    for feature in features:
        by_source.setdefault(source_of(feature), []).append(feature)
    columns: Columns = {}
    for source, group in by_source.items():
        known = _columns(page, source, group) if source else {_key(each): each.column(page) for each in group}
        columns |= {feature.name: known[_key(feature)] for feature in group}
    return np.column_stack([columns[name] for name in features.names])


def _key(feature: Feature) -> str:
    return f"{feature.compute.__module__}.{feature.name}"


def _columns(page: Page, source: Source, features: list[Feature]) -> Columns:
    # One file for each place, so that the columns of an edited source replace the old ones.
    place = hashlib.sha256(source.place.encode(errors="replace")).hexdigest()[:16]
    path = cache_folder() / "columns" / place / f"{page_digest(page)[:32]}.npz"
    columns = _read(path, source.digest)
    if missing := [feature for feature in features if _key(feature) not in columns]:
        columns |= {_key(feature): feature.column(page) for feature in missing}
        header = json.dumps([source.digest, list(columns)])
        # A cache that cannot be written costs time, not the run.
        with suppress(OSError), atomic_path(path) as draft, draft.open("wb") as file:
            np.savez(
                file, header=np.frombuffer(header.encode(), np.uint8), values=np.array([*columns.values()])
            )
    return columns


def _read(path: Path, digest: str) -> Columns:
    try:
        with np.load(path) as stored:
            written_by, names = json.loads(stored["header"].tobytes())
            return dict(zip(names, stored["values"], strict=True)) if written_by == digest else {}
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return {}
