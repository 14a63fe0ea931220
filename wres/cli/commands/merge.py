"""`wres merge` and `wres diff`."""

from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import Batch, FeatureFile, Format, KnowledgeFiles, ModelFile, Out, RecipeFile
from wres.cli.browser_options import with_browser_options
from wres.collection.compare import changes, merging
from wres.collection.compare.output import note_near_misses, write_changes, write_merged
from wres.core.destination import choose_format
from wres.loading.browser.options import BrowserOptions

AllRankings = Annotated[
    bool, typer.Option("--all-rankings", help="Take every ranking of a page, not only its best.")
]
Column = Annotated[
    str | None,
    typer.Option("--column", metavar="HEADING", help="The column of titles, if it is not Title or Name."),
]
AliasFile = Annotated[
    Path | None,
    typer.Option("--aliases", metavar="FILE", help="CSV or xlsx. Each row: a title, then its other names."),
]


@with_browser_options()
def merge(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="What `wres extract` wrote (- for standard input), your own CSV or xlsx lists, or pages.",
        ),
    ],
    options: BrowserOptions,
    method: Annotated[str, typer.Option(metavar="NAME", help="borda, reciprocal or kemeny.")] = "borda",
    all_rankings: AllRankings = False,
    column: Column = None,
    aliases: AliasFile = None,
    near_misses: Annotated[
        bool, typer.Option("--near-misses", help="List all like titles that stayed apart, not only ten.")
    ] = False,
    out: Out = None,
    format: Format = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    recipe: RecipeFile = None,
) -> None:
    """Combine rankings from several sources into one, and show each source's position."""
    chosen = choose_format(format, out)
    with Batch("Reading") as batch:
        merged = merging.merge(
            sources,
            method=method,
            all_rankings=all_rankings,
            column=column,
            aliases=aliases,
            on_page=batch.step,
            options=options,
            model=model,
            features=features,
            recipe=recipe,
        )
        batch.finish()
        if merged:
            write_merged(merged, chosen, out)
            note_near_misses(merged, near_misses)


@with_browser_options()
def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help="What `wres extract` wrote, a list, or pages.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The same, of a later day.")],
    options: BrowserOptions,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME,...", help="Compare only these fields, or `position`.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="NAME,...", help="Do not compare these fields, or `position`.")
    ] = None,
    all_rankings: AllRankings = False,
    column: Column = None,
    aliases: AliasFile = None,
    out: Out = None,
    format: Format = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    recipe: RecipeFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Say what entered, left, moved or changed between two runs. Differences are no failure."""
    chosen = choose_format(format, out)
    with Batch("Comparing") as batch:
        found = changes.diff(
            old,
            new,
            only=only or (),
            ignore=ignore or (),
            all_rankings=all_rankings,
            column=column,
            aliases=aliases,
            on_page=batch.step,
            options=options,
            model=model,
            features=features,
            recipe=recipe,
            kb=kb or (),
        )
        batch.finish()
        if not batch.failed or batch.failed < batch.done:
            write_changes(found, chosen, out)
