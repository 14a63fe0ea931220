"""`wres inspect`."""

from typing import Annotated

import typer

from wres.cli.batch import FeatureFile, KnowledgeFiles, ModelFile
from wres.cli.browser_options import with_browser_options
from wres.cli.commands.recipe import Within
from wres.core.destination import text_output
from wres.extraction.extractor import Extractor
from wres.loading.browser.options import BrowserOptions


@with_browser_options(omit=("follow",))
def inspect(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="An address or a saved page.")],
    options: BrowserOptions,
    ranking: Annotated[
        int | None, typer.Option(metavar="N", help="Show only list N, with longer samples.")
    ] = None,
    within: Within = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Show a page's candidate lists, numbered as --ranking takes them, and the columns of each."""
    extractor = Extractor.load(
        model=model, features=features, kb=kb, within=within, ranking=ranking, options=options
    )
    overview = extractor.inspect(extractor.load_one(source, "Inspect one page at a time."))
    with text_output(None) as stream:
        stream.write(f"{overview}\n")
