"""Which currency a sign means. Codes and each country's own signs are the Unicode CLDR's, through Babel."""

from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from wres.page.values.conventions import own_countries
from wres.page.values.words import tidy

# What pages write anywhere. The first currency is meant, unless the page's country uses another.
_SURE = {
    "USD CAD AUD NZD SGD HKD TWD": "dollar dollars",
    "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU": "$ ＄",
    "JPY CNY": "¥ ￥",
    "GBP EGP SYP SDG SSP": "£ ￡",
    "INR PKR LKR NPR MUR SCR": "Rs Rs. ₨",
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
    "INR": "₹ रु",
    "RUB": "₽ рублей",
    "UAH": "₴ грн грн.",
    "PLN": "zł",
    "CZK": "Kč",
    "HUF": "Ft",
    "RON MDL": "lei Lei",
    "BGN": "лв лв.",
    "HRK": "kn",
    "RSD": "din din. дин дин.",
    "TRY": "₺ TL",
    "ILS": '₪ ש"ח ש״ח',
    "SAR QAR OMR YER": "ريال",
    "AED MAD": "درهم",
    "EGP SDG": "جنيه",
    "THB": "฿ บาท",
    "VND": "₫ đ VNĐ",
    "IDR": "Rp Rp.",
    "MYR": "RM",
    "PHP": "₱",
    "NGN": "₦",
    "KZT": "₸",
    "BDT": "৳ Tk Tk. টাকা",
    "PEN": "S/ S/.",
    "RUB BYN": "руб руб. р.",
    "? KWD TND JOD BHD IQD DZD LYD": "دينار",
    "IRR": "ریال ﷼",
    "KES": "KSh Ksh KSH",
    "TZS": "TSh Tsh",
    "UGX": "USh Ush",
    "UZS": "сум сўм so'm soʻm",
    "KGS": "сом ⃀",
    "GHS": "₵ GH₵ GH¢",
    "GEL": "₾",
    "AMD": "֏ դր դր.",
    "AZN": "₼",
    "MNT": "₮",
    "CRC": "₡",
    "PYG": "₲",
    "LAK": "₭",
    "KHR": "៛",
    "AFN": "؋",
    # The toman, ten rials, has no code.
    "?": "تومان",
}
# These are letters of other things too: `R8`, `Q3`, `DT 770`.
_DOUBTFUL = {
    "ZAR": "R",
    "GTQ": "Q Q.",
    "? BWP PHP": "P",
    "? ZMW MMK PGK MWK": "K Ks",
    "HNL": "L L.",
    "NGN": "N",
    "RUB BYN": "р Р",
    "? BOB VES": "Bs Bs.",
    "PYG": "Gs Gs.",
    "? ETB BYN": "Br Birr",
    "ALL": "Lek Lekë lekë",
    "TND": "DT dt",
    "DZD": "DA",
    "? MAD AED": "DH Dh dh Dhs DHS",
    "KWD": "KD",
    "BHD": "BD",
    "JOD": "JD",
    "OMR": "RO",
    "QAR": "QR",
    "SAR": "SR",
    "EGP": "LE L.E",
    "PLN": "zl",
}
# Codes that are words, makes or units too.
_DOUBTFUL_CODES = "ALL AMD BOB BSD CUP CVE DOP ERN GIP KGS LAK MOP SDG SOS SSP SVC TMT TOP WST XCD"


class Sign(NamedTuple):
    currency: str | None
    # By itself it makes a number an amount of money.
    is_sure: bool


@cache
def _codes() -> set[str]:
    """Those of legal tender, with those that were given up lately."""
    return {
        code
        for currencies in get_global("territory_currencies").values()
        for code, _, until, is_tender in currencies
        if is_tender and (until is None or until >= (2023,))
    }


@lru_cache(maxsize=64)
def _symbols(locale: Locale, currency: str | None = None) -> dict[str, str]:
    """Of one currency, or of all."""
    # Babel's mapping is slow to go through.
    known = locale.currency_symbols
    codes = [currency] if currency else [code for code in known if code in _codes()]
    symbols = {tidy(known[code]): code for code in codes if code in known}
    return symbols | {symbol.rstrip("."): code for symbol, code in symbols.items()}


@lru_cache(maxsize=64)
def signs_for(tag: str) -> dict[str, Sign]:
    """Every sign that a page of this `Conventions.tag` may use."""
    countries, codes = own_countries(tag), _codes()
    local = [country.currency for country in countries]
    signs = {code: Sign(code, code in local or code not in _DOUBTFUL_CODES) for code in codes}
    for locale in (Locale("en"), Locale("ar")):
        signs |= {symbol: Sign(code, True) for symbol, code in _symbols(locale).items() if symbol != code}
    for table in (_DOUBTFUL, _SURE):
        for currencies, symbols in table.items():
            meanings = currencies.split()
            signs |= dict.fromkeys(symbols.split(), Sign(meanings[0].strip("?") or None, table is _SURE))
    for currency, locales in reversed(countries):
        own = [symbol for locale in locales for symbol in _symbols(locale, currency) if symbol]
        shared = (symbols for key, symbols in (*_DOUBTFUL.items(), *_SURE.items()) if currency in key.split())
        signs |= dict.fromkeys([*own, *" ".join(shared).split()], Sign(currency, True))
    return signs
