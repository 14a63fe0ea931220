"""Numbers, and which of `.` and `,` is a column's decimal mark."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from wres.page.values.conventions import Conventions
from wres.page.values.field import Field

Number = int | float

NUMBER = r"\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![^\s$€£(+−-])[.,]\d+"
MULTIPLIERS = {
    **dict.fromkeys(("k", "K", "тыс", "tsd", "Tsd", "千", "천"), 10**3),
    **dict.fromkeys(("万", "萬", "만"), 10**4),
    **dict.fromkeys(("lakh", "Lakh", "lakhs", "Lakhs", "लाख"), 10**5),
    **dict.fromkeys(
        ("M", "mln", "Mio", "million", "Million", "miljoen", "млн", "juta", "jt", "triệu"), 10**6
    ),
    **dict.fromkeys(("Cr", "crore", "Crore", "crores", "Crores", "करोड़"), 10**7),
    **dict.fromkeys(("亿", "億", "억"), 10**8),
    **dict.fromkeys(("B", "bn", "mld", "Mrd", "billion", "Billion", "miljard", "млрд"), 10**9),
}
# A letter that opens an abbreviation, as in `k.k.` or `B&B`, multiplies nothing.
MULTIPLIER = (
    rf"(?:(?: (?![A-Za-z][.&][A-Za-z]))?(?P<times>{'|'.join(MULTIPLIERS)})(?![A-Za-zÀ-я])(?:\.(?= \S))?)?"
)
SIGNED = re.compile(rf"(?P<minus>(?<![\w)])[-−])?(?P<number>{NUMBER}){MULTIPLIER}")
# Past this a float loses digits, and the text is a code and no number.
MOST_DIGITS = 15
_OTHER = {".": ",", ",": "."}
# A list has no space before its commas, so `3, 4` stays two numbers.
_SPLIT = re.compile(r"(?<=\d) ([.,]) (?=\d\d?\b)|(?<=\d) ([.,])(?=\d)")
_SPACED = re.compile(r"[1-9]\d{0,2} [1-9]\d\d")
_PAIR = re.compile(r"\d+(?: \d+)+")
_PLAIN_MARKS = str.maketrans("，．٫٬：／％", ",..,:/%")
# Chinese, Japanese and Korean count in ten thousands, and write the rest after them.
_MYRIADS = re.compile(
    r"(?<![\d.,])(?:\d,?\d{0,3}[亿億억万萬만] ?){1,2}(?:\d,?\d{0,3}[万萬만千천]|\d,?\d{2,3})(?![\d.,])"
)
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")


@lru_cache(maxsize=1024)
def in_ascii(text: str) -> str:
    """With the digits and marks of other scripts as ASCII writes them. Every character keeps its place."""
    if text.isascii():
        return text
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text.translate(_PLAIN_MARKS))


def joined(text: str) -> str:
    """`24 . 99` is one number whose parts stand in elements of their own. So is `1億2000万`."""
    text = in_ascii(text)
    if " ." in text or " ," in text:
        text = _SPLIT.sub(lambda found: found[1] or found[2], text)
    return text if text.isascii() else _MYRIADS.sub(_summed, text)


def _summed(found: re.Match[str]) -> str:
    parts = re.findall(r"([\d,]+)(\w?)", found[0])
    return str(sum(int(digits.replace(",", "")) * MULTIPLIERS.get(times, 1) for digits, times in parts))


def own_mark(literal: str) -> str | None:
    """The decimal mark that a number shows by itself. `1.234` and `12` show none."""
    marks = re.findall("[.,]", literal)
    if not marks:
        return None
    if len(marks) > 1:
        return marks[-1] if marks[-1] != marks[-2] else _OTHER[marks[-1]]
    whole, fraction = literal.split(marks[0])
    return None if len(fraction) == 3 and 0 < len(whole) <= 3 and whole[0] != "0" else marks[0]


def shown_mark(literals: Iterable[str]) -> str | None:
    """The decimal mark on which a column's telling cells agree."""
    marks = {own_mark(literal) for literal in literals} - {None}
    return marks.pop() if len(marks) == 1 else None


def as_thousands(literal: str) -> str:
    """The decimal mark under which an ambiguous number is a whole one."""
    return "," if "." in literal else "."


def to_number(literal: str, mark: str | None, times: str | None = None) -> Number | None:
    """None where the number is malformed, or ambiguous and `mark` is unknown."""
    mark = own_mark(literal) or mark
    if sum(map(str.isdigit, literal)) > MOST_DIGITS or (mark is None and re.search("[.,]", literal)):
        return None
    whole, _, fraction = literal.partition(mark or ".")
    first, *groups = re.split("[.,'’ ]", whole)
    # Groups of two before the last are the Indian way: 1,23,456.
    if groups and (len(groups[-1]) != 3 or any(len(group) not in (2, 3) for group in groups)):
        return None
    if fraction and not fraction.isdecimal():
        return None
    number = Decimal(f"{first}{''.join(groups)}.{fraction or 0}") * MULTIPLIERS.get(times or "", 1)
    return int(number) if number == int(number) and (times or not fraction) else float(number)


def only_number(text: str) -> re.Match[str] | None:
    found = list(SIGNED.finditer(joined(text)))
    return found[0] if len(found) == 1 else None


def column_mark(literals: Sequence[str], conventions: Conventions) -> str | None:
    if mark := shown_mark(literals) or (conventions.is_machine and "."):
        return mark
    marked = [literal for literal in literals if not literal.isdecimal()]
    # Beside 987, 1,234 is a larger whole number.
    if marked and any(literal.isdecimal() and len(literal) == 3 for literal in literals):
        return as_thousands(marked[0])
    return conventions.decimal_mark


def possible_pairs(texts: Sequence[str], literals: Sequence[str], conventions: Conventions) -> set[str]:
    """The literals of a column that may be two numbers side by side, as `25 300` may."""
    doubtful = {literal for literal in literals if _SPACED.fullmatch(literal)}
    if not doubtful or any(_PAIR.fullmatch(text) and not re.fullmatch(NUMBER, text) for text in texts):
        return doubtful
    # `1 000`, `1 299,50` and a plain `870` each show that the column's spaces group digits.
    is_shown = any(" " in each or len(each) == 3 for each in set(literals) - doubtful)
    return doubtful if conventions.groups_by_comma and not is_shown else set()


def read_numbers(
    texts: Sequence[str], conventions: Conventions, *, whole: bool = False
) -> list[Field | None]:
    matches = [only_number(text) for text in texts]
    literals = [found["number"] for found in matches if found]
    mark, pairs = column_mark(literals, conventions), possible_pairs(texts, literals, conventions)

    def read(text: str, found: re.Match[str]) -> Field | None:
        literal, times = found["number"], found["times"]
        number = to_number(literal, as_thousands(literal) if whole and not times else mark, times)
        if number is None or literal in pairs:
            return None
        unit = "%" if found.string[found.end() :].lstrip().startswith("%") else None
        return Field(text, -number if found["minus"] else number, unit=unit)

    return [read(text, found) if found else None for text, found in zip(texts, matches, strict=True)]


def read_integers(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    return read_numbers(texts, conventions, whole=True)
