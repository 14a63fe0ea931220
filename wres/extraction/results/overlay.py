"""Coloured boxes on a picture of a page: its screenshot, or a drawing where there is none."""

import io
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

from wres.core.destination import binary_output
from wres.core.errors import UsageError
from wres.core.escaping import printable
from wres.extraction.results.sketch import MAX_HEIGHT, MAX_WIDTH, corners, font, sketch
from wres.page.labels import LabelledRanking
from wres.page.page import Page

LABEL_COLOURS = {
    "region": "#7b1fa2",
    "ranking title": "#ef6c00",
    "item region": "#1565c0",
    "item": "#d81b60",
    "title": "#fdd835",
    "thumbnail": "#7cd957",
    "description": "#26c6da",
}
TAG_HEIGHT = 18
FILL_OPACITY = 70
MOST_IN_LEGEND = 60


@dataclass(frozen=True)
class Mark:
    element: int
    # Any CSS colour.
    colour: str
    # Written at the box's corner.
    label: str = ""
    filled: bool = True


def ranking_marks(rankings: Iterable[LabelledRanking]) -> list[Mark]:
    marks = []
    for number, ranking in enumerate(rankings, 1):
        for position, item in enumerate(ranking.items, 1):
            marks += [Mark(element, LABEL_COLOURS[part]) for part, element in item.parts.items()]
            marks += [Mark(element, LABEL_COLOURS["item"], filled=False) for element in item.continued_in]
            marks.append(Mark(item.element, LABEL_COLOURS["item"], str(position), filled=False))
        if ranking.item_region is not None:
            marks.append(Mark(ranking.item_region, LABEL_COLOURS["item region"], filled=False))
        if ranking.title is not None:
            marks.append(Mark(ranking.title, LABEL_COLOURS["ranking title"]))
        caption = f"ranking {number}: {ranking.type}, {ranking.confidence:.2f}"
        marks.append(Mark(ranking.region, LABEL_COLOURS["region"], caption, filled=False))
    return marks


def cluster_marks(page: Page, clusters: Sequence[Sequence[int]]) -> tuple[list[Mark], dict[str, str]]:
    """Each cluster in a colour of its own, and a legend of the largest ones."""
    marks: list[Mark] = []
    legend = {}
    by_size = sorted(range(len(clusters)), key=lambda number: -len(clusters[number]))
    for place, number in enumerate(by_size):
        # Steps of the golden angle keep any first few hues far apart.
        colour = f"hsl({place * 137.508 % 360:.0f}, 90%, {(42, 58, 30)[place // 8 % 3]}%)"
        first, *others = clusters[number]
        marks += [Mark(first, colour, str(number)), *(Mark(element, colour) for element in others)]
        if place < MOST_IN_LEGEND:
            legend[f"{number}: {len(clusters[number])} × {page.tags[first]}"] = colour
    return marks, legend


def check_overlay_name(path: str | os.PathLike[str] | None) -> None:
    if path is not None and Path(path).suffix.lower() != ".png":
        raise UsageError(f"{path}: an overlay is a PNG picture. End its name with .png.")


def write_overlay(
    path: Path,
    page: Page,
    marks: Sequence[Mark],
    screenshot: bytes | None = None,
    legend: Mapping[str, str] | None = None,
) -> None:
    """Write a PNG. `legend` gives each name its colour, in a strip above the page."""
    picture = _background(page, screenshot)
    pen = ImageDraw.Draw(picture, "RGBA")
    visible = [(mark, box) for mark in marks if (box := corners(page, mark.element, picture))]
    for mark, box in visible:
        colour = ImageColor.getrgb(mark.colour)[:3]
        pen.rectangle(box, (*colour, FILL_OPACITY) if mark.filled else None, colour, width=2)
    # Labels go on top of every box, and side by side where boxes share a corner.
    taken: dict[tuple[int, int], float] = {}
    for mark, (left, top, *_) in visible:
        if mark.label:
            start = max(left - _tag_width(mark.label), 0) if (left, top) not in taken else taken[left, top]
            above = top - TAG_HEIGHT if len(mark.label) > 6 and top >= TAG_HEIGHT else top
            taken[left, top] = _draw_tag(pen, start if above == top else left, above, mark.label, mark.colour)
    with binary_output(path) as stream:
        (_under_legend(picture, legend) if legend else picture).save(stream, "PNG", compress_level=3)


def _background(page: Page, screenshot: bytes | None) -> Image.Image:
    if screenshot is None:
        return sketch(page)
    try:
        picture = Image.open(io.BytesIO(screenshot))
    except Image.DecompressionBombError:
        return sketch(page)
    return picture.crop((0, 0, min(picture.width, MAX_WIDTH), min(picture.height, MAX_HEIGHT))).convert("RGB")


def _tag_width(text: str) -> int:
    return math.ceil(font(12, text).getlength(printable(text))) + 8


def _draw_tag(pen: ImageDraw.ImageDraw, left: float, top: float, text: str, colour: str) -> float:
    """Returns the tag's right edge."""
    red, green, blue = ImageColor.getrgb(colour)[:3]
    ink = "black" if 0.3 * red + 0.6 * green + 0.1 * blue > 140 else "white"
    right = left + _tag_width(text)
    pen.rectangle((left, top, right, top + TAG_HEIGHT - 1), colour)
    pen.text((left + 4, top + TAG_HEIGHT / 2), printable(text), ink, font(12, text), anchor="lm")
    return right


def _under_legend(picture: Image.Image, legend: Mapping[str, str]) -> Image.Image:
    places, left, top = [], 4, 4
    for name in legend:
        if left > 4 and left + _tag_width(name) > picture.width:
            left, top = 4, top + TAG_HEIGHT + 4
        places.append((left, top))
        left += _tag_width(name) + 4
    strip = top + TAG_HEIGHT + 4
    framed = Image.new("RGB", (picture.width, picture.height + strip), "#eeeeee")
    framed.paste(picture, (0, strip))
    pen = ImageDraw.Draw(framed)
    for place, (name, colour) in zip(places, legend.items(), strict=True):
        _draw_tag(pen, *place, name, colour)
    return framed
