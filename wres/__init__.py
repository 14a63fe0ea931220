"""Wres finds the ranking on a web page and returns it as named, typed data.

Each name is imported on first use, so `import wres` costs nothing and starts nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wres.browser.options import BrowserOptions
    from wres.core.errors import InputError, SetupError, UsageError, WresError
    from wres.entities.field import Field
    from wres.output.extraction import Extraction, Failure, Item, Ranking, to_pandas
    from wres.pipeline import extract, extract_async, extract_many

    __version__: str

__all__ = [
    "BrowserOptions",
    "Extraction",
    "Failure",
    "Field",
    "InputError",
    "Item",
    "Ranking",
    "SetupError",
    "UsageError",
    "WresError",
    "extract",
    "extract_async",
    "extract_many",
    "to_pandas",
]

# The cheapest first.
_HOMES = ("core.errors", "browser.options", "entities.field", "output.extraction", "pipeline")


if not TYPE_CHECKING:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version("wres")
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"wres.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module 'wres' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
