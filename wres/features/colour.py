"""CSS colours, in the notations that a computed style or the thesis's files can hold."""

import colorsys
import math
import re
from functools import lru_cache

import numpy as np

Triple = tuple[float, float, float]

_FUNCTION = re.compile(r"(rgba?|oklab|oklch|lab|lch|color)\((?:[a-z][\w-]* )?(.*)\)")
_COMPONENT = re.compile(r"(none|-?\d*\.?\d+(?:e[-+]?\d+)?)(%?)")
_OKLAB_TO_CONES = np.array(
    [[1, 0.3963378, 0.2158038], [1, -0.1055613, -0.0638542], [1, -0.0894842, -1.2914855]]
)
_CONES_TO_LIGHT = np.array(
    [
        [4.0767417, -3.3077116, 0.2309699],
        [-1.2684380, 2.6097574, -0.3413193],
        [-0.0041961, -0.7034186, 1.7076147],
    ]
)
_D50_WHITE = np.array([0.9642957, 1.0, 0.8251046])
_D50_TO_LIGHT = np.array(
    [
        [3.1341360, -1.6173863, -0.4906619],
        [-0.9787955, 1.9162546, 0.0334427],
        [0.0719554, -0.2289768, 1.4053861],
    ]
)


@lru_cache(maxsize=4096)
def rgb(value: str) -> Triple:
    """Red, green and blue from 0 to 1. Opacity is ignored, and what cannot be read is black."""
    found = _FUNCTION.fullmatch(value.strip().lower())
    parts = _COMPONENT.findall(found[2])[:3] if found else []
    if not found or len(parts) < 3:
        return _named(value)
    space = found[1]
    whole = 255 if space.startswith("rgb") else 100 if space in ("lab", "lch") else 1
    channels = np.array([0 if n == "none" else float(n) * (whole / 100 if unit else 1) for n, unit in parts])
    channels = np.clip(channels, -1e6, 1e6)
    if space.endswith("lch"):
        lightness, chroma, angle = channels[0], channels[1], math.radians(channels[2])
        channels = np.array([lightness, chroma * math.cos(angle), chroma * math.sin(angle)])
    if space.startswith("ok"):
        channels = _encode(_CONES_TO_LIGHT @ (_OKLAB_TO_CONES @ channels) ** 3)
    elif space in ("lab", "lch"):
        channels = _encode(_lab_to_light(channels))
    else:
        channels = channels / whole
    red, green, blue = np.clip(channels, 0, 1).tolist()
    return red, green, blue


def hsv(value: str) -> Triple:
    """Hue in degrees; saturation and value from 0 to 1."""
    hue, saturation, brightness = colorsys.rgb_to_hsv(*rgb(value))
    return hue * 360, saturation, brightness


def _named(value: str) -> Triple:
    from PIL import ImageColor

    try:
        red, green, blue = ImageColor.getrgb(value.strip())[:3]
    except ValueError:
        return 0.0, 0.0, 0.0
    return red / 255, green / 255, blue / 255


def _lab_to_light(lab: np.ndarray) -> np.ndarray:
    roots = (lab[0] + 16) / 116 + np.array([lab[1] / 500, 0, -lab[2] / 200])
    return _D50_TO_LIGHT @ (_D50_WHITE * np.where(roots > 6 / 29, roots**3, (116 * roots - 16) * 27 / 24389))


def _encode(light: np.ndarray) -> np.ndarray:
    """Linear light to sRGB, in the 256 steps of a screen, so that a grey has no hue."""
    light = np.clip(light, 0, 1)
    return (
        np.round(255 * np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)) / 255
    )
