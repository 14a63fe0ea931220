"""`wres extract`."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import Batch, FeatureFile, Format, KnowledgeFiles, ModelFile, Out, RecipeFile, Sources
from wres.cli.browser_options import with_browser_options
from wres.cli.table_options import Columns, Labels, NoText, Sheets
from wres.core.destination import choose_format
from wres.loading.browser.options import BrowserOptions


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
    ranking: Annotated[
        int | None, typer.Option(metavar="N", help="Take only each page's Nth list; 1 is the best.")
    ] = None,
    overlay: Annotated[
        Path | None,
        typer.Option(metavar="FILE.png", help="Draw the labels on the page; numbered, for several pages."),
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Open each item's own page, politely, and add its fields.")
    ] = False,
    delay: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0, help="With --details, the pause between a host's pages."),
    ] = 1.0,
    model: ModelFile = None,
    features: FeatureFile = None,
    recipe: RecipeFile = None,
    kb: KnowledgeFiles = None,
    columns: Columns = None,
    labels: Labels = False,
    no_text: NoText = False,
    sheets: Sheets = False,
) -> None:
    """Find the rankings on pages and write one row an item."""
    chosen = choose_format(format, out)

    from wres.extraction.results.rows import Layout
    from wres.loading.browser.browser import Browser
    from wres.loading.sources.loader import expand_folders
    from wres.page.snapshot import SUFFIX

    layout = Layout(columns or (), labels, not no_text, sheets, ranking or 1)
    pages = expand_folders(sources)
    with ExitStack() as stack:
        browser = stack.enter_context(Browser(replace(options, screenshot=overlay is not None)))
        # Chromium takes as long to start as the rest takes to load.
        if not all(str(page).endswith(SUFFIX) for page in pages):
            browser.warm_up()

        from wres.collection.output.writers import write_extractions
        from wres.extraction.extractor import Extractor

        extractor = Extractor.load(
            model=model,
            features=features,
            recipe=recipe,
            kb=kb,
            within=within,
            min_confidence=min_confidence,
            ranking=ranking,
            overlay=overlay,
            options=options,
        )
        extractions = extractor.extract_many(pages, first_overlay_as_named=len(pages) == 1, browser=browser)
        stack.enter_context(closing(extractions))
        batch = stack.enter_context(Batch("Extracting", len(pages)))
        if details:
            from wres.collection.crawling.details import with_details

            extractions = with_details(extractions, extractor.knowledge, options, delay, batch.show_details)
            stack.enter_context(closing(extractions))
        write_extractions(batch.track(each.as_json() for each in extractions), chosen, out, layout)
