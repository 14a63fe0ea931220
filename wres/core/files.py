"""Files that are either whole or absent, whatever stops the program."""

import os
import platform
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

# A draft's name holds its machine and its process, so that a later run can tell that it is abandoned.
_DRAFT_PREFIX = f".wres-{zlib.crc32(platform.node().encode()):08x}-"


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` once the block ends well."""
    if path.exists() and not path.is_file():
        # A device or a pipe must be written to, not replaced.
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(path.parent)
    draft = path.with_name(f"{_DRAFT_PREFIX}{os.getpid()}-{secrets.token_hex(4)}.part")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _clear_abandoned_drafts(folder: Path) -> None:
    """What kill -9 or a power cut left. Once a process, since a folder may get thousands of files."""
    for draft in folder.glob(f"{_DRAFT_PREFIX}*.part"):
        from psutil import pid_exists

        with suppress(OSError, ValueError):
            if not pid_exists(int(draft.name.split("-")[2])):
                draft.unlink()


def write_atomically(path: Path, content: bytes | str) -> None:
    with atomic_path(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def cache_folder() -> Path:
    """Where results that can be computed again are kept."""
    if chosen := os.environ.get("WRES_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "wres"


def bundled_folder(name: str) -> Path:
    """`datasets` or `experiments`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "bundled" / name
    return installed if installed.is_dir() else package.parent / name
