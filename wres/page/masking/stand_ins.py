"""Stand-ins for words. Each is drawn at random, in order of appearance, so it holds nothing of its word."""

import random
import re
import unicodedata
from functools import cache
from pathlib import Path

from wres.page.lexicon import RUN, UNSPACED, fold, kept_words, split_run

# Enough to find the last free stand-in among the 676 of two letters.
_ATTEMPTS = 10_000
# Scripts that spread over several Unicode blocks, where the block would tell too much of the letter.
_RANGES = {
    "LATIN": (0xE0, 0xFF),
    "GREEK": (0x3B1, 0x3CA),
    "CYRILLIC": (0x430, 0x450),
    "CJK": (0x4E00, 0x9FA6),
    "HANGUL": (0xAC00, 0xD7A4),
}
_NOT_ASCII_OR_WORD = re.compile(r"[^\w\x00-\x7f]")


VOCABULARY_FILE = Path(__file__).with_name("vocabulary.txt")


@cache
def vocabulary() -> frozenset[str]:
    """The words of class names and labels that five or more sites use. tools/vocabulary.py writes them."""
    return frozenset(VOCABULARY_FILE.read_text(encoding="utf-8").split())


class StandIns:
    """One page's vocabulary: equal words get equal stand-ins, whatever their case."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)
        self._words: dict[str, str] = {}
        self._runs: dict[str, str] = {}
        self._taken = set(kept_words())

    def mask(self, text: str) -> str:
        masked = RUN.sub(self._mask_run, text)
        return masked if masked.isascii() else _NOT_ASCII_OR_WORD.sub(_plain_mark, masked)

    def mask_name(self, name: str) -> str:
        """A class name or id keeps the words that many sites use."""

        def masked(found: re.Match[str]) -> str:
            if found[1]:
                return self._mask_run(found)
            return "".join(
                word if fold(word) in vocabulary() else self._word(word) for word in split_run(found[0])
            )

        return RUN.sub(masked, name)

    def _mask_run(self, found: re.Match[str]) -> str:
        run = found[0]
        if run not in self._runs:
            self._runs[run] = self._escapes(run) if found[1] else "".join(map(self._word, split_run(run)))
        return self._runs[run]

    def _word(self, word: str) -> str:
        folded = fold(word)
        if folded in kept_words():
            return word
        if folded not in self._words:
            self._words[folded] = self._draw([_alphabet(letter) for letter in folded])
        letters = zip(word, self._words[folded], strict=True)
        return "".join(new.upper() if old.isupper() else new for old, new in letters)

    def _escapes(self, run: str) -> str:
        def alphabet(position: int, sign: str) -> str:
            if sign.isdigit():
                return "89" if position % 3 == 1 else "0123456789"
            return "%" if sign == "%" else "ABCDEF" if sign.isupper() else "abcdef"

        return self._draw([alphabet(position, sign) for position, sign in enumerate(run)])

    def _draw(self, alphabets: list[str]) -> str:
        """A new word. Where short ones run out, one of the vocabulary, and then one that is in use."""

        def flaws(word: str) -> tuple[bool, bool, bool]:
            return word in kept_words(), word in self._taken, word in vocabulary()

        drawn: list[str] = []
        while len(drawn) < _ATTEMPTS and (not drawn or any(flaws(drawn[-1]))):
            # Of a generator's methods, only `random` is promised to stay the same between Pythons.
            drawn.append("".join(each[int(self._random.random() * len(each))] for each in alphabets))
        self._taken.add(best := min(dict.fromkeys(drawn), key=flaws))
        return best


def _plain_mark(found: re.Match[str]) -> str:
    """Vowel signs and accents are no letters to `re`, but they would spell out half a word."""
    sign = found[0]
    is_mark = unicodedata.category(sign) in ("Mn", "Mc") and _script(sign) != "VARIATION"
    return _alphabet(sign)[0] if is_mark else sign


def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


@cache
def _alphabet(letter: str) -> str:
    """The letters that may take this one's place: same script, same kind, ASCII only for ASCII."""
    if letter.isascii():
        return "abcdefghijklmnopqrstuvwxyz"
    category, script = unicodedata.category(letter), _script(letter)
    if category not in ("Ll", "Lo", "Lu", "Mn", "Mc"):
        return letter
    block = ord(letter) & ~0xFF
    start, stop = _RANGES.get(script, (block, block + 0x100))
    kind = (category, script, bool(UNSPACED.match(letter)))
    return _letters(start, stop, kind) or _letters(block, block + 0x100, kind) or letter


@cache
def _letters(start: int, stop: int, kind: tuple[str, str, bool]) -> str:
    # Where no spaces part the words, a stand-in could form a word of the lexicon with its neighbour.
    reserved = {letter for word in kept_words() if UNSPACED.match(word) for letter in word}
    return "".join(
        letter
        for letter in map(chr, range(max(start, 0x80), stop))
        if (unicodedata.category(letter), _script(letter), bool(UNSPACED.match(letter))) == kind
        and letter not in reserved
        and letter.upper().lower() == letter
    )
