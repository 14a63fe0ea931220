"""Ratings, and quantities with a unit."""

import re
from collections.abc import Sequence

from wres.page.values.conventions import Conventions
from wres.page.values.field import Field
from wres.page.values.numbers import NUMBER, column_mark, joined, to_number

_MARK = r"(?<![\d.,/])(?P<value>\d{1,3}(?:[.,]\d\d?)?)"
_OUT_OF = "/|out of|of|van de|van|uit|von|sur|de|su|из|z|na|av|af|od|din"
SCALED = re.compile(rf"{_MARK}(?: [^\W\d]+)? ?(?:{_OUT_OF}) ?(?P<best>5|10|100)(?:[.,]0)?(?![\d/])", re.I)
_SCALE_FIRST = re.compile(rf"(?P<best>5|10)(?:つ星のうち| üzerinden) ?{_MARK}")
_PLAIN = re.compile(rf"{_MARK}(?![.,]?\d)")
_RATING_WORDS = r"(?:(?:avg\.?|average|overall|user|star) )?rating|avg\.? stars"
# "3.62 avg rating", unlike "362 ratings".
NAMED = re.compile(rf"(?<![\d.,/])(?P<value>\d[.,]\d\d?) (?:{_RATING_WORDS})\b", re.I)
STARS = re.compile(r"(?:[★⭐]\ufe0f? ?)+½?(?:☆ ?)*")

_UNITS = """mm cm dm m km µm μm nm in inch inches ft mi miles mile " ″ m² m2 cm² cm2 km² km2 ft² ft2
sqft ha m³ m3 cm³ cm3 cc ccm ml mL cl dl l L liter litre gal oz mg g gr kg t lb lbs N kN Nm Pa kPa MPa
bar psi W kW MW Wh kWh V A mA mAh
Ah Hz kHz MHz GHz rpm hp pk PS KB kB MB GB TB Mb Gb Go To Mbps Gbps Mbit/s km/h km/u mph °C °F dB lm px MP
kcal kJ pcs stuks кг г км м см мм л Вт ГБ"""
QUANTITY = re.compile(
    rf"(?P<minus>[-−])?(?P<number>{NUMBER}) ?"
    rf"(?P<unit>{'|'.join(map(re.escape, sorted(_UNITS.split(), key=len, reverse=True)))})\.?"
)
_ANY_UNIT = re.compile(rf"(?P<minus>[-−])?(?P<number>{NUMBER}) ?(?P<unit>[^\d\s.,]\S{{0,11}})?")


def find_rating(text: str) -> tuple[float, int | None] | None:
    """The rating, and the top of its scale where the text gives it."""
    text = joined(text)
    if found := SCALED.search(text) or _SCALE_FIRST.search(text) or NAMED.search(text) or _PLAIN.search(text):
        best = int(found["best"]) if "best" in found.groupdict() else None
        value = float(found["value"].replace(",", "."))
        if not (STARS.match(text) and text.count("★") > 1 and "(" in text[: found.start()]):
            return (value, best) if value <= (best or 100) else None
    if stars := STARS.search(text):
        full = len(re.findall("[★⭐]", stars[0])) + ("½" in stars[0]) / 2
        return full, len(re.findall("[★⭐½☆]", stars[0])) if "☆" in stars[0] else None
    return None


def read_ratings(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    found = map(find_rating, texts)
    return [Field(text, one[0], best=one[1]) if one else None for text, one in zip(texts, found, strict=True)]


def read_quantities(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    matches = [QUANTITY.fullmatch(text) or _ANY_UNIT.fullmatch(text) for text in map(joined, texts)]
    mark = column_mark([found["number"] for found in matches if found], conventions)

    def read(text: str, found: re.Match[str]) -> Field | None:
        number = to_number(found["number"], mark)
        return (
            None if number is None else Field(text, -number if found["minus"] else number, unit=found["unit"])
        )

    return [read(text, found) if found else None for text, found in zip(texts, matches, strict=True)]
