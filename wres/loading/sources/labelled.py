"""A folder of labelled pages: snapshots, the thesis's JSON, or saved pages with label files beside them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from wres.core.documents import parse_json
from wres.core.errors import UsageError
from wres.core.limits import read_file
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.files import MARKUP_SUFFIXES, page_files, page_name, suffix_of
from wres.loading.sources.loader import load_sources
from wres.page.labels.file import labels_from_json
from wres.page.snapshot import SUFFIX, Snapshot

# Offline, so that the same files always give the same table. Error pages are labelled too.
LABELLED_OPTIONS = BrowserOptions(offline=True, any_status=True)


def labelled_pages(folder: Path | str, options: BrowserOptions = LABELLED_OPTIONS) -> Iterator[Snapshot]:
    """By name. A file that cannot be read is raised, for a dataset with holes would mislead."""
    for loaded in load_sources(labelled_files(Path(folder)), options):
        yield with_labels(loaded.required(), Path(loaded.source))


def labelled_files(folder: Path) -> list[Path]:
    """Without saved pages that have no label file, or that stand beside their own snapshot."""
    if not folder.is_dir():
        raise UsageError(f"{folder}: no such folder. Give a folder of labelled pages.")
    paths = [Path(file) for file in page_files(str(folder))]
    measured = {path.with_name(page_name(path)) for path in paths if suffix_of(path) in (SUFFIX, ".json")}
    usable = [
        path
        for path in paths
        if suffix_of(path) in (SUFFIX, ".json")
        or (label_file_of(path) and path.with_name(page_name(path)) not in measured)
    ]
    if not usable:
        raise UsageError(
            f"{folder}: no labelled pages. It must hold snapshots, "
            "or saved pages with a NAME.json label file."
        )
    return usable


def label_file_of(path: Path) -> Path | None:
    if suffix_of(path) not in MARKUP_SUFFIXES:
        return None
    label_file = path.with_name(f"{page_name(path)}.json")
    return label_file if os.path.isfile(label_file) else None


def with_labels(snapshot: Snapshot, path: Path) -> Snapshot:
    """With the labels and the address from the label file beside `path`, if there is one."""
    if (label_file := label_file_of(path)) is None:
        return snapshot
    document = parse_json(read_file(label_file), f"{label_file}: broken label file")
    page = snapshot.page
    labels = labels_from_json(page, document, str(label_file))
    if isinstance(url := document.get("url"), str) and url:
        page = replace(page, url=url, meta={**page.meta, "address": url})
    return replace(snapshot, page=page, labels=labels)
