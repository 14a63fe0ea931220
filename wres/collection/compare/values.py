"""Whether two values are the same, however a page or a spreadsheet spelled them.

The parsers in `wres.page.values` are slow to import, so they are loaded only for a text that needs them.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import product, takewhile
from operator import eq
from typing import Any

from wres.core.escaping import cell_text
from wres.page.values.field import Value

# `004507` is a code.
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]{1,17})?")
_FORMATTED_NUMBER = re.compile(r"-?(?!0\d)\d{1,15}(?:[.,'’ ]\d{1,17})*")
_NUMBER_WITH_SIGNS = re.compile(r"([-−(])? ?[+$£¥₠-₿]? ?(-)?([.,]?\d[\d.,'’ ]*?) ?([%$£¥₠-₿])?\)?")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,](\d{1,17}))?[Ee][+-]?\d{1,2}")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d\S*)?")
_FULL_DATE = re.compile(r"\d\d?[-/.] ?\d\d?[-/.] ?\d{4}(?: .{4,12})?")
_DATE_LIKE = re.compile(r"(?=.{6,45}$)\D*\d+\D+\d")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::00)?")
_EXCEL_EPOCH = datetime(1899, 12, 30)
# Direction marks and the like, and the replacement character that version 0.1.0 wrote for them in tables.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffd]")

_SHORT_AGE = re.compile(r"\d{1,3} ?[^\W\d]{1,3}|now")
_COUNTDOWN = re.compile(
    r"((ends|closes|expires|starts) in )?(\d+ ?(([smhd]|sec|second|min|minute|hr|hour|day|week)s?)\b,? ?)+"
    r"(?(1)|(left|remaining))"
)
_LEAD_IN = re.compile(r"(\D*?)(?:about |almost |over |less than |more than )?(\d.*)")
# A relative time has no more words than this.
_TIME_WORDS = 7


def read_cells(columns: Sequence[Sequence[str]], separator: str | None) -> list[list[Value]]:
    """A table's cells as numbers and ISO dates. A cell that the table leaves ambiguous stays text."""
    distinct = [set(column) for column in columns]
    numbers = [
        [text for text in texts if _FORMATTED_NUMBER.fullmatch(plain_text(text))] for texts in distinct
    ]
    is_plain = separator != ";" and all(_PLAIN_NUMBER.fullmatch(text) for texts in numbers for text in texts)
    read = [{} for _ in columns] if is_plain else _read_numbers(numbers, separator)
    for texts, values in zip(distinct, read, strict=True):
        values |= _read_dates([text for text in texts if _FULL_DATE.fullmatch(text)])
        values |= {text: _plain_number(text) for text in texts.difference(values)}
    return [[values[text] for text in column] for column, values in zip(columns, read, strict=True)]


def _plain_number(text: str) -> Value:
    found = _PLAIN_NUMBER.fullmatch(text)
    return text if not found else float(text) if found[1] else int(text)


def _read_numbers(columns: Sequence[Sequence[str]], separator: str | None) -> list[dict[str, Value]]:
    """`1.249` is read by the decimal mark that its column shows, or else the one that its table shows."""
    from wres.page.values.numbers import shown_mark, to_number

    digits = [{text: plain_text(text).lstrip("-") for text in texts} for texts in columns]
    of_table = shown_mark(each for column in digits for each in column.values())
    read = []
    for column in digits:
        mark, values = shown_mark(column.values()) or of_table, dict[str, Value]()
        for text, literal in column.items():
            # A file with semicolons may come from either convention. A space alone also groups phone numbers.
            if _PLAIN_NUMBER.fullmatch(text) and (mark == "." or (mark is None and separator != ";")):
                continue
            number = None if re.fullmatch(r"\d+( \d+)+", literal) else to_number(literal, mark)
            values[text] = text if number is None else -number if text[0] == "-" else number
        read.append(values)
    return read


def _read_dates(texts: Sequence[str]) -> dict[str, Value]:
    """Dates such as `3/4/2024`, if the column has a date that shows whether the day comes first."""
    readings = {text: found for text in texts if (found := _dates(text))}
    orders = [order for order in "dm" if all(order in each for each in readings.values())]
    return {text: each[orders[0]] for text, each in readings.items()} if len(orders) == 1 else {}


