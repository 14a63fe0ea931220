"""Errors and notes for the user. An error is one line that names the cause and the cure."""

import difflib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from wres.core.escaping import printable


class WresError(Exception):
    """A fault in the input or the set-up. `kind` is the stable word that error lines carry."""

    kind = "error"

    def __init__(self, message: str, *, kind: str | None = None) -> None:
        super().__init__(message)
        if kind is not None:
            self.kind = kind


class UsageError(WresError):
    """A command, spec or argument that cannot be carried out as written."""

    kind = "usage"


class SetupError(WresError):
    """Something is missing from the machine: Java, a browser, an extra."""

    kind = "setup"


class InputError(WresError):
    """One input cannot be read. A batch reports it and goes on."""

    kind = "bad-input"


@contextmanager
def malformed(
    what: str, cure: str, *also: type[Exception], raised: type[WresError] = InputError
) -> Iterator[None]:
    """Around the reading of a stored document: any fault in it becomes `what (cause). cure`."""
    faults: tuple[type[Exception], ...] = (ValueError, LookupError, TypeError, AttributeError, OverflowError)
    try:
        yield
    except faults + also as error:
        cause = str(error).strip().partition("\n")[0]
        if isinstance(error, KeyError):
            cause = f"{cause} is missing"
        elif isinstance(error, TypeError | AttributeError):
            cause = "a value has the wrong form"
        raise raised(f"{what} ({cause}). {cure}") from None


def suggestion(word: str, choices: Iterable[str]) -> str:
    by_lower_case = {choice.lower(): choice for choice in choices}
    if nearest := difflib.get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.5):
        return f"Did you mean {by_lower_case[nearest[0]]!r}?"
    return f"Choose from {', '.join(by_lower_case.values())}."


def note(message: str) -> None:
    """One line on standard error, unless the program that uses Wres has set up logging."""
    logging.getLogger("wres").warning("note: %s", printable(message))
