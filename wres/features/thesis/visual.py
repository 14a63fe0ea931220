"""Visual perception features (Eckerstorfer §3.5.2)."""

import numpy as np

from wres.features.aljabary.box_model import decorated, font_weight, slanted
from wres.features.colour import hsv
from wres.features.registry import Column, Feature, feature
from wres.page.page import Page
from wres.page.structure import content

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
