"""Bytes as text. The encoding of a page is not decided here, but by the browser."""

from pathlib import Path

from wres.core.errors import InputError, note
from wres.core.limits import read_file


def decode(content: bytes, name: str | Path) -> str:
    """Any Unicode encoding, with or without its mark, and the code pages in which Windows saves."""
    from chardet import EncodingEra, detect

    found = detect(
        content, max_bytes=len(content) + 1, encoding_era=EncodingEra.MODERN_WEB, prefer_superset=True
    )
    encoding = found["encoding"] or "utf-8"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise InputError(f"{name}: it is not text in any known encoding. Save it as UTF-8.") from None
    if not (content.isascii() or encoding.lower().startswith("utf")):
        # A few words are too little for any detector to be sure.
        note(f"{name}: read as {encoding}. If its letters come out wrong, save it as UTF-8.")
    return text


def read_text(path: Path) -> str:
    """The file may be gzipped. Raises InputError, also past the limit of size."""
    return decode(read_file(path), path)
