"""Like siblings, the plainest kind of repeat. Stored models read their measures, which must stay."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from wres.page.boxes import Floats
from wres.page.page import Flags, Indices, Page, per_page
from wres.page.structure import content
from wres.page.structure.frame import in_frame

SKETCH_SIZE = 48
_FEWEST_BLOCKS = 3
_NO_BLOCKS = ("option", "br", "b", "i", "em", "strong", "code", "tt", "td", "th", "pre")


def _sets(page: Page, kinds: Iterable[Hashable], usable: Flags) -> Indices:
    keys = zip(page.parent.tolist(), kinds, usable.tolist(), strict=True)
    return content.numbered(key if key[2] else element for element, key in enumerate(keys))


@per_page
def sibling_set(page: Page) -> Indices:
    """A number that an element shares with its siblings of the same tag that show something."""
    return _sets(page, page.tags.tolist(), content.has_content(page))


def sum_over(sets: Indices, values: np.ndarray) -> np.ndarray:
    """For each element, the sum of `values` over its set."""
    return np.bincount(sets, weights=values)[sets]


def count(page: Page) -> Floats:
    return sum_over(sibling_set(page), np.ones(len(page)))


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


@dataclass(frozen=True)
class Blocks:
    """Like siblings outside the frame: Aljabary's "blocky structure"."""

    # The set that shows the most.
    main: Indices
    groups: int
    inside: Flags


@per_page
def blocks_of(page: Page) -> Blocks:
    own = content.own_text_length(page)
    length = page.subtree_sum(own * ~in_frame(page))
    pictures = page.subtree_sum(content.is_large_picture(page) & ~in_frame(page))
    # The rows of a form repeat too, and so do the paragraphs of prose with the links in them.
    has_field = page.subtree_sum(page.has_tag(*content.FORM_FIELDS) & page.shown) > 0
    form_row = has_field & (length < 40) & (pictures == 0)
    prose = (page.has_tag("p") & (own > 80)) | (own[page.parent] > 0.6 * length[page.parent])
    bare_heading = page.has_tag("h1", "h2", "h3", "h4") & (page.subtree_sum(content.is_link(page)) == 0)
    shows = length + 40 * pictures
    usable = page.shown & (shows > 0) & ~(form_row | prose | bare_heading | page.has_tag(*_NO_BLOCKS))
    tags = page.tags.tolist()
    openings = (
        (tag, tags[children[0]] if children and tag not in ("li", "tr") else None)
        for tag, children in zip(tags, page.children, strict=True)
    )
    sets = content.grouped(range(len(page)), _sets(page, openings, usable))
    groups = [np.array(group) for group in sets if len(group) >= _FEWEST_BLOCKS]
    # By the median, so that a page's few unequal sections do not outweigh the list in one of them.
    main = max(groups, key=lambda g: (len(g) - 1) * np.median(shows[g]), default=np.empty(0, dtype=np.int64))
    member = np.zeros(len(page), dtype=bool)
    for group in groups:
        member[group] = shows[group] <= 4 * np.median(shows[group])
    return Blocks(main, len(groups), page.ancestor_count(member) > 0)
