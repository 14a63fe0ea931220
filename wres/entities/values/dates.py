"""Dates, as ISO 8601."""

import datetime
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from wres.entities.field import Field
from wres.entities.values.conventions import Conventions, locales
from wres.entities.words import fold

_YEAR = r"(?:1[5-9]|2[01])\d\d"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er|ste|de|e|º|°)?"
_NAME = r"(?P<name>[^\W\d_]{3,})"
_LINK = r"(?:[ .,/-]+(?:(?:de|of|del) )?)"
_FULL_YEAR = rf"(?:{_LINK}(?P<year>{_YEAR}|['’]\d\d|(?<=-)\d\d)(?![\d:]))"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?<!\d)(?P<year>{_YEAR}) ?[-/.年년] ?(?P<month>[01]?\d) ?[-/.月월] ?"
        r"(?P<day>[0-3]?\d)(?!\d)[日일]?",
        rf"(?<![\d.])(?P<first>[0-3]?\d)(?P<mark>[-/.]) ?(?P<second>[0-3]?\d)(?P=mark) ?"
        rf"(?P<year>{_YEAR}|\d\d)(?!\d|[-/.]\d)",
        rf"(?<!\d)(?P<year>{_YEAR})[. -]+{_NAME}[. -]+{_DAY}(?![\d:])",
        rf"(?<![\d:]){_DAY}{_LINK}?{_NAME}{_FULL_YEAR}",
        rf"(?<![^\W\d_]){_NAME}[ ./-]*{_DAY}(?![\w:]){_FULL_YEAR}?",
        rf"(?<![\d:]){_DAY}{_LINK}?{_NAME}",
        rf"(?<![^\W\d_]){_NAME}{_LINK}(?P<year>{_YEAR})(?!\d)",
        rf"(?<!\d)(?P<year>{_YEAR})[年년] ?(?P<month>[01]?\d)[月월]",
        r"(?<!\d)(?P<month>[01]?\d)[月월] ?(?P<day>[0-3]?\d)[日일]",
    )
]
_TIME = re.compile(
    r"(?:T|[ ,.@–-]+(?:[^\W\d]{1,3}[.,]* ){0,2})([0-2]?\d)(?::|(?<=à \d)h|(?<=à \d\d)h)([0-5]\d)"
    r"(?::([0-5]\d)(?:\.\d+)?)?(?: ?([ap])\.?m\b\.?)?(Z|[+-][01]\d:[0-5]\d| (?:GMT|UTC)(?![\w+−-]))?",
    re.IGNORECASE,
)


class FoundDate(NamedTuple):
    start: int
    stop: int
    year: int | None
    month: int
    day: int | None
    # `03/04/2020`: month and day stand as written, and may have to change places.
    order_open: bool
    dotted: bool
    time: str


@cache
def _months(language: str | None) -> dict[str, int]:
    months = {"sept": 9, "febr": 2, "mrz": 3, "janner": 1}
    for locale in locales(language):
        # Other languages' short names are too often words: `set`, `out`, `pro`.
        is_own = locale.language in (language or "en", "en", "nl", "de", "fr")
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in locale.months[context][width].items():
                    word = fold(name).strip(".").split()[-1]
                    months.setdefault(word if is_own or width == "wide" else f"{word}?", number)
    return months


def _month(name: str, language: str | None, *, in_full_date: bool) -> int | None:
    months, word = _months(language), fold(name)
    # Hebrew joins "in" to the month's name.
    month = months.get(word) or months.get(word.removeprefix("ב"))
    return month or (months.get(f"{word}?") if in_full_date else None)


def _year(digits: str | None) -> int | None:
    if not digits:
        return None
    year = int(digits.lstrip("'’"))
    # Two digits pivot as in POSIX.
    return year if year > 99 else year + (1900 if year >= 69 else 2000)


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
    for form in _FORMS:
        for match in form.finditer(text):
            parts = match.groupdict()
            year, day = _year(parts.get("year")), parts.get("day") or parts.get("second")
            if name := parts.get("name"):
                month = _month(name, language, in_full_date=bool(year and day))
            else:
                month = int(parts.get("month") or parts["first"])
            if not month:
                continue
            clock = _TIME.match(text, match.end()) if day else None
            found = FoundDate(
                *(match.start(), (clock or match).end(), year, month, int(day) if day else None),
                *("first" in parts, parts.get("mark") == ".", _time(clock) if clock else ""),
            )
            if _iso(found, False) or (found.order_open and _iso(found, True)):
                return found
    return None


def _iso(found: FoundDate, swapped: bool) -> str | None:
    month, day = (found.day or 0, found.month) if swapped else (found.month, found.day)
    try:
        date = datetime.date(found.year or 2000, month, 1 if day is None else day).isoformat()
    except ValueError:
        return None
    if found.year is None:
        return f"--{date[5:]}"
    return date[:7] if day is None else date + found.time


def _day_first(dates: Sequence[FoundDate], conventions: Conventions) -> bool | None:
    shown = {date.month > 12 for date in dates if max(date.month, date.day or 0) > 12}
    if shown:
        return shown.pop() if len(shown) == 1 else None
    return True if all(date.dotted for date in dates) else conventions.day_first


def read_dates(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    dates = [find_date(text, conventions.language) for text in texts]
    day_first = _day_first([date for date in dates if date and date.order_open], conventions)

    def read(text: str, date: FoundDate) -> Field | None:
        readings = {_iso(date, False), _iso(date, date.order_open)} - {None}
        settled = None if day_first is None else _iso(date, day_first)
        value = readings.pop() if len(readings) == 1 else settled
        return Field(text, value) if value else None

    return [read(text, date) if date else None for text, date in zip(texts, dates, strict=True)]


YEAR = re.compile(rf"(?<![\d.,]){_YEAR}(?![.,]?\d)")


def read_years(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    return [Field(text, int(found[0])) if (found := YEAR.search(text)) else None for text in texts]
