"""A table of examples: what ARFF stores, Weka learns from and a model is applied to."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The label of a test row whose class is not known.
UNLABELLED = -1


@dataclass(frozen=True)
class Attribute:
    name: str
    # The closed list of a nominal attribute; None for a numeric one.
    values: tuple[str, ...] | None = None
    # For a string, relational or weighted attribute of an ARFF file: its lines of the header.
    declaration: str | None = None
    # The strings, or the bags of rows as ARFF, that its cells count. They are data, and no part of a header.
    texts: tuple[str, ...] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class PageInfo:
    """A page that rows come from. `name` is its snapshot's."""

    name: str
    title: str
    url: str
    site: str
    ranking_type: str | None = None


@dataclass(frozen=True, eq=False)
class Origin:
    """Where each row comes from. None of this reaches a classifier."""

    pages: tuple[PageInfo, ...]
    # For each row: its page, as an index into `pages`, and its element in that page.
    page: NDArray[np.int64]
    element: NDArray[np.int64]

    @property
    def sites(self) -> NDArray[np.str_]:
        """The site of each row."""
        return np.array([page.site for page in self.pages], dtype=np.str_)[self.page]


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    attributes: tuple[Attribute, ...]
    # Rows x attributes. A nominal value is its index in the attribute's list; NaN is a missing value.
    values: NDArray[np.float64]
    classes: tuple[str, ...]
    # For each row, an index into `classes`. A test set may also have UNLABELLED.
    labels: NDArray[np.int64]
    origin: Origin | None = None
    # For each row. None where each counts once.
    weights: NDArray[np.float64] | None = None

    def __post_init__(self) -> None:
        if self.values.shape != (len(self.labels), len(self.attributes)):
            raise ValueError(
                f"{len(self.labels)} rows of {len(self.attributes)} attributes "
                f"cannot have values of shape {self.values.shape}"
            )

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"Table({len(self)} rows, {len(self.attributes)} attributes, {len(self.classes)} classes)"

    @property
    def class_counts(self) -> NDArray[np.int64]:
        return np.bincount(self.labels[self.labels != UNLABELLED], minlength=len(self.classes))

    def take(self, rows: NDArray[Any] | Sequence[int]) -> "Table":
        """The given rows (indices or flags), in that order."""
        chosen = np.asarray(rows) if len(rows) else np.empty(0, dtype=np.int64)
        origin = self.origin and Origin(
            self.origin.pages, self.origin.page[chosen], self.origin.element[chosen]
        )
        weights = None if self.weights is None else self.weights[chosen]
        return Table(self.attributes, self.values[chosen], self.classes, self.labels[chosen], origin, weights)

    def select(self, names: Sequence[str]) -> "Table":
        """The named attributes, in that order."""
        position = {attribute.name: index for index, attribute in enumerate(self.attributes)}
        chosen = [position[name] for name in names]
        attributes = tuple(self.attributes[index] for index in chosen)
        return replace(self, attributes=attributes, values=self.values[:, chosen])

    @cached_property
    def digest(self) -> str:
        """SHA-256 of all that a classifier sees: header, values, labels and weights, in order."""
        header: list[Any] = [
            [[attribute.name, attribute.values] for attribute in self.attributes],
            self.classes,
        ]
        header += [[each.declaration, each.texts] for each in self.attributes if each.declaration]
        # NaN has many bit patterns and zero has two.
        values = np.where(np.isnan(self.values), np.nan, self.values + 0.0)
        digest = hashlib.sha256(json.dumps(header).encode())
        digest.update(values.astype("<f8").tobytes())
        digest.update(self.labels.astype("<i8").tobytes())
        digest.update(b"" if self.weights is None else self.weights.astype("<f8").tobytes())
        return digest.hexdigest()
