"""Whether two titles name the same thing, and which titles nearly do."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rapidfuzz.distance import OSA

from wres.page.structure.wording import leading_rank

_YEAR = re.compile(r"[(\[]\s*((?:18|19|20)\d\d)\s*(?:[-–—]\s*\d{0,4}\s*)?[)\]]")
_ARTICLE = re.compile(r"^the\s+(?=\S)|^an?\s+(?=\S\S)|,\s*(?:the|an?)$")
# The accents of European scripts. The marks of other scripts make other letters.
_ACCENTS = re.compile("[\u0300-\u036f'’ʼ`]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "})

_NUMBER_OR_WORD = re.compile(r"\d+(?:\.\d+)*|[^\d\s]+")
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_SPELT = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(value) for words in (_ROMAN, _SPELT) for value, word in enumerate(words.split(), 1)}
# Past the alphabets, one character is a syllable or a word, and never a typo.
_LAST_ALPHABET = "\u052f"
_MAX_TYPOS = 2
_TYPO_LENGTHS = range(4, 41)
_NOT_A_WORD = re.compile(r"[^\w. ]|_")
_LOOSE_DOT = re.compile(r"(?<!\d)\.|\.(?!\d)")
_LOOSE_SPACE = re.compile(r"(?<!\d) | (?!\d)")

# Every pair is compared for near misses, so only this many rows are, by this much of their titles.
_NEAR_MISS_ROWS = 2000
_NEAR_MISS_CHARACTERS = 200
_MIN_NEAR_MISS_SIMILARITY = 80
_SUBTITLE = re.compile(r"(:|\s[-–—]\s|\s\().*")


class Title(NamedTuple):
    """A title without case, accents, article, punctuation or year."""

    words: tuple[str, ...]
    # Equal for `Spider-Man` and `Spiderman`, but not for `1 2` and `12`.
    key: str
    year: int | None


@lru_cache(maxsize=4096)
def read_title(text: str, year: int | None = None) -> Title:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("™", "")).casefold())
    plain = plain.translate(_PLAIN_LETTERS).strip()
    # In "2001: A Space Odyssey" the number is part of the title.
    if (rank := leading_rank(plain)) and (rank[0] == "#" or rank[-1] != ":"):
        plain = plain.removeprefix(rank).strip()
    if (bracket := _YEAR.search(plain)) and bracket[0] != plain:
        plain, year = plain.replace(bracket[0], " ").strip(), int(bracket[1])
    found = _NUMBER_OR_WORD.findall(_without_punctuation(_ARTICLE.sub("", plain)))
    words = tuple(_as_number(word, place) for place, word in enumerate(found)) or (plain,)
    return Title(words, _LOOSE_SPACE.sub("", " ".join(words)), year)


def _without_punctuation(text: str) -> str:
    # C, C++ and C# are three things.
    if "#" in text or "+" in text:
        text = re.sub(r"(?<=\w)#(?!\w)", "sharp", re.sub(r"(?<=[\w+])\+(?!\w)|(?<=\w)\+(?=\+)", "plus", text))
    # Combining marks are no word characters to `re`.
    kept = _NOT_A_WORD.sub(lambda found: found[0] if unicodedata.category(found[0])[0] == "M" else " ", text)
    return _LOOSE_DOT.sub(" ", kept)


def _as_number(word: str, place: int) -> str:
    """`Rocky II` is `Rocky 2`. A numeral of one letter may be a letter: `iPhone X`, `I, Robot`."""
    return word if word == "x" or (len(word) == 1 and place == 0) else _NUMBERS.get(word, word)


def typos_between(one: Title, other: Title) -> int | None:
    """How many small misspellings set two titles apart; None where they name different things."""
    if one.key == other.key:
        return 0
    if len(one.words) != len(other.words):
        return None
    differing = [(a, b) for a, b in zip(one.words, other.words, strict=True) if a != b]
    allowed = _MAX_TYPOS if len(one.key) >= 16 else 1
    alone = len(one.words) == 1
    is_close = len(differing) <= allowed and all(_is_typo(a, b, alone) for a, b in differing)
    return len(differing) if is_close else None


def _is_typo(one: str, other: str, alone: bool) -> bool:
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


def typo_candidates(titles: Iterable[Title]) -> Iterator[tuple[Title, Title]]:
    """The pairs that may differ by typos alone, found without comparing every pair."""
    distinct = list({title.words: title for title in titles}.values())
    canonical = _canonical_words({word for title in distinct for word in title.words})
    blocks: dict[tuple[str, ...], list[Title]] = defaultdict(list)
    for title in distinct:
        blocks[tuple(canonical.get(word, word) for word in title.words)].append(title)
    for block in blocks.values():
        yield from ((one, other) for one, other in combinations(block, 2) if one.key != other.key)


def _canonical_words(words: set[str]) -> dict[str, str]:
    """One word for each set of words that typos connect.

    Words that are one edit apart become equal when each loses at most one letter (symmetric deletion).
    """
    by_deletion: dict[str, list[str]] = defaultdict(list)
    for word in words:
        if len(word) in _TYPO_LENGTHS and word.isalpha():
            for variant in {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}:
                by_deletion[variant].append(word)
    parents: dict[str, str] = {}

    def root(word: str) -> str:
        while (parent := parents.setdefault(word, word)) != word:
            parents[word] = parents[parent]
            word = parent
        return word

    for similar in by_deletion.values():
        for one, other in combinations(similar, 2):
            if _is_typo(one, other, alone=False):
                parents[root(one)] = root(other)
    return {word: root(word) for word in parents}


def near_misses(titles: Sequence[str], listed_by: Sequence[set[int]], lists: int) -> dict[int, list[str]]:
    """For each row of a merged ranking, the titles of other rows that a reader might take for the same."""
    from rapidfuzz.fuzz import ratio
    from rapidfuzz.process import cdist
    from rapidfuzz.utils import default_process

    rows = [row for row, sources in enumerate(listed_by) if len(sources) < lists][:_NEAR_MISS_ROWS]
    if not rows:
        return {}
    texts = [titles[row][:_NEAR_MISS_CHARACTERS] for row in rows]
    whole = list(map(read_title, texts))
    main_keys = [read_title(_SUBTITLE.sub("", text)).key for text in texts]
    numbers = [[word for word in title.words if word.isdigit()] for title in whole]
    by_key, by_main_key = defaultdict(list), defaultdict(list)
    for at, title in enumerate(whole):
        by_key[title.key].append(at)
        by_main_key[main_keys[at]].append(at)
    # Imported late, since it would slow the start of every diff.
    import numpy as np

    plain = list(map(default_process, texts))
    similarities = cdist(plain, plain, scorer=ratio, score_cutoff=_MIN_NEAR_MISS_SIMILARITY, dtype=np.uint8)
    found: dict[int, dict[str, None]] = defaultdict(dict)
    for at, (row, title, similarity) in enumerate(zip(rows, whole, similarities, strict=True)):
        # A sequel is no near miss. A title without its subtitle, or with another year, may be one.
        scores = {
            n: int(similarity[n]) for n in similarity.nonzero()[0].tolist() if numbers[n] == numbers[at]
        }
        scores |= dict.fromkeys(by_main_key[title.key] + by_key[main_keys[at]], _MIN_NEAR_MISS_SIMILARITY)
        scores |= dict.fromkeys(by_key[title.key], 100)
        candidates = [
            (-score, rows[n]) for n, score in scores.items() if listed_by[rows[n]].isdisjoint(listed_by[row])
        ]
        if candidates:
            other = min(candidates)[1]
            found[row][titles[other]] = found[other][titles[row]] = None
    return {row: list(others) for row, others in found.items()}
