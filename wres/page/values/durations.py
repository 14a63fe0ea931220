"""Lengths of time, as ISO 8601: `2h 22m` is `PT2H22M`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wres.page.values.conventions import Conventions
from wres.page.values.field import Field
from wres.page.values.time_words import UNITS, time_words
from wres.page.values.words import fold

_LETTERS = dict(zip(UNITS, "YMWDHMS", strict=True))
# What pages write and the CLDR does not.
_INFORMAL = {
    "hour": "h hr hrs u uur uren std 時間 小时",
    "minute": "m min mins mn 分",
    "second": "s sec secs",
    "day": "d tagen",
    "week": "w wk wks",
    "month": "mo mos monaten",
    "year": "y yr yrs jahren",
}
_PART = re.compile(r"(?<![\d.,])(\d{1,4}(?:[.,]\d\d?)?) ?([^\W\d_]+)\.?")
_SQUARE_METRES = re.compile(r"m[23](?!\w)")
_MINUTES_AFTER_HOURS = re.compile(r"(?<=\d[hu]) ?([0-5]\d)$")
_CLOCK = re.compile(
    r"(?<![\d:])(?:(\d{1,3}):(?=\d\d:))?(\d{1,3}):([0-5]\d)(\.\d{1,3})?(?![\d:]| ?[ap]\.?m\b)", re.I
)


class FoundDuration(NamedTuple):
    iso: str
    length: int
    # `3:45` may be a time of day, and `5 m` a length.
    doubtful: bool


@cache
def unit_words(language: str | None) -> dict[str, str]:
    words = {word: unit for unit, names in _INFORMAL.items() for word in names.split()}
    for each in time_words(language):
        for unit, names in each.units.items():
            for name in names["long"] + names["short"] * (each.language == language):
                words.setdefault(name, unit)
    return words


def find_duration(text: str, language: str | None) -> FoundDuration | None:
    words = unit_words(language)
    parts: dict[str, str] = {}
    length, longest_word = 0, 0
    for match in _PART.finditer(text):
        unit = words.get(fold(match[2]))
        if unit and unit not in parts and not _SQUARE_METRES.match(text, match.start(2)):
            parts[unit] = f"{float(match[1].replace(',', '.')):g}"
            length, longest_word = length + len(match[0]) + 1, max(longest_word, len(match[2]))
    if "hour" in parts and (minutes := _MINUTES_AFTER_HOURS.search(text)):
        parts["minute"], length = str(int(minutes[1])), length + len(minutes[0])
    if parts:
        return FoundDuration(_iso(parts), length, len(parts) == 1 and longest_word == 1 and text.isascii())
    if clock := _CLOCK.search(text):
        numbers = (clock[1] or "0", clock[2], clock[3] + (clock[4] or ""))
        parts = {unit: f"{float(n):g}" for unit, n in zip(UNITS[4:], numbers, strict=True) if float(n)}
        return FoundDuration(_iso(parts or {"second": "0"}), len(clock[0]), True)
    return None


def _iso(parts: dict[str, str]) -> str:
    days, time = (
        "".join(parts[u] + _LETTERS[u] for u in units if u in parts) for units in (UNITS[:4], UNITS[4:])
    )
    return f"P{days}T{time}" if time else f"P{days}"


def read_durations(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    found = (find_duration(text, conventions.language) for text in texts)
    return [Field(text, one.iso) if one else None for text, one in zip(texts, found, strict=True)]
