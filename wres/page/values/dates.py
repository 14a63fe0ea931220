"""Dates, as ISO 8601."""

import datetime
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from babel import Locale
from babel.dates import tokenize_pattern

from wres.page.values.calendars import BUDDHIST_EPOCH, other_dates
from wres.page.values.conventions import Conventions, conventions_for
from wres.page.values.field import Field
from wres.page.values.numbers import in_ascii
from wres.page.values.time_words import time_words
from wres.page.values.words import fold, tidy

_YEAR = r"(?:1[5-9]|2[01])\d\d"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er|ste|de|e|º|°)?"
# The vowel signs of South and South-East Asian scripts are no letters to `re`.
_LETTER = r"(?:[^\W\d_]|[\u0900-\u0dff\u0e00-\u0e4e])"
_NAME = rf"(?P<name>[ก-์]{{1,3}}\.[ก-ฮ]\.?|(?:كانون |تشرين )?{_LETTER}{{2,}})"
# Thailand counts from 543 BC.
_ANY_YEAR = rf"(?:{_YEAR}|2[45]\d\d)"
_LINK = r"(?:[ .,،/-]+(?:(?:de |of |del |[พค]\.ศ\. ?))?)"
_THAI_YEAR = r"(?<=[ก-์][ก-์.] )\d\d(?!\.\d)"
_FULL_YEAR = rf"(?:{_LINK}(?P<year>{_ANY_YEAR}|['’]\d\d|(?<=-)\d\d|{_THAI_YEAR})(?![\d:]))"
# Of a span of days, the first is the date.
_UNTIL = r"(?:\.? ?– ?[0-3]?\d|-[0-3]?\d(?=,? ))?"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?<!\d)(?P<year>{_ANY_YEAR}) ?[-/.年년] ?(?P<month>[01]?\d) ?[-/.月월] ?"
        r"(?P<day>[0-3]?\d)(?!\d)[日일]?",
        rf"(?<![\d.])(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>[0-3]?\d)(?P=mark) ?"
        rf"(?P<year>{_ANY_YEAR}|\d\d?)(?!\d|[-/.]\d)",
        rf"(?<!\d)(?P<year>{_YEAR})[. -]+{_NAME}[. -]+{_DAY}(?![\d:])",
        rf"(?<![\d:]){_DAY}{_UNTIL}{_LINK}?{_NAME}{_FULL_YEAR}",
        rf"(?<!\d){_DAY} tháng (?P<month>[01]?\d),? (?:năm )?(?P<year>{_YEAR})",
        rf"(?<![^\W\d_]){_NAME}[ ./-]*{_DAY}(?![\w:])(?:{_UNTIL}{_FULL_YEAR})?",
        rf"(?<![\d:]){_DAY}{_LINK}?{_NAME}",
        rf"(?<![^\W\d_]){_NAME}{_LINK}(?P<year>{_ANY_YEAR})(?!\d)",
        rf"(?<!\d)(?P<year>{_YEAR})[年년] ?(?P<month>[01]?\d)[月월]",
        rf"(?<!\d)(?P<month>[01]?\d)[月월] ?(?P<day>[0-3]?\d)(?:[日일]|, (?P<year>{_YEAR}))",
    )
]
# The language's own forms are tried after so many of these, which are the ones in digits alone.
_WHOLE_FORMS = 2
_THAI = re.compile("[ก-ฮ]")
_WORD = re.compile(r"[^\W\d_]{2,}")
# Where a month's name is no word of its own: in `3rdMar`, `tháng 4`, and scripts from Hebrew on.
_UNSPLIT = re.compile(r"\d[^\W\d]{3}|tháng|(?![\u2000-\u2bff])[\u0590-\uffff]", re.IGNORECASE)
_TIME = re.compile(
    r"(?:T|[ ,.@–-]+(?:[^\W\d]{1,3}[.,]* ){0,2})([0-2]?\d)(?::|(?<=à \d)h|(?<=à \d\d)h)([0-5]\d)"
    r"(?::([0-5]\d)(?:\.\d+)?)?(?: ?([ap])\.?m\b\.?)?(Z|[+-][01]\d:[0-5]\d| (?:GMT|UTC)(?![\w+−-]))?",
    re.IGNORECASE,
)


