"""The words that masking keeps, and so the only words that a bundled feature may look for.

Each `NAME.txt` here holds words separated by white space. `#` starts a comment, and `[GROUP]` on a
line of its own starts a named group. After a change, build the bundled dataset again.
"""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

_FOLDER = Path(__file__).parent
_LETTERS = re.compile(r"[^\W\d_]+")
_LOWER_CASE = re.compile("[a-z]+")
# Letters beyond ASCII as an address spells them (`%C3%A9`), or else a run of letters.
RUN = re.compile(rf"((?:%[89A-Fa-f][0-9A-Fa-f]){{2,}})|({_LETTERS.pattern})")
DATA_URI = re.compile(r"data:[\w/+.;= -]{0,100},")
# Scripts without spaces between words: Thai, kana, Han.
UNSPACED = re.compile("([\u0e00-\u0e7f\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f]+)")


@cache
def _groups(name: str) -> dict[str, frozenset[str]]:
    groups: dict[str, set[str]] = {}
    group = ""
    for line in (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        line = line.partition("#")[0].strip()
        if line.startswith("["):
            group = line.strip("[]")
        else:
            groups.setdefault(group, set()).update(fold(word) for word in _LETTERS.findall(line))
    return {group: frozenset(found) for group, found in groups.items()}


@cache
def lexicon(name: str, group: str | None = None) -> frozenset[str]:
    """The words of `NAME.txt`, or of one of its groups, in lower case."""
    return frozenset().union(*_groups(name).values()) if group is None else _groups(name)[group]


@cache
def kept_words() -> frozenset[str]:
    """The words of every file."""
    return frozenset().union(*(lexicon(path.stem) for path in _FOLDER.glob("*.txt")))


def fold(word: str) -> str:
    """Lower case of the same length, in which words compare equal."""
    lower = word.lower()
    if lower.isascii() and len(lower) == len(word):
        return lower
    return "".join(letter.lower()[0] for letter in word).replace("ς", "σ")


def words(text: str) -> list[str]:
    """The words of a text, class name or address, in lower case, cut as masking cuts them.

    `productPrice--old` gives product, price, old. Digits, punctuation, percent escapes and the body
    of a `data:` address are no part of a word.
    """
    if header := DATA_URI.match(text):
        text = header[0]
    if text.isascii() and text.islower() and "%" not in text:
        # Most class names are like this, and need no more cutting or folding.
        return _LOWER_CASE.findall(text)
    return [word for _, run in RUN.findall(text) if run for word in _words_of_run(run)]


@lru_cache(maxsize=16_384)
def _words_of_run(run: str) -> tuple[str, ...]:
    return tuple(map(fold, split_run(run)))


def split_run(run: str) -> list[str]:
    """Cut a run of letters at camelCase humps and around the lexicon's words in unspaced scripts."""
    if run.isascii():
        return [run] if run.islower() else _split_humps(run)
    parts: list[str] = []
    for index, stretch in enumerate(UNSPACED.split(run)):
        parts += _unspaced_words().split(stretch) if index % 2 else _split_humps(stretch)
    return [part for part in parts if part]


def _split_humps(run: str) -> list[str]:
    if run.isupper() or run[1:].islower():
        return [run]
    upper = [unicodedata.category(letter) == "Lu" for letter in run]
    # `HTMLTable` is cut before `Table`, and `topList` before `List`.
    cuts = [
        i for i in range(1, len(run)) if upper[i] and (not upper[i - 1] or upper[i + 1 : i + 2] == [False])
    ]
    return [run[start:stop] for start, stop in zip([0, *cuts], [*cuts, len(run)], strict=True)]


@cache
def _unspaced_words() -> re.Pattern[str]:
    found = sorted((word for word in kept_words() if UNSPACED.fullmatch(word)), key=lambda w: (-len(w), w))
    return re.compile(f"({'|'.join(found) or '(?!)'})")
