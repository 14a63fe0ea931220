"""The snapshot file (`.wres`): a page and its labels, as gzipped JSON."""

import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from wres.core.errors import InputError, malformed
from wres.core.files import write_atomically
from wres.core.limits import read_file
from wres.page.labels import Labels
from wres.page.page import Page
from wres.page.snapshot.columns import page_from_columns, page_to_columns
from wres.page.thesis.labels import marks_of

SUFFIX = ".wres"
FORMAT = "wres-snapshot"
VERSION = 1

_CAPTURE_AGAIN = "Capture the page again with `wres capture`."
_LABELS = TypeAdapter(Labels)


@dataclass(frozen=True)
class Snapshot:
    name: str
    page: Page
    labels: Labels = field(default_factory=Labels)
    masked: bool = False
    # The features of its list's columns, computed before masking. See `roles.examples`.
    columns: Mapping[str, Any] = field(default_factory=dict)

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
        **({"columns": snapshot.columns} if snapshot.columns else {}),
    }
    # No time stamp, so that the same page gives the same bytes.
    write_atomically(path, gzip.compress(json.dumps(document, separators=(",", ":")).encode(), mtime=0))


def read_snapshot(path: Path) -> Snapshot:
    with malformed(f"{path}: broken snapshot", _CAPTURE_AGAIN):
        return snapshot_from_json(json.loads(read_file(path)), path)


def snapshot_from_json(document: Any, path: Path) -> Snapshot:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path}: not a Wres snapshot. Make one with `wres capture`.")
    if document.get("version") != VERSION:
        raise InputError(
            f"{path}: snapshot version {document.get('version')} is unknown to this Wres, "
            f"which reads version {VERSION}. Upgrade Wres."
        )
    with malformed(f"{path}: broken snapshot", _CAPTURE_AGAIN):
        page = page_from_columns(document["page"])
        labels = _LABELS.validate_python(document["labels"])
        if not all(0 <= element < len(page) for element in marks_of(labels.ranking)):
            raise ValueError("a label names an element that the page does not have")
        columns = dict(document.get("columns", {}))
    return Snapshot(path.stem, page, labels, bool(document.get("masked")), columns)
