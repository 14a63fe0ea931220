"""The default clustering: the columns of the page's repeats, with the pieces of one value joined."""

from collections import Counter

import numpy as np

from wres.page.page import Flags, Indices, Page, per_page
from wres.page.structure import content
from wres.page.structure.repeats import template_columns
from wres.page.structure.wording import is_one_amount

# From this many characters an element's own text is prose, and a link in it is no attribute.
_PROSE = 40


@per_page
def attribute_of(page: Page) -> Indices:
    """A number that the elements of one attribute share."""
    column_of = content.numbered(template_columns(page).tolist())
    sizes = page.subtree_sum(content.shows_itself(page))
    inline = page.styles.column("display", lambda value: value in ("", "inline", "inline-block", "contents"))
    owner = np.arange(len(page))
    # An outer column comes first, so it has its own owner before it takes pieces.
    for number, elements in enumerate(content.grouped(range(len(page)), column_of)):
        if not number or not (wholes := [element for element in elements if sizes[element] > 1]):
            continue
        if sum(is_one_amount(page.text[whole], may_be_range=False) for whole in wholes) > 0.7 * len(wholes):
            pieces = {column_of[piece] for whole in wholes for piece in _texts_in(page, whole)}
        else:
            pieces = _pieces_of_text(page, elements, column_of, inline)
        owner[list(pieces)] = owner[number]
    return owner[column_of]


def _texts_in(page: Page, element: int) -> list[int]:
    has_text = content.has_own_text(page)
    return [inside for inside in range(element + 1, page.end[element]) if has_text[inside]]


def _pieces_of_text(page: Page, elements: list[int], column_of: Indices, inline: Flags) -> set[int]:
    """The columns that belong to the own text of `elements`: its label or unit, and the markup of prose."""
    own = [page.own_text[element] for element in elements if content.has_own_text(page)[element]]
    if len(own) < 0.5 * len(elements) or _is_boilerplate(own):
        return set()
    inner: dict[int, list[int]] = {}
    leading: Counter[int] = Counter()
    for element in elements:
        in_line = [child for child in page.children[element] if inline[child]]
        for piece in (piece for child in in_line for piece in (child, *_texts_in(page, child))):
            if content.has_own_text(page)[piece]:
                inner.setdefault(column_of[piece], []).append(piece)
                leading[column_of[piece]] += page.text.start[piece] <= page.text.start[element] + 5
    is_prose = sum(map(len, own)) >= _PROSE * len(own)
    return {
        number
        for number, pieces in inner.items()
        if _is_boilerplate([page.own_text[piece] for piece in pieces])
        # What opens one paragraph after another is their heading.
        or (is_prose and leading[number] < max(0.6 * len(pieces), 3))
    }


def _is_boilerplate(texts: list[str]) -> bool:
    """Text that the template gives: the same again and again, or bare punctuation."""
    if not any(character.isalnum() for text in texts for character in text):
        return True
    text, count = Counter(texts).most_common(1)[0]
    return count > max(1, 0.7 * len(texts)) and not any(map(str.isdigit, text))
