"""A column of texts to a column of typed values."""

import re
from collections.abc import Callable, Sequence

from wres.entities.field import Field
from wres.entities.values.contacts import read_emails, read_phones
from wres.entities.values.conventions import Conventions
from wres.entities.values.dates import read_dates, read_years
from wres.entities.values.durations import read_durations
from wres.entities.values.measures import read_quantities, read_ratings
from wres.entities.values.numbers import SIGNED, read_integers, read_numbers
from wres.entities.values.prices import read_prices
from wres.entities.values.shapes import LONGEST_VALUE, shapes_of, without_footnotes
from wres.entities.words import tidy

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
# Leading zeros, or the length of a bar code, make digits a name and no number.
_CODE = re.compile(r"0\d+|\d{12,}")


def read_column(value_type: str, texts: Sequence[str], conventions: Conventions) -> list[Field]:
    """What cannot be read as `value_type`, or stays ambiguous, keeps its text as its value."""
    distinct = list(dict.fromkeys(texts))
    read: dict[str, Field | None] = {}
    if reader := READERS.get(value_type):
        plain = [without_footnotes(tidy(text)) if len(text) <= LONGEST_VALUE else "" for text in distinct]
        read = dict(zip(distinct, reader(plain, conventions), strict=True))
    return [
        Field(text, found.value, found.currency, found.unit, found.best)
        if (found := read.get(text))
        else Field(text, text)
        for text in texts
    ]


def plain_type(texts: Sequence[str], conventions: Conventions) -> str:
    """The type of a column that nothing names: the one that nearly all its values plainly have."""
    types = [_plain_type(text, conventions) for text in texts if any(map(str.isalnum, text))]
    commonest = max(dict.fromkeys(types), key=types.count, default="text")
    return commonest if "code" not in types and types.count(commonest) >= 0.8 * len(types) else "text"


def _plain_type(text: str, conventions: Conventions) -> str:
    text = without_footnotes(text)
    if _CODE.fullmatch(text):
        return "code"
    if SIGNED.fullmatch(text.strip("()+% ")):
        return "number"
    shapes = shapes_of(text, conventions.language)
    best = max(shapes, key=shapes.__getitem__, default="text")
    return best if shapes.get(best, 0) >= (0.95 if best in ("price", "date") else 0.8) else "text"