# What stands for each field of a CLDR pattern, but for the month's name.
_FIELDS = {"y": rf"(?P<year>{_ANY_YEAR})", "d": r"(?P<day>[0-3]?\d)", "M": r"(?P<month>[01]?\d)"}
# Their calendars' years look like Gregorian ones, and no converter is at hand: Bikram Sambat.
_LAST_YEAR = {"ne": 2045}


class FoundDate(NamedTuple):
    start: int
    stop: int
    year: int | None
    month: int
    day: int | None
    time: str
    # The dates that `03/04/05` may be, by the part that comes first: `d`, `m` or `y`. Empty for other forms.
    readings: dict[str, str]
    mark: str | None


def _month_key(name: str) -> str:
    return fold(name).replace(".", "").removeprefix("de ")


@cache
def _months(language: str | None) -> dict[str, int]:
    months = {"sept": 9, "febr": 2, "mrz": 3, "janner": 1}
    for words in time_words(language):
        # Other languages' short names are too often words: `set`, `out`, `pro`.
        is_own = words.language in (language or "en", "en", "nl", "de", "fr")
        for width, names in words.months.items():
            for name, number in names.items():
                word = _month_key(name)
                is_sure = (is_own or width == "wide") and (len(word) > 2 or not word.isascii())
                months.setdefault(word if is_sure else f"{word}?", number)
    return months


@cache
def _own_forms(language: str | None) -> list[re.Pattern[str]]:
    """How the language writes a date with words in it: `3 tháng 4, 2021`, `2021. gada 3. aprīlis`."""
    locale, months = Locale.parse(language or "en"), time_words(language)[0].months
    names = sorted({name.rstrip(".") for each in months.values() for name in each}, key=len, reverse=True)
    forms = []
    for width in ("long", "medium"):
        pieces = []
        for kind, part in tokenize_pattern(locale.date_formats[width].pattern):
            if kind == "chars":
                pieces.append(
                    r"[ .,]*".join(map(re.escape, ["", *re.findall(r"[^ .,]+", tidy(str(part))), ""]))
                )
            elif part[0] in "ML" and int(part[1]) > 2:
                pieces.append(f"(?P<name>{'|'.join(map(re.escape, names))})")
            else:
                pieces.append(_FIELDS.get(part[0], ""))
        if re.search(r"[^\W\d]", re.sub(r"\b(?:y|dd?|MM?)\b", "", locale.date_formats[width].pattern)):
            forms.append(re.compile(rf"(?<!\d){''.join(pieces)}(?![\d:])", re.IGNORECASE))
    return forms


@cache
def _weekday(language: str | None) -> re.Pattern[str]:
    """The name of a day, at the end of a text."""
    names = [
        day for each in time_words(language) if each.language in (language, "en") for day in each.weekdays
    ]
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\.?,? $", re.IGNORECASE)


def _month(name: str, language: str | None, *, in_full_date: bool) -> int | None:
    months, word = _months(language), _month_key(name)
    # Hebrew joins "in" to the month's name.
    month = months.get(word) or months.get(word.removeprefix("ב"))
    return month or (months.get(f"{word}?") if in_full_date else None)


def _year(digits: str | None, is_thai: bool) -> int | None:
    if not digits:
        return None
    year = int(digits.lstrip("'’"))
    if year < 100:
        # Two digits pivot as in POSIX, but 43 is Thailand's 2000.
        year += 2500 if is_thai and year >= 43 else 1900 if year >= 69 else 2000
    return year - BUDDHIST_EPOCH if year >= 2400 else year


def _time(found: re.Match[str]) -> str:
    hour, minute, second, half, zone = found.groups()
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    if hours > 23:
        return ""
    time = f"T{hours:02}:{int(minute):02}" + (f":{int(second):02}" if second else "")
    if zone and zone[-1].isalpha():
        return f"{time}Z"
    # Without seconds, what looks like an offset is the end of a span: 10:00-12:00.
    return time + zone if zone and second else time


