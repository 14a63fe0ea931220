"""Style, dimensions and location (Aljabary's Table 8), in CSS pixels."""

import numpy as np

from wres.features.registry import BOOLEAN, OTHER, Column, feature
from wres.features.visual import is_decorated, is_slanted, weight_of_font
from wres.page.page import Page
from wres.page.styles import css_number

_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)


def _side(page: Page, shorthand: str, side: int) -> Column:
    def sides(value: str) -> list[float]:
        lengths = [css_number(length) for length in value.split()[:4]] or [0.0]
        # A missing side is the opposite one.
        return [*lengths, lengths[1]] if len(lengths) == 3 else (lengths * 4)[:4]

    return page.styles.column(shorthand, lambda value: sides(value)[side])


@feature("visual", values=("serif", "sans-serif", "monospace", OTHER))
def font_type(page: Page) -> Column:
    """The generic family that ends the list of fonts."""
    return page.styles.column("font-family", lambda value: value.rpartition(",")[2].strip().lower())


@feature("visual")
def font_weight(page: Page) -> Column:
    """From 100 to 900."""
    return weight_of_font(page)


@feature("visual", values=BOOLEAN)
def slanted(page: Page) -> Column:
    """Italic or oblique."""
    return is_slanted(page)


@feature("visual", values=BOOLEAN)
def decorated(page: Page) -> Column:
    """Underlined, overlined or struck through."""
    return is_decorated(page)


@feature("box")
def offset_left(page: Page) -> Column:
    """From the page's left edge."""
    return page.boxes.x


@feature("box")
def offset_top(page: Page) -> Column:
    """From the page's top."""
    return page.boxes.y


@feature("box")
def offset_right(page: Page) -> Column:
    """From the page's right edge."""
    return page.width - page.boxes.right


@feature("box")
def offset_width(page: Page) -> Column:
    """With padding and border."""
    return page.boxes.width


@feature("box")
def offset_height(page: Page) -> Column:
    """With padding and border."""
    return page.boxes.height


@feature("box")
def margin_top(page: Page) -> Column:
    """The top margin."""
    return _side(page, "margin", _TOP)


@feature("box")
def margin_right(page: Page) -> Column:
    """The right margin."""
    return _side(page, "margin", _RIGHT)


@feature("box")
def margin_bottom(page: Page) -> Column:
    """The bottom margin."""
    return _side(page, "margin", _BOTTOM)


@feature("box")
def margin_left(page: Page) -> Column:
    """The left margin."""
    return _side(page, "margin", _LEFT)


@feature("box")
def padding_top(page: Page) -> Column:
    """The top padding."""
    return _side(page, "padding", _TOP)


@feature("box")
def padding_right(page: Page) -> Column:
    """The right padding."""
    return _side(page, "padding", _RIGHT)


@feature("box")
def padding_bottom(page: Page) -> Column:
    """The bottom padding."""
    return _side(page, "padding", _BOTTOM)


@feature("box")
def padding_left(page: Page) -> Column:
    """The left padding."""
    return _side(page, "padding", _LEFT)


@feature("box")
def border_width(page: Page) -> Column:
    """The left and right borders together."""
    return _side(page, "border-width", _LEFT) + _side(page, "border-width", _RIGHT)


@feature("box")
def border_height(page: Page) -> Column:
    """The top and bottom borders together."""
    return _side(page, "border-width", _TOP) + _side(page, "border-width", _BOTTOM)


@feature("box")
def scroll_width(page: Page) -> Column:
    """The width of the content where it scrolls, else the element's."""
    return np.maximum(page.scroll_width, page.boxes.width)


@feature("box")
def scroll_height(page: Page) -> Column:
    """The height of the content where it scrolls, else the element's."""
    return np.maximum(page.scroll_height, page.boxes.height)


@feature("box")
def z_index(page: Page) -> Column:
    """0 for `auto`."""
    return page.styles.column("z-index", css_number)
