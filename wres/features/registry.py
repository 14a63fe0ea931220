"""What a feature is: a named function from a page to one value an element."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError
from wres.page.page import Page, per_page

Column = NDArray[Any]
BOOLEAN = ("false", "true")
# A nominal feature that lists this value gets it in place of any value that it does not list.
OTHER = "other"


class FeatureError(UsageError):
    """A feature threw, or returned something that is not a column."""

    kind = "feature"


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    family: str
    compute: Callable[[Page], Column]
    # The closed list of a nominal feature; None for a numeric one.
    values: tuple[str, ...] | None = None
    # The files and folders that it reads.
    files: tuple[Path, ...] = ()
    description: str = ""

    def __call__(self, page: Page) -> Column:
        """What the function returns, so that one feature can build on another."""
        # A copy, since the function may keep its result for the page.
        return copy(self.compute(page))

    def column(self, page: Page) -> NDArray[np.float64]:
        """One number an element: a nominal value is its index, and NaN is a missing value."""
        try:
            result = np.asarray(self.compute(page))
        except Exception as error:
            raise self._fault(page, f"raised {type(error).__name__}: {error}") from error
        if result.shape != (len(page),):
            raise self._fault(
                page, f"returned shape {result.shape}, not one value for each of {len(page)} elements"
            )
        if result.dtype.kind not in "biuf":
            return self._indices(page, result.tolist())
        column = result.astype(np.float64)
        if np.isinf(column).any():
            raise self._fault(page, "returned an infinite value (NaN stands for a missing one)")
        if self.values and not np.isin(column[~np.isnan(column)], np.arange(len(self.values))).all():
            raise self._fault(page, "returned a number that is no index into its `values`")
        return column

    def _indices(self, page: Page, words: list[Any]) -> NDArray[np.float64]:
        if self.values is None or not all(word is None or isinstance(word, str) for word in words):
            raise self._fault(page, "returned neither numbers nor words that `@feature(values=[...])` lists")
        index: dict[str | None, float] = {value: position for position, value in enumerate(self.values)}
        index[None] = np.nan
        if OTHER not in index and (unlisted := set(words) - index.keys()):
            raise self._fault(page, f"returned {min(unlisted)!r}, which its `values` do not list")
        return np.array([index[word if word in index else OTHER] for word in words], dtype=np.float64)

    def _fault(self, page: Page, cause: str) -> FeatureError:
        code = getattr(getattr(self.compute, "__wrapped__", self.compute), "__code__", None)
        place = f" at {code.co_filename}:{code.co_firstlineno}" if code else ""
        return FeatureError(
            f"feature {self.name} on page {page.url} {' '.join(cause.split())}. Correct it{place}."
        )


def feature(
    family: str,
    *,
    values: Sequence[str] | None = None,
    name: str | None = None,
    files: str | Path | Iterable[str | Path] = (),
    description: str | None = None,
) -> Callable[[Callable[[Page], Column]], Feature]:
    """Declare a feature. With `values` it is nominal, and returns those words or their indices.

    `files` are the files or folders that it reads, relative to its own file. An edit there voids its columns.
    `name` and `description` are by default the function's name and docstring.
    """
    if not isinstance(family, str):
        raise UsageError('@feature needs the name of a family. Write, for example, @feature("visual").')

    def declare(compute: Callable[[Page], Column]) -> Feature:
        listed = None if values is None else tuple(dict.fromkeys(map(str, values)))
        called = name or compute.__name__
        read = _declared_files(called, compute, files)
        described = " ".join((description or compute.__doc__ or "").split())
        return Feature(called, family, per_page(compute), listed, read, described)

    return declare


def _declared_files(
    name: str, compute: Callable[[Page], Column], files: str | Path | Iterable[str | Path]
) -> tuple[Path, ...]:
    paths = []
    for file in [files] if isinstance(files, str | Path) else files:
        source = Path(inspect.getfile(inspect.unwrap(compute)))
        # A notebook's cell has no file, so there the working folder counts.
        paths.append((source.parent if source.is_file() else Path.cwd()) / Path(file).expanduser())
        if not paths[-1].exists():
            raise UsageError(
                f"feature {name} declares {paths[-1]}, which does not exist. "
                "Give its path from the folder of the feature's own file."
            )
    return tuple(paths)


@dataclass(frozen=True)
class FeatureSet:
    name: str
    features: tuple[Feature, ...]

    def __post_init__(self) -> None:
        if len(set(self.names)) < len(self):
            twice = next(name for name in self.names if self.names.count(name) > 1)
            raise UsageError(f"feature set {self.name} has two features named {twice}. Rename one.")

    def __len__(self) -> int:
        return len(self.features)

    def __iter__(self) -> Iterator[Feature]:
        return iter(self.features)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self)

    @property
    def families(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(feature.family for feature in self))

    def plus(self, other: "FeatureSet") -> "FeatureSet":
        return FeatureSet(f"{self.name}+{other.name}", tuple(dict.fromkeys((*self, *other))))

    def without(self, name: str) -> "FeatureSet":
        """Without one family or one feature."""
        kept = tuple(feature for feature in self if name not in (feature.family, feature.name))
        return FeatureSet(f"{self.name}-{name}", kept)

    def matrix(self, page: Page) -> NDArray[np.float64]:
        """Elements x features, hidden elements too."""
        return np.column_stack([feature.column(page) for feature in self])


def features_in(modules: Iterable[ModuleType]) -> tuple[Feature, ...]:
    """The features that each module lists as `FEATURES`, or else those that it defines, in their order."""
    found: list[Feature] = []
    for module in modules:
        found += getattr(module, "FEATURES", None) or [
            value
            for value in vars(module).values()
            if isinstance(value, Feature) and value.compute.__module__ == module.__name__
        ]
    return tuple(dict.fromkeys(found))
