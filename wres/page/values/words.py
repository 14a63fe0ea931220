"""Finding known words in headers, labels, class names and values, whatever their case and accents."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

# Scripts that put no space between words.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W\d_{UNSPACED}]+|[#№★]")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ACCENTS = re.compile("[\u0300-\u036f]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ue000-\uf8ff]")


def tidy(text: str) -> str:
    """Without direction marks, icon-font glyphs and runs of white space."""
    if text.isprintable() and "  " not in text:
        # The space is the only printable white space, and nothing invisible is printable.
        return text.strip()
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))


@lru_cache(maxsize=8192)
def tokens(text: str) -> tuple[str, ...]:
    """The words of a text or a class name: `oldPrice` and `old-price` give the same two."""
    return tuple(_TOKEN.findall(fold(_CAMEL.sub(" ", text))))


class Vocabulary:
    """Phrases and what each stands for. One that ends in `*` stands for every word that starts so."""

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._phrases: dict[tuple[str, ...], list[str]] = {}
        self._stems: dict[str, list[str]] = {}
        for phrase, meaning in entries:
            words = tokens(phrase)
            if phrase.endswith("*") and len(words) == 1:
                self._stems.setdefault(words[0], []).append(meaning)
            elif words:
                self._phrases.setdefault(words, []).append(meaning)
        self._first_words = {phrase[0] for phrase in self._phrases}
        self._longest = max(map(len, self._phrases), default=1)
        self._stem_lengths = sorted({len(stem) for stem in self._stems}, reverse=True)
        self.find = lru_cache(maxsize=4096)(self._find)

    @classmethod
    def of(cls, **phrases: str) -> Self:
        """From each meaning's phrases, with commas between them."""
        return cls((each.strip(), meaning) for meaning, text in phrases.items() for each in text.split(","))

    def _find(self, text: str) -> dict[str, float]:
        """Each meaning that the text holds, with the share of its words that say so. Long phrases win."""
        words, found, at = tokens(text), dict[str, float](), 0
        while at < len(words):
            length, meanings = self._match(words, at)
            for meaning in dict.fromkeys(meanings):
                found[meaning] = found.get(meaning, 0.0) + length / len(words)
            at += length
        return found

    def _match(self, words: tuple[str, ...], at: int) -> tuple[int, list[str]]:
        if words[at] in self._first_words:
            for length in range(min(self._longest, len(words) - at), 0, -1):
                if meanings := self._phrases.get(words[at : at + length]):
                    return length, meanings
        for length in self._stem_lengths:
            if meanings := self._stems.get(words[at][:length]):
                return 1, meanings
        return 1, []