def plain_text(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", cell_text(text)))
    return " ".join(text.split())


def is_same(old: Any, new: Any, *, is_date: bool = False) -> bool:
    """`is_date` says that the values are points in time, so that `3h` is an age and not a duration."""
    if old == new or old is None or new is None:
        return bool(old == new)
    if isinstance(old, int | float) and isinstance(new, int | float):
        # Spreadsheets save about ten digits of a fraction.
        return abs(old - new) < 1e-6 and math.isclose(old, new, rel_tol=1e-8)
    if isinstance(old, int | float) or isinstance(new, int | float):
        number, text = (old, new) if isinstance(old, int | float) else (new, old)
        return _spells_number(plain_text(str(text)), number)
    return _is_same_text(str(old), str(new), is_date)


@lru_cache(maxsize=1024)
def _is_same_text(old: str, new: str, is_date: bool) -> bool:
    old, new = plain_text(old), plain_text(new)
    return old == new or _is_respelled(old, new) or _is_respelled(new, old) or _has_aged(old, new, is_date)


def _spells_number(text: str, number: int | float) -> bool:
    if found := _SCIENTIFIC.fullmatch(text):
        return float(text.replace(",", ".")) == float(f"{number:.{len(found[1] or '')}e}")
    if _ISO_DATE.fullmatch(text):
        return 0 < number < 2e6 and _is_same_moment(text, (_EXCEL_EPOCH + timedelta(number)).isoformat())
    if len(text) > 40 or not (found := _NUMBER_WITH_SIGNS.fullmatch(text)):
        return False
    from wres.page.values.numbers import to_number

    sign = -1 if found[1] or found[2] else 1
    readings = [sign * each for mark in ".," if (each := to_number(found[3], mark)) is not None]
    return any(
        is_same(each, number) or (found[4] == "%" and is_same(each / 100, number)) for each in readings
    )


def _is_respelled(original: str, saved: str) -> bool:
    """Whether a spreadsheet may write `saved` for a cell that held `original`."""
    if original.casefold() in ("true", "false"):
        return original.casefold() == saved.casefold()
    if re.fullmatch(r"\d{12,40}", original):
        return _spells_number(saved, int(original))
    if clock := _CLOCK.fullmatch(original):
        return bool(re.fullmatch(rf"0?{int(clock[1])}:{clock[2]}(:00)?", saved))
    if re.fullmatch(r"[12]\d{3}-(0[1-9]|1[0-2])", original):
        month = datetime.strptime(original, "%Y-%m")
        return saved == f"{month:%b-%y}" or _is_respelled(f"{original}-01", saved)
    if not (dates := _dates(original)):
        return False
    return any(
        order in dates and _is_same_moment(dates[order], each) for order, each in _dates(saved).items()
    )


def _dates(text: str) -> dict[str, str]:
    """The ISO dates that a whole text may be, by the part that comes first in it: `d`, `m` or `y`."""
    if _ISO_DATE.fullmatch(text):
        return dict.fromkeys("dmy", text)
    if not _DATE_LIKE.match(text):
        return {}
    from wres.page.values.dates import find_date

    found = find_date(text, None)
    if not (found and found.year and found.day) or found.stop - found.start < len(text):
        return {}
    days = found.readings or dict.fromkeys("dmy", f"{found.year:04}-{found.month:02}-{found.day:02}")
    # No convention that separates by dots puts the month first.
    return {order: day + found.time for order, day in days.items() if (order, found.mark) != ("m", ".")}


def _is_same_moment(one: str, other: str) -> bool:
    with suppress(ValueError, OverflowError):
        # A workbook has no time zones, and holds a moment in UTC.
        moments = map(datetime.fromisoformat, (one, other))
        first, second = sorted(
            each.astimezone(UTC).replace(tzinfo=None) if each.tzinfo else each for each in moments
        )
        # Spreadsheets drop the seconds.
        return first in (second, second.replace(second=0, microsecond=0))
    return False


def _has_aged(old: str, new: str, is_date: bool) -> bool:
    """`2 hours ago` becomes `5 hours ago`, `yesterday` and at last a date, although nothing has happened."""
    if not re.search(r"[^\W\dTZ]", old + new):
        return False
    texts = old.casefold(), new.casefold()
    if is_date and any(map(_SHORT_AGE.fullmatch, texts)):
        return all(_SHORT_AGE.fullmatch(text) or is_relative_time(text) or _is_date(text) for text in texts)
    return any(_is_same_time(*spans) or _is_same_time(*spans[::-1]) for spans in _differing_spans(*texts))


def _differing_spans(old: str, new: str) -> Iterator[tuple[str, str]]:
    """The words in which two texts differ, with ever more of the words around them."""
    words = old.split(), new.split()
    start = sum(takewhile(bool, map(eq, *words)))
    end = sum(takewhile(bool, map(eq, *(each[start:][::-1] for each in words))))
    if max(map(len, words)) - start - end <= _TIME_WORDS:
        for before, after in product(range(min(start, 3) + 1), range(min(end, 3) + 1)):
            one, other = (" ".join(each[start - before : len(each) - end + after]) for each in words)
            yield one, other


def _is_same_time(relative: str, other: str) -> bool:
    if not is_relative_time(relative):
        return False
    if not is_relative_time(other):
        return _is_date(other)
    # "Posted 2 hours ago" is not "Sold 5 hours ago".
    forms = [_LEAD_IN.fullmatch(text) for text in (relative, other)]
    return len({found[1] for found in forms if found and is_relative_time(found[2])}) < 2


def is_relative_time(text: str) -> bool:
    from wres.page.values.relative import is_relative_date

    if not is_relative_date(text):
        return len(text) < 40 and bool(_COUNTDOWN.fullmatch(text))
    # "3 replies, 2 hours ago" holds a value beside the time.
    return all(is_relative_date(f"{count} ago") for count in re.findall(r"\d+ [^\W\d]+(?=.*\d)", text))


def _is_date(text: str) -> bool:
    from wres.page.values.dates import find_date

    if re.fullmatch(r"(\d{4}|-)-\d\d-\d\d\S*", text):
        return True
    found = find_date(text, None) if len(text) < 50 else None
    return bool(found and len(text) - (found.stop - found.start) <= len("on "))
