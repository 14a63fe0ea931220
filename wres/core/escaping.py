"""Page text stays text: no terminal obeys it, no spreadsheet computes it, no JSON line breaks on it."""

import json
import re
from typing import Any

# Controls, line separators, overrides of the writing direction, and what is no character at all.
_UNSAFE = "\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_CONTROLS = re.compile(f"[\x00-\x1f{_UNSAFE}]")
_CONTROLS_IN_CELL = re.compile(f"[\x00-\x08\x0b-\x1f{_UNSAFE}]")
_LEFT_BY_JSON = re.compile(f"[{_UNSAFE}]")
# Embeddings, overrides and isolates are invisible, so they are dropped and not marked.
_DIRECTION_MARK = re.compile("[\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-]?[\d.,]*%?", re.ASCII)


def printable(text: str) -> str:
    """One line without control characters."""
    return _CONTROLS.sub(_stand_in, text)


def cell_text(text: str) -> str:
    """Like `printable`, but tabs and line feeds stay."""
    return _CONTROLS_IN_CELL.sub(_stand_in, text)


def csv_text(text: str) -> str:
    """An apostrophe goes before what a spreadsheet would take for a formula. `-5` is a number and stays."""
    text = cell_text(text)
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def unguarded(cell: str) -> str:
    """The text that `csv_text` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def json_text(value: Any, indent: int | None = None) -> str:
    """JSON that keeps every character, and escapes those that a terminal or a reader of lines acts on."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _LEFT_BY_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _stand_in(found: re.Match[str]) -> str:
    if _DIRECTION_MARK.match(found[0]):
        return ""
    return " " if found[0].isspace() else "\ufffd"
