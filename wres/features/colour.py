"""CSS colours, in the notations that a computed style or the thesis's files can hold."""

import colorsys
import re
from functools import lru_cache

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
