"""Pages saved as snapshots or as the thesis's JSON, which every command reads without a browser."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from wres.core.errors import InputError, UsageError
from wres.core.files import free_path, write_atomically
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.labelled import with_labels
from wres.loading.sources.loader import HasList, Loaded, Source, load_sources
from wres.page.snapshot import SUFFIX, Snapshot, write_snapshot
from wres.page.thesis.writer import thesis_json

_SUFFIXES = {"snapshot": SUFFIX, "thesis": ".json"}


def capture_pages(
    pages: Sequence[Source], out: Path, format: str | None, options: BrowserOptions, has_list: HasList
) -> Iterator[list[Path] | InputError]:
    """For each page the files that it gave. `out` is a folder or, for one page, a file."""
    format = format or ("thesis" if out.suffix.lower() == ".json" else "snapshot")
    if format not in _SUFFIXES:
        raise UsageError(f"{format!r} is not a format of pages. Choose snapshot or thesis.")
    named = out if out.suffix.lower() in _SUFFIXES.values() and not out.is_dir() else None
    if named and len(pages) > 1:
        raise UsageError(f"{out} holds one page, and {len(pages)} are named. Give -o a folder.")
    folder = out.parent if named else out
    for loaded in load_sources(pages, options, has_list=has_list):
        written = []
        try:
            for snapshot in _snapshots(loaded):
                # An earlier snapshot may hold labels, so a name that Wres chooses never replaces one.
                path, named = named or free_path(folder / f"{snapshot.name}{_SUFFIXES[format]}"), None
                if format == "thesis":
                    write_atomically(path, thesis_json(snapshot))
                else:
                    write_snapshot(snapshot, path)
                written.append(path)
            yield written
        except InputError as error:
            yield error


def _snapshots(loaded: Loaded) -> Iterator[Snapshot]:
    snapshot = loaded.required()
    yield with_labels(snapshot, Path(loaded.source))
    for following in loaded.rendered.following if loaded.rendered else ():
        yield replace(snapshot, page=following.page)
