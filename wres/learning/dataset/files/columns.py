"""The columns of a file as a table: which is the class, and which only say where a row comes from."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from wres.core.errors import InputError, suggestion
from wres.core.notes import note
from wres.learning.dataset.files.cells import IDENTITY
from wres.learning.dataset.table import Attribute, Origin, PageInfo, Table

_IDENTITY = tuple(name.lower() for name in IDENTITY)


@dataclass(frozen=True, eq=False)
class FileColumns:
    attributes: tuple[Attribute, ...]
    # As in a Table.
    values: np.ndarray
    weights: np.ndarray

    def table(self, path: Path, class_name: str | None = None, pages: Iterable[PageInfo] = ()) -> Table:
        """The class is the last column unless named. PageTitle, PageUrl and Index become the `origin`."""
        target = self._class_column(path, class_name)
        labelled = ~np.isnan(self.values[:, target])
        if left_out := (~labelled).sum():
            note(f"{path}: {left_out} rows without a class are left out.")
        values, weights = self.values[labelled], self.weights[labelled]
        others = {index: each for index, each in enumerate(self.attributes) if index != target}
        kept = [index for index, each in others.items() if each.name.lower() not in _IDENTITY]
        identity = {each.name.lower(): (each, values[:, i]) for i, each in others.items() if i not in kept}
        return Table(
            tuple(others[index] for index in kept),
            values[:, kept],
            self.attributes[target].values or (),
            values[:, target].astype(np.int64),
            _origin(identity, pages),
            weights if (weights != 1).any() else None,
        )

    def _class_column(self, path: Path, name: str | None) -> int:
        names = [each.name for each in self.attributes]
        if name is not None and name not in names:
            raise InputError(f"{path}: no attribute is named {name!r}. {suggestion(name, names)}")
        column = names.index(names[-1] if name is None else name)
        if self.attributes[column].values is None:
            cure = "Put a nominal class last" if name is None else "Name an attribute that lists its values"
            raise InputError(f"{path}: the class, {names[column]!r}, is not nominal. {cure}.")
        return column


def _origin(
    identity: dict[str, tuple[Attribute, np.ndarray]], described: Iterable[PageInfo]
) -> Origin | None:
    if "pageurl" not in identity:
        return None
    urls = _strings(*identity["pageurl"])
    titles = _strings(*identity["pagetitle"]) if "pagetitle" in identity else [""] * len(urls)
    numbers: dict[tuple[str, str], int] = {}
    page = [numbers.setdefault(key, len(numbers)) for key in zip(titles, urls, strict=True)]
    known = {(each.title, each.url): each for each in described}
    pages = tuple(known.get((title, url)) or PageInfo(url, title, url, _host(url)) for title, url in numbers)
    element = np.nan_to_num(identity["index"][1]) if "index" in identity else np.arange(len(urls))
    return Origin(pages, np.array(page, dtype=np.int64), element.clip(0, 2**53).astype(np.int64))


def _strings(attribute: Attribute, column: np.ndarray) -> list[str]:
    texts = dict(enumerate(attribute.values or attribute.texts or ()))
    return [texts.get(value, "") for value in column.tolist()]


def _host(url: str) -> str:
    with suppress(ValueError):
        return urlsplit(url).hostname or url
    return url
