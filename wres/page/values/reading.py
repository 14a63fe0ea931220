"""A column of texts to a column of typed values."""

import re
from collections.abc import Callable, Sequence

from wres.page.values.contacts import read_emails, read_phones
from wres.page.values.conventions import Conventions
from wres.page.values.dates import read_dates, read_years
from wres.page.values.durations import read_durations
from wres.page.values.field import Field
from wres.page.values.measures import read_quantities, read_ratings
from wres.page.values.numbers import SIGNED, in_ascii, read_integers, read_numbers
from wres.page.values.prices import read_prices
from wres.page.values.shapes import LONGEST_VALUE, shapes_of, without_footnotes
from wres.page.values.words import tidy

READERS: dict[str, Callable[[Sequence[str], Conventions], list[Field | None]]] = {
    "integer": read_integers,
    "number": read_numbers,
    "price": read_prices,
    "rating": read_ratings,
    "date": read_dates,
    "year": read_years,
    "duration": read_durations,
    "quantity": read_quantities,
    "email": read_emails,
    "phone": read_phones,
}


def read_column(value_type: str, texts: Sequence[str], conventions: Conventions) -> list[Field]:
    """What cannot be read as `value_type`, or stays ambiguous, keeps its text as its value."""
    distinct = list(dict.fromkeys(texts))
    read: dict[str, Field | None] = {}
    if reader := READERS.get(value_type):
        plain = [
            in_ascii(without_footnotes(tidy(text))) if len(text) <= LONGEST_VALUE else "" for text in distinct
        ]
        read = dict(zip(distinct, reader(plain, conventions), strict=True))
    return [
        Field(text, found.value, found.currency, found.unit, found.best)
        if (found := read.get(text))
        else Field(text, text)
        for text in texts
    ]


def is_code(text: str) -> bool:
    """Leading zeros, or the length of a bar code, make digits a name and no number."""
    return bool(re.fullmatch(r"0\d+|\d{12,}", text))


def plain_type(texts: Sequence[str], conventions: Conventions) -> str:
    """The type of a column that nothing names: the one that nearly all its values plainly have."""
    types = [_plain_type(text, conventions) for text in texts if any(map(str.isalnum, text))]
    commonest = max(dict.fromkeys(types), key=types.count, default="text")
    return commonest if "code" not in types and types.count(commonest) >= 0.8 * len(types) else "text"


def _plain_type(text: str, conventions: Conventions) -> str:
    text = in_ascii(without_footnotes(text))
    if is_code(text):
        return "code"
    shapes = shapes_of(text, conventions.tag)
    best = max(shapes, key=shapes.__getitem__, default="text")
    if best in ("price", "date") and shapes[best] >= 0.95:
        return best
    if SIGNED.fullmatch(text.strip("()+% ")):
        return "number"
    return best if best not in ("price", "date") and shapes.get(best, 0) >= 0.8 else "text"
