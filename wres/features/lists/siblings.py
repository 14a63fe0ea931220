"""Sets of siblings with one tag. The frozen `wres` feature set reads these values, which must not change."""

from collections.abc import Hashable, Iterable

import numpy as np

from wres.page.boxes import Floats
from wres.page.page import Flags, Indices, Page, per_page
from wres.page.structure import content
from wres.page.structure.sketches import SKETCH_SIZE, tag_sketch, unit_rows


def sibling_sets(page: Page, kinds: Iterable[Hashable], usable: Flags) -> Indices:
    keys = zip(page.parent.tolist(), kinds, usable.tolist(), strict=True)
    return content.numbered(key if key[2] else element for element, key in enumerate(keys))


@per_page
def sibling_set(page: Page) -> Indices:
    """A number that an element shares with its siblings of the same tag that show something."""
    return sibling_sets(page, page.tags.tolist(), content.has_content(page))


def sum_over(sets: Indices, values: np.ndarray) -> np.ndarray:
    """For each element, the sum of `values` over its set."""
    return np.bincount(sets, weights=values)[sets]


def count(page: Page) -> Floats:
    return sum_over(sibling_set(page), np.ones(len(page)))


@per_page
def likeness(page: Page) -> Floats:
    """How like the others of its set each element is in make-up, from 0 to 1."""
    sketch, sets = tag_sketch(page), sibling_set(page)
    rows = unit_rows(sketch[page.end] - sketch[:-1])
    totals = np.zeros((sets.max() + 1, SKETCH_SIZE))
    np.add.at(totals, sets, rows)
    return content.share((rows * (totals[sets] - rows)).sum(axis=1), count(page) - 1).round(6)


@per_page
def weight(page: Page) -> Floats:
    """How much of the page each element's set takes, if many and alike; 1 for the weightiest."""
    sets, size = sibling_set(page), count(page)
    area = np.minimum(sum_over(sets, page.boxes.area) / page.area, 1)
    text = content.share(sum_over(sets, page.text.length), page.text.length[0])
    weights = (area + text) * (sum_over(sets, likeness(page)) / size) ** 3 * np.log(np.minimum(size, 30))
    return content.share(weights, weights.max())


@per_page
def likeliest_list(page: Page) -> Flags:
    """The weightiest set with its cousins, which row wrappers keep apart."""
    paths, first = content.tag_path(page), weight(page).argmax()
    in_line = (np.abs(page.boxes.width - page.boxes.width[first]) < 2) | (page.parent == page.parent[first])
    return (paths == paths[first]) & content.has_content(page) & in_line
