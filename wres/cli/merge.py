"""`wres merge`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import Annotated, Any

import typer

from wres.browser.options import BrowserOptions
from wres.cli.batch import Batch, Format, ModelFile, Out
from wres.cli.browser_options import with_browser_options
from wres.core.errors import InputError
from wres.output.destination import choose_format
from wres.output.merged import write_merged
from wres.ranking.merge import check_method, merge_ballots
from wres.ranking.merge_input import ballots_of, holds_rankings, read_lines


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
    all_rankings: Annotated[
        bool, typer.Option("--all-rankings", help="Take every ranking of a page, not only its best.")
    ] = False,
    out: Out = None,
    format: Format = None,
    model: ModelFile = None,
) -> None:
    """Combine rankings from several sources into one, and show each source's position."""
    check_method(method)
    chosen = choose_format(format, out)
    ballots = []
    with Batch("Reading") as batch:
        for line in _lines(sources, options, model):
            try:
                ballots += ballots_of(line, all_rankings)
                batch.step()
            except InputError as error:
                batch.step(str(error))
        batch.finish()
        if ballots:
            write_merged(merge_ballots(ballots, method), chosen, out)


def _lines(sources: Sequence[str], options: BrowserOptions, model: ModelFile) -> Iterator[dict[str, Any]]:
    for are_rankings, run in groupby(sources, holds_rankings):
        if are_rankings:
            for source in run:
                try:
                    yield from read_lines(source)
                except InputError as error:
                    yield {"source": source, "error": {"kind": error.kind, "message": str(error)}}
        else:
            from wres.pipeline import extract_many

            with closing(extract_many(run, model=model, options=options)) as extractions:
                yield from (extraction.as_json() for extraction in extractions)
