"""The names of months, weekdays and units of time, from the Unicode CLDR.

Those of the common languages are stored in `time_words.json`, because Babel takes most of a second to load
them. `python -m wres.page.values.time_words` writes that file anew.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from babel import Locale

from wres.page.values.numbers import in_ascii
from wres.page.values.words import fold, tidy

# Read on every page, since many declare no language or the wrong one. Earlier ones win a clash.
COMMON_LANGUAGES = """en nl de fr es pt it ru pl sv da nb fi cs hu ro tr el uk sl sr_Latn id ar he zh ja ko
th hi bg sr uz_Cyrl ar_SY ar_MA ar_TN"""
UNITS = ("year", "month", "week", "day", "hour", "minute", "second")
_STORED = Path(__file__).with_suffix(".json")
_WIDTHS = ("wide", "abbreviated")


class TimeWords(NamedTuple):
    language: str
    # By width, the number of each name.
    months: dict[str, dict[str, int]]
    weekdays: list[str]
    # By unit and by width, its folded names in every plural form.
    units: dict[str, dict[str, list[str]]]


def from_babel(name: str) -> TimeWords:
    locale = Locale.parse(name)
    contexts = [locale.months[context] for context in ("stand-alone", "format")]
    months = {
        width: {in_ascii(tidy(month)): number for each in contexts for number, month in each[width].items()}
        for width in _WIDTHS
    }
    weekdays = sorted({day.rstrip(".") for width in _WIDTHS for day in locale.days["format"][width].values()})
    units: dict[str, dict[str, list[str]]] = {}
    for unit in UNITS:
        # Babel has no public way to list a unit's names in every plural form.
        patterns = locale._data["unit_patterns"].get(f"duration-{unit}", {})
        forms = {width: patterns.get(width, {}).values() for width in ("long", "short")}
        units[unit] = {
            width: sorted({fold(form.replace("{0}", "")).strip(" .") for form in each})
            for width, each in forms.items()
        }
    return TimeWords(locale.language, months, weekdays, units)


@cache
def _stored() -> dict[str, Any]:
    return json.loads(_STORED.read_bytes())


@cache
def time_words(language: str | None) -> tuple[TimeWords, ...]:
    """Of the page's own language, then of the common ones."""
    names = dict.fromkeys([language or "en", *_stored()])
    return tuple(TimeWords(*_stored()[name]) if name in _stored() else from_babel(name) for name in names)


if __name__ == "__main__":
    lines = (f'"{n}": {json.dumps(from_babel(n), ensure_ascii=False)}' for n in COMMON_LANGUAGES.split())
    _STORED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
