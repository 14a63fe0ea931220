"""What a value's words mean, where no header or class name says it: "Ana Costa", "Lyon", "Comedy"."""

import gzip
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from wres.page.values.words import fold

SENSES = ("person", "maker", "place", "topic")
# One line of folded words for each sense. tools/word_senses.py writes it.
FILE = Path(__file__).parents[1] / "kb" / "senses.txt.gz"
_WORD = re.compile(r"[^\W\d_]{2,}")


@cache
def word_senses() -> dict[str, str]:
    lines = gzip.decompress(FILE.read_bytes()).decode().splitlines()
    return {word: sense for sense, line in zip(SENSES, lines, strict=True) for word in line.split()}


def sense_shares(texts: Iterable[str]) -> dict[str, float]:
    """For each sense, the share of the texts' words that have it."""
    found = Counter(word_senses().get(word) for text in texts for word in _WORD.findall(fold(text)))
    return {sense: found[sense] / max(found.total(), 1) for sense in SENSES}
