"""A page's frame: what stands around its content on every page of the site."""

from wres.page.lexicon import lexicon
from wres.page.page import Flags, Page, per_page
from wres.page.structure.content import has_role, is_link, named_with

_FRAME_ROLES = ("navigation", "banner", "contentinfo")


@per_page
def in_frame(page: Page) -> Flags:
    """Menus, the site's header and its footer, which junk pages have too."""
    named = named_with(page, lexicon("relevancy", "frame"), "class", "id")
    # A wrapper of the whole page may be called `has-navbar`, and a header may hold a whole message.
    named = named & (page.boxes.area < 0.5 * page.boxes.area.max())
    outermost = page.ancestor_count(page.has_tag("article", "main", "section", "li")) == 0
    edges = page.has_tag("footer") | (page.has_tag("header") & (page.subtree_sum(is_link(page)) >= 3))
    frame = named | (edges & outermost) | page.has_tag("nav") | has_role(page, *_FRAME_ROLES)
    # What holds the main part, or nearly all the text, is the page itself, whatever it is called.
    frame &= page.subtree_sum(page.has_tag("main") | has_role(page, "main")) == 0
    frame &= page.text.length < 0.9 * max(page.text.length[0], 1)
    frame[0] = False
    return page.ancestor_count(frame) > 0
