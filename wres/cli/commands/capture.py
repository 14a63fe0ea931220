"""`wres capture`."""

from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import Batch, Sources
from wres.cli.browser_options import with_browser_options
from wres.core.errors import InputError
from wres.core.escaping import printable
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Rendered
from wres.loading.sources.capturing import capture_pages
from wres.loading.sources.loader import expand_folders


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
    pages = expand_folders(sources)
    with Batch("Capturing", len(pages)) as batch:
        for written in capture_pages(pages, out, format, options, _has_list):
            if isinstance(written, InputError):
                batch.step(str(written))
            else:
                print(*(printable(str(path)) for path in written), sep="\n")
                batch.step()


def _has_list(rendered: Rendered) -> bool:
    # Only a saved page with scripts needs the models.
    from wres.extraction.extractor import Extractor

    return Extractor().has_list(rendered)
