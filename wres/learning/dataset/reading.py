"""Reading a table from CSV or xlsx, and turning the columns of any file into a table."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from wres.core.errors import InputError, suggestion
from wres.core.escaping import printable
from wres.core.notes import note
from wres.core.tables import TextTable, read_table
from wres.learning.dataset.table import Attribute, Origin, PageInfo, Table
from wres.learning.dataset.writing import IDENTITY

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


_MISSING = {"", "?"}
_MISSING_NUMBER = {*_MISSING, "na", "n/a", "#n/a", "nan", "null"}
_NUMBER = r"[+-]?(?=[.,]?\d)(\d*|[1-9]\d?\d?({group}\d\d\d)+)({mark}\d*)?([eE][+-]?\d\d?\d?)?"
# By the decimal mark. The other mark parts the thousands.
_NUMBERS = {
    ".": re.compile(_NUMBER.format(mark=r"\.", group=","), re.ASCII),
    ",": re.compile(_NUMBER.format(mark=",", group=r"\."), re.ASCII),
}
_MOST_CLASSES = 500


@dataclass(frozen=True)
class _TextColumn:
    source: TextTable
    at: int

    @property
    def name(self) -> str:
        return self.source.header[self.at]

    @cached_property
    def cells(self) -> list[str]:
        return [row.cells[self.at] for row in self.source.rows]

    @cached_property
    def words(self) -> list[str]:
        """The different cells, in the order in which they first stand."""
        return [cell for cell in dict.fromkeys(self.cells) if cell not in _MISSING]

    @cached_property
    def misfits(self) -> dict[str, list[str]]:
        """By decimal mark, the cells that are no numbers."""
        given = [cell for cell in self.words if cell.lower() not in _MISSING_NUMBER]
        return {mark: [cell for cell in given if not form.fullmatch(cell)] for mark, form in _NUMBERS.items()}

    @property
    def marks(self) -> list[str]:
        return [mark for mark, misfits in self.misfits.items() if not misfits]

    def fault(self, cell: str, cause: str) -> InputError:
        line = self.source.rows[self.cells.index(cell)].line
        return InputError(f"{self.source.name}: line {line}, column {self.name!r}: {cell[:40]!r} {cause}.")

    def note(self, text: str) -> None:
        column = repr(self.name) if self.name else self.at + 1
        logging.getLogger("wres").warning(printable(f"note: {self.source.name}: column {column} {text}."))

    def as_numbers(self, marks_of_file: set[str]) -> list[float]:
        if not self.marks:
            cell = min(self.misfits.values(), key=len)[0]
            raise self.fault(cell, "is no number like the others. Correct it, or write ? for a missing value")
        marks = [mark for mark in self.marks if mark in marks_of_file] or self.marks
        if len(marks) > 1 and (unclear := [cell for cell in self.words if "," in cell]):
            raise self.fault(
                unclear[0], "may have a decimal comma or a thousands comma. Write numbers as 1234.5"
            )
        plain = str.maketrans({",": "" if marks[0] == "." else ".", ".": "." if marks[0] == "." else ""})
        return [
            np.nan if cell.lower() in _MISSING_NUMBER else float(cell.translate(plain)) for cell in self.cells
        ]

    def as_indices(self, values: Sequence[str]) -> list[float]:
        index = {value: at for at, value in enumerate(values)}
        return [index.get(cell, np.nan) for cell in self.cells]

    def attribute(self) -> Attribute:
        # Among many numbers, a word is a slip of the hand.
        if self.marks or min(map(len, self.misfits.values())) <= len(self.words) / 10:
            return Attribute(self.name)
        if len(self.words) > max(10, len(self.cells) / 2) and self.name not in IDENTITY:
            self.note(f"has {len(self.words):,} different texts, each a value of its own. Add it to 'ignore'")
        return self.nominal()

    def nominal(self) -> Attribute:
        spellings = Counter(word.lower() for word in self.words)
        if self.name not in IDENTITY and (
            alike := [word for word in self.words if spellings[word.lower()] > 1]
        ):
            self.note(f"has {alike[0]!r} in several letter cases, which count as different values")
        return Attribute(self.name, tuple(self.words))

    def as_class(self) -> Attribute:
        if not 2 <= len(self.words) <= min(_MOST_CLASSES, max(20, len(self.cells) // 2)):
            raise InputError(
                f"{self.source.name}: the class {self.name!r} has {len(self.words):,} different values in "
                f"{len(self.cells):,} rows. Name as 'class' a column with two or more recurring labels."
            )
        return self.nominal()


def read_csv(
    path: Path, class_name: str, chosen: Callable[[list[str]], list[str]] = list, like: Table | None = None
) -> Table:
    """`chosen` picks among the names of the other columns. A test set is read `like` its training table."""
    source = read_table(path, class_name)
    columns = [_TextColumn(source, at) for at in range(len(source.header))]
    if twice := [name for name, times in Counter(source.header).items() if name and times > 1]:
        raise InputError(f"{source.name}: two columns are named {twice[0]!r}. Rename one.")
    exact = class_name in source.header
    target = columns.pop(source.header.index(class_name) if exact else source.column(class_name) or 0)
    for column in columns:
        if column.words and not column.name:
            column.note("has no name, as a row index has, and is left out")
    named = {column.name: column for column in columns if column.name}
    identity = [named.pop(name).attribute() for name in IDENTITY if name in named]
    if like:
        attributes, classes = list(like.attributes), Attribute(target.name, like.classes)
        if absent := [each.name for each in attributes if each.name not in named]:
            raise InputError(f"{source.name}: it lacks the dataset's column {absent[0]!r}. Add it.")
        if unknown := [word for word in target.words if word not in like.classes]:
            raise target.fault(unknown[0], "is no class of the training data. Correct it, or remove the row")
    else:
        classes, attributes = target.as_class(), [named[name].attribute() for name in chosen(list(named))]
    by_name = {column.name: column for column in (*columns, target)}
    pairs = [(each, by_name[each.name]) for each in (*identity, *attributes, classes)]
    marks = {column.marks[0] for each, column in pairs if each.values is None and len(column.marks) == 1}
    values = [
        column.as_numbers(marks) if each.values is None else column.as_indices(each.values)
        for each, column in pairs
    ]
    file = FileColumns(tuple(each for each, _ in pairs), np.array(values).T, np.ones(len(source.rows)))
    return file.table(path)
