"""Styles in the thesis's files may be raw (`bold`, `1.2em`) or left out. These are their computed forms."""

import re
from collections.abc import Mapping
from typing import Any

from wres.page.styles import css_number

_INHERITED = {
    "cursor": "auto",
    "direction": "ltr",
    "color": "rgb(0, 0, 0)",
    "font-family": "serif",
    "font-size": "16px",
    "font-weight": "400",
    "font-style": "normal",
    "line-height": "normal",
    "text-align": "start",
    "list-style-type": "disc",
}
_INITIAL = {
    "display": "block",
    "position": "static",
    "float": "none",
    "opacity": "1",
    "overflow-x": "visible",
    "z-index": "auto",
    "background-color": "rgba(0, 0, 0, 0)",
    "text-decoration-line": "none",
    "vertical-align": "baseline",
    "margin": "0px",
    "padding": "0px",
    "border-width": "0px",
}
STYLE_NAMES = (*_INHERITED, *_INITIAL)
ROOT_STYLE: Mapping[str, str] = {**_INHERITED, "visibility": "visible"}

_INLINE_TAGS = {
    "a",
    "abbr",
    "b",
    "br",
    "code",
    "em",
    "font",
    "i",
    "img",
    "label",
    "small",
    "span",
    "strong",
    "u",
}
_OLDER_NAMES = {"text-decoration": "text-decoration-line", "overflow": "overflow-x", "css-float": "float"}
_BY_SIDE = {"margin": "margin-{}", "padding": "padding-{}", "border-width": "border-{}-width"}
_WEIGHTS = {"normal": "400", "bold": "700", "bolder": "700", "lighter": "100"}
_SIZE_WORDS = {
    **{"xx-small": "9px", "x-small": "10px", "small": "13px", "medium": "16px", "large": "18px"},
    **{"x-large": "24px", "xx-large": "32px", "smaller": "0.833em", "larger": "1.2em"},
}
_PIXELS_PER = {"px": 1.0, "": 1.0, "pt": 4 / 3, "pc": 16.0, "in": 96.0, "cm": 37.8, "mm": 3.78, "rem": 16.0}
_LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")


def computed_style(raw: Mapping[str, Any], parent: Mapping[str, str], tag: str) -> dict[str, str]:
    given = _given(raw)
    style = {**_INITIAL, **{name: parent.get(name, first) for name, first in ROOT_STYLE.items()}}
    if tag in _INLINE_TAGS:
        style["display"] = "inline"
    style |= {name: value for name, value in given.items() if name in style}
    size = _SIZE_WORDS.get(style["font-size"], style["font-size"])
    style["font-size"] = _in_pixels(size, css_number(parent.get("font-size", ""), 16))
    style["font-weight"] = _WEIGHTS.get(style["font-weight"], style["font-weight"])
    style["text-decoration-line"] = style["text-decoration-line"].split()[0]
    em = css_number(style["font-size"], 16)
    style["line-height"] = _in_pixels(re.sub(r"^([\d.]+)$", r"\1em", style["line-height"]), em)
    for name, pattern in _BY_SIDE.items():
        sides = [given.get(pattern.format(side)) for side in ("top", "right", "bottom", "left")]
        lengths = [side or "0" for side in sides] if any(sides) else style[name].split()
        style[name] = " ".join(_in_pixels(length, em) for length in lengths)
    for name in ("color", "background-color"):
        style[name] = _as_rgb(style[name])
    return style


def _given(raw: Mapping[str, Any]) -> dict[str, str]:
    given = {}
    for name, value in raw.items():
        name = re.sub("[A-Z]", lambda capital: f"-{capital[0].lower()}", name)
        if (text := "" if value is None else str(value).strip()) not in ("", "inherit", "initial"):
            given[_OLDER_NAMES.get(name, name)] = text
    return given


def _in_pixels(length: str, em: float) -> str:
    found = _LENGTH.fullmatch(length)
    factor = found and {**_PIXELS_PER, "em": em, "ex": em / 2, "%": em / 100}.get(found[2])
    return f"{float(found[1]) * factor:g}px" if found and factor else length


def _as_rgb(colour: str) -> str:
    if colour.startswith("rgb"):
        return colour
    from PIL import ImageColor

    try:
        return "rgb({}, {}, {})".format(*ImageColor.getrgb(colour))
    except ValueError:
        return _INITIAL["background-color"]
