"""Visual perception features (Eckerstorfer §3.5.2), and the CSS colours that they read."""

import colorsys
import re
from functools import lru_cache

import numpy as np

from wres.features.aljabary.box_model import decorated, font_weight, slanted
from wres.features.registry import Column, Feature, feature
from wres.page.page import Page
from wres.page.structure import content

Triple = tuple[float, float, float]

# Nearly every computed colour. The library takes as long to import as a page takes to measure.
_PLAIN = re.compile(r"rgba?\((\d+), ?(\d+), ?(\d+)[,)]")


@lru_cache(maxsize=4096)
def rgb(value: str) -> Triple:
    """Red, green and blue from 0 to 1. Opacity is ignored, and what cannot be read is black."""
    plain = _PLAIN.match(value)
    red, green, blue = (min(int(step), 255) / 255 for step in (plain.groups() if plain else _steps(value)))
    return red, green, blue


def hsv(value: str) -> Triple:
    """Hue in degrees; saturation and value from 0 to 1."""
    hue, saturation, brightness = colorsys.rgb_to_hsv(*rgb(value))
    return hue * 360, saturation, brightness


def _steps(value: str) -> list[int]:
    """In the 256 steps of a screen, so that a grey has no hue."""
    if not value:
        return [0, 0, 0]
    from coloraide import Color

    try:
        return [round(255 * part) for part in Color(value.strip()).convert("srgb").clip().coords(nans=False)]
    except (ValueError, OverflowError):
        return [0, 0, 0]


_HSV = {"hue": "hue, in degrees", "saturation": "saturation, from 0 to 1", "value": "brightness, from 0 to 1"}


def _colour(layer: str, style: str, what: str) -> list[Feature]:
    def component(at: int, name: str) -> Feature:
        declare = feature("visual", name=f"{layer}_{name}", description=f"{what}: its {_HSV[name]}.")
        return declare(lambda page: page.styles.column(style, hsv)[:, at])

    return [component(at, name) for at, name in enumerate(_HSV)]


foreground_hue, foreground_saturation, foreground_value = _colour("foreground", "color", "The text colour")
background_hue, background_saturation, background_value = _colour(
    "background", "background-color", "The element's own background colour, black where it is transparent"
)


@feature("visual")
def emphasis(page: Page) -> Column:
    """The mean of weight, slant and decoration, each 1 when plain and 2 when bold, italic or underlined."""
    # The thesis's two cases for the weight are one straight line.
    weight = 1 + (font_weight(page) - 400) / 300
    return (weight + np.where(slanted(page), 2, 1) + np.where(decorated(page), 2, 1)) / 3


@feature("visual")
def font_size(page: Page) -> Column:
    """In pixels."""
    return content.font_size(page)
