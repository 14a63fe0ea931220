"""The part of the page that an element is in, by its ancestors' tags, roles and class names."""

from wres.features.registry import BOOLEAN, Column, Feature, feature
from wres.page.lexicon import lexicon
from wres.page.page import Flags, Page, per_page
from wres.page.structure.content import has_role, named_with

# An ancestor with more of the page's text than this is layout, whatever it is called: `has-sidebar`.
LARGEST_LANDMARK = 0.7


def is_named(page: Page, group: str) -> Flags:
    """Whether the element's class or id has a word of that group of the ranking lexicon."""
    return named_with(page, lexicon("ranking", group), "class", "id", "itemprop")


def _inside(name: str, what: str, tag: str = "", roles: tuple[str, ...] = (), group: str = "") -> Feature:
    """A landmark is known by its tag, by one of its roles, or by a name from a group of the lexicon."""

    @feature("landmarks", values=BOOLEAN, name=name, description=f"Inside {what}.")
    @per_page
    def inside(page: Page) -> Column:
        landmark = page.has_tag(tag) | has_role(page, *roles)
        if group:
            landmark |= is_named(page, group) & (page.text.length < LARGEST_LANDMARK * page.text.length[0])
        return page.ancestor_count(landmark) > 0

    return inside


def _named(group: str, what: str) -> Feature:
    declare = feature("landmarks", values=BOOLEAN, name=f"named_{group}", description=f"Named like {what}.")
    return declare(lambda page: is_named(page, group))


_MENU_ROLES = ("navigation", "menu", "menubar", "tablist")
in_navigation = _inside("in_navigation", "`nav`, or an element with a menu's role", "nav", _MENU_ROLES)
in_header = _inside("in_header", "`header` or a banner", "header", ("banner",))
in_footer = _inside(
    "in_footer", "`footer`, or an element that has its role or name", "footer", ("contentinfo",), "footer"
)
in_aside = _inside(
    "in_aside", "`aside`, or an element named like a sidebar", "aside", ("complementary",), "aside"
)
in_main = _inside("in_main", "`main`", "main", ("main",))
in_article = _inside("in_article", "`article`", "article")


@feature("landmarks", values=BOOLEAN)
def in_fixed(page: Page) -> Column:
    """Inside an element that stays put while the page scrolls."""
    return page.ancestor_count(page.styles.column("position", lambda value: value in ("fixed", "sticky"))) > 0


in_named_menu = _inside("in_named_menu", "an element named like a menu", group="navigation")
in_named_control = _inside(
    "in_named_control", "an element named like a filter, a pager or a form", group="control"
)
in_named_carousel = _inside("in_named_carousel", "an element named like a slider", group="carousel")
in_named_comments = _inside("in_named_comments", "an element named like comments", group="comment")

named_item = _named("item", "an item: `product`, `result`, `card`")
named_title = _named("title", "a title")
named_description = _named("description", "a description")
named_detail = _named("detail", "a price, a date or another detail")
