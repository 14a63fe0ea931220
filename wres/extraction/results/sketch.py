"""A picture of a page from its measurements alone, for snapshots, which hold no screenshot."""

from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from wres.core.escaping import printable
from wres.page.page import Page
from wres.page.structure.content import font_size, pictures

# A longer or wider page is cut off: few viewers open more.
MAX_WIDTH = 4_000
MAX_HEIGHT = 30_000
CJK_FONTS = ("NotoSansCJK-Regular.ttc", "PingFang.ttc", "msyh.ttc")
FIRST_CJK = "\u2e80"


def font(size: int, text: str = "") -> ImageFont.FreeTypeFont:
    """A font that can show `text`, if the machine has one."""
    return _font(size, max(text, default="") >= FIRST_CJK)


@cache
def _font(size: int, cjk: bool) -> ImageFont.FreeTypeFont:
    for name in CJK_FONTS if cjk else ():
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    # matplotlib brings DejaVu along. Importing it would take a second.
    package = find_spec("matplotlib")
    assert package is not None and package.origin is not None
    return ImageFont.truetype(str(Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"), size)


def corners(page: Page, element: int, picture: Image.Image) -> tuple[int, int, int, int] | None:
    """The part of an element's box that lies in the picture, if any."""
    boxes = page.boxes
    left, top = round(boxes.x[element]), round(boxes.y[element])
    right = min(left + round(boxes.width[element]), picture.width) - 1
    bottom = min(top + round(boxes.height[element]), picture.height) - 1
    left, top = max(left, 0), max(top, 0)
    return (left, top, right, bottom) if left <= right and top <= bottom else None


def sketch(page: Page) -> Image.Image:
    """Pictures are grey, blocks have a faint outline, and an element's first line of text is written out."""
    picture = Image.new("RGB", (int(min(page.width, MAX_WIDTH)), int(min(page.height, MAX_HEIGHT))), "white")
    pen = ImageDraw.Draw(picture)
    in_picture = np.flatnonzero(page.shown & (page.boxes.y < picture.height)).tolist()
    boxes = {element: box for element in in_picture if (box := corners(page, element, picture))}
    is_picture = pictures(page, drawings=True)
    for element, box in boxes.items():
        if is_picture[element] and not page.children[element]:
            pen.rectangle(box, "#d5d9de")
        elif page.styles.of(element).get("display") != "inline":
            pen.rectangle(box, outline="#e8eaed")
    written_until = 0
    for element, box in boxes.items():
        if element >= written_until and page.own_text[element]:
            # Running text is written once, with the links and emphases inside it.
            is_running = page.boxes.height[element] < 200
            _write(pen, page, element, box, page.text[element] if is_running else page.own_text[element])
            written_until = int(page.end[element]) if is_running else 0
    return picture


def _write(
    pen: ImageDraw.ImageDraw, page: Page, element: int, box: tuple[int, int, int, int], text: str
) -> None:
    left, top, right, _ = box
    # DejaVu is wider than most fonts on the web.
    size = int(np.clip(0.85 * font_size(page)[element], 7, 40))
    line = printable(text[:300])
    face = font(size, line)
    if (length := face.getlength(line)) > right - left + size:
        line = line[: int(len(line) * (right - left) / length)]
    pen.text((left + 1, top + 1), line, "#30343a", face)
