"""Patterns in an item's text: "Label: value", a leading rank, and an amount that markup has split."""

import re
from typing import NamedTuple

from wres.page.values.numbers import only_number

CURRENCY_SIGN = re.compile(r"[$£¥\u20a0-\u20bf]")
# The colon of an address (`https://`) or of a time (`12:30`) ends no label.
_LABELLED = re.compile(r"([^\W\d][^:：|]{0,34}?) ?(?:：|:(?!//)(?:(?<!\d:)|(?= )))\s*(.*)", re.DOTALL)
_LEADING_RANK = re.compile(r"(?:#\s*\d{1,4}[.:)]?|\d{1,4}\s?[.):])(?=\s+\S)|\d{1,4}、(?=.)")
_STARRED_NUMBER = re.compile(r"[★⭐]\ufe0f? [\d.,]+|[\d.,]+ [★⭐]\ufe0f?")
_RANGE_DASH = re.compile(r"(?<=.)[-–—](?=.*\d)")
LONGEST_AMOUNT = 30


class LabelledText(NamedTuple):
    label: str
    # Empty where the text is a label alone, such as "Colour:".
    value: str


def split_label(text: str) -> LabelledText | None:
    """`Colour: red` and `Colour:red` both give ("Colour", "red")."""
    found = _LABELLED.fullmatch(text) if ":" in text or "：" in text else None
    return LabelledText(found[1], found[2]) if found else None


def leading_rank(text: str) -> str:
    """The `1.` of "1. Arrival" or the `#2` of "#2 Dune"; empty where the text has none."""
    found = _LEADING_RANK.match(text)
    return found[0] if found else ""


def is_one_amount(text: str, *, may_be_range: bool = True) -> bool:
    """Whether the text is one number with its sign or unit, or one range of prices.

    Pages put the sign, the cents and a range's ends in elements of their own. None of those is a value.
    """
    has_currency = bool(CURRENCY_SIGN.search(text))
    if len(text) > LONGEST_AMOUNT or (
        " " in text and not has_currency and not _STARRED_NUMBER.fullmatch(text)
    ):
        return False
    is_range = may_be_range and has_currency and "%" not in text
    ends = _RANGE_DASH.split(text, maxsplit=1) if is_range else [text]
    return all(len(end) <= 20 and only_number(end) and sum(map(str.isalpha, end)) <= 2 for end in ends)
