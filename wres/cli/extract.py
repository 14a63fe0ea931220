"""`wres extract`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from wres.browser.options import BrowserOptions
from wres.cli.batch import Batch, Format, KnowledgeFiles, ModelFile, Out, Sources
from wres.cli.browser_options import with_browser_options
from wres.output.destination import choose_format


@with_browser_options()
def extract(
    sources: Sources,
    options: BrowserOptions,
    out: Out = None,
    format: Format = None,
    within: Annotated[
        str | None, typer.Option(metavar="CSS", help="Look only inside the elements that this matches.")
    ] = None,
    min_confidence: Annotated[
        float | None, typer.Option(metavar="0..1", help="Leave out rankings that are less sure.")
    ] = None,
    overlay: Annotated[
        Path | None,
        typer.Option(metavar="FILE.png", help="Draw the labels on the page; numbered, for several pages."),
    ] = None,
    model: ModelFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Find the rankings on pages and write one row an item."""
    chosen = choose_format(format, out)

    from wres.output.writers import write_extractions
    from wres.pipeline import Settings, extract_alone, extract_many
    from wres.sources.loader import expand_folders

    pages = expand_folders(sources)
    settings = Settings(
        model=model,
        kb=kb or (),
        within=within,
        min_confidence=min_confidence,
        overlay=overlay,
        options=options,
    )
    extractions = extract_many(pages, **settings) if len(pages) > 1 else extract_alone(pages[0], **settings)
    with closing(extractions), Batch("Extracting", len(pages)) as batch:
        write_extractions(batch.track(each.as_json() for each in extractions), chosen, out)
