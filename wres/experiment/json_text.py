"""JSON as people write it, and as people and diffs can read it."""

import json
import re
from pathlib import Path
from typing import Any

from wres.core.errors import UsageError

# What stands on one line, so that a fold that finishes adds one line to a diff.
_ONE_LINE_LISTS = ("folds", "elements", "pages", "importance")


def read_json(path: Path) -> Any:
    """Takes UTF-8, UTF-16 and UTF-32, with or without a byte order mark."""
    try:
        content = path.read_bytes()
        text = content.decode(json.detect_encoding(content))
        return json.loads(text, object_pairs_hook=lambda pairs: _without_repeats(pairs, path))
    except FileNotFoundError:
        raise UsageError(f"{path}: no such file. Check the path.") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}: line {line} is not UTF-8. Save the file as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}: {_explained(error)}") from None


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
        fault = 'a comment, which JSON does not allow. Move it to "description".'
    elif text[position:].startswith(("'", "“", "”")):
        fault = 'the wrong quotation mark. Write ".'
    elif error.msg.startswith("Invalid \\"):
        fault = "a lone backslash. Write paths with /."
    else:
        fault = f"not valid JSON ({error.msg.removesuffix(' at')}). Mend it there."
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
