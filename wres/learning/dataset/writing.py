"""Writing a table as ARFF or CSV. Neither needs Java."""

import csv
import gzip
import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import IO

import numpy as np

from wres.core.escaping import csv_text
from wres.core.files import write_atomically
from wres.learning.dataset.table import Attribute, Origin, PageInfo, Table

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


# A page's site is not always its host, so folds by site need it. Weka skips comments.
_PAGE_COMMENT = "% wres-page-1 "
# In place of the identity columns: the page and the element of each row.
_ROWS_COMMENT = "% wres-rows-1 "
_BARE = re.compile(r"[A-Za-z0-9_.+-]+")
_ESCAPES = {code: f"\\{code:03o}" for code in (*range(32), 127)} | str.maketrans(
    {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
)


def arff_lines(table: Table, relation: str = "wres", *, identity: bool = True) -> Iterator[str]:
    """The class is last. Without `identity` the rows' origin is a comment, so Weka cannot learn from it."""
    for page in table.origin.pages if table.origin else ():
        yield _PAGE_COMMENT + json.dumps(asdict(page))
    if table.origin and not identity:
        yield _ROWS_COMMENT + json.dumps([table.origin.page.tolist(), table.origin.element.tolist()])
        table = replace(table, origin=None)
    yield f"@RELATION {_quote(relation)}"
    for name, kind in zip(IDENTITY, ("STRING", "STRING", "NUMERIC"), strict=True) if table.origin else ():
        yield f"@ATTRIBUTE {name} {kind}"
    yield from map(_declaration, (*table.attributes, Attribute(class_name(table), table.classes)))
    yield "@DATA"
    for row, cells in enumerate(cell_rows(table, _quote, missing="?")):
        yield ",".join(cells if table.weights is None else (*cells, f"{{{table.weights[row]}}}"))


def write_arff(table: Table, path: Path, relation: str = "wres", *, identity: bool = True) -> None:
    """In UTF-8; gzipped where the name ends in `.gz`."""
    lines = arff_lines(table, relation, identity=identity)
    content = "".join(f"{line}\n" for line in lines).encode(errors="replace")
    write_atomically(path, gzip.compress(content, mtime=0) if path.suffix.lower() == ".gz" else content)


def described_pages(text: str) -> Iterator[PageInfo]:
    for described in re.findall(rf"{_PAGE_COMMENT}([^\r\n]*)", text):
        with suppress(ValueError, TypeError):
            yield PageInfo(**json.loads(described))


def described_origin(text: str, rows: int) -> Origin | None:
    """From the comments of a file without identity columns. None if they do not fit its rows."""
    with suppress(ValueError, TypeError, OverflowError):
        [described] = re.findall(rf"{_ROWS_COMMENT}([^\r\n]*)", text)
        page, element = np.array(json.loads(described), dtype=np.int64)
        pages = tuple(described_pages(text))
        if page.shape == (rows,) and 0 <= page.min() <= page.max() < len(pages):
            return Origin(pages, page, element)
    return None


def _declaration(attribute: Attribute) -> str:
    kind = "NUMERIC" if attribute.values is None else "{" + ",".join(map(_quote, attribute.values)) + "}"
    return attribute.declaration or f"@ATTRIBUTE {_quote(attribute.name)} {kind}"


def _quote(text: str) -> str:
    return text if _BARE.fullmatch(text) else f"'{text.translate(_ESCAPES)}'"
