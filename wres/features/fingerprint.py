"""Which source code a feature's values depend on."""

import sys
import sysconfig
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from wres.core.cache import PACKAGE, code_digest, digest, files_digest
from wres.features.registry import Feature

_OWN_SOURCE = "__wres_source__"


@dataclass(frozen=True)
class FeatureSource:
    place: str
    digest: str


def source_of(feature: Feature) -> FeatureSource | None:
    """None where it is unknown, as in a notebook: such a feature's columns are never cached."""
    module = feature.compute.__module__ or ""
    if module.startswith("wres.features."):
        return _bundled_source()
    return getattr(feature.compute, _OWN_SOURCE, None)


def note_source(features: Collection[Feature], module: ModuleType) -> None:
    """Record the module's code as it stands now, with the modules beside it and their declared files."""
    if not module.__file__:
        return
    path = Path(module.__file__).resolve()
    beside = modules_beside(path).values()
    # One feature may build on another, so each depends on the files of all.
    known = [*features, *(value for each in beside for value in vars(each).values())]
    declared = {file for each in known if isinstance(each, Feature) for file in each.files}
    files = sorted({path, *(Path(str(each.__file__)) for each in beside), *declared})
    source = FeatureSource(str(path), digest(files_digest(files), _bundled_source().digest))
    for feature in features:
        if source_of(feature) != _bundled_source():
            setattr(feature.compute, _OWN_SOURCE, source)


def modules_beside(path: Path) -> dict[str, ModuleType]:
    """The imported modules of the user's own, in the folder of this file."""
    return {
        name: module
        for name, module in [*sys.modules.items()]
        if (file := getattr(module, "__dict__", {}).get("__file__")) and _belongs_to(Path(file), path.parent)
    }


def _belongs_to(file: Path, folder: Path) -> bool:
    """Python, a virtual environment or a checkout of Wres inside the folder is not the user's code."""
    return (
        file.is_relative_to(folder)
        and not file.is_relative_to(PACKAGE)
        and not file.is_relative_to(sysconfig.get_path("stdlib"))
        and "site-packages" not in file.relative_to(folder).parts
        and file.is_file()
    )


def _bundled_source() -> FeatureSource:
    return FeatureSource(str(PACKAGE), code_digest("features", "page"))
