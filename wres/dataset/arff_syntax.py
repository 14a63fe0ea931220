"""ARFF's words, as Weka's tokenizer reads and writes them."""

import re

_BARE = re.compile(r"[A-Za-z0-9_.+-]+")
_TO_ESCAPE = re.compile(r"[\\'\x00-\x1f\x7f]")
_ESCAPES = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)", re.DOTALL)
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TOKEN = re.compile(rf"""{_QUOTED}|[^\x00- ,{{}}%'"]+|[{{}},'"]|%.*""", re.DOTALL)


class ArffFault(ValueError):
    """What is wrong with one line, and the cure."""


def quote(text: str) -> str:
    if _BARE.fullmatch(text):
        return text
    return "'" + _TO_ESCAPE.sub(lambda found: _ESCAPES.get(found[0]) or f"\\{ord(found[0]):03o}", text) + "'"


def unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return _ESCAPE.sub(_unescape, token[1:-1]) if "\\" in token else token[1:-1]


def _unescape(found: re.Match[str]) -> str:
    sign = found[1]
    return chr(int(sign, 8)) if sign[0] in "01234567" else _CONTROLS.get(sign, sign)


def tokens(line: str) -> list[str]:
    """Words with their quotes still on, braces and commas. A comment is dropped."""
    found = _TOKEN.findall(line)
    if found and found[-1][0] == "%":
        found.pop()
    if "'" in found or '"' in found:
        raise ArffFault("a quote is never closed. Close it, or put the value in quotes and write \\' inside")
    return found


def without_commas(found: list[str]) -> list[str]:
    return [token for token in found if token != ","]
