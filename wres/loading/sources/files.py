"""Which files are pages, and which of them need no browser."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from wres.core.destination import is_standard_output
from wres.core.documents import parse_json
from wres.core.errors import InputError, UsageError
from wres.core.limits import read_file
from wres.loading.browser.saved import page_of_parts_folder
from wres.page.snapshot import SUFFIX, Snapshot, snapshot_from_json
from wres.page.thesis.reader import is_thesis_json, snapshot_from_thesis

MARKUP_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".mhtml", ".mht")
PAGE_SUFFIXES = (*MARKUP_SUFFIXES, SUFFIX, ".warc")
# In any Unicode encoding, with or without its mark.
_JSON_START = re.compile(rb'[\xef\xbb\xbf\xfe\xff\0\s]*\{[\0\s]*"')


def suffix_of(path: Path) -> str:
    """In lower case, and the one before `.gz`."""
    return Path(path.name.lower().removesuffix(".gz") or "-").suffix


def page_name(path: Path) -> str:
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def page_files(folder: str) -> list[str]:
    """The pages in and below a folder, `2` before `10`, without hidden files or a saved page's parts."""
    found: list[str] = []
    for parent, folders, names in os.walk(folder):
        pages = [name for name in names if not name.startswith(".") and _is_page(Path(parent, name))]
        stems = {page_name(Path(name)) for name in pages}
        folders[:] = [
            f for f in folders if not f.startswith(".") and page_of_parts_folder(Path(f)) not in stems
        ]
        found += [os.path.join(parent, name) for name in pages]
    return sorted(found, key=_natural_order)


def _natural_order(path: str) -> list[Any]:
    pieces = re.split(r"([0-9]+)", path)
    return [[int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], path]


def _is_page(path: Path) -> bool:
    if suffix_of(path) != ".json":
        return suffix_of(path) in PAGE_SUFFIXES
    # Label files and results are JSON too.
    try:
        return path.is_file() and b'"nodeType"' in read_file(path).replace(b"\0", b"")
    except InputError:
        return False


def stored_snapshot(content: bytes, path: Path, name: str) -> Snapshot | None:
    """The page in a snapshot or in the thesis's JSON. None for markup, which must be rendered."""
    if suffix_of(path) not in (SUFFIX, ".json") and not _JSON_START.match(content):
        return None
    what = "snapshot" if suffix_of(path) != ".json" else "JSON file"
    # In the thesis's form a page as deep as Chromium builds them is nested a thousand times.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 2000))
    document = parse_json(content, f"{path}: broken {what}")
    if is_thesis_json(document):
        return snapshot_from_thesis(document, path, name)
    return replace(snapshot_from_json(document, path), name=name)


def check_not_an_input(out: Path, inputs: Iterable[str | Path]) -> None:
    """Under whatever name: a link, another spelling of the path, standard input, or a page in a folder."""
    if is_standard_output(out) or not os.path.isfile(out):
        return
    for name in inputs:
        paths = ["/dev/stdin" if name == "-" else name]
        if os.path.isdir(name) and out.resolve().is_relative_to(Path(name).resolve()):
            paths += page_files(str(name))
        if any(os.path.isfile(path) and out.samefile(path) for path in paths):
            raise UsageError(f"{out}: it is also an input, and would be lost. Name another file with -o.")
