"""`wres features`."""

from typing import Annotated

import typer

from wres.cli.batch import Batch, Out
from wres.cli.browser_options import with_browser_options
from wres.cli.commands.dataset import MaxItems
from wres.collection.output.feature_table import table_format, write_feature_table
from wres.core.errors import UsageError
from wres.features.own import load_own_features
from wres.features.sets import feature_set
from wres.learning.dataset.export import feature_table
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.loader import expand_folders, load_sources


@with_browser_options(omit=("follow",))
def features(
    options: BrowserOptions,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="Labelled pages or folders of them; or any pages."),
    ] = None,
    out: Out = None,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="arff or csv. By default the suffix of -o decides."),
    ] = None,
    expression: Annotated[
        str | None,
        typer.Option(
            "--set", metavar="SET", help="thesis, wres, aljabary, or a sum such as thesis+mine-visual."
        ),
    ] = None,
    own_files: Annotated[
        list[str] | None,
        typer.Option("--features", metavar="FILE.py", help="Your own features, added to thesis. Repeatable."),
    ] = None,
    max_items: MaxItems = None,
    balance: Annotated[
        int | None, typer.Option(metavar="SEED", help="Keep only as many `none` rows as labelled ones.")
    ] = None,
    all_pages: Annotated[
        bool, typer.Option("--all-pages", help="Also take the pages without a labelled ranking.")
    ] = False,
    listing: Annotated[bool, typer.Option("--list", help="Describe the set's features, and stop.")] = False,
) -> None:
    """Write one row of features for each shown element, as ARFF or CSV."""
    own = {each.name: each for each in map(load_own_features, own_files or ())}
    chosen = feature_set(expression or "+".join(["thesis", *own]), own)
    if listing:
        for each in chosen:
            print(f"{each.family:<11} {each.name:<35} {each.description}")
        return
    if not sources:
        raise UsageError("no page was given. Give pages or a folder, or see the features with --list.")
    format, pages = table_format(format, out), expand_folders(sources)
    with Batch("Measuring", len(pages)) as batch:
        table = feature_table(load_sources(pages, options), chosen, batch.step, max_items, balance, all_pages)
        write_feature_table(table, format, out)
