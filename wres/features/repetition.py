"""How often an element's kind recurs, and how like its siblings it is."""

import numpy as np

from wres.features import content
from wres.features.registry import BOOLEAN, Column, feature
from wres.page.page import Indices, Page, per_page

SKETCH_SIZE = 48
_COMPARED = 80


@per_page
def sibling_set(page: Page) -> Indices:
    """A number that an element shares with its siblings of the same tag that show something."""
    filled = content.has_content(page).tolist()
    keys = zip(page.parent.tolist(), page.tags.tolist(), filled, strict=True)
    return content.numbered(key if key[2] else element for element, key in enumerate(keys))


def _over(sets: Indices, values: np.ndarray) -> Column:
    """For each element, the sum of `values` over its set."""
    return np.bincount(sets, weights=values)[sets]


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
    fonts = zip(content.font_size(page).tolist(), content.is_bold(page).tolist(), strict=True)
    classes = (tokens[:1] for tokens in content.class_tokens(page))
    return _sketch(page, content.numbered(zip(page.tags.tolist(), classes, fonts, strict=True)))


def unit_rows(counts: np.ndarray) -> np.ndarray:
    """Counts damped and scaled, so that two rows' product is their likeness."""
    damped = np.sqrt(counts)
    return damped / np.maximum(np.linalg.norm(damped, axis=1, keepdims=True), 1e-9)


@feature("repetition")
def like_siblings(page: Page) -> Column:
    """The siblings with the same tag, the element included."""
    return _over(sibling_set(page), np.ones(len(page)))


@feature("repetition")
def like_cousins(page: Page) -> Column:
    """The shown elements with the same chain of tags from the body."""
    return _over(content.tag_path(page), page.shown)


@feature("repetition")
def cousins_area(page: Page) -> Column:
    """The share of the page that those cousins cover together."""
    return _over(content.tag_path(page), page.boxes.area * page.shown) / page.area


@feature("repetition")
def sibling_likeness(page: Page) -> Column:
    """How like the make-up of its like siblings the element's is, from 0 to 1."""
    sketch, sets = tag_sketch(page), sibling_set(page)
    rows = unit_rows(sketch[page.end] - sketch[:-1])
    totals = np.zeros((sets.max() + 1, SKETCH_SIZE))
    np.add.at(totals, sets, rows)
    return content.share((rows * (totals[sets] - rows)).sum(axis=1), like_siblings(page) - 1).round(6)


@feature("repetition")
def area_against_siblings(page: Page) -> Column:
    """The element's area against the mean of its like siblings'."""
    return content.share(page.boxes.area * like_siblings(page), _over(sibling_set(page), page.boxes.area))


@feature("repetition")
def repetition_weight(page: Page) -> Column:
    """How much of the page its like siblings take, if many and alike, against the page's weightiest."""
    sets, count = sibling_set(page), like_siblings(page)
    likeness = _over(sets, sibling_likeness(page)) / count
    area = np.minimum(_over(sets, page.boxes.area) / page.area, 1)
    text = content.share(_over(sets, page.text.length), page.text.length[0])
    weight = (area + text) * likeness**3 * np.log(np.minimum(count, 30))
    return content.share(weight, weight.max())


@feature("repetition")
def children_repetition(page: Page) -> Column:
    """The greatest repetition weight among the element's children."""
    weights = np.zeros(len(page))
    np.maximum.at(weights, page.parent[1:], repetition_weight(page)[1:])
    return weights


@feature("repetition")
def share_of_weightiest(page: Page) -> Column:
    """The share of the element's text that belongs to the page's weightiest repetition."""
    return content.share(
        page.subtree_sum(page.text.length * (repetition_weight(page) == 1)), page.text.length
    )


@feature("repetition")
def distance_to_weightiest(page: Page) -> Column:
    """How many pixels the element's top lies below that of the page's weightiest repetition."""
    return page.boxes.y - page.boxes.y[repetition_weight(page).argmax()]


def _first_words(text: str, start: int, stop: int) -> str:
    """Never half a word, which masking would not keep equal."""
    if stop - start <= _COMPARED:
        return text[start:stop]
    space = text.find(" ", start + _COMPARED, min(stop, start + 4 * _COMPARED))
    return text[start : space if space >= 0 else min(stop, start + 4 * _COMPARED)]


@feature("repetition")
def distinct_cousin_texts(page: Page) -> Column:
    """The share of different texts among the element's cousins: names differ, buttons do not."""
    paths, text = content.tag_path(page), page.text
    spans = zip(paths.tolist(), text.start.tolist(), text.stop.tolist(), strict=True)
    texts = content.numbered((path, _first_words(text.string, start, stop)) for path, start, stop in spans)
    return _over(paths, 1 / _over(texts, np.ones(len(page)))) / _over(paths, np.ones(len(page)))


@feature("repetition", values=BOOLEAN)
def wraps_one_child(page: Page) -> Column:
    """A child holds all that the element shows."""
    wrapped = content.outermost(page) != np.arange(len(page))
    return np.bincount(page.parent[wrapped], minlength=len(page)) > 0


@feature("repetition", values=BOOLEAN)
def fills_parent(page: Page) -> Column:
    """The element holds all that its parent shows."""
    return content.outermost(page) != np.arange(len(page))
