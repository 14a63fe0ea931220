"""The running text of a detail page: its description, and the sections under its subheadings."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wres.extraction.table.cells import Cell
from wres.extraction.table.page_view import view_of
from wres.page.page import Flags, Page, per_page
from wres.page.structure import content
from wres.page.values.words import tidy, tokens

# All in characters. A line that is shorter than a paragraph may be a label or a value.
SHORTEST_PARAGRAPH = 60
# A name, an amount or a subtitle.
LONGEST_PHRASE = 40
# A shorter link is an entry of a menu.
SHORTEST_HEADLINE = 25
# A subject's values stand this near its name, or in a byline at either end of its text.
NEARBY, BYLINE = 1500, 300
_LONGEST_HEADING = 80
# So much of other text, such as links and buttons, ends a description.
_LONGEST_GAP = 200
_FEWEST_WORDS = 5
_SENTENCE_END = re.compile(r"[.!?…。！？:：]\W?$")


class Line(NamedTuple):
    start: int
    stop: int
    # The smallest element that holds it.
    element: int
    text: str
    is_heading: bool
    is_listed: bool
    # It is mostly links or controls, or stands beside the content.
    is_aside: bool


class Section(NamedTuple):
    title: str
    text: str


@per_page
def _text_starts(page: Page) -> tuple[list[int], list[int]]:
    elements = np.flatnonzero(page.text.length > 0)
    return elements.tolist(), page.text.start[elements].tolist()


def element_holding(page: Page, start: int, stop: int) -> int:
    view, (elements, starts) = view_of(page), _text_starts(page)
    element = elements[bisect_right(starts, start) - 1]
    while element and view.stop[element] < stop:
        element = view.parent[element]
    return element


def _characters_before(page: Page, flags: Flags) -> np.ndarray:
    """For each place in the page's text, how many characters before it lie in a flagged element."""
    size = len(page.text.string) + 1
    opened, closed = (np.bincount(side[flags], minlength=size) for side in (page.text.start, page.text.stop))
    return np.concatenate([[0], np.cumsum(np.cumsum(opened - closed) > 0)])


def lines_of(page: Page, roots: Sequence[int]) -> list[list[Line]]:
    """The text of each root, cut where the browser breaks the line."""
    view = view_of(page)
    is_aside = content.is_link(page) | content.is_control(page) | page.has_tag("aside", "figcaption", "label")
    bold = content.is_bold(page) & content.has_own_text(page)
    flags = (page.has_tag(*content.HEADINGS, "summary"), bold, page.has_tag("li"), is_aside)
    counts = [_characters_before(page, each) for each in flags]

    def line(start: int, stop: int) -> Line:
        heading, bold, listed, aside = ((count[stop] - count[start]) / (stop - start) for count in counts)
        text = tidy(view.string[start:stop])
        looks_like_heading = (bold > 0.9 or text[-1:] in ":：") and not listed and not text.endswith(".")
        is_heading = bool(heading > 0.9 or looks_like_heading) and len(text) <= _LONGEST_HEADING
        return Line(
            start, stop, element_holding(page, start, stop), text, is_heading, listed > 0, aside > 0.6
        )

    return [[each for span in view.lines(root) if (each := line(*span)).text] for root in roots]


def description_lines(page: Page, lines: Sequence[Line], values: Sequence[Cell]) -> list[Line]:
    """The first long run of paragraphs, lists and their headings, without the sorted `values`."""
    runs: list[list[Line]] = [[]]
    headings: list[Line] = []
    gap = 0
    for line in filter(lambda line: line.text, (_without(page, line, values) for line in lines)):
        is_prose = len(line.text) >= SHORTEST_PARAGRAPH or _SENTENCE_END.search(line.text)
        if line.is_heading and not line.is_aside:
            headings.append(line)
        elif line.is_aside or not (is_prose or line.is_listed):
            gap, headings = gap + len(line.text), []
        else:
            runs += [[]] if gap > _LONGEST_GAP else []
            # Short lines before the text, without a heading, are values such as a place or a date.
            if runs[-1] or headings or (is_prose and len(tokens(line.text)) >= _FEWEST_WORDS):
                runs[-1] += [*headings[-2 if runs[-1] else -1 :], line]
            gap, headings = 0, []
    sizes = [sum(len(line.text) for line in run if not line.is_heading) for run in runs]
    least = max(max(sizes) / 3, SHORTEST_PARAGRAPH / 2)
    return next((run for run, size in zip(runs, sizes, strict=True) if size >= least), [])


def _without(page: Page, line: Line, values: Sequence[Cell]) -> Line:
    string, pieces, start = page.text.string, [], line.start
    first = bisect_right(values, line.start, key=lambda cell: cell.stop)
    for value in values[first : bisect_left(values, line.stop, key=lambda cell: cell.start)]:
        pieces.append(string[start : value.start])
        start = max(start, value.stop)
    if not pieces:
        return line
    rest = tidy(" ".join([*pieces, string[start : line.stop]])).strip(" |·•")
    return line._replace(text=rest if len(rest) >= SHORTEST_PARAGRAPH / 2 else "")


def description_text(lines: Sequence[Line]) -> str:
    """A lone heading such as "Description" is left out."""
    is_alone = lines and lines[0].is_heading and sum(line.is_heading for line in lines) == 1
    return "\n".join(line.text for line in lines[bool(is_alone) :])


def sections_of(lines: Sequence[Line]) -> list[Section]:
    sections: list[tuple[str, list[str]]] = []
    for line in lines:
        if line.is_heading:
            sections.append((line.text.rstrip(" :："), []))
        elif sections:
            sections[-1][1].append(line.text)
    return [Section(title, "\n".join(texts)) for title, texts in sections if texts]
