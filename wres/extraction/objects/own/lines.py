"""A page's text as lines, each of which says one thing, and the lines that are a label with its value."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from wres.extraction.fields.page_view import view_of
from wres.page.page import Flags, Page, per_page
from wres.page.structure import content
from wres.page.values.words import tidy, tokens

LONGEST_VALUE = 120
COLONS = (":", "：")
# The digits after these are a name, however much they look like a number.
_CODE_WORDS = (
    r"SKU|UPC|EAN(?:-?13)?|GTIN(?:-?1\d)?|ISBN(?:-?1[03])?|MPN|ASIN|ID|R[eé]f(?:[eé]rence)?\.?|Barcode"
    r"|(?:Item|Part|Model|Article|Product|Stock) (?:no\.?|number|code|ID|#)"
    r"|Art(?:ikel)?\.?-? ?(?:nr\.?|nummer)"
)
_CODE_VALUE = r"(?=[A-Z-]*\d)[\dA-Z][\w-]{2,}(?:[./]\w+)*"
CODE_LABEL = re.compile(_CODE_WORDS, re.IGNORECASE)
_LABEL = r"[^\W\d][^\s:：,;!?]*(?: [^\s:：,;!?]+){0,3}"
_LABELLED = re.compile(rf"(?P<label>{_LABEL}) ?(?::(?= )|(?<!\d):(?=\d)|：) ?(?P<value>.+)")
_CODE = re.compile(
    rf"(?<![\w-])\(?(?P<label>{_CODE_WORDS})(?: ?[:：#] ?| )#?(?P<value>{_CODE_VALUE})\)?\.?(?!\w)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(" [|·•] ")


class Line(NamedTuple):
    start: int
    stop: int
    # The smallest element that holds it.
    element: int
    text: str


class Statement(NamedTuple):
    label: str
    text: str
    # Where the label and its value stand in the page's text.
    start: int
    stop: int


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


@per_page
def lines_of(page: Page) -> list[Line]:
    """Cut where the browser breaks the line, between things that no text joins, and before each label."""
    view = view_of(page)
    in_line = page.styles.column("display", lambda value: value in ("", "contents") or "inline" in value)
    apart = page.shown & (~in_line | page.has_tag("br") | ~content.has_own_text(page)[page.parent])
    cuts = {0, *page.text.start[apart].tolist(), *page.text.stop[apart].tolist(), len(view.string)}
    cuts.update(view.start[e] for e, text in enumerate(page.own_text) if text.endswith(COLONS))
    cuts.update(edge for found in _SEPARATOR.finditer(view.string) for edge in found.span())
    spans = (view.trimmed(*span, " |·•") for span in pairwise(sorted(cuts)))
    return [
        Line(start, stop, element_holding(page, start, stop), text)
        for start, stop in spans
        if (text := tidy(view.string[start:stop]))
    ]


def names_of(page: Page, line: Line) -> list[str]:
    """What the markup calls the line: its microdata properties, then its class names."""
    attributes = [page.attributes[element] for element in view_of(page).wrappers(line.element)]
    return [
        name for key in ("itemprop", "class") for each in attributes for name in each.get(key, "").split()
    ]


def statements(page: Page, usable: Flags) -> Iterator[Statement]:
    """`Colour: red` in one line or in two, and a code such as `SKU 004507` wherever it stands."""
    lines = [line for line in lines_of(page) if usable[line.element]]
    done = 0
    for at, line in enumerate(lines):
        if line.start < done:
            continue
        label, codes = line.text.rstrip(" :："), list(_CODE.finditer(page.text.string, line.start, line.stop))
        found = _LABELLED.fullmatch(line.text)
        if CODE_LABEL.fullmatch(label) or (label != line.text and re.fullmatch(_LABEL, label)):
            if values := _values_after(page, line, lines[at + 1 : at + 30]):
                done = values[-1].stop
                yield Statement(label, ", ".join(each.text for each in values), line.start, done)
        elif found and len(found["value"]) <= LONGEST_VALUE and not (codes and len(line.text) > 40):
            yield Statement(found["label"], found["value"], line.start, line.stop)
        elif re.fullmatch(_CODE_VALUE, line.text) and any("sku" in tokens(n) for n in names_of(page, line)):
            yield Statement("SKU", line.text, line.start, line.stop)
        else:
            yield from (Statement(code["label"], code["value"], *code.span()) for code in codes)


def _values_after(page: Page, label: Line, following: Sequence[Line]) -> list[Line]:
    """The next line, with the like links or list entries after it."""
    view, paths = view_of(page), content.tag_path(page)
    *_, outer = view.wrappers(label.element)
    if not following or following[0].stop > view.stop[max(view.parent[outer], 0)]:
        return []
    first = following[0]
    # "Sort by:" labels a control.
    if view.tags[outer] == "label" or content.is_control(page)[outer : view.end[first.element]].any():
        return []
    if len(first.text) > LONGEST_VALUE or first.text.endswith(COLONS) or _LABELLED.fullmatch(first.text):
        return []
    if not any(view.tags[each] in ("a", "li") for each in view.wrappers(first.element)):
        return [first]
    entries = list(takewhile(lambda line: paths[line.element] == paths[first.element], following))
    return entries if entries[-1].stop - first.start <= 3 * LONGEST_VALUE else []
