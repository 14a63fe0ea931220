"""Which files are pages. Every command imports this, so it imports neither NumPy nor Playwright."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wres.core.destination import is_standard_output
from wres.core.errors import InputError, UsageError
from wres.core.limits import read_file

MARKUP_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".mhtml", ".mht")
PAGE_SUFFIXES = (*MARKUP_SUFFIXES, ".wres", ".warc")
# Browsers keep a page's parts in NAME_files, NAME-Dateien, NAME.files and so on, by language.
_PARTS_FOLDER = re.compile(
    r"(.+)[_.-](files|dateien|fichiers|archivos|arquivos|ficheiros|file|bestanden|filer|pliki|soubory|elemei"
    r"|tiedostot|dosyalar|datoteke|fitxers|failid|fails|bylos|fajlovi|fitxategiak)",
    re.IGNORECASE,
)


def suffix_of(path: Path) -> str:
    """In lower case, and the one before `.gz`."""
    return Path(path.name.lower().removesuffix(".gz") or "-").suffix


def page_name(path: Path) -> str:
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def page_of_parts_folder(folder: Path) -> str | None:
    """`Top films` for `Top films_files`; None for a folder that no browser made."""
    found = _PARTS_FOLDER.fullmatch(folder.name)
    return found[1] if found else None


def holds_only_snapshots(source: str) -> bool:
    """Whether the names tell that this file or folder needs no browser."""
    files = page_files(source) if os.path.isdir(source) else [source]
    return all(suffix_of(Path(file)) == ".wres" for file in files)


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
