"""Which source code a feature's values hang on."""

import hashlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from wres.features.registry import Feature

_PACKAGE = Path(__file__).resolve().parents[1]
_OWN_SOURCE = "__wres_source__"


@dataclass(frozen=True)
class Source:
    place: str
    digest: str


def source_of(feature: Feature) -> Source | None:
    """None where it is unknown, as in a notebook: such a feature's columns are never cached."""
    module = feature.compute.__module__ or ""
    if module.startswith("wres.features."):
        return _bundled_source()
    return getattr(feature.compute, _OWN_SOURCE, None)


def note_source(features: Iterable[Feature], module: ModuleType) -> None:
    """Record the module's code as it stands now, with that of the modules imported from beside it."""
    if not module.__file__:
        return
    path = Path(module.__file__).resolve()
    files = {
        Path(name)
        for each in [*sys.modules.values()]
        if (name := getattr(each, "__dict__", {}).get("__file__"))
    }
    beside = {file for file in files if _belongs_to(file, path.parent)}
    source = Source(str(path), _digest(sorted({path, *beside}), _bundled_source().digest))
    for feature in features:
        if source_of(feature) is not _bundled_source():
            setattr(feature.compute, _OWN_SOURCE, source)


def _belongs_to(file: Path, folder: Path) -> bool:
    """A virtual environment or a checkout of Wres inside the folder is not the user's code."""
    return (
        file.is_relative_to(folder)
        and not file.is_relative_to(_PACKAGE)
        and "site-packages" not in file.relative_to(folder).parts
        and file.is_file()
    )


@cache
def _bundled_source() -> Source:
    files = [file for room in ("features", "page") for file in (_PACKAGE / room).rglob("*")]
    return Source(str(_PACKAGE), _digest(sorted(file for file in files if file.suffix in (".py", ".txt"))))


def _digest(files: Iterable[Path], start: str = "") -> str:
    digest = hashlib.sha256(start.encode())
    for file in files:
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
