"""Regular expressions from a user's file. They have Python's syntax, and limits on time and memory."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from re import _parser  # type: ignore[attr-defined]
from typing import Any

import regex

from wres.core.errors import InputError

# A pattern earns a little CPU time for each text and can save up to a limit. So neither one
# endless match nor many slow ones can hold up a page.
SECONDS_PER_TEXT, MAX_SECONDS = 0.001, 1.0
# The `regex` package writes `a{1000}` out when it compiles it, at about 300 bytes a repetition.
MAX_REPETITIONS = 10_000


@dataclass
class Pattern:
    """Raises ValueError for a bad pattern. Matching raises an InputError of kind `slow-pattern`."""

    text: str
    _seconds_left: float = field(default=MAX_SECONDS, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        try:
            if _repetitions(_parser.parse(self.text)) > MAX_REPETITIONS:
                raise OverflowError(f"it repeats something more than {MAX_REPETITIONS:,} times")
            self._compiled = regex.compile(self.text)
        except (re.error, regex.error, OverflowError, RecursionError) as error:
            raise ValueError(f"{self.text!r} is not a usable regular expression ({error})") from None
        self.groups: int = self._compiled.groups
        self.groupindex: dict[str, int] = self._compiled.groupindex

    def search(self, text: str) -> re.Match[str] | None:
        return self._run(self._compiled.search, text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._run(self._compiled.fullmatch, text)

    def _run(self, match: Callable[..., re.Match[str] | None], text: str) -> re.Match[str] | None:
        seconds = min(max(self._seconds_left, 0) + SECONDS_PER_TEXT, MAX_SECONDS)
        start = time.thread_time()
        try:
            # The timeout counts the whole process's CPU time, so other threads must wait.
            found = match(text, timeout=seconds, concurrent=False)
        except TimeoutError:
            self._seconds_left = MAX_SECONDS
            raise InputError(
                f"the pattern {self.text!r} takes too long on the text {text[:40]!r}. Rewrite it so that "
                "each character can match in only one way, unlike in (a|aa)+ or (a+)+.",
                kind="slow-pattern",
            ) from None
        self._seconds_left = seconds - (time.thread_time() - start)
        return found


def _repetitions(node: Any) -> int:
    """The largest product of nested minimum counts in a parsed pattern: 12 for `(a{3}){4}`."""
    if not isinstance(node, _parser.SubPattern | list | tuple) or not len(node):
        return 1
    if any(node[0] is kind for kind in (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT)):
        least, most, repeated = node[1]
        # `x+` is written out as `xx*`, which doubles at each level of nesting.
        return (least + (most != least)) * _repetitions(repeated)
    return max(map(_repetitions, node))
