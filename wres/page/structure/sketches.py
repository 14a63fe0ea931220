"""Hashed counts of what any range of elements holds, to compare two ranges in constant time."""

import numpy as np

from wres.page.page import Indices, Page, per_page
from wres.page.structure import content

SKETCH_SIZE = 48


def _sketch(page: Page, kinds: Indices) -> np.ndarray:
    counts = np.zeros((len(page) + 1, SKETCH_SIZE), dtype=np.int32)
    counts[np.arange(1, len(page) + 1), kinds % SKETCH_SIZE] = page.shown
    return np.cumsum(counts, axis=0, dtype=np.int32)


@per_page
def tag_sketch(page: Page) -> np.ndarray:
    """Running counts of (parent's tag, tag) pairs: two rows' difference is the make-up of a range."""
    tags = content.numbered(page.tags.tolist())
    return _sketch(page, np.unique(tags[page.parent] * len(page) + tags, return_inverse=True)[1])


@per_page
def look_sketch(page: Page) -> np.ndarray:
    """Likewise for each element's first class and font."""
    columns = (page.tags, content.first_class(page), content.font_size(page), content.is_bold(page))
    return _sketch(page, content.numbered(zip(*(each.tolist() for each in columns), strict=True)))


def unit_rows(counts: np.ndarray) -> np.ndarray:
    """Counts damped and scaled, so that two rows' product is their cosine similarity."""
    return np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
