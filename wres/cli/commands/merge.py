"""`wres merge` and `wres diff`."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from wres.cli.batch import Batch, FeatureFile, Format, KnowledgeFiles, ModelFile, Out, RecipeFile
from wres.cli.browser_options import with_browser_options
from wres.collection.compare import changes, merging
from wres.collection.compare.output import note_near_misses, write_changes, write_merged
from wres.collection.compare.sources import Extract, check_headers, extract_pages
from wres.core.destination import choose_format
from wres.extraction.results.extraction import FAILURES, Extraction
from wres.loading.browser.options import BrowserOptions

AllRankings = Annotated[
    bool, typer.Option("--all-rankings", help="Read every list of a page, not only its main list.")
]
TitleColumn = Annotated[
    str | None,
    typer.Option("--column", metavar="HEADING", help="The column of titles, if it is not Title or Name."),
]
AliasFile = Annotated[
    Path | None,
    typer.Option(
        "--aliases", metavar="FILE", help="A CSV or xlsx file. Each row has a title and then its other names."
    ),
]
Only = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="NAME,...", help="Compare only these fields, or `position`."),
]
Ignore = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="NAME,...", help="Do not compare these fields, or `position`."),
]


def _extract_for(batch: Batch, **settings: Any) -> Extract:
    """A page that is extracted now, and is incomplete because of a failure, gives exit status 1."""

    def extract(sources: list[Any]) -> Generator[Extraction, None, None]:
        with closing(extract_pages(sources, **settings)) as extractions:
            for each in extractions:
                batch.incomplete += not FAILURES.isdisjoint(each.missing)
                yield each

    return extract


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
    column: TitleColumn = None,
    aliases: AliasFile = None,
    near_misses: Annotated[
        bool,
        typer.Option("--near-misses", help="List all similar titles that were not joined, not only ten."),
    ] = False,
    out: Out = None,
    format: Format = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    recipe: RecipeFile = None,
) -> None:
    """Combine rankings from several sources into one, and show each source's position."""
    chosen = choose_format(format, out)
    check_headers(sources, lambda: options)
    with Batch("Reading") as batch:
        merged = merging.merge(
            sources,
            method=method,
            all_rankings=all_rankings,
            column=column,
            aliases=aliases,
            on_page=batch.step,
            extract=_extract_for(batch, options=options, model=model, features=features, recipe=recipe),
        )
        batch.finish()
        if merged:
            write_merged(merged, chosen, out)
            note_near_misses(merged, near_misses)


@with_browser_options()
def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help="What `wres extract` wrote, a list, or pages.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The same, from a later day.")],
    options: BrowserOptions,
    only: Only = None,
    ignore: Ignore = None,
    all_rankings: AllRankings = False,
    column: TitleColumn = None,
    aliases: AliasFile = None,
    out: Out = None,
    format: Format = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    recipe: RecipeFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Report what entered, left, moved or changed between two runs. Differences give exit status 0."""
    chosen = choose_format(format, out)
    check_headers([old, new], lambda: options)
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
            extract=_extract_for(
                batch, options=options, model=model, features=features, recipe=recipe, kb=kb
            ),
        )
        batch.finish()
        if not batch.failed or batch.failed < batch.done:
            write_changes(found, chosen, out)
