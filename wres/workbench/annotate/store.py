"""The folder of labelled pages, and the queue of those that wait. The browser never chooses a file name."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import unquote, urlsplit

from wres.core.errors import InputError
from wres.page.labels import Labels
from wres.page.page import Page
from wres.page.snapshot import SUFFIX, Snapshot, read_snapshot, write_snapshot

LONGEST_SLUG = 60


class AlreadySaved(Exception):
    """Saving would replace the file whose name this carries."""


@dataclass(frozen=True)
class SavedFile:
    name: str
    # Changes whenever the file does.
    revision: str


def page_address(url: str) -> str:
    """Without a fragment that names a place in the page; `#/films` and `#!films` name other pages."""
    return re.sub(r"#(?![/!]).*", "", url)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._addresses: dict[tuple[Path, int], str | None] = {}

    def addresses(self) -> set[str]:
        return set(self._files().values())

    def find(self, url: str) -> Snapshot | None:
        """The newest snapshot of that address."""
        paths = self._files_of(url)
        return read_snapshot(paths[-1]) if paths else None

    def save(self, page: Page, labels: Labels, if_exists: str, revision: str | None = None) -> SavedFile:
        """A file is replaced when the user says so, or when it is as the caller's `revision` left it."""
        paths = self._files_of(page.url)
        own = [path for path in paths if _revision(path) == revision]
        if if_exists == "keep-both" or not paths:
            path = free_name(self.folder, page.url, SUFFIX)
        elif own or if_exists == "replace":
            path = (own or paths)[-1]
        else:
            raise AlreadySaved(paths[-1].name)
        write_snapshot(Snapshot(path.stem, page, labels), path)
        return SavedFile(path.name, _revision(path))

    def _files_of(self, url: str) -> list[Path]:
        return [path for path, address in self._files().items() if address == page_address(url)]

    def _files(self) -> dict[Path, str]:
        """Each snapshot's address, oldest first. Users rename and copy files, so names say nothing."""
        paths = (path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file())
        versions = sorted(((path, path.stat().st_mtime_ns) for path in paths), key=lambda pair: pair[1])
        self._addresses = {
            version: self._addresses[version] if version in self._addresses else _address_in(version[0])
            for version in versions
        }
        return {path: address for (path, _), address in self._addresses.items() if address is not None}


def free_name(folder: Path, url: str, suffix: str) -> Path:
    names = (f"{slug(url)}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in map(folder.joinpath, names) if not (path.exists() or path.is_symlink()))


def _address_in(path: Path) -> str | None:
    """None for a file that cannot lend its labels: a broken or a masked one. It is left alone."""
    try:
        snapshot = read_snapshot(path)
    except InputError:
        return None
    return None if snapshot.masked else page_address(snapshot.page.url)


def slug(url: str) -> str:
    """Safe on any file system. The query, which may hold a secret, shows only in the hash."""
    parts = urlsplit(url)
    name = f"{parts.hostname}/{parts.path}" if parts.hostname else Path(parts.path).stem
    letters = unicodedata.normalize("NFKD", unquote(name)).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall(r"[a-z0-9]+", letters))[:LONGEST_SLUG].rstrip("-") or "page"
    return f"{words}-{hashlib.sha256(page_address(url).encode()).hexdigest()[:6]}"


def _revision(path: Path) -> str:
    return hashlib.sha256(path.name.encode() + path.read_bytes()).hexdigest()


@dataclass(frozen=True)
class Waiting:
    # Where the browser goes.
    url: str
    title: str = ""
    # The model's, in the page's best ranking. None where no model has looked.
    confidence: float | None = None
    # Where that leads, after redirects or by a saved page's `base`: the address that a snapshot bears.
    final_url: str | None = None

    @property
    def address(self) -> str:
        return page_address(self.final_url or self.url)


class Queue:
    def __init__(self, pages: Iterable[Waiting], store: Store) -> None:
        distinct = {page.address: page for page in pages}.values()
        self._pages = sorted(distinct, key=lambda page: 2.0 if page.confidence is None else page.confidence)
        self._store = store

    def first(self) -> Waiting | None:
        """Once all are saved, the first is opened to be looked over."""
        return next(iter(self.waiting() or self._pages), None)

    def waiting(self, after: str | None = None) -> list[Waiting]:
        """Those not saved yet, from the page at `after` round, so that a page can be passed over."""
        addresses = [page.address for page in self._pages]
        pages = self._pages
        if after is not None and page_address(after) in addresses:
            at = addresses.index(page_address(after))
            pages = pages[at + 1 :] + pages[:at]
        saved = self._store.addresses()
        return [page for page in pages if page.address not in saved]
