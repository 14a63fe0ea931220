"""From slots to attributes: the pieces of one value are one attribute, whatever their markup."""

import re
from collections import Counter

import numpy as np

from wres.page.page import Flags, Indices, Page
from wres.page.structure.content import has_own_text
from wres.page.structure.template.traits import Traits

# A number with its sign or unit: `$ 19 .99`, `45,000 CFA`.
_AMOUNT = re.compile(r"(?:[^\w\s]{1,2}|[A-Z]{1,3}\W?)? ?\d[\d.,' ]*(?:[^\w\s]{1,2}|[A-Z]{2,3})?")
_LONGEST_AMOUNT = 20
# From this many characters an element's own text is prose, and a link in it is no attribute.
_PROSE = 40


def attribute_of(page: Page, traits: Traits, slots: list[list[int]], slot: Indices) -> Indices:
    """A number for each element, which the content elements of one attribute share."""
    inline = page.styles.column("display", lambda value: value in ("", "inline", "inline-block", "contents"))
    owner = np.arange(len(slots))
    # An outer slot comes first, so it has its own owner before it takes pieces.
    for number, elements in enumerate(slots[1:], start=1):
        wholes = [element for element in elements if traits.size[element] > 1]
        if not wholes:
            continue
        if sum(_is_amount(page, element) for element in wholes) > 0.7 * len(wholes):
            pieces = {slot[piece] for whole in wholes for piece in _texts_in(page, whole)}
        else:
            pieces = _pieces_of_text(page, elements, slot, inline)
        owner[list(pieces)] = owner[number]
    return owner[slot]


def _texts_in(page: Page, element: int) -> list[int]:
    return (element + 1 + np.flatnonzero(has_own_text(page)[element + 1 : page.end[element]])).tolist()


def _pieces_of_text(page: Page, elements: list[int], slot: Indices, inline: Flags) -> set[int]:
    """The slots that belong to the own text of `elements`: its label or unit, and the markup of prose."""
    own = [page.own_text[element] for element in elements if has_own_text(page)[element]]
    if len(own) < 0.5 * len(elements) or _is_label(own):
        return set()
    inner: dict[int, list[int]] = {}
    leading: Counter[int] = Counter()
    for element in elements:
        in_line = [child for child in page.children[element] if inline[child]]
        for piece in (piece for child in in_line for piece in (child, *_texts_in(page, child))):
            if has_own_text(page)[piece]:
                inner.setdefault(slot[piece], []).append(piece)
                leading[slot[piece]] += page.text.start[piece] <= page.text.start[element] + 5
    is_prose = sum(map(len, own)) >= _PROSE * len(own)
    return {
        number
        for number, pieces in inner.items()
        if _is_label([page.own_text[piece] for piece in pieces])
        # What opens one paragraph after another is their heading.
        or (is_prose and leading[number] < max(0.6 * len(pieces), 3))
    }


def _is_amount(page: Page, element: int) -> bool:
    """One number that markup has cut up, and not two numbers side by side."""
    if page.text.length[element] > _LONGEST_AMOUNT or not _AMOUNT.fullmatch(text := page.text[element]):
        return False
    numbers = re.findall(r"\d[\d.,']*", text)
    has_sign = not (text[0].isdigit() and text[-1].isdigit())
    return len(numbers) == 1 or (has_sign and len(numbers) == 2 and len(numbers[1]) == 2)


def _is_label(texts: list[str]) -> bool:
    """Text that the template gives: the same again and again, or bare punctuation."""
    if not any(character.isalnum() for text in texts for character in text):
        return True
    text, count = Counter(texts).most_common(1)[0]
    return count > max(1, 0.7 * len(texts)) and not any(map(str.isdigit, text))
