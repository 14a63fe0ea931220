"""`wres capture`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from wres.browser.options import BrowserOptions
from wres.cli.batch import Batch, Sources
from wres.cli.browser_options import with_browser_options
from wres.core.errors import InputError, UsageError
from wres.core.files import write_atomically
from wres.output.escaping import printable
from wres.page.snapshot import SUFFIX, Snapshot, write_snapshot
from wres.page.thesis_writer import thesis_json
from wres.sources.labelled import with_labels
from wres.sources.loader import Loaded, expand_folders, load_sources

_SUFFIXES = {"snapshot": SUFFIX, "thesis": ".json"}


@with_browser_options()
def capture(
    sources: Sources,
    options: BrowserOptions,
    out: Annotated[
        Path,
        typer.Option(
            "--out", "-o", metavar="PATH", help="A folder; for one page also FILE.wres or FILE.json."
        ),
    ] = Path(),
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="snapshot, or thesis for the thesis's JSON."),
    ] = None,
) -> None:
    """Measure pages and save them as snapshots, which every command reads without a browser."""
    format = format or ("thesis" if out.suffix.lower() == ".json" else "snapshot")
    if format not in _SUFFIXES:
        raise UsageError(f"{format!r} is not a format of pages. Choose snapshot or thesis.")
    pages = expand_folders(sources)
    named = out if out.suffix.lower() in _SUFFIXES.values() and not out.is_dir() else None
    if named and len(pages) > 1:
        raise UsageError(f"{out} holds one page, and {len(pages)} are named. Give -o a folder.")
    folder = out.parent if named else out
    with Batch("Capturing", len(pages)) as batch:
        for loaded in load_sources(pages, options):
            try:
                for snapshot in _snapshots(loaded):
                    path = named or _free_path(folder, snapshot.name, _SUFFIXES[format])
                    named = None
                    if format == "thesis":
                        write_atomically(path, thesis_json(snapshot))
                    else:
                        write_snapshot(snapshot, path)
                    print(printable(str(path)))
                batch.step()
            except InputError as error:
                batch.step(str(error))


def _snapshots(loaded: Loaded) -> Iterator[Snapshot]:
    snapshot = loaded.required()
    yield with_labels(snapshot, Path(loaded.source))
    for following in loaded.rendered.following if loaded.rendered else ():
        yield replace(snapshot, page=following.page)


def _free_path(folder: Path, name: str, suffix: str) -> Path:
    """An earlier snapshot may hold labels, so a name that Wres chooses never replaces one."""
    paths = (folder / f"{name}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())
