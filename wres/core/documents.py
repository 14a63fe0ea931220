"""JSON and TOML as people write them, and JSON as people and diffs can read it."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wres.core.errors import InputError, UsageError
from wres.core.text import decode, read_text

# What stands on one line, so that a fold that finishes adds one line to a diff.
_ONE_LINE_LISTS = ("folds", "elements", "pages", "importance")


def parse_json(content: bytes, name: str | Path) -> Any:
    """JSON that is one input among many: a fault is an InputError."""
    with _faults(name):
        return json.loads(decode(content, name))


def json_values(text: str, name: str | Path) -> Iterator[Any]:
    """One value after another, as in JSON Lines."""
    place, decoder = 0, json.JSONDecoder()
    while start := re.compile(r"\S").search(text, place):
        with _faults(name):
            value, place = decoder.raw_decode(text, start.start())
        yield value


def read_json(path: Path, *, or_toml: bool = False) -> Any:
    """A file of settings: a fault is a UsageError, and so is a key that stands twice."""
    try:
        text = read_text(path)
        with _faults(path):
            if or_toml and path.suffix.lower() != ".json" and not text.lstrip().startswith("{"):
                return tomllib.loads(text)
            return json.loads(text, object_pairs_hook=lambda pairs: _without_repeats(pairs, path))
    except InputError as error:
        raise UsageError(str(error)) from None


@contextmanager
def _faults(name: str | Path) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise InputError(f"{name}: {_explained(error)}") from None
    except tomllib.TOMLDecodeError as error:
        cure = "Put text with backslashes in 'single quotes'" if "\\" in str(error) else "Correct it there"
        raise InputError(f"{name}: not valid TOML: {error}. {cure}.") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}: it is nested too deep, or a number is too long. Simplify it.") from None


def _without_repeats(pairs: list[tuple[str, Any]], path: Path) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise UsageError(f"{path}: the key {key!r} stands twice. Keep one.")
        members[key] = value
    return members


def _explained(error: json.JSONDecodeError) -> str:
    text, position = error.doc, error.pos
    before = text[:position].rstrip()
    # Python points at the bracket until 3.12, and at the comma from 3.13.
    if before.endswith(",") and text[position:].startswith(("]", "}")):
        position = len(before) - 1
    if re.match(r",\s*[\]}]", text[position:]):
        fault = "a trailing comma, which JSON does not allow. Remove it."
    elif text[position:].startswith(("//", "/*", "#")):
        fault = "a comment, which JSON does not allow. Remove it."
    elif text[position:].startswith(("'", "“", "”")):
        fault = 'the wrong quotation mark. Write ".'
    elif error.msg.startswith("Invalid \\"):
        fault = "a lone backslash. Write it twice, and write paths with /."
    else:
        fault = f"not valid JSON ({error.msg.removesuffix(' at')}). Correct it there."
    place = json.JSONDecodeError("", text, position)
    return f"line {place.lineno}, column {place.colno}: {fault}"


def readable_json(document: Any) -> str:
    return _written(document, "", one_line_items=False) + "\n"


def _written(value: Any, indent: str, *, one_line_items: bool) -> str:
    inner = indent + " "
    if isinstance(value, dict) and value:
        members = (
            f"{inner}{_line(key)}: {_written(member, inner, one_line_items=key in _ONE_LINE_LISTS)}"
            for key, member in value.items()
        )
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        items = (
            _line(item) if one_line_items else _written(item, inner, one_line_items=False) for item in value
        )
        return "[\n" + ",\n".join(inner + item for item in items) + f"\n{indent}]"
    return _line(value)


def _line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
