"""Aljabary's "blocky structure". Stored relevancy models read these values, which must not change."""

from dataclasses import dataclass

import numpy as np

from wres.page.page import Flags, Indices, Page, per_page
from wres.page.structure import content
from wres.page.structure.frame import in_frame

_FEWEST_BLOCKS = 3
_NO_BLOCKS = ("option", "br", "b", "i", "em", "strong", "code", "tt", "td", "th", "pre")


@dataclass(frozen=True)
class Blocks:
    """Sets of similar siblings outside the frame."""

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
    keys = zip(page.parent.tolist(), openings, usable.tolist(), strict=True)
    sets = content.grouped(
        range(len(page)), content.numbered(key if key[2] else at for at, key in enumerate(keys))
    )
    groups = [np.array(group) for group in sets if len(group) >= _FEWEST_BLOCKS]
    # By the median, so that a page's few unequal sections do not outweigh the list in one of them.
    main = max(groups, key=lambda g: (len(g) - 1) * np.median(shows[g]), default=np.empty(0, dtype=np.int64))
    member = np.zeros(len(page), dtype=bool)
    for group in groups:
        member[group] = shows[group] <= 4 * np.median(shows[group])
    return Blocks(main, len(groups), page.ancestor_count(member) > 0)
