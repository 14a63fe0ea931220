"""Where output goes, and in which format. A file is whole or absent; standard output gets whole lines."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

from wres.core.errors import InputError, UsageError
from wres.core.files import atomic_path

AnyLine = TypeVar("AnyLine", bound=Mapping[str, Any])

FORMATS = ("table", "json", "jsonl", "csv", "excel-csv", "xlsx")
_SUFFIX_MEANS = {"txt": "table", "ndjson": "jsonl"}


def is_standard_output(out: Path | None) -> bool:
    return out is None or str(out) in ("-", "/dev/stdout")


def choose_format(
    asked: str | None, out: Path | None, formats: Sequence[str] = FORMATS, in_terminal: str = "table"
) -> str:
    """The format asked for, else the file's suffix, else a table in a terminal and JSON Lines in a pipe."""
    choices = ", ".join(formats)
    if asked is not None:
        if (chosen := asked.lower()) not in formats:
            raise UsageError(f"there is no format {asked}. Choose --format from {choices}.")
    elif out is None or is_standard_output(out):
        chosen = in_terminal if sys.stdout.isatty() else "jsonl"
    else:
        suffix = out.suffix.lower().removeprefix(".")
        if (chosen := _SUFFIX_MEANS.get(suffix, suffix)) not in formats:
            raise UsageError(f"{out}: its name does not tell the format. Choose --format from {choices}.")
    if chosen == "xlsx" and is_standard_output(out) and sys.stdout.isatty():
        raise UsageError("a terminal cannot show xlsx. Name a file with -o.")
    return chosen


def check_writable(out: Path) -> None:
    """Refuse a path that cannot become a file before long work, not after it."""
    existing = next(place for place in (out, *out.absolute().parents) if os.path.exists(place))
    if existing == out and out.is_dir():
        raise UsageError(f"{out}: it is a folder. Name a file.")
    if existing != out and not existing.is_dir():
        raise UsageError(f"{out}: {existing} is no folder. Name another place.")
    # A file is replaced, which takes the rights to its folder.
    if not os.access(out.resolve().parent if out.is_file() else existing, os.W_OK):
        raise UsageError(f"{out}: there is no right to write there. Name another place.")


def unless_all_failed(lines: Iterable[AnyLine], out: Path | None) -> Iterator[AnyLine]:
    """Pass the lines on, but stop their writer before nothing but errors replaces an earlier file."""
    failed = set()
    for line in lines:
        failed.add("error" in line)
        yield line
    if failed == {True} and out and not is_standard_output(out) and out.is_file() and out.stat().st_size:
        raise InputError(f"{out} is left as it was, since no input could be read.")


@contextmanager
def binary_output(out: Path | None) -> Iterator[IO[bytes]]:
    if out is None or is_standard_output(out):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with _file(out, "wb") as stream:
        yield stream


@contextmanager
def text_output(out: Path | None) -> Iterator[IO[str]]:
    """UTF-8 in files and pipes, whatever the locale."""
    if out is None or is_standard_output(out):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
            if not sys.stdout.isatty():
                sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
        yield sys.stdout
        sys.stdout.flush()
        return
    with _file(out, "w", encoding="utf-8", errors="backslashreplace", newline="") as stream:
        yield stream


@contextmanager
def _file(out: Path, mode: str, **options: Any) -> Iterator[IO[Any]]:
    try:
        with atomic_path(out) as draft, draft.open(mode, **options) as stream:
            yield stream
    except OSError as error:
        # A failed write names no file, and a failed open names the draft. The user knows neither.
        if error.filename is None or str(error.filename).endswith(".part"):
            error.filename = str(out)
        raise
