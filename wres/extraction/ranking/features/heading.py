"""What tells a ranking's own title from the other texts that come before its items."""

import numpy as np

from wres.extraction.table.aligned import is_text_cell, text_wrapper
from wres.features.lists import landmarks, links, text_shape
from wres.features.lists.runs import Runs
from wres.features.registry import FeatureSet
from wres.learning.model.own_features import own_element_features
from wres.learning.model.stage import Features
from wres.page.lexicon import words
from wres.page.page import Indices, Page
from wres.page.structure import content
from wres.page.structure.content import share

NEAREST_TEXTS = 25
NEAREST_PROMINENT = 15


def heading_candidates(page: Page, items: Runs) -> Indices:
    first = items.first.min()
    fits = is_text_cell(page) & (page.end <= first) & (page.text.length <= text_shape.LONGEST_HEADING)
    fits &= content.letter_count(page) > 0
    prominent = (text_shape.heading_level(page) > 0) | (text_shape.relative_font_size(page) > 1.25)
    nearest = np.flatnonzero(fits)[-NEAREST_TEXTS:]
    top_level = np.flatnonzero(fits & (text_shape.heading_level(page) == 6))[-3:]
    return np.unique(
        np.concatenate([nearest, np.flatnonzero(fits & prominent)[-NEAREST_PROMINENT:], top_level])
    )


def heading_features(page: Page, items: Runs, at: Indices, user_features: FeatureSet | None) -> Features:
    first, boxes = int(items.first.min()), page.boxes
    left, right, top = items.boxes.x.min(), items.boxes.right.max(), items.boxes.y.min()
    size, level = text_shape.relative_font_size(page)[at], text_shape.heading_level(page)[at]
    over = (boxes.right[at] > left) & (boxes.x[at] < right)
    title = frozenset(words(page.meta.get("title", "")))
    address = frozenset(words(page.meta.get("address", "").partition("//")[2].partition("/")[2]))
    shared = np.array([page.common_ancestor(element, first) for element in at.tolist()])
    wrapper = text_wrapper(page)[at]

    def later(values: np.ndarray) -> np.ndarray:
        """The greatest value among the candidates between each and the items."""
        after = (at[None, :] >= page.end[at][:, None]) & over[None, :]
        return (after * values[None, :]).max(axis=1)

    return {
        "level": level,
        "level_against_later": level - later(level),
        "level_against_best": level - (level * over).max(),
        "size": size,
        "size_against_later": share(later(size), size),
        "size_against_best": share(size, (size * over).max()),
        "bold": content.is_bold(page)[content.first_text_holder(page)[at]],
        "characters": page.text.length[at],
        "words": content.word_count(page)[at],
        "digit_share": text_shape.digit_share(page)[at],
        "ends_sentence": text_shape.ends_sentence(page)[at],
        "link_text_share": links.link_text_share(page)[at],
        "inner_texts": page.subtree_sum(content.own_text_length(page) > 0)[at],
        "share_of_parent": share(page.text.length[at], page.text.length[page.parent[wrapper]]),
        "is_whole_heading": (level > 0) & (text_shape.heading_level(page)[page.parent[wrapper]] == 0),
        "in_page_title": np.array([text_shape.word_overlap(page.text[e], title) for e in at.tolist()]),
        "in_address": np.array([text_shape.word_overlap(page.text[e], address) for e in at.tolist()]),
        "gap": top - boxes.bottom[at],
        "top": boxes.y[at],
        "over_items": over,
        "indent": np.abs(boxes.x[at] - left),
        "text_between": page.text.start[first] - page.text.stop[at],
        "headings_between": ((at[None, :] >= page.end[at][:, None]) & (level > 0) & over).sum(axis=1),
        "steps_up": page.depth[first] - page.depth[shared],
        "items_share_of_common": share(items.count("characters").sum(), page.text.length[shared]),
        "like_texts_after": np.bincount(page.styles.index[first:], minlength=len(page.styles.distinct))[
            page.styles.index[at]
        ],
        "is_caption": page.ancestor_count(page.has_tag("caption"))[at] > 0,
        "in_cell": page.ancestor_count(page.has_tag("th", "li", "button", "label"))[at] > 0,
        "named_title": landmarks.named_title(page)[at] | landmarks.named_title(page)[wrapper],
        "named_logo": page.ancestor_count(landmarks.is_named(page, "ornament"))[at] > 0,
        "in_menu": (landmarks.in_navigation(page) | landmarks.in_named_menu(page))[at],
        "in_header": landmarks.in_header(page)[at],
        "in_aside": (landmarks.in_aside(page) | landmarks.in_named_control(page))[at],
        "in_main": landmarks.in_main(page)[at],
        **own_element_features(page, user_features, at),
    }
