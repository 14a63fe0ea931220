"""How a page's language writes numbers and dates. The facts are the Unicode CLDR's, through Babel."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from urllib.parse import urlsplit

from babel import Locale, UnknownLocaleError
from babel.numbers import get_territory_currencies

from wres.entities.words import fold
from wres.page.page import Page

# Read on every page, since many declare no language or the wrong one. Earlier ones win a clash.
COMMON_LANGUAGES = "en nl de fr es pt it ru pl sv da nb fi cs hu ro tr el uk sl sr_Latn id ar he zh ja ko"


@dataclass(frozen=True)
class Conventions:
    language: str | None = None
    decimal_mark: str | None = None
    # None where the language does not settle it, as in English of no named country.
    day_first: bool | None = None
    # The country's own, which settles what `$` or `kr` means.
    currency: str | None = None


@lru_cache(maxsize=256)
def conventions_for(tag: str, country: str = "") -> Conventions:
    """`tag` is like `nl` or `pt-BR`; `country` stands in where it names none."""
    language, *rest = re.split("[-_]", tag.strip().lower())
    language = {"no": "nb", "iw": "he"}.get(language, language)
    country = next((part for part in rest if len(part) == 2), country).upper()
    currency = next(iter(get_territory_currencies(country)), None)
    locale = _locale(f"{language}_{country}") or _locale(language)
    if locale is None:
        return Conventions(currency=currency)
    pattern = locale.date_formats["short"].pattern
    settled = language != "en" or locale.territory is not None
    return Conventions(
        language=locale.language,
        decimal_mark=locale.number_symbols["latn"]["decimal"],
        day_first=pattern.find("d") < pattern.find("M") if settled else None,
        currency=currency,
    )


def conventions_of(page: Page) -> Conventions:
    try:
        ending = (urlsplit(page.url).hostname or "").rpartition(".")[2]
    except ValueError:
        ending = ""
    # These endings are sold to the whole world, and say nothing of a country.
    is_country = len(ending) == 2 and ending not in (
        "io",
        "co",
        "ai",
        "tv",
        "me",
        "fm",
        "cc",
        "to",
        "gg",
        "ly",
    )
    tag = page.meta.get("lang") or page.meta.get("og:locale") or ""
    return conventions_for(tag, {"uk": "gb"}.get(ending, ending) if is_country else "")


def _locale(name: str) -> Locale | None:
    if not re.fullmatch("[a-z]{2,3}(_[A-Z]{2})?", name):
        return None
    try:
        return Locale(*name.split("_"))
    except UnknownLocaleError:
        return None


@cache
def locales(language: str | None) -> tuple[Locale, ...]:
    """The page's own language, then the common ones."""
    names = dict.fromkeys([language or "en", *COMMON_LANGUAGES.split()])
    return tuple(Locale.parse(name) for name in names)


@cache
def country_names(language: str | None) -> frozenset[str]:
    """Folded, in the page's language and in English."""
    own, english = Locale.parse(language or "en"), Locale("en")
    return frozenset(fold(name) for locale in (own, english) for name in locale.territories.values())
