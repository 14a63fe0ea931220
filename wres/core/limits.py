"""How large an input may be. Each limit is far above real pages; past one, Wres refuses at once."""

import gzip
import io
import zlib
from pathlib import Path
from typing import IO

from wres.core.errors import InputError

# One file or one reply, after decompression.
MAX_BYTES = 256 * 2**20
MAX_ELEMENTS = 500_000
# Chromium's parser nests 512 deep. Only a script can go on, until the tab crashes.
MAX_DEPTH = 10_000

_GZIP_MAGIC = b"\x1f\x8b"


def too_large(what: str, limit: int, unit: str) -> InputError:
    return InputError(
        f"{what} has more than {limit:,} {unit}, which is the limit. Split it or ask for a smaller part.",
        kind="too-large",
    )


def read_limited(stream: IO[bytes], name: str, limit: int = MAX_BYTES) -> bytes:
    """All of a stream, unzipped if it is gzip, without ever holding much more than `limit` bytes."""
    content = stream.read(limit + 1)
    if len(content) <= limit and content.startswith(_GZIP_MAGIC):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name}: broken gzip file ({error}). Save or copy it again.") from None
    if len(content) > limit:
        raise too_large(f"{name}: the file", limit, "bytes")
    return content


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """Like `read_limited`, with every failure as an InputError."""
    try:
        with path.open("rb") as stream:
            return read_limited(stream, str(path), limit)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{path}: no such file", kind="not-found") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: {cause}. Check the path and its rights.", kind="unreadable") from None
