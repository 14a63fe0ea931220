"""When two titles name the same thing."""

import re
import unicodedata
from dataclasses import dataclass

from rapidfuzz.distance import OSA

_LEADING_RANK = re.compile(r"^\s*(#\s*\d+[.:]?|\d+[.)])\s+(?=\S)")
_YEAR = re.compile(r"\s*[(\[]\s*((?:18|19|20)\d\d)\s*(?:[-–—]\s*\d{0,4}\s*)?[)\]]")
_ARTICLE = re.compile(r"^the\s+(?=\S)|^an?\s+(?=\S\S)|,\s*(?:the|an?)$")
# The accents of European scripts. The marks of other scripts make other letters.
_ACCENTS = re.compile("[\u0300-\u036f'’ʼ`]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "})

_WORD = re.compile(r"\d+(?:\.\d+)*|[^\d\s]+")
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_SPELT = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(value) for words in (_ROMAN, _SPELT) for value, word in enumerate(words.split(), 1)}
# Past the alphabets, one character is a syllable or a word, and never a slip.
_LAST_ALPHABET = "\u052f"
MOST_SLIPS = 2


@dataclass(frozen=True)
class Title:
    """A title without case, accents, article, punctuation or year."""

    words: tuple[str, ...]
    year: int | None = None

    @property
    def key(self) -> str:
        """Equal for `Spider-Man` and `Spiderman`, but not for `1 2` and `12`."""
        return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(self.words))


def read_title(text: str, year: int | None = None) -> Title:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("™", "")).casefold())
    plain = _LEADING_RANK.sub("", plain.translate(_PLAIN_LETTERS)).strip()
    if (bracket := _YEAR.search(plain)) and bracket[0] != plain:
        plain, year = plain.replace(bracket[0], " ").strip(), int(bracket[1])
    words = _WORD.findall(_without_punctuation(_ARTICLE.sub("", plain)))
    return Title(tuple(_as_number(word, place) for place, word in enumerate(words)) or (plain,), year)


def _without_punctuation(text: str) -> str:
    # C, C++ and C# are three things.
    text = re.sub(r"(?<=\w)#(?!\w)", "sharp", re.sub(r"(?<=[\w+])\+(?!\w)|(?<=\w)\+(?=\+)", "plus", text))
    kept = "".join(each if each == "." or unicodedata.category(each)[0] in "LMN" else " " for each in text)
    return re.sub(r"(?<!\d)\.|\.(?!\d)", " ", kept)


def _as_number(word: str, place: int) -> str:
    """`Rocky II` is `Rocky 2`. A numeral of one letter may be a letter: `iPhone X`, `I, Robot`."""
    return word if word == "x" or (len(word) == 1 and place == 0) else _NUMBERS.get(word, word)


def slips_between(one: Title, other: Title) -> int | None:
    """How many small misspellings set two titles apart; None where they name different things."""
    if one.key == other.key:
        return 0
    if len(one.words) != len(other.words):
        return None
    differing = [(a, b) for a, b in zip(one.words, other.words, strict=True) if a != b]
    allowed = MOST_SLIPS if len(one.key) >= 16 else 1
    alone = len(one.words) == 1
    is_close = len(differing) <= allowed and all(_is_slip(a, b, alone) for a, b in differing)
    return len(differing) if is_close else None


def _is_slip(one: str, other: str, alone: bool) -> bool:
    """One letter added, dropped, changed or swapped, in a word long enough to still be that word."""
    short, long = sorted((one, other), key=len)
    both = one + other
    if not both.isalpha() or max(both) > _LAST_ALPHABET or OSA.distance(one, other) > 1:
        return False
    if set(both) <= set("ivxl"):
        # Roman numerals past those that are read as numbers.
        return False
    if long == short + "s":
        # Alien and Aliens.
        return not alone and len(short) >= 7
    if len(short) == len(long) and sorted(one) != sorted(other):
        # A changed letter most often makes another name: Iceland and Ireland, Zambia and Gambia.
        return one[0] == other[0] and len(short) >= (8 if alone else 6)
    return len(long) >= (6 if alone else 5)
