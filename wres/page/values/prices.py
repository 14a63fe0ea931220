"""Amounts of money, with their currencies."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from babel.numbers import get_currency_precision

from wres.page.values.conventions import Conventions
from wres.page.values.currencies import signs_for
from wres.page.values.field import Field
from wres.page.values.numbers import (
    MULTIPLIER,
    NUMBER,
    as_thousands,
    joined,
    possible_pairs,
    shown_mark,
    to_number,
)

_LETTER = re.compile("[A-Za-zÀ-я\u0621-\u064a]")
_AMOUNT = re.compile(rf"(?P<number>{NUMBER})(?P<dash>[.,] ?[-–—=]+)?{MULTIPLIER}")
_CENTS_AFTER_SIGN = re.compile(r"(?<![\d.,])(\d+)€(\d\d)(?![\d.,€])")
_CENTS_ALONE = re.compile(r"(?<![\d.,])(\d\d?) ?¢")
# The cents of `$24. 99` have an element of their own. `$10, 12, 14` is a list.
_CENTS_APART = re.compile(r"(?<!\d, )(?<![\d.,])(\d[\d.,]*[.,]) (\d\d)\b(?![.,] ?\d)")
_PENCE = re.compile(r"(\d\d?)p")
# With cents or thousands, a number beside a doubtful sign is money.
_LIKE_MONEY = re.compile(r"[.,]\d\d$|[ .,]\d{3}$")
# Their countries write three decimals after a comma, whatever the language.
_COMMA_DINARS = ("TND", "LYD")


class Amount(NamedTuple):
    number: str
    times: str | None
    currency: str | None
    # It has a currency's sign, or the dash of `12,-`.
    is_money: bool
    # With its sign.
    text: str


class _Written(NamedTuple):
    """A sign in a text, and the end of it that is farther from its number."""

    sign: str
    edge: int


class _SignFinder:
    """Looks signs up by the character next to the number, which is far quicker than one pattern of all."""

    def __init__(self, tag: str) -> None:
        self.signs = signs_for(tag)
        self._ending: dict[str, list[str]] = {}
        self._starting: dict[str, list[str]] = {}
        for sign in sorted(self.signs, key=len, reverse=True):
            self._ending.setdefault(sign[-1], []).append(sign)
            # After a number, a doubtful letter is sooner a unit.
            if self.signs[sign].is_sure or not re.fullmatch(r"[A-Z]\.?", sign):
                self._starting.setdefault(sign[0], []).append(sign)

    def before(self, text: str, earliest: int, at: int) -> _Written | None:
        at -= text.endswith(" ", earliest, at)
        for sign in self._ending.get(text[at - 1 : at], ()):
            start = at - len(sign)
            is_in_word = start > 0 and sign[0].isalpha() and _LETTER.match(text, start - 1)
            if text.endswith(sign, earliest, at) and not is_in_word:
                return _Written(sign, start)
        return None

    def after(self, text: str, at: int) -> _Written | None:
        at += text.startswith(" ", at)
        for sign in self._starting.get(text[at : at + 1], ()):
            if text.startswith(sign, at) and not _LETTER.match(text, at + len(sign)):
                return _Written(sign, at + len(sign))
        return None


_sign_finder = lru_cache(maxsize=64)(_SignFinder)


@lru_cache(maxsize=4096)
def amounts(text: str, tag: str = "") -> list[Amount]:
    """Those that are marked as money; failing that, every number. `tag` is that of the `Conventions`."""
    text = _CENTS_APART.sub(lambda parts: parts[1] + parts[2], joined(text))
    if not text.isascii():
        text = _CENTS_ALONE.sub(lambda cents: f"$0.{cents[1]:0>2}", _CENTS_AFTER_SIGN.sub(r"\1,\2 €", text))
    finder = _sign_finder(tag)
    signs, matches = finder.signs, list(_AMOUNT.finditer(text))
    found, taken = [], 0
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        before = finder.before(text, taken, match.start())
        # The `K` of `50 Kč` or of Myanmar's kyat multiplies nothing.
        early = finder.after(text, match.end("number")) if match["times"] and not before else None
        after = early or finder.after(text, match.end())
        # In `2 for $5` or `3 $5` the sign belongs to the number that it touches.
        touches_next = after and following and after.edge == following.start()
        if after and touches_next and (before or text[after.edge - len(after.sign) - 1] == " "):
            after = None
        # Of two signs, only a code says more than the first.
        if before and after and signs[before.sign].is_sure and signs[after.sign] != (after.sign, True):
            after = None
        taken = after.edge if after else match.end()
        sign = signs[written.sign] if (written := after or before) else None
        is_money = match["dash"] or (sign and (sign.is_sure or _LIKE_MONEY.search(match["number"])))
        if written and len(written.sign) == 1 and written.sign.isascii() and written.sign.isalpha():
            is_money = is_money and not text[taken : taken + 1].isalnum()
        times, shown = (
            None if early else match["times"],
            text[before.edge if before else match.start() : taken],
        )
        found.append(Amount(match["number"], times, sign.currency if sign else None, bool(is_money), shown))
    return [amount for amount in found if amount.is_money] or found


def _decimal_mark(literals: Sequence[str], currency: str | None, conventions: Conventions) -> str | None:
    """None means that three digits after a mark are thousands, as they are in nearly every price."""
    mark = conventions.decimal_mark
    if shown := shown_mark(literals) or (conventions.is_machine and "."):
        return shown
    digits = get_currency_precision(currency or conventions.currency or "XXX")
    if digits == 3:
        is_local = conventions.language != "en" or conventions.currency in _COMMA_DINARS
        takes_comma = mark == "," or (is_local and (currency or conventions.currency) in _COMMA_DINARS)
        return "," if takes_comma and not any("." in literal for literal in literals) else "."
    like_fuel = mark and all(re.fullmatch(rf"\d{re.escape(mark)}\d\d[1-9]", literal) for literal in literals)
    return mark if like_fuel and digits and len(literals) > 1 else None


def _first_amount(text: str, tag: str) -> Amount | None:
    found = amounts(f"£0.{pence[1]:0>2}" if (pence := _PENCE.fullmatch(text)) else text, tag)
    return found[0] if found and (found[0].is_money or len(found) == 1) else None


def read_prices(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    """Of a range, the first amount. A cell without a sign has its column's currency."""
    firsts = [_first_amount(text, conventions.tag) for text in texts]
    named = {amount.currency for amount in firsts if amount and amount.currency}
    shared = next(iter(named)) if len(named) == 1 else None
    # Each currency has its own number of decimals.
    literals = [amount.number for amount in firsts if amount]
    marks = {currency: _decimal_mark(literals, currency, conventions) for currency in (*named, None)}
    pairs = possible_pairs(texts, literals, conventions)

    def read(text: str, amount: Amount) -> Field | None:
        currency = amount.currency or shared
        number = to_number(amount.number, marks[currency] or as_thousands(amount.number), amount.times)
        if amount.number in pairs and currency in (None, conventions.currency):
            return None
        sign = -1 if re.match(r"[-−](?! )", text) else 1
        return None if number is None else Field(text, sign * float(number), currency)

    return [read(text, amount) if amount else None for text, amount in zip(texts, firsts, strict=True)]


def currency_in(text: str, conventions: Conventions) -> str | None:
    """The currency that a header such as `Price (€)` names."""
    signs = (signs_for(conventions.tag).get(word) for word in re.split(r"[\s()\[\],]+", text))
    return next((sign.currency for sign in signs if sign and sign.is_sure), None)
