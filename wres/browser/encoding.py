"""The text of an HTML file, in whatever encoding it was saved and whatever it says of itself."""

import codecs
import contextlib
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARATION = re.compile(
    rb"""<(?:meta[^<>]{0,200}?charset|\?xml[^<>]{0,50}?encoding)\s*=\s*["']?\s*([\w:-]+)""", re.I
)
# As in browsers, these names mean the larger encodings that grew out of them.
_WEB_MEANING = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "big5hkscs",
}
_WEB_NAMES = {"x-sjis": "cp932", "windows-31j": "cp932", "x-gbk": "gbk", "windows-874": "cp874"}
_HEAD = 8192
_SAMPLE = 20_000
_REPLACEMENT = "\ufffd"


def decode_html(content: bytes, declared: str | None = None) -> str:
    """The bytes outrank a declaration, which editors leave as it was when they save a file anew."""
    if marked := marked_encoding(content):
        return content.decode(marked, errors="replace")
    as_utf8 = content.decode(errors="replace")
    named = _codec(declared or declared_encoding(content))
    if _is_readable(as_utf8) and not (named or "").startswith("iso2022"):
        return as_utf8
    if named and _is_readable(text := content.decode(named, errors="replace")):
        return text
    return content.decode(_guess(content), errors="replace")


def marked_encoding(content: bytes) -> str | None:
    """By a byte order mark or, for UTF-16 without one, by the zero bytes beside the markup."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    head = content[:_HEAD]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 16 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def declared_encoding(content: bytes) -> str | None:
    found = _DECLARATION.search(content, 0, _HEAD)
    return found[1].decode() if found else None


def _codec(name: str | None) -> str | None:
    with contextlib.suppress(LookupError, ValueError):
        codec = codecs.lookup(_WEB_NAMES.get((name or "").lower(), name or "?")).name
        # The declaration itself was read as ASCII, so it cannot be right about UTF-16.
        if b"<a>".decode(codec) == "<a>":
            return _WEB_MEANING.get(codec, codec)
    return None


def _is_readable(text: str) -> bool:
    """A few broken characters are damage; many mean another encoding."""
    if (broken := text.count(_REPLACEMENT)) == 0:
        return True
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return broken <= beyond_ascii / 10


def _guess(content: bytes) -> str:
    from charset_normalizer import from_bytes

    runs = re.findall(rb"[^<>]+", content)
    sample = b" ".join(run for run in runs if not run.isascii())[:_SAMPLE]
    matches = from_bytes(sample)
    if (best := matches.best()) is None:
        return "cp1252"
    # A short Western text fits several Latin code pages, and this is by far the commonest of them.
    western = next((match for match in matches if "cp1252" in match.could_be_from_charset), None)
    if western and western.chaos <= best.chaos + 0.02 and western.coherence >= best.coherence - 0.1:
        return "cp1252"
    return _codec(best.encoding) or "cp1252"
