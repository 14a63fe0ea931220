"""`wres cluster`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import Batch, Format, Out, Sources
from wres.cli.browser_options import with_browser_options
from wres.collection.output.clusters import clusterer, write_clusters
from wres.collection.output.writers import page_lines
from wres.core.destination import choose_format
from wres.extraction.clustering.distances import Weights
from wres.extraction.clustering.methods import DEFAULT
from wres.extraction.extractor import Extractor
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.loader import expand_folders, load_sources


@with_browser_options(omit=("follow",))
def cluster(
    sources: Sources,
    options: BrowserOptions,
    method: Annotated[
        str, typer.Option(metavar="M", help="default, an XPath distance (d1 to d6), or d1-jenks to d6-jenks.")
    ] = DEFAULT,
    weight: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=COST",
            help="An edit cost for d6: digit (default 2), or letter, punctuation, insert, delete or "
            "substitute (default 1). Can be repeated.",
        ),
    ] = None,
    classes: Annotated[
        int | None,
        typer.Option(metavar="N", help="The number of Jenks classes. Default: chosen by fit."),
    ] = None,
    overlay: Annotated[
        Path | None,
        typer.Option(metavar="FILE.png", help="Draw the clusters on the page. Several files are numbered."),
    ] = None,
    out: Out = None,
    format: Format = None,
) -> None:
    """Group the elements of pages into clusters of similar ones."""
    chosen = choose_format(format, out)
    pages = expand_folders(sources)
    clustered = clusterer(method, Weights.parse(weight) if weight else None, classes, overlay, len(pages))
    options = replace(options, screenshot=overlay is not None)
    loading = load_sources(pages, options, has_list=lambda rendered: Extractor().has_list(rendered))
    with Batch("Clustering", len(pages)) as batch:
        write_clusters(batch.track(page_lines(loading, clustered)), chosen, out)
