"""Visual perception features (Eckerstorfer §3.5.2)."""

import numpy as np

from wres.features.colour import hsv
from wres.features.registry import Column, feature
from wres.page.page import Page, per_page
from wres.page.styles import css_number

DEFAULT_FONT_SIZE = 16.0
_NAMED_WEIGHTS = {"bold": 700.0, "bolder": 700.0, "lighter": 100.0}


@per_page
def _foreground(page: Page) -> Column:
    return page.styles.column("color", hsv)


@per_page
def _background(page: Page) -> Column:
    return page.styles.column("background-color", hsv)


def weight_of_font(page: Page) -> Column:
    return page.styles.column(
        "font-weight", lambda value: css_number(value, _NAMED_WEIGHTS.get(value, 400.0))
    )


def is_slanted(page: Page) -> Column:
    return page.styles.column("font-style", lambda value: value not in ("", "normal"))


def is_decorated(page: Page) -> Column:
    return page.styles.column("text-decoration-line", lambda value: value not in ("", "none"))


@feature("visual")
def foreground_hue(page: Page) -> Column:
    """The hue of the text colour, in degrees."""
    return _foreground(page)[:, 0]


@feature("visual")
def foreground_saturation(page: Page) -> Column:
    """The saturation of the text colour, from 0 to 1."""
    return _foreground(page)[:, 1]


@feature("visual")
def foreground_value(page: Page) -> Column:
    """The brightness of the text colour, from 0 to 1."""
    return _foreground(page)[:, 2]


@feature("visual")
def background_hue(page: Page) -> Column:
    """The hue of the element's own background colour. Transparent is computed as black."""
    return _background(page)[:, 0]


@feature("visual")
def background_saturation(page: Page) -> Column:
    """The saturation of the element's own background colour."""
    return _background(page)[:, 1]


@feature("visual")
def background_value(page: Page) -> Column:
    """The brightness of the element's own background colour."""
    return _background(page)[:, 2]


@feature("visual")
def emphasis(page: Page) -> Column:
    """The mean of weight, slant and decoration, each 1 when plain and 2 when bold, italic or underlined."""
    # The thesis's two cases for the weight are one straight line.
    weight = 1 + (weight_of_font(page) - 400) / 300
    return (weight + np.where(is_slanted(page), 2, 1) + np.where(is_decorated(page), 2, 1)) / 3


@feature("visual")
def font_size(page: Page) -> Column:
    """In pixels."""
    return page.styles.column("font-size", lambda value: css_number(value, DEFAULT_FONT_SIZE))
