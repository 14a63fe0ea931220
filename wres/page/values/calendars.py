"""Dates in other calendars and in Chinese numerals, as the Gregorian year, month and day."""

import re
from collections.abc import Iterator
from functools import cache

from wres.page.values.words import fold

Day = tuple[int, int, int]
BUDDHIST_EPOCH = 543
# The year before each era's first: Japan's, with their initials, and Taiwan's.
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018, "民國": 1911, "民国": 1911}
_INITIALS = {"S": "昭和", "H": "平成", "R": "令和"}
_HAN_DIGITS = str.maketrans("〇○零一元二三四五六七八九", "0001123456789")
_HAN = r"[\d〇○零一元二三四五六七八九十]{1,4}"
_EAST_ASIAN = re.compile(
    rf"(?:(?:中華)?(?P<era>{'|'.join(_ERAS)}) ?)?(?P<year>{_HAN}) ?年 ?"
    rf"(?P<month>{_HAN}) ?月 ?(?P<day>{_HAN}) ?[日号號]"
)
_MONTH_AND_DAY = r"(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?![-/.]?\d)"
_SHORT_ERA = {
    "ja": re.compile(rf"(?<![A-Za-z])(?P<era>[SHR]|昭和|平成|令和)(?P<year>\d\d?){_MONTH_AND_DAY}"),
    "zh": re.compile(rf"(?<![\d.])(?P<era>民國 ?)?(?P<year>1[0-4]\d){_MONTH_AND_DAY}"),
}
_HIJRI_YEAR = r"(?P<year>1[34]\d\d)(?!\d)"
_AFTER_HIJRA = r"(?P<era> ?(?:هـ?|AH|H)(?!\w))?"
_HIJRI = [
    re.compile(form + _AFTER_HIJRA)
    for form in (
        rf"(?<!\d){_HIJRI_YEAR}{_MONTH_AND_DAY}",
        rf"(?<!\d)(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_HIJRI_YEAR}",
        rf"(?<!\d)(?P<day>\d\d?)[ /-](?P<name>[^\d,،/]{{2,20}}?)(?: ?ماه)?[ ,،/-]+{_HIJRI_YEAR}",
        rf"(?P<name>[^\d,،/]{{2,20}}) (?P<day>\d\d?)[,،] {_HIJRI_YEAR}",
    )
]
_SOLAR_LANGUAGES = ("fa", "ps", "mzn", "lrc")
# Arabic and Persian keyboards write these letters differently, and an article or a case ending may vary.
_SPELLINGS = str.maketrans("یىکۀهو", "ييكةةي", " '’ʻ-\u0653\u0654\u0655")


def other_dates(text: str, language: str | None) -> Iterator[tuple[re.Match[str], Day]]:
    """`text` has ASCII digits. A day may still be impossible."""
    for found in _EAST_ASIAN.finditer(text) if "年" in text else ():
        if day := _east_asian(found, language):
            yield found, day
    short = _SHORT_ERA.get(language or "")
    if short and (match := short.search(text)) and (day := _east_asian(match, language)):
        yield match, day
    for form in _HIJRI if ("13" in text or "14" in text) and re.search(r"1[34]\d\d", text) else ():
        if (match := form.search(text)) and (day := _after_hijra(match, language)):
            yield match, day


def _han_number(numeral: str) -> int:
    """`二十一` is 21, and so is `二一`."""
    tens, ten, ones = numeral.translate(_HAN_DIGITS).partition("十")
    return 10 * int(tens or 1) + int(ones.replace("十", "") or 0) if ten else int(tens)


def _east_asian(found: re.Match[str], language: str | None) -> Day | None:
    year, month, day = (_han_number(found[part]) for part in ("year", "month", "day"))
    era = (found["era"] or "").strip() or ("民國" if language == "zh" and 100 <= year < 150 else "")
    year += _ERAS.get(_INITIALS.get(era, era), 0)
    return (year, month, day) if 1500 <= year < 2200 else None


def _spelled(name: str) -> str:
    return fold(name).translate(_SPELLINGS)


@cache
def _hijri_months() -> dict[str, tuple[bool, int]]:
    """Whether each name is of the solar calendar, and its number."""
    import jdatetime
    from hijridate.locales import ArabicLocale, EnglishLocale

    solar = (jdatetime.date.j_months_fa, jdatetime.date.j_months_en)
    months = {
        _spelled(name): (names in solar, number)
        for names in (*solar, ArabicLocale.month_names, EnglishLocale.month_names)
        for number, name in enumerate(names, 1)
    }
    others = {"ربيع الآخر": 4, "جمادى الأول": 5, "جمادى الثانية": 6, "جمادى الثاني": 6}
    return months | {_spelled(name): (False, number) for name, number in others.items()}


def _after_hijra(found: re.Match[str], language: str | None) -> Day | None:
    """Iran's solar calendar, or the lunar one as Saudi Arabia reckons it (Umm al-Qura)."""
    is_solar = language in _SOLAR_LANGUAGES
    if name := found.groupdict().get("name"):
        is_solar, month = _hijri_months().get(_spelled(name), (False, 0))
    else:
        month = int(found["month"]) if is_solar or found["era"] or language == "ar" else 0
    if not month:
        return None
    # Few pages need these, and the first is slow to import.
    import jdatetime
    from hijridate import Hijri

    parts = int(found["year"]), month, int(found["day"])
    try:
        date = jdatetime.date(*parts).togregorian() if is_solar else Hijri(*parts).to_gregorian()
    except (ValueError, OverflowError):
        return None
    return date.year, date.month, date.day
