"""The parts of a page that matter to the filter: its frame, its repeated blocks and its headline."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from wres.page.lexicon import lexicon, words
from wres.page.page import Flags, Indices, Page, per_page
from wres.page.styles import css_number

FIELD_TAGS = ("input", "select", "textarea")
_FEWEST_BLOCKS = 3
_FRAME_ROLES = ("navigation", "banner", "contentinfo")
_NO_BLOCKS = ("option", "br", "b", "i", "em", "strong", "code", "tt", "td", "th", "pre")


@per_page
def own_length(page: Page) -> Indices:
    """The characters that stand directly in each shown element."""
    return np.array([len(text) for text in page.own_text]) * page.shown


@per_page
def is_picture(page: Page) -> Flags:
    """Icons do not count."""
    shows = page.has_tag("img", "svg", "video", "canvas") | np.array(
        list(map(bool, page.attribute("picture")))
    )
    return shows & page.shown & (np.minimum(page.boxes.width, page.boxes.height) >= 40)


@per_page
def is_link(page: Page) -> Flags:
    return page.has_tag("a") & page.shown & np.array(["href" in each for each in page.attributes])


@per_page
def in_frame(page: Page) -> Flags:
    """Menus, the site's header and its footer, which junk pages have too."""

    @cache
    def is_named(names: str) -> bool:
        return not lexicon("relevancy", "frame").isdisjoint(words(names))

    named = np.array([is_named(f"{each.get('class', '')} {each.get('id', '')}") for each in page.attributes])
    # A wrapper of the whole page may be called `has-navbar`, and a header may hold a whole message.
    named &= page.boxes.area < 0.5 * page.boxes.area.max()
    outermost = page.ancestor_count(page.has_tag("article", "main", "section", "li")) == 0
    edges = page.has_tag("footer") | (page.has_tag("header") & (page.subtree_sum(is_link(page)) >= 3))
    frame = named | (edges & outermost) | page.has_tag("nav") | np.isin(page.attribute("role"), _FRAME_ROLES)
    # What holds the main part, or nearly all the text, is the page itself, whatever it is called.
    frame &= page.subtree_sum(page.has_tag("main") | np.isin(page.attribute("role"), "main")) == 0
    frame &= page.text.length < 0.9 * max(page.text.length[0], 1)
    frame[0] = False
    return page.ancestor_count(frame) > 0


@dataclass(frozen=True)
class Blocks:
    """Like siblings outside the frame: the thesis's "blocky structure"."""

    # The group that shows the most.
    main: Indices
    groups: int
    inside: Flags


@per_page
def blocks_of(page: Page) -> Blocks:
    length = page.subtree_sum(own_length(page) * ~in_frame(page))
    pictures = page.subtree_sum(is_picture(page) & ~in_frame(page))
    links = page.subtree_sum(is_link(page))
    # The rows of a form repeat too, and so do the paragraphs of prose with the links in them.
    form_row = (
        (page.subtree_sum(page.has_tag(*FIELD_TAGS) & page.shown) > 0) & (length < 40) & (pictures == 0)
    )
    prose = page.has_tag("p") & (own_length(page) > 80)
    in_prose = own_length(page)[page.parent] > 0.6 * length[page.parent]
    bare_heading = page.has_tag("h1", "h2", "h3", "h4") & (links == 0)
    usable = page.shown & (length + pictures > 0) & ~(form_row | prose | in_prose | bare_heading)
    usable &= ~page.has_tag(*_NO_BLOCKS) & (page.parent >= 0)
    tags, parents = page.tags.tolist(), page.parent.tolist()
    alike: dict[tuple[object, ...], list[int]] = {}
    for element in np.flatnonzero(usable).tolist():
        first = [tags[child] for child in page.children[element][:1] if tags[element] not in ("li", "tr")]
        alike.setdefault((parents[element], tags[element], *first), []).append(element)
    groups = [np.array(group) for group in alike.values() if len(group) >= _FEWEST_BLOCKS]
    shows = length + 40 * pictures
    # By the median, so that a page's few unequal sections do not outweigh the list in one of them.
    main = max(groups, key=lambda g: (len(g) - 1) * np.median(shows[g]), default=np.empty(0, dtype=np.int64))
    member = np.zeros(len(page), dtype=bool)
    for group in groups:
        member[group] = shows[group] <= 4 * np.median(shows[group])
    return Blocks(main, len(groups), page.ancestor_count(member) > 0)


@per_page
def headline(page: Page) -> str:
    """The first texts in the largest type, and the first heading."""
    candidates = np.flatnonzero((own_length(page) > 0) & ~in_frame(page))
    if not len(candidates):
        return ""
    size = page.styles.column("font-size", css_number)[candidates]
    largest = candidates[np.argsort(-size, kind="stable")[:2]]
    largest = largest[: 1 if blocks_of(page).inside[largest[-1]] else 2]
    heading = np.flatnonzero(page.has_tag("h1", "h2") & page.shown & ~in_frame(page))[:1]
    chosen = dict.fromkeys([*largest.tolist(), *heading.tolist()])
    return " ".join(page.text[element] for element in chosen if page.text.length[element] <= 200)
