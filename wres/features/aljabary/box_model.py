"""Style, dimensions and location (Aljabary's Table 8), in CSS pixels."""

import numpy as np

from wres.features.registry import BOOLEAN, OTHER, Column, Feature, feature
from wres.page.page import Page
from wres.page.styles import css_number

_WEIGHTS = {"bold": 700.0, "bolder": 700.0, "lighter": 100.0}
_SIDES = ("top", "right", "bottom", "left")


def _side(page: Page, shorthand: str, side: str) -> Column:
    def sides(value: str) -> list[float]:
        lengths = [css_number(length) for length in value.split()[:4]] or [0.0]
        # A missing side is the opposite one.
        return [*lengths, lengths[1]] if len(lengths) == 3 else (lengths * 4)[:4]

    return page.styles.column(shorthand, lambda value: sides(value)[_SIDES.index(side)])


def _spacing(shorthand: str, side: str) -> Feature:
    declare = feature("box", name=f"{shorthand}_{side}", description=f"The {side} {shorthand}.")
    return declare(lambda page: _side(page, shorthand, side))


@feature("visual", values=("serif", "sans-serif", "monospace", OTHER))
def font_type(page: Page) -> Column:
    """The generic family that ends the list of fonts."""
    return page.styles.column("font-family", lambda value: value.rpartition(",")[2].strip().lower())


@feature("visual")
def font_weight(page: Page) -> Column:
    """From 100 to 900."""
    return page.styles.column("font-weight", lambda value: css_number(value, _WEIGHTS.get(value, 400.0)))


@feature("visual", values=BOOLEAN)
def slanted(page: Page) -> Column:
    """Italic or oblique."""
    return page.styles.column("font-style", lambda value: value not in ("", "normal"))


@feature("visual", values=BOOLEAN)
def decorated(page: Page) -> Column:
    """Underlined, overlined or struck through."""
    return page.styles.column("text-decoration-line", lambda value: value not in ("", "none"))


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


margin_top, margin_right, margin_bottom, margin_left = (_spacing("margin", side) for side in _SIDES)
padding_top, padding_right, padding_bottom, padding_left = (_spacing("padding", side) for side in _SIDES)


@feature("box")
def border_width(page: Page) -> Column:
    """The left and right borders together."""
    return _side(page, "border-width", "left") + _side(page, "border-width", "right")


@feature("box")
def border_height(page: Page) -> Column:
    """The top and bottom borders together."""
    return _side(page, "border-width", "top") + _side(page, "border-width", "bottom")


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
