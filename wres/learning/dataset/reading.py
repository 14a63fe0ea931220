"""Reading a table from CSV or xlsx, and turning the columns of any file into a table."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from wres.core.errors import InputError, note, suggestion
from wres.core.sheets import Row
from wres.core.tables import TextTable, read_table
from wres.learning.dataset.table import UNLABELLED, Attribute, Origin, PageInfo, Table
from wres.learning.dataset.writing import IDENTITY

_NUMERIC_CLASS = "numeric, not nominal, and regression is not offered"
_IDENTITY = tuple(name.lower() for name in IDENTITY)


@dataclass(frozen=True, eq=False)
class FileColumns:
    attributes: tuple[Attribute, ...]
    # As in a Table.
    values: np.ndarray
    weights: np.ndarray

    def table(
        self,
        path: Path,
        class_name: str | None = None,
        pages: Iterable[PageInfo] = (),
        *,
        is_test: bool = False,
    ) -> Table:
        """The class is the last column unless named. PageTitle, PageUrl and Index become the `origin`.

        Only a test set keeps its rows without a class.
        """
        target = self._class_column(path, class_name)
        labelled = ~np.isnan(self.values[:, target]) | is_test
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
            np.nan_to_num(values[:, target], nan=UNLABELLED).astype(np.int64),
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
            kind = "not nominal" if self.attributes[column].texts is not None else _NUMERIC_CLASS
            raise InputError(f"{path}: the class, {names[column]!r}, is {kind}. {cure}.")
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
        note(f"{self.source.name}: column {column} {text}.")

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
        return self.nominal()

    def nominal(self) -> Attribute:
        spellings = Counter(word.lower() for word in self.words)
        if self.name not in IDENTITY and (
            alike := [word for word in self.words if spellings[word.lower()] > 1]
        ):
            self.note(f"has {alike[0]!r} in several letter cases, which count as different values")
        return Attribute(self.name, tuple(self.words))

    def as_class(self) -> Attribute:
        most = min(_MOST_CLASSES, max(20, len(self.cells) // 2))
        if self.marks and self.words:
            # A few recurring numbers, such as ratings, are labels.
            is_whole = all(re.fullmatch(r"[+-]?\d+([.,]0+)?", word) for word in self.words)
            if len(self.words) > max(2, min(most if is_whole else 10, len(self.cells) // 2)):
                raise InputError(
                    f"{self.source.name}: the class, {self.name!r}, is {_NUMERIC_CLASS}. "
                    "Name as 'class' a column of labels, or group the numbers into ranges."
                )
        if not 2 <= len(self.words) <= most:
            raise InputError(
                f"{self.source.name}: the class {self.name!r} has {len(self.words):,} different values in "
                f"{len(self.cells):,} rows. Name as 'class' a column with two or more recurring labels."
            )
        return self.nominal()


def read_csv(
    path: Path, class_name: str, chosen: Callable[[list[str]], list[str]] = list, like: Table | None = None
) -> Table:
    """`chosen` picks among the names of the other columns. A test set is read `like` its training table."""
    source = _test_file(path, class_name, like) if like else read_table(path, class_name)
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
        classes = Attribute(target.name, tuple(target.words))
        attributes = [
            each if each.values is None else Attribute(each.name, tuple(named[each.name].words))
            for each in like.attributes
            if each.name in named
        ]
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
    return conformed(file.table(path, is_test=True), like, path) if like else file.table(path)


def _test_file(path: Path, class_name: str, like: Table) -> TextTable:
    """A file that lacks the class gets an empty column for it."""
    source = read_table(path, like.attributes[0].name)
    # Headings match the dataset's in any letter case.
    names = {
        source.column(each.name): each.name for each in like.attributes if each.name not in source.header
    }
    source = replace(source, header=[names.get(at, name) for at, name in enumerate(source.header)])
    if source.column(class_name) is not None:
        return source
    note(f"{path} has no column {class_name!r}, so its rows are predicted but not scored.")
    rows = [Row(row.line, [*row.cells, ""]) for row in source.rows]
    return TextTable(source.name, [*source.header, class_name], rows)


def conformed(test: Table, train: Table, source: Path) -> Table:
    """A test set with the attributes of its training table, matched by name.

    A nominal value that training lacks is missing. A class that training lacks follows the known ones.
    """
    present = {each.name: each for each in test.attributes}
    for each in train.attributes:
        if each.name not in present:
            raise InputError(f"{source}: it lacks the dataset's column {each.name!r}. Add it.")
        theirs = present[each.name]
        if (each.values is None, each.texts is None) != (theirs.values is None, theirs.texts is None):
            raise InputError(
                f"{source}: {each.name!r} has another type than in the dataset. Make them agree."
            )
    test = test.select([each.name for each in train.attributes])
    attributes, values = list(test.attributes), test.values.copy()
    for at, known in enumerate(train.attributes):
        if known.values is not None:
            indices = np.array([*_indices(attributes[at].values or (), known.values), None], dtype=float)
            values[:, at] = indices[np.nan_to_num(values[:, at], nan=-1).astype(int)]
            attributes[at] = known
    classes, labels = list(train.classes), np.full(len(test), UNLABELLED)
    for label, index in enumerate(_indices(test.classes, train.classes)):
        if (rows := test.labels == label).any():
            labels[rows] = len(classes) if index is None else index
            classes += [test.classes[label]] if index is None else []
    return replace(test, attributes=tuple(attributes), values=values, classes=tuple(classes), labels=labels)


def _indices(values: Sequence[str], known: Sequence[str]) -> list[int | None]:
    """Where each value stands among the known ones, if need be in another letter case."""
    index = {each.lower(): at for at, each in enumerate(known)} | {each: at for at, each in enumerate(known)}
    return [index.get(value, index.get(value.lower())) for value in values]
