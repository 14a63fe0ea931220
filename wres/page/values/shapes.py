"""How much a text, by itself, looks like a value of each type."""

import re
from functools import lru_cache

from wres.page.values.contacts import EMAIL, PHONE
from wres.page.values.conventions import Conventions, conventions_for
from wres.page.values.dates import YEAR, find_date
from wres.page.values.durations import find_duration
from wres.page.values.measures import NAMED, QUANTITY, SCALED, STARS, find_rating
from wres.page.values.numbers import in_ascii, joined, only_number, own_mark
from wres.page.values.prices import amounts
from wres.page.values.words import tokens

# A longer text is prose, whatever stands in it.
LONGEST_VALUE = 160
_DIGIT = re.compile(r"\d")
FOOTNOTE = re.compile(r"\[[^\[\]]{1,8}\]")

Shapes = dict[str, float]


def without_footnotes(text: str) -> str:
    return (FOOTNOTE.sub("", text).strip() or text) if "[" in text else text


@lru_cache(maxsize=8192)
def shapes_of(text: str, tag: str | None) -> Shapes:
    """The types that the text can have: from 0, if a header says so, to 1, unmistakably.

    `tag` is that of the page's `Conventions`.
    """
    if len(text) > LONGEST_VALUE:
        return {}
    if "@" in text and (email := EMAIL.search(text)):
        return {"email": _filling(len(email[0]), text)}
    if not _DIGIT.search(text):
        return {"rating": 1.0} if STARS.fullmatch(text) else {"text": 0.0} if tokens(text) else {}
    conventions = conventions_for(tag or "")
    shapes = _unmistakable(text, conventions) or _numeric(in_ascii(text), conventions.language)
    if tokens(text) and max(shapes.values(), default=0) < 0.7:
        shapes["text"] = 0.0
    return shapes


def _filling(length: int, text: str) -> float:
    """1 where the value fills its text; less the more stands around it."""
    return max(0.0, 1 - max(0, len(text) - length) / 60)


def _unmistakable(text: str, conventions: Conventions) -> Shapes:
    if text.isdecimal():
        return {}
    shapes = {}
    if money := [amount for amount in amounts(text, conventions.tag) if amount.is_money]:
        shapes["price"] = _filling(sum(len(amount.text) for amount in money), text) - 0.1 * (len(money) > 1)
    if date := find_date(text, conventions.language):
        partial = date.year is None or date.day is None
        shapes["date"] = _filling(date.stop - date.start, text) ** (3 if partial else 1)
    return shapes


def _numeric(text: str, language: str | None) -> Shapes:
    shapes: Shapes = {}
    words = tokens(text)
    if (number := only_number(text)) and len(words) <= 5:
        shapes["number"] = 0.0
        if number["times"] or own_mark(number["number"]) in (None, *_repeated_marks(number["number"])):
            shapes["integer"] = 0.0
        if len(words) <= 2 and "%" not in text:
            shapes["price"] = 0.2 * bool(re.search(r"[.,]\d\d$", text))
        if len(words) <= 1:
            shapes["quantity"] = 0.8 * bool(QUANTITY.fullmatch(joined(text)))
    if len(words) <= 8 and (rating := find_rating(text)):
        starred = "★" in text or "⭐" in text
        scaled = rating[1] and (SCALED.fullmatch(text) or words or not rating[0].is_integer())
        is_plain = starred or scaled or NAMED.search(text)
        shapes["rating"] = 1.0 if is_plain else 0.3 * bool(re.match(r"\d[.,]\d\b(?!\.\d)", joined(text)))
    if len(words) <= 3 and (year := YEAR.search(text)):
        alone = not words and 1880 <= int(year[0]) <= 2050 and re.fullmatch(r"\W*\d{4}\W*(\d{4}\W*)?", text)
        shapes["year"] = 0.8 if alone else 0.0
    if duration := find_duration(text, language):
        shapes["duration"] = _filling(duration.length, text) ** 2 * (0.62 if duration.doubtful else 0.9)
    if phone := PHONE.search(text):
        dialled = re.match(r"\+|\(\d+\)|0\d+[ -]\d|\d{3}[-.]\d{3}[-.]\d{4}$", phone[0])
        shapes["phone"] = 0.9 * _filling(len(phone[0]), text) if dialled else 0.0
    return shapes


def _repeated_marks(literal: str) -> str:
    """The decimal marks that a number implies without holding them, as `1,234,567` does `.`."""
    return "".join(mark for mark in ".," if mark not in literal)