@lru_cache(maxsize=4096)
def find_date(text: str, language: str | None) -> FoundDate | None:
    text = in_ascii(text)
    for match, (year, month, day) in chain(other_dates(text, language), _gregorian_dates(text, language)):
        in_digits = "first" in match.groupdict()
        readings = _readings(match, language) if in_digits else {}
        is_real = readings if in_digits else _iso(year, month, day)
        if is_real and (year or 0) <= _LAST_YEAR.get(language or "", 9999):
            clock = _TIME.match(text, match.end()) if day else None
            time, mark = _time(clock) if clock else "", match.groupdict().get("mark")
            weekday = _weekday(language).search(text, max(match.start() - 20, 0), match.start())
            return FoundDate(
                (weekday if weekday and day else match).start(),
                (clock or match).end(),
                year,
                month,
                day,
                time,
                readings,
                mark,
            )
    return None


def _gregorian_dates(
    text: str, language: str | None
) -> Iterator[tuple[re.Match[str], tuple[int | None, int, int | None]]]:
    is_thai = language == "th" or bool(_THAI.search(text))
    forms = _FORMS[:_WHOLE_FORMS]
    if _may_hold_words_of_date(text, language):
        forms = [*forms, *_own_forms(language), *_FORMS[_WHOLE_FORMS:]]
    for form in forms:
        for match in form.finditer(text):
            parts = match.groupdict()
            year, day = _year(parts.get("year"), is_thai), parts.get("day") or parts.get("second")
            if name := parts.get("name"):
                month = _month(name, language, in_full_date=bool(year and day))
            else:
                month = int(parts.get("month") or parts["first"])
            # Elsewhere such a number is a code or an amount.
            if month and (is_thai or len(parts.get("year") or "") != 4 or parts["year"] < "24"):
                yield match, (year, month, int(day) if day else None)


def _may_hold_words_of_date(text: str, language: str | None) -> bool:
    """A quick test that spares most texts the slow patterns."""
    if _UNSPLIT.search(text):
        return True
    months = _months(language)
    words = _WORD.findall(fold(text))
    is_own_form = language not in (None, "en") and any(form.search(text) for form in _own_forms(language))
    return is_own_form or any(word in months or f"{word}?" in months for word in words)


def _readings(match: re.Match[str], language: str | None) -> dict[str, str]:
    first, second, last = match["first"], int(match["second"]), match["year"]
    year = _year(last, language == "th")
    readings = {"d": _iso(year, second, int(first)), "m": _iso(year, int(first), second)} if last[1:] else {}
    if len(first) == 2 >= len(last) and match["mark"] in conventions_for(language or "").year_first:
        readings["y"] = _iso(_year(first, False), second, int(last))
    return {order: date for order, date in readings.items() if date}


def _iso(year: int | None, month: int, day: int | None) -> str | None:
    try:
        date = datetime.date(year or 2000, month, 1 if day is None else day).isoformat()
    except ValueError:
        return None
    return f"--{date[5:]}" if year is None else date[:7] if day is None else date


def _order(dates: Sequence[FoundDate], conventions: Conventions) -> str | None:
    """Of the orders that every date of the column allows, the only one, or else the page's."""
    possible = [order for order in "ydm" if all(order in date.readings for date in dates)]
    if len(possible) == 1 or "y" in possible:
        return possible[0]
    day_first = True if all(date.mark == "." for date in dates) else conventions.day_first
    return None if day_first is None or not possible else "d" if day_first else "m"


def read_dates(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    dates = [find_date(text, conventions.language) for text in texts]
    order = _order([date for date in dates if date and date.readings], conventions)

    def read(text: str, date: FoundDate) -> Field | None:
        readings = set(date.readings.values()) or {_iso(date.year, date.month, date.day) or ""}
        value = readings.pop() if len(readings) == 1 else date.readings.get(order or "")
        return Field(text, value + date.time if date.year else value) if value else None

    return [read(text, date) if date else None for text, date in zip(texts, dates, strict=True)]


YEAR = re.compile(rf"(?<![\d.,]){_YEAR}(?![.,]?\d)")


_THAI_YEAR_ALONE = re.compile(rf"(?<![\d.,]){_ANY_YEAR}(?![.,]?\d)")


def read_years(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    form = _THAI_YEAR_ALONE if conventions.language == "th" else YEAR
    years = (_year(found[0], False) if (found := form.search(in_ascii(text))) else None for text in texts)
    return [Field(text, year) if year else None for text, year in zip(texts, years, strict=True)]
