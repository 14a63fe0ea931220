"""A table as cells of text, for ARFF and CSV alike."""

import csv
import math
from collections.abc import Callable, Iterator, Sequence
from typing import IO

import numpy as np

from wres.core.escaping import csv_text
from wres.learning.dataset.table import Table

# The thesis's three columns that lead from a row back to its element. They never reach a classifier.
IDENTITY = ("PageTitle", "PageUrl", "Index")


def class_name(table: Table) -> str:
    name, taken = "class", {attribute.name for attribute in table.attributes}
    while name in taken:
        name += "_"
    return name


def cell_rows(table: Table, text: Callable[[str], str], missing: str) -> Iterator[tuple[str, ...]]:
    """`text` makes a cell of a string. Numbers read back to the same bits."""

    def cells(column: np.ndarray, names: Sequence[str] | None = None) -> list[str]:
        distinct, index = np.unique(column, return_inverse=True)
        written = [
            missing if math.isnan(value) else _number(value) if names is None else text(names[int(value)])
            for value in distinct.tolist()
        ]
        return np.array(written, dtype=object)[index].tolist()

    columns = [
        cells(column, each.values or each.texts)
        for column, each in zip(table.values.T, table.attributes, strict=True)
    ]
    if origin := table.origin:
        titles, urls = [page.title for page in origin.pages], [page.url for page in origin.pages]
        columns = [cells(origin.page, titles), cells(origin.page, urls), cells(origin.element), *columns]
    return zip(*columns, cells(table.labels, table.classes), strict=True)


def _number(value: float) -> str:
    return repr(value + 0).removesuffix(".0").replace("inf", "Infinity")


def write_csv(table: Table, stream: IO[str]) -> None:
    header = [
        *(IDENTITY if table.origin else ()),
        *(each.name for each in table.attributes),
        class_name(table),
    ]
    writer = csv.writer(stream)
    writer.writerow(map(csv_text, header))
    writer.writerows(cell_rows(table, csv_text, missing=""))
