"""Files that are either whole or absent, whatever stops the program."""

import errno
import os
import platform
import secrets
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain, count
from pathlib import Path

from platformdirs import user_cache_path

# A draft's name holds its machine and its process, so that a later run can tell that it is abandoned.
_DRAFT_PREFIX = f".wres-{zlib.crc32(platform.node().encode()):08x}-"


@contextmanager
def atomic_path(path: Path, *, is_disposable: bool = False) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` once the block ends well and keeps its permissions.

    If `path` is locked, the finished file is kept beside it, unless it `is_disposable`.
    """
    if path.exists() and not path.is_file():
        # A device or a pipe must be written to, not replaced.
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(path.parent)
    draft = path.with_name(f"{_DRAFT_PREFIX}{os.getpid()}-{secrets.token_hex(4)}.part")
    try:
        if path.exists():
            # The new content of a private file is private while it is written, too.
            draft.touch(0o600)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        _copy_access(path, draft)
        try:
            draft.replace(path)
        except OSError as error:
            if is_disposable or error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
            kept = draft.rename(free_path(path.with_stem(f"{path.stem}-new")))
            cause = (
                f"it cannot be replaced, perhaps since another program has it open. The result is in {kept}"
            )
            raise PermissionError(error.errno, cause, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(old: Path, new: Path) -> None:
    with suppress(OSError):
        status = old.stat()
        if hasattr(os, "chown"):
            # Only root may give a file away, but others may keep its group.
            with suppress(OSError):
                os.chown(new, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
        new.chmod(stat.S_IMODE(status.st_mode))


def free_path(wanted: Path) -> Path:
    """`wanted`, or else the first of NAME-2, NAME-3 and so on that does not exist."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in chain([wanted], numbered) if not path.exists())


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
    return user_cache_path("wres", appauthor=False)


def bundled_folder(name: str) -> Path:
    """`datasets` or `experiments`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "bundled" / name
    return installed if installed.is_dir() else package.parent / name
