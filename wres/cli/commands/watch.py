"""`wres watch`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import Format, Out
from wres.cli.commands.extract import ExtractionJob, with_extraction_options
from wres.cli.commands.merge import AliasFile, AllRankings, Ignore, Only
from wres.collection.compare import watching
from wres.collection.compare.output import write_changes
from wres.core.destination import check_writable, choose_format, is_standard_output
from wres.core.errors import UsageError
from wres.core.escaping import printable
from wres.extraction.results.extraction import Extraction


@with_extraction_options
def watch(
    job: ExtractionJob,
    state: Annotated[
        Path, typer.Option(metavar="FILE", help="Where each item's last good values are kept between runs.")
    ],
    only: Only = None,
    ignore: Ignore = None,
    all_rankings: AllRankings = False,
    aliases: AliasFile = None,
    out: Out = None,
    format: Format = None,
) -> None:
    """Report what changed on pages since the last run. What it cannot see is reported later."""
    chosen = choose_format(format, out)
    if out and not is_standard_output(out):
        check_writable(out)
        if out.resolve() == state.resolve():
            raise UsageError(f"{out}: -o and --state name the same file. Name another file with -o.")
    reported: set[str] = set()

    def noting_errors(extractions: Iterable[Extraction]) -> Iterator[Extraction]:
        for each in extractions:
            reported.update([each.source] if each.error else [])
            yield each

    def report(changes: watching.Changes) -> None:
        for source, failure in changes.errors.items():
            if source not in reported:
                batch.failed += 1
                print(f"error: {printable(failure.message)}", file=sys.stderr)
        # Also on a failed run, so that yesterday's changes are not taken for today's.
        write_changes(changes, chosen, out, "No changes were seen.")

    with job.run("Watching", all_rankings=all_rankings) as (extractions, batch):
        watching.watch(
            noting_errors(extractions),
            state,
            only=only or (),
            ignore=ignore or (),
            all_rankings=all_rankings,
            aliases=aliases,
            report=report,
        )
