"""Writing ARFF, which needs no Java. The judge of what is written here is Weka's reader."""

import gzip
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from wres.core.files import write_atomically
from wres.learning.dataset.files.cells import IDENTITY, cell_rows, class_name
from wres.learning.dataset.table import Attribute, PageInfo, Table

# A page's site is not always its host, so folds by site need it. Weka skips comments.
_PAGE_COMMENT = "% wres-page-1 "
_BARE = re.compile(r"[A-Za-z0-9_.+-]+")
_ESCAPES = {code: f"\\{code:03o}" for code in (*range(32), 127)} | str.maketrans(
    {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
)


def arff_lines(table: Table, relation: str = "wres") -> Iterator[str]:
    """The class is last."""
    for page in table.origin.pages if table.origin else ():
        yield _PAGE_COMMENT + json.dumps(asdict(page))
    yield f"@RELATION {_quote(relation)}"
    for name, kind in zip(IDENTITY, ("STRING", "STRING", "NUMERIC"), strict=True) if table.origin else ():
        yield f"@ATTRIBUTE {name} {kind}"
    yield from map(_declaration, (*table.attributes, Attribute(class_name(table), table.classes)))
    yield "@DATA"
    for row, cells in enumerate(cell_rows(table, _quote, missing="?")):
        yield ",".join(cells if table.weights is None else (*cells, f"{{{table.weights[row]}}}"))


def write_arff(table: Table, path: Path, relation: str = "wres") -> None:
    """In UTF-8; gzipped where the name ends in `.gz`."""
    content = "".join(f"{line}\n" for line in arff_lines(table, relation)).encode(errors="replace")
    write_atomically(path, gzip.compress(content, mtime=0) if path.suffix.lower() == ".gz" else content)


def described_pages(text: str) -> Iterator[PageInfo]:
    for described in re.findall(rf"{_PAGE_COMMENT}([^\r\n]*)", text):
        with suppress(ValueError, TypeError):
            yield PageInfo(**json.loads(described))


def _declaration(attribute: Attribute) -> str:
    kind = "NUMERIC" if attribute.values is None else "{" + ",".join(map(_quote, attribute.values)) + "}"
    return attribute.declaration or f"@ATTRIBUTE {_quote(attribute.name)} {kind}"


def _quote(text: str) -> str:
    return text if _BARE.fullmatch(text) else f"'{text.translate(_ESCAPES)}'"
