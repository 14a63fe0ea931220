"""A user's own features: from a Python file, or from an entry point in the group `wres.features`."""

import hashlib
import sys
import traceback
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from wres.core.errors import UsageError, WresError
from wres.features.fingerprint import modules_beside, note_source
from wres.features.registry import FeatureError, FeatureSet, features_in

ENTRY_POINT_GROUP = "wres.features"

# The modules that feature files have imported from beside them.
_helpers: set[str] = set()


def load_own_features(reference: str, base: Path = Path(), name: str | None = None) -> FeatureSet:
    """`reference` is a `.py` file, relative to `base`, or an entry point that names a module.

    The set is called `name`, or else after the file or entry point.
    """
    try:
        module = (
            _run_file((base / reference).resolve()) if reference.endswith(".py") else _entry_point(reference)
        )
    except WresError:
        raise
    except Exception as error:
        raise FeatureError(
            f"{reference} cannot be loaded: {_describe(error, reference)}. Correct it."
        ) from error
    if not (features := features_in([module])):
        raise UsageError(f'{reference} declares no feature. Put @feature("FAMILY") above a function.')
    note_source(features, module)
    return FeatureSet(name or Path(reference).name.removesuffix(".py"), features)


def _run_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise UsageError(f"{path}: no such feature file. `wres-exp new` writes one to start from.")
    module = ModuleType(f"wres_own_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    # A notebook loads the file again after an edit, which may have been in a helper.
    while _helpers:
        sys.modules.pop(_helpers.pop(), None)
    imported = set(sys.modules)
    # Not through importlib, whose bytecode cache misses an edit made within the same second.
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    _helpers.update(modules_beside(path).keys() - imported)
    return module


def _entry_point(name: str) -> ModuleType:
    points = entry_points(group=ENTRY_POINT_GROUP)
    if name not in points.names:
        installed = (
            f"Installed: {', '.join(sorted(points.names))}." if points else "Install the package that has it."
        )
        raise UsageError(
            f"{name!r} is neither a .py file nor an entry point in {ENTRY_POINT_GROUP}. {installed}"
        )
    if not isinstance(module := points[name].load(), ModuleType):
        raise UsageError(f"entry point {name} names {points[name].value}. Make it name a module.")
    return module


def _describe(error: Exception, reference: str) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename).name == Path(reference).name]
    return " ".join(f"{type(error).__name__}: {error}{f' (line {lines[-1]})' if lines else ''}".split())
