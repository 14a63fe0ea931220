"""Values that stand in several elements and are one all the same: amounts, ratings and dates."""

import re
from collections.abc import Sequence

from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.page_view import PageView
from wres.page.structure.wording import CURRENCY_SIGN, LONGEST_AMOUNT, is_one_amount
from wres.page.values.dates import find_date
from wres.page.values.measures import SCALED
from wres.page.values.shapes import FOOTNOTE
from wres.page.values.words import tidy, tokens


def can_be_value(view: PageView, cell: Cell) -> bool:
    return not view.says_number_twice(cell.element) and not FOOTNOTE.fullmatch(cell.text)


def is_one_value(view: PageView, cell: Cell, element: int, language: str | None) -> bool:
    if not {"h1", "h2", "h3", "h4"}.isdisjoint(view.tags[cell.element + 1 : view.end[cell.element]]):
        return False
    return _is_one_amount(view, cell) or _is_one_date(cell, element, language)


def _is_one_amount(view: PageView, cell: Cell) -> bool:
    if len(cell.reading) > LONGEST_AMOUNT:
        return False
    may_be_range = not view.holds_struck_digits(cell.element)
    return _is_one_rating(view, cell) or is_one_amount(cell.reading, may_be_range=may_be_range)


def _is_one_date(cell: Cell, element: int, language: str | None) -> bool:
    """A calendar leaf has an element each for the day, the month and the year."""
    date = find_date(cell.text, language) if cell.element == element and 4 < len(cell.text) < 30 else None
    return bool(date and date.day and not date.time and (date.start, date.stop) == (0, len(cell.text)))


def _is_one_rating(view: PageView, cell: Cell) -> bool:
    """As "Rated 4.5 out of 5" is, unless a word has an element of its own."""
    rest, found = SCALED.subn("", cell.reading, count=1)
    inside = (view.text(child) for child in view.page.children[cell.element] if view.has_text(child))
    is_alone = found and len(tokens(rest)) <= 1 and not re.search(r"\d", rest)
    return bool(is_alone) and all(re.search(r"\d", text) for text in inside)


def join_cents(view: PageView, columns: Sequence[Cells]) -> None:
    """`$19` and a raised `99` are one cell. Without a currency they may be a rating and its votes."""
    marked = (c for column in columns for c in column.cells if c.reading != c.text and not c.unseen)
    cents_at = dict(
        filter(None, (view.cents_in(cell.element) for cell in marked if CURRENCY_SIGN.search(cell.text)))
    )
    cents_spans = {(view.start[cents], view.stop[cents]) for cents in cents_at.values()}
    for column in columns if cents_at else ():
        for cell in column.cells:
            if (cents := cents_at.get(cell.stop)) is not None and not cell.unseen:
                cell.stop, cell.reading = view.stop[cents], f"{cell.text}.{view.text(cents)}"
                cell.text = tidy(view.string[cell.start : cell.stop])
        column.cells = [cell for cell in column.cells if (cell.start, cell.stop) not in cents_spans]
