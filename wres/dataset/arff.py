"""Tables as ARFF, with the class last. The judge of what is written here is Weka's reader."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import arff as liac

from wres.core.files import atomic_path
from wres.dataset.arff_reader import PAGE_COMMENT, read_arff
from wres.dataset.arff_syntax import quote
from wres.dataset.cells import IDENTITY, cell_rows, class_name
from wres.dataset.table import Table

__all__ = ["arff_lines", "read_arff", "write_arff"]


class _Encoder(liac.ArffEncoder):
    """liac-arff with Weka's quoting: its own leaves braces and `?` bare, and escapes nothing in a name."""

    def _encode_relation(self, name: str) -> str:
        return f"@RELATION {quote(name)}"

    def _encode_attribute(self, name: str, type_: str | list[str]) -> str:
        declared = type_ if isinstance(type_, str) else "{" + ",".join(map(quote, type_)) + "}"
        return f"@ATTRIBUTE {quote(name)} {declared}"


def arff_lines(table: Table, relation: str = "wres") -> Iterator[str]:
    declared: list[tuple[str, object]] = [
        *(zip(IDENTITY, ("STRING", "STRING", "NUMERIC"), strict=True) if table.origin else ()),
        *((each.name, "NUMERIC" if each.values is None else list(each.values)) for each in table.attributes),
        (class_name(table), list(table.classes)),
    ]
    # A page's site is not always its host, so folds by site need it. Weka skips comments.
    for page in table.origin.pages if table.origin else ():
        yield PAGE_COMMENT + json.dumps(asdict(page))
    yield from filter(None, _Encoder().iter_encode({"relation": relation, "attributes": declared}))
    yield from map(",".join, cell_rows(table, quote, missing="?"))


def write_arff(table: Table, path: Path, relation: str = "wres") -> None:
    """In UTF-8; gzipped where the name ends in `.gz`."""
    content = "".join(f"{line}\n" for line in arff_lines(table, relation)).encode(errors="replace")
    with atomic_path(path) as draft:
        draft.write_bytes(gzip.compress(content, mtime=0) if path.suffix.lower() == ".gz" else content)
