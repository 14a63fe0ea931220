"""The part of the page that an element is in, by its ancestors' tags, roles and class names."""

import numpy as np

from wres.features import content
from wres.features.registry import BOOLEAN, Column, feature
from wres.page.lexicon import lexicon, words
from wres.page.page import Flags, Page, per_page

# An ancestor with more of the page's text than this is layout, whatever it is called: `has-sidebar`.
LARGEST_LANDMARK = 0.7


@per_page
def _name_words(page: Page) -> tuple[list[frozenset[str]], np.ndarray]:
    names = [f"{a.get('class', '')} {a.get('id', '')} {a.get('itemprop', '')}" for a in page.attributes]
    return [frozenset(words(name)) for name in dict.fromkeys(names)], content.numbered(names)


@per_page
def _named_so_far(page: Page) -> dict[str, Flags]:
    return {}


def is_named(page: Page, group: str) -> Flags:
    """Whether the element's class or id has a word of that group of the ranking lexicon."""
    known = _named_so_far(page)
    if group not in known:
        distinct, index = _name_words(page)
        wanted = lexicon("ranking", group)
        known[group] = np.array([not wanted.isdisjoint(found) for found in distinct])[index]
    return known[group]


@per_page
def _roles(page: Page) -> np.ndarray:
    return np.array([role[:16] for role in page.attribute("role")])


def _inside(page: Page, flags: Flags) -> Column:
    return page.ancestor_count(flags) > 0


def _inside_named(page: Page, group: str) -> Column:
    small = page.text.length < LARGEST_LANDMARK * page.text.length[0]
    return _inside(page, is_named(page, group) & small)


@feature("landmarks", values=BOOLEAN)
def in_navigation(page: Page) -> Column:
    """Inside `nav`, or an element with a menu's role."""
    return _inside(
        page, page.has_tag("nav") | np.isin(_roles(page), ("navigation", "menu", "menubar", "tablist"))
    )


@feature("landmarks", values=BOOLEAN)
def in_header(page: Page) -> Column:
    """Inside `header` or a banner."""
    return _inside(page, page.has_tag("header") | (_roles(page) == "banner"))


@feature("landmarks", values=BOOLEAN)
def in_footer(page: Page) -> Column:
    """Inside `footer`, or an element that has its role or name."""
    return _inside(page, page.has_tag("footer") | (_roles(page) == "contentinfo")) | _inside_named(
        page, "footer"
    )


@feature("landmarks", values=BOOLEAN)
def in_aside(page: Page) -> Column:
    """Inside `aside`, or an element named like a sidebar."""
    return _inside(page, page.has_tag("aside") | (_roles(page) == "complementary")) | _inside_named(
        page, "aside"
    )


@feature("landmarks", values=BOOLEAN)
def in_main(page: Page) -> Column:
    """Inside `main`."""
    return _inside(page, page.has_tag("main") | (_roles(page) == "main"))


@feature("landmarks", values=BOOLEAN)
def in_article(page: Page) -> Column:
    """Inside `article`."""
    return _inside(page, page.has_tag("article"))


@feature("landmarks", values=BOOLEAN)
def in_fixed(page: Page) -> Column:
    """Inside an element that stays put while the page scrolls."""
    return _inside(page, page.styles.column("position", lambda value: value in ("fixed", "sticky")))


@feature("landmarks", values=BOOLEAN)
def in_named_menu(page: Page) -> Column:
    """Inside an element named like a menu."""
    return _inside_named(page, "navigation")


@feature("landmarks", values=BOOLEAN)
def in_named_control(page: Page) -> Column:
    """Inside an element named like a filter, a pager or a form."""
    return _inside_named(page, "control")


@feature("landmarks", values=BOOLEAN)
def in_named_carousel(page: Page) -> Column:
    """Inside an element named like a slider."""
    return _inside_named(page, "carousel")


@feature("landmarks", values=BOOLEAN)
def in_named_comments(page: Page) -> Column:
    """Inside an element named like comments."""
    return _inside_named(page, "comment")


@feature("landmarks", values=BOOLEAN)
def named_item(page: Page) -> Column:
    """Named like an item: `product`, `result`, `card`."""
    return is_named(page, "item")


@feature("landmarks", values=BOOLEAN)
def named_title(page: Page) -> Column:
    """Named like a title."""
    return is_named(page, "title")


@feature("landmarks", values=BOOLEAN)
def named_description(page: Page) -> Column:
    """Named like a description."""
    return is_named(page, "description")


@feature("landmarks", values=BOOLEAN)
def named_detail(page: Page) -> Column:
    """Named like a price, a date or another detail."""
    return is_named(page, "detail")
