"""Amounts of money, with their currencies."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from babel.numbers import get_currency_precision

from wres.entities.field import Field
from wres.entities.values.conventions import Conventions
from wres.entities.values.numbers import MULTIPLIER, NUMBER, as_thousands, joined, shown_mark, to_number

_CODES = """USD EUR GBP CHF JPY CNY CAD AUD NZD SEK NOK DKK ISK PLN CZK HUF RON BGN HRK RSD BAM MKD RUB UAH
BYN KZT GEL TRY ILS AED SAR QAR KWD BHD OMR JOD EGP MAD TND DZD NGN KES GHS ZAR XOF XAF INR PKR BDT LKR NPR
THB VND IDR MYR SGD PHP HKD TWD KRW BRL MXN ARS CLP COP PEN UYU"""
_SIGNS_BY_CURRENCIES = {
    "USD CAD AUD NZD MXN ARS CLP COP UYU SGD HKD TWD": "$ ＄ dollar dollars",
    "JPY CNY": "¥ ￥",
    "GBP EGP": "£ ￡",
    "INR PKR LKR NPR": "Rs Rs. ₨",
    # A crown is nobody's until the page names its country.
    "? SEK NOK DKK ISK": "kr kr. Kr Kr. :-",
    "? XOF XAF": "CFA FCFA",
    "EUR": "€ euro euros Euro Euros Eur eur евро",
    "USD": "US$ U$S U$D $US",
    "CAD": "C$ CA$ CDN$",
    "AUD": "A$ AU$",
    "NZD": "NZ$",
    "HKD": "HK$",
    "SGD": "S$",
    "TWD": "NT$",
    "MXN": "MX$",
    "BRL": "R$",
    "CHF": "Fr. SFr.",
    "JPY": "円",
    "CNY TWD": "元 RMB",
    "KRW": "₩ 원",
    "INR": "₹",
    "RUB": "₽ руб руб. р. рублей",
    "UAH": "₴ грн грн.",
    "PLN": "zł",
    "CZK": "Kč",
    "HUF": "Ft",
    "RON": "lei Lei",
    "BGN": "лв лв.",
    "HRK": "kn",
    "RSD": "din din. дин дин.",
    "TRY": "₺ TL",
    "ILS": '₪ ש"ח ש״ח',
    "SAR": "ر.س ريال",
    "AED": "د.إ درهم",
    "EGP": "ج.م جنيه",
    "THB": "฿ บาท",
    "VND": "₫ đ",
    "IDR": "Rp Rp.",
    "MYR": "RM",
    "PHP": "₱",
    "NGN": "₦",
    "KZT": "₸",
    "BDT": "৳",
    "PEN": "S/ S/.",
}
# What a sign may mean; the first unless the page's country uses another.
CURRENCIES = {code: [code] for code in _CODES.split()} | {
    sign: currencies.split() for currencies, signs in _SIGNS_BY_CURRENCIES.items() for sign in signs.split()
}
_OF_LANGUAGE = {"zh": "CNY", "sv": "SEK", "nb": "NOK", "nn": "NOK", "da": "DKK", "is": "ISK"}
_LETTER = "[A-Za-zÀ-я]"
_SIGN = "|".join(
    (f"(?<!{_LETTER})" if sign[0].isalpha() else "") + re.escape(sign)
    for sign in sorted(CURRENCIES, key=len, reverse=True)
)
_AMOUNT = re.compile(rf"(?P<number>{NUMBER})(?P<dash>[.,] ?[-–—=]+)?{MULTIPLIER}")
_BEFORE = re.compile(rf"({_SIGN}) ?$")
_AFTER = re.compile(rf" ?({_SIGN})(?!{_LETTER})")
_CENTS_AFTER_SIGN = re.compile(r"(?<![\d.,])(\d+)€(\d\d)(?![\d.,€])")


class Amount(NamedTuple):
    number: str
    times: str | None
    sign: str | None
    # It has a currency, or the dash of `12,-`.
    is_money: bool
    length: int


def amounts(text: str) -> list[Amount]:
    """Those that are marked as money; failing that, every number."""
    text = _CENTS_AFTER_SIGN.sub(r"\1,\2 €", joined(text))
    matches = list(_AMOUNT.finditer(text))
    found, taken = [], 0
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        before = _BEFORE.search(text, max(taken, match.start() - 8), match.start())
        after = _AFTER.match(text, match.end())
        # In `2 for $5` or `3 $5` the sign belongs to the number that it touches.
        if after and following and after.end() == following.start() and (before or after[0][0] == " "):
            after = None
        if before and after and after[1] not in _CODES:
            after = None
        taken = (after or match).end()
        sign = after or before
        length = taken - (before or match).start()
        found.append(
            Amount(match["number"], match["times"], sign and sign[1], bool(sign or match["dash"]), length)
        )
    return [amount for amount in found if amount.is_money] or found


def _currency(sign: str | None, conventions: Conventions) -> str | None:
    if sign is None:
        return None
    meanings = CURRENCIES[sign]
    local = (
        conventions.currency
        if conventions.currency in meanings
        else _OF_LANGUAGE.get(conventions.language or "")
    )
    return local if local in meanings else meanings[0].strip("?") or None


def _decimal_mark(literals: Sequence[str], currency: str | None, conventions: Conventions) -> str | None:
    """None means that three digits after a mark are thousands, as they are in nearly every price."""
    if mark := shown_mark(literals):
        return mark
    if currency and get_currency_precision(currency) == 3:
        return "."
    mark = conventions.decimal_mark
    like_fuel = mark and all(re.fullmatch(rf"\d{re.escape(mark)}\d\d[1-9]", literal) for literal in literals)
    return mark if like_fuel and len(literals) > 1 else None


def read_prices(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    """Of a range, the first amount. A cell without a sign has its column's currency."""
    firsts = [
        found[0] if found and (found[0].is_money or len(found) == 1) else None
        for found in map(amounts, texts)
    ]
    currencies = [_currency(amount.sign, conventions) if amount else None for amount in firsts]
    named = Counter(filter(None, currencies))
    shared = next(iter(named)) if len(named) == 1 else None
    mark = _decimal_mark([amount.number for amount in firsts if amount], shared, conventions)

    def read(text: str, amount: Amount, currency: str | None) -> Field | None:
        number = to_number(amount.number, mark or as_thousands(amount.number), amount.times)
        sign = -1 if re.match(r"[-−](?! )", text) else 1
        return None if number is None else Field(text, sign * float(number), currency or shared)

    return [
        read(text, amount, currency) if amount else None
        for text, amount, currency in zip(texts, firsts, currencies, strict=True)
    ]


def currency_in(text: str, conventions: Conventions) -> str | None:
    """The currency that a header such as `Price (€)` names."""
    signs = (word for word in re.split(r"[\s()\[\],]+", text) if word in CURRENCIES)
    return _currency(next(signs, None), conventions)
