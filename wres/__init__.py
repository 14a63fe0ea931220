"""Wres finds the ranking on a web page and returns it as named, typed data.

Each name is imported on first use, so `import wres` costs nothing and starts nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wres.api import (
        Session,
        diff,
        entities,
        extract,
        extract_async,
        extract_many,
        inspect,
        make_recipe,
        merge,
        watch,
    )
    from wres.collection.compare.comparison import Change
    from wres.collection.compare.merging import MergedItem
    from wres.collection.compare.watching import Changes
    from wres.collection.crawling.crawler import Crawl, crawl
    from wres.core.errors import InputError, SetupError, UsageError, WresError
    from wres.extraction.overview import Overview
    from wres.extraction.recipe.file import Recipe
    from wres.extraction.results.extraction import Extraction, Failure, Item, Ranking, to_pandas
    from wres.loading.browser.options import BrowserOptions
    from wres.page.values.field import Field
    from wres.workbench.experiment.api import ExperimentRun, load_results, run_experiment

    __version__: str

__all__ = [
    "BrowserOptions",
    "Change",
    "Changes",
    "Crawl",
    "ExperimentRun",
    "Extraction",
    "Failure",
    "Field",
    "InputError",
    "Item",
    "MergedItem",
    "Overview",
    "Ranking",
    "Recipe",
    "Session",
    "SetupError",
    "UsageError",
    "WresError",
    "crawl",
    "diff",
    "entities",
    "extract",
    "extract_async",
    "extract_many",
    "inspect",
    "load_results",
    "make_recipe",
    "merge",
    "run_experiment",
    "to_pandas",
    "watch",
]

# Where the names are looked up, cheapest first. No module of the package may share a name with one of them.
_HOMES = (
    "core.errors",
    "api",
    "loading.browser.options",
    "page.values.field",
    "extraction.results.extraction",
    "collection.compare.merging",
    "collection.compare.watching",
    "extraction.recipe.file",
    "extraction.overview",
    "collection.crawling.crawler",
    "workbench.experiment.api",
)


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
