"""`wres features`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from wres.browser.options import BrowserOptions
from wres.cli.batch import Batch, Out
from wres.cli.browser_options import with_browser_options
from wres.cli.dataset import MaxItems
from wres.cli.run import SOME_FAILED
from wres.core.errors import InputError, UsageError
from wres.dataset.arff import arff_lines, write_arff
from wres.dataset.balance import balanced_draws
from wres.dataset.cells import write_csv
from wres.dataset.rows import build_table
from wres.dataset.table import Table
from wres.features.own import load_own_features
from wres.features.sets import feature_set
from wres.output.destination import choose_format, is_standard_output, text_output
from wres.page.snapshot import Snapshot
from wres.sources.labelled import with_labels
from wres.sources.loader import Source, expand_folders, load_sources

_FORMATS = ("arff", "csv")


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
        raise UsageError("no page is named. Name pages or a folder, or see the features with --list.")
    is_arff = out is None or is_standard_output(out) or out.name.lower().endswith(".arff.gz")
    format = choose_format(format or ("arff" if is_arff else None), out, _FORMATS)
    pages = expand_folders(sources)
    with Batch("Measuring", len(pages)) as batch:
        snapshots = _snapshots(pages, options, batch)
        table = build_table(
            snapshots if all_pages else _with_ranking(snapshots), chosen, max_items, without_ranking=True
        )
        if balance is not None:
            if not table.labels.any():
                raise UsageError("no row is labelled, so balancing would leave none. Leave out --balance.")
            (table,) = balanced_draws(table, 1, balance)
        _write(table, format, out)


def _snapshots(pages: list[Source], options: BrowserOptions, batch: Batch) -> Iterator[Snapshot]:
    for loaded in load_sources(pages, options):
        try:
            yield with_labels(loaded.required(), Path(loaded.source))
            batch.step()
        except InputError as error:
            batch.step(str(error))
    if batch.failed == batch.done:
        raise typer.Exit(SOME_FAILED)


def _with_ranking(snapshots: Iterable[Snapshot]) -> Iterator[Snapshot]:
    """Or all of them, where none has a labelled ranking."""
    others: list[Snapshot] = []
    found = False
    for snapshot in snapshots:
        if snapshot.labels.ranking is None:
            others.append(snapshot)
        else:
            found = True
            yield snapshot
    if not found:
        print("No page has a labelled ranking, so every row is `none`.", file=sys.stderr)
        yield from others
    elif others:
        print(
            f"Pages left out for having no ranking: {len(others)}. --all-pages takes them.", file=sys.stderr
        )


def _write(table: Table, format: str, out: Path | None) -> None:
    if format == "arff" and out is not None and not is_standard_output(out):
        write_arff(table, out)
        return
    with text_output(out) as stream:
        if format == "arff":
            stream.writelines(f"{line}\n" for line in arff_lines(table))
        else:
            # Without a byte order mark, spreadsheets misread a UTF-8 file.
            stream.write("" if is_standard_output(out) else "\ufeff")
            write_csv(table, stream)
