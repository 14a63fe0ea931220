"""Parsed ARFF files, so that a repeated run does not spend its few seconds on reading."""

import hashlib
import json
import zipfile
from contextlib import suppress
from dataclasses import asdict, astuple
from pathlib import Path

import numpy as np

from wres.core.files import atomic_path, cache_folder
from wres.dataset.arff import read_arff
from wres.dataset.table import Attribute, Origin, PageInfo, Table
from wres.experiment.digests import code_digest


def cached_arff(path: Path) -> Table:
    if not path.is_file():
        return read_arff(path)
    key = hashlib.sha256(code_digest("dataset").encode() + path.read_bytes()).hexdigest()[:32]
    stored = cache_folder() / "tables-1" / f"{key}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return _read(stored)
    table = read_arff(path)
    with suppress(OSError):
        _write(table, stored)
    return table


def _write(table: Table, path: Path) -> None:
    origin = table.origin
    pages = origin and [asdict(page) for page in origin.pages]
    header = json.dumps([[astuple(each) for each in table.attributes], table.classes, pages])
    places = np.array([origin.page, origin.element] if origin else [])
    with atomic_path(path) as draft, draft.open("wb") as file:
        np.savez(file, header=header, values=table.values, labels=table.labels, places=places)


def _read(path: Path) -> Table:
    with np.load(path) as stored:
        declared, classes, pages = json.loads(str(stored["header"]))
        attributes = tuple(
            Attribute(name, None if values is None else tuple(values)) for name, values in declared
        )
        origin = Origin(tuple(PageInfo(**page) for page in pages), *stored["places"]) if pages else None
        return Table(attributes, stored["values"], tuple(classes), stored["labels"], origin)
