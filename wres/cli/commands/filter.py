"""`wres filter` and `wres train-filter`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from wres.cli.batch import Batch, Format, Out, Sources
from wres.cli.browser_options import with_browser_options
from wres.collection.output.writers import page_lines, write_records
from wres.core.destination import check_writable, choose_format
from wres.core.errors import UsageError
from wres.extraction.relevancy.filter import judge_loaded, load_filter
from wres.extraction.relevancy.own_filter import pages_with_sides, write_filter, write_text_filter
from wres.extraction.relevancy.text_model import (
    CONFIGURATIONS,
    STEPS,
)
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.loader import expand_folders, load_sources


@with_browser_options(omit=("follow", "scroll", "max_loads"))
def filter_pages(
    sources: Sources,
    options: BrowserOptions,
    out: Out = None,
    format: Format = None,
    model: Annotated[
        Path | None, typer.Option("--model", metavar="FILE", help="A filter made by `wres train-filter`.")
    ] = None,
) -> None:
    """Say of each page whether it is worth extracting, and if not, why not."""
    chosen = choose_format(format, out)
    judging = load_filter(model)
    pages = expand_folders(sources)
    with Batch("Filtering", len(pages)) as batch:
        loading = load_sources(pages, replace(options, any_status=True))
        lines = page_lines(loading, lambda loaded: asdict(judge_loaded(loaded, judging)))
        write_records(batch.track(lines), chosen, out, ("source", "relevant", "score", "reason"))


def _pages_option(name: str, text: str) -> Any:
    return typer.Option(name, metavar="SOURCE", help=f"{text} Repeatable.")


@with_browser_options(omit=("follow", "scroll", "max_loads"))
def train(
    options: BrowserOptions,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="Where the filter is written.")],
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="[SOURCE]...", help="Pages with labels, or without.")
    ] = None,
    accept: Annotated[list[str] | None, _pages_option("--accept", "Pages that are relevant.")] = None,
    reject: Annotated[list[str] | None, _pages_option("--reject", "Pages that are not.")] = None,
    bootstrap: Annotated[
        bool, typer.Option("--bootstrap", help="Learn from the unlabelled pages too, the surest first.")
    ] = False,
    only_mine: Annotated[
        bool, typer.Option("--only-mine", help="Leave the bundled pages out: relevant is what you say.")
    ] = False,
    classifier: Annotated[
        str | None, typer.Option(metavar="NAME", help="Any Weka classifier, with its options.")
    ] = None,
    spacy: Annotated[
        str | None,
        typer.Option(
            metavar="C1|C2", help="Train the thesis's spaCy model on your pages alone, into a folder."
        ),
    ] = None,
    steps: Annotated[
        int, typer.Option(metavar="N", min=1, help="The cap on spaCy's training steps.")
    ] = STEPS,
) -> None:
    """Train a relevancy filter on accepted and rejected pages."""
    pages = pages_with_sides(sources or [], accept or [], reject or [], options)
    if spacy is None:
        check_writable(out)
        notes = write_filter(pages, out, classifier, bootstrap=bootstrap, only_mine=only_mine).notes
        print(f"{out}: learned from {notes['labelled']} labelled and {notes['adopted']} adopted pages.")
    elif bootstrap or classifier or spacy.upper() not in CONFIGURATIONS:
        raise UsageError("--spacy takes C1 or C2, and goes with neither --bootstrap nor --classifier.")
    else:
        count = write_text_filter(pages, out, spacy.upper(), steps)
        print(f"{out}: learned from {count} labelled pages in {steps} steps.")
