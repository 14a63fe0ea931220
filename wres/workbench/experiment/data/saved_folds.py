"""Folds as a file, so that other people and other tools can test on the very same rows."""

import gzip
import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from wres.core.errors import InputError, UsageError
from wres.core.files import write_atomically
from wres.core.limits import read_file
from wres.learning.dataset.folds import Rows, Split
from wres.learning.dataset.table import Table

FORMAT = "wres-folds"
VERSION = 1
# Unzipped. Ten folds of a million rows take 70 MB for each draw.
_MAX_BYTES = 2**30


Draws = Sequence[tuple[Table, Sequence[Split]]]


def write_folds(path: Path, draws: Draws, balanced_draws: Draws = ()) -> None:
    """`balanced_draws` are the folds of the tables that `freeze` writes, where those have other rows."""

    def written(given: Draws) -> list[dict[str, object]]:
        return [
            {
                "rows": len(table),
                "labelsHash": _labels_hash(table),
                "folds": [{"train": split.train.tolist(), "test": split.test.tolist()} for split in folds],
            }
            for table, folds in given
        ]

    document = {"format": FORMAT, "version": VERSION, "draws": written(draws)}
    document["balancedDraws"] = written(balanced_draws)
    write_atomically(path, gzip.compress(json.dumps(document, separators=(",", ":")).encode(), mtime=0))


def predates_training_only_default(path: Path) -> bool:
    """Such a file holds folds of balanced rows, unless its spec says `trainingOnly`."""
    with _document(path) as document:
        return "balancedDraws" not in document


def read_folds(path: Path, tables: Sequence[Table]) -> list[list[Split]]:
    """The folds of each draw."""
    with _document(path) as document:
        for draws in (document["draws"], document.get("balancedDraws", [])):
            if [draw["labelsHash"] for draw in draws] == [_labels_hash(table) for table in tables]:
                return [
                    [_split(fold, len(table)) for fold in draw["folds"]]
                    for draw, table in zip(draws, tables, strict=True)
                ]
    raise UsageError(
        f"{path}: these folds were cut for other rows. "
        "Use the dataset and the balance of the spec that they were saved from."
    )


@contextmanager
def _document(path: Path) -> Iterator[Any]:
    try:
        document = json.loads(read_file(path, _MAX_BYTES))
        if (document["format"], document["version"]) != (FORMAT, VERSION):
            raise ValueError(f"not {FORMAT}, version {VERSION}")
        yield document
    except InputError as error:
        raise UsageError(str(error)) from None
    except (ValueError, KeyError, TypeError, OverflowError) as error:
        raise UsageError(f"{path}: broken folds ({error}). Write them again with `wres-exp folds`.") from None


def _split(fold: dict[str, list[int]], rows: int) -> Split:
    split = Split(_rows(fold["train"], rows), _rows(fold["test"], rows))
    if np.isin(split.test, split.train).any():
        raise ValueError("a row is on both sides of a fold")
    return split


def _rows(numbers: list[int], rows: int) -> Rows:
    chosen = np.array(numbers, dtype=np.int64)
    if chosen.ndim != 1 or not len(chosen) or chosen.min() < 0 or chosen.max() >= rows:
        raise ValueError("a fold is empty, or names a row that the table does not have")
    return chosen


def _labels_hash(table: Table) -> str:
    return hashlib.sha256(table.labels.astype("<i8").tobytes()).hexdigest()
