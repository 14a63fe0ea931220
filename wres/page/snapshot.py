"""The snapshot file (`.wres`): a page and its labels, as gzipped JSON."""

import gzip
import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from wres.core.errors import InputError
from wres.core.files import write_atomically
from wres.page.columns import page_from_columns, page_to_columns
from wres.page.labels import Labels
from wres.page.page import Page

SUFFIX = ".wres"
FORMAT = "wres-snapshot"
VERSION = 1

_LABELS = TypeAdapter(Labels)


@dataclass(frozen=True)
class Snapshot:
    name: str
    page: Page
    labels: Labels = field(default_factory=Labels)
    masked: bool = False

    @property
    def site(self) -> str:
        return self.labels.site or urlsplit(self.page.url).hostname or self.name


def write_snapshot(snapshot: Snapshot, path: Path) -> None:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "masked": snapshot.masked,
        "labels": _LABELS.dump_python(snapshot.labels, mode="json", exclude_defaults=True),
        "page": page_to_columns(snapshot.page),
    }
    # No time stamp, so that the same page gives the same bytes.
    write_atomically(path, gzip.compress(json.dumps(document, separators=(",", ":")).encode(), mtime=0))


def read_snapshot(path: Path) -> Snapshot:
    try:
        content = path.read_bytes()
        document = json.loads(gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file", kind="not-found") from None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise _broken(path, error) from None
    return snapshot_from_json(document, path)


def snapshot_from_json(document: Any, path: Path) -> Snapshot:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path}: not a Wres snapshot. Make one with `wres capture`.")
    if document.get("version") != VERSION:
        raise InputError(
            f"{path}: snapshot version {document.get('version')} is unknown to this Wres, "
            f"which reads version {VERSION}. Upgrade Wres."
        )
    try:
        page = page_from_columns(document["page"])
        labels = _LABELS.validate_python(document["labels"])
        _check_labels(page, labels)
    except (ValueError, KeyError, IndexError, TypeError, AttributeError, OverflowError) as error:
        raise _broken(path, error) from None
    return Snapshot(path.stem, page, labels, bool(document.get("masked")))


def _check_labels(page: Page, labels: Labels) -> None:
    if (ranking := labels.ranking) is None:
        return
    elements = [ranking.region, ranking.title, ranking.item_region]
    for item in ranking.items:
        elements += [*item.elements, item.title, item.description, item.thumbnail, *item.fields.values()]
    if not all(element is None or 0 <= element < len(page) for element in elements):
        raise ValueError("a label names an element that the page does not have")


def _broken(path: Path, error: Exception) -> InputError:
    cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).splitlines()[0]
    return InputError(f"{path}: broken snapshot ({cause}). Capture the page again with `wres capture`.")
