"""What can be computed again, kept on disk. A full, read-only or damaged cache costs only time."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wres.core.files import atomic_path, cache_folder

PACKAGE = Path(__file__).resolve().parents[1]
_fresh = ContextVar("fresh", default=False)


class CacheEntry:
    """One file: anything that JSON can hold, and arrays. `facts` are all that the content depends on."""

    def __init__(self, kind: str, *facts: object) -> None:
        self._path = cache_folder() / kind / f"{digest(*facts)}.npz"

    def read(self) -> tuple[Any, list[np.ndarray]] | None:
        if _fresh.get():
            return None
        try:
            with np.load(self._path) as stored:
                header, *arrays = stored.values()
            return json.loads(header.tobytes()), arrays
        except Exception:
            # NumPy and zipfile have a dozen ways to say that a file is damaged.
            return None

    def write(self, header: object, *arrays: np.ndarray) -> None:
        with writing_cache(), atomic_path(self._path, is_disposable=True) as draft, draft.open("wb") as file:
            np.savez(file, np.frombuffer(json.dumps(header).encode(), np.uint8), *arrays)


@contextmanager
def ignoring_cache(fresh: bool) -> Iterator[None]:
    """With `fresh`, every entry is absent inside the block, and so is computed and written again."""
    before = _fresh.set(fresh)
    try:
        yield
    finally:
        _fresh.reset(before)


@contextmanager
def writing_cache() -> Iterator[None]:
    """A failure inside the block ends the block alone, with a warning."""
    try:
        yield
    except OSError as error:
        _warn_once(cache_folder(), error.strerror)


@cache
def _warn_once(folder: Path, cause: str) -> None:
    logging.getLogger("wres").warning(
        f"warning: the cache {folder} cannot be written ({cause}), so work will be computed again. "
        "Make room there, or name another folder in WRES_CACHE."
    )


def digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def files_digest(paths: Iterable[Path]) -> str:
    """Of these files, and of all the files in these folders, wherever they stand."""
    files = (file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path]))
    read = (file for file in files if file.is_file() and "__pycache__" not in file.parts)
    return digest(*((file.name, hashlib.sha256(file.read_bytes()).hexdigest()) for file in read))


@cache
def code_digest(*packages: str) -> str:
    return files_digest(PACKAGE / package for package in packages)
