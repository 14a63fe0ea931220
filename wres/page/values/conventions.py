"""How a page's language writes numbers and dates. The facts are the Unicode CLDR's, through Babel."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_decimal_symbol, get_territory_currencies

from wres.page.values.words import fold

# Comparing CSV files needs no page, and so no NumPy.
if TYPE_CHECKING:
    from wres.page.page import Page

# These endings are sold to the whole world, and say nothing of a country.
_WORLDWIDE = ("io", "co", "ai", "tv", "me", "fm", "cc", "to", "gg", "ly", "nu", "ws", "tk", "sh", "ac", "eu")
# Under these, such an ending is its country's after all: `com.co`.
_NATIONAL = ("com", "org", "net", "gov", "edu")


@dataclass(frozen=True)
class Conventions:
    language: str | None = None
    decimal_mark: str | None = None
    # Of `03/04/2021`. None where the language does not settle it, as in English of no named country.
    day_first: bool | None = None
    # The country's own, which settles what `$` or `kr` means, and how many decimals a bare price has.
    currency: str | None = None
    # The separators with which `21-03-04` starts with its year.
    year_first: str = ""
    # The language, its country and the host's where that differs, as `en-ZA` or `en-US@AU`.
    tag: str = ""
    # Microdata and JSON-LD, where a point is always the decimal mark.
    is_machine: bool = False

    @property
    def groups_by_comma(self) -> bool:
        """A thousand is `1,000`, and no host of another country suggests `1 000`."""
        return self.decimal_mark == "." and "@" not in self.tag and self.currency in ("USD", "GBP")


MACHINE = Conventions("en", ".", is_machine=True)


@lru_cache(maxsize=256)
def conventions_for(tag: str, host_country: str = "") -> Conventions:
    """`tag` is like `nl` or `pt-BR`, or is a `Conventions.tag`."""
    tag, _, known_host = tag.partition("@")
    language, *rest = re.split("[-_]", tag.strip().lower())
    language = {"no": "nb", "iw": "he", "in": "id", "tl": "fil"}.get(language, language)
    host_country = (host_country or known_host).upper()
    country = next((part for part in rest if len(part) == 2), host_country).upper()
    locale = _locale(f"{language}_{country}") or _locale(language)
    tag = f"{language if locale else ''}-{country}" + f"@{host_country}" * (host_country not in ("", country))
    currency = next((place.currency for place in own_countries(tag)), None)
    if locale is None:
        return Conventions(day_first=_usual_in(country), currency=currency, tag=tag)
    day_first, year_first = _date_order(locale)
    # Publishing systems declare American English unless they are told otherwise.
    if day_first is False and _usual_in(host_country):
        day_first = None
    return Conventions(locale.language, get_decimal_symbol(locale), day_first, currency, year_first, tag)


class Country(NamedTuple):
    currency: str
    # The page's language there, then the country's own language and its English.
    locales: tuple[Locale, ...]


@lru_cache(maxsize=256)
def own_countries(tag: str) -> tuple[Country, ...]:
    """The countries whose money a page of this `Conventions.tag` may show, the likeliest first."""
    tag, _, host = tag.partition("@")
    language, _, declared = tag.partition("-")
    usual = _likely(language)[-2:]
    # `en-US` and `es-ES` are often defaults that nobody chose, unlike `en-NZ`.
    codes = (host, declared or usual) if declared in ("", usual) else (declared, host)
    countries = []
    for code in filter(None, codes):
        native = _likely(f"und_{code}").partition("_")[0]
        names = dict.fromkeys((f"{language}_{code}", language, f"{native}_{code}", f"en_{code}"))
        if currencies := get_territory_currencies(code):
            countries.append(Country(currencies[0], tuple(filter(None, map(_locale, names)))))
    return tuple(countries)


def _likely(name: str) -> str:
    """`sv_Latn_SE` for `sv` or `und_SE`."""
    return get_global("likely_subtags").get(name, "")


def _usual_in(country: str) -> bool | None:
    locale = _locale(f"{_likely(f'und_{country}').partition('_')[0] or 'en'}_{country}")
    return _date_order(locale)[0] if locale else None


def _date_order(locale: Locale) -> tuple[bool | None, str]:
    short, long = (
        re.sub("'[^']*'|[^yMd]", "", locale.date_formats[width].pattern)[0] for width in ("short", "long")
    )
    if short != "y":
        return None if str(locale) == "en" else short == "d", ""
    # A form that starts with the year says nothing of one that ends with it; the order in words may.
    return True if long == "d" else None, "-/." if long == "y" else "-"


def conventions_of(page: "Page") -> Conventions:
    return conventions_for(page.meta.get("lang") or page.meta.get("og:locale") or "", _host_country(page.url))


@lru_cache(maxsize=256)
def _host_country(address: str) -> str:
    try:
        rest, _, ending = (urlsplit(address).hostname or "").rstrip(".").rpartition(".")
    except ValueError:
        return ""
    is_national = ending not in _WORLDWIDE or rest.rpartition(".")[2] in _NATIONAL
    return {"uk": "gb"}.get(ending, ending) if len(ending) == 2 and ending.isalpha() and is_national else ""


def _locale(name: str) -> Locale | None:
    if not re.fullmatch("[a-z]{2,3}(_[A-Z]{2})?", name):
        return None
    try:
        locale = Locale.parse(name)
    except UnknownLocaleError:
        return None
    # Babel would stand another country in for one that it does not know.
    return locale if locale.territory == (name.partition("_")[2] or None) else None


@cache
def place_names(language: str | None) -> frozenset[str]:
    """Countries and the cities that name time zones: folded, in the page's language and in English."""
    own, english = Locale.parse(language or "en"), Locale("en")
    countries = (name for locale in (own, english) for name in locale.territories.values())
    cities = (zone.rpartition("/")[2].replace("_", " ") for zone in get_global("zone_territories"))
    return frozenset(map(fold, (*countries, *cities)))
