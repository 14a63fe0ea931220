"""`wres filter` and `wres train-filter`."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from wres.browser.options import BrowserOptions
from wres.cli.batch import Batch, Format, Out, Sources
from wres.cli.browser_options import with_browser_options
from wres.cli.page_lines import page_lines
from wres.core.errors import UsageError
from wres.model.model import Model, save_model
from wres.output.destination import check_writable, choose_format
from wres.output.writers import write_records
from wres.page.snapshot import Snapshot
from wres.relevancy.bundled import bundled_examples
from wres.relevancy.examples import example_of
from wres.relevancy.filter import Verdict, judge, load_filter
from wres.relevancy.text_model import (
    CONFIGURATIONS,
    STEPS,
    TextModel,
    check_destination,
    page_text,
    require_spacy,
    save_text_model,
    train_text_model,
)
from wres.relevancy.training import ROUNDS, check_sides, train_filter
from wres.sources.labelled import with_labels
from wres.sources.loader import Loaded, expand_folders, load_sources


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
    judging = load_filter(model) if model else None
    pages = expand_folders(sources)
    with Batch("Filtering", len(pages)) as batch:
        loading = load_sources(pages, replace(options, any_status=True))
        lines = page_lines(loading, lambda loaded: _line(loaded, judging))
        write_records(batch.track(lines), ("source", "relevant", "score", "reason"), chosen, out)


def _line(loaded: Loaded, model: Model | TextModel | None) -> dict[str, Any]:
    verdict = judge(loaded.required().page, model)
    # The server's own word counts for more than a list of suggestions on its error page.
    if verdict.relevant and loaded.rendered and (loaded.rendered.status or 0) >= 400:
        verdict = Verdict(False, 0.0, "error")
    return asdict(verdict)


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
    pages = (
        page if side is None else replace(page, labels=replace(page.labels, relevant=side))
        for named, side in ((sources, None), (accept, True), (reject, False))
        for page in _snapshots(named or [], options)
    )
    if spacy is not None:
        if bootstrap or classifier or spacy.upper() not in CONFIGURATIONS:
            raise UsageError("--spacy takes C1 or C2, and goes with neither --bootstrap nor --classifier.")
        return _train_spacy(pages, spacy.upper(), steps, out)
    check_writable(out)
    own = list(map(example_of, pages))
    if not bootstrap and (unlabelled := sum(example.relevant is None for example in own)):
        raise UsageError(
            f"{unlabelled} pages have no label. Name them with --accept or --reject, or add --bootstrap."
        )
    examples = own if only_mine else bundled_examples() + own
    model = train_filter(examples, classifier, rounds=ROUNDS if bootstrap else 0)
    save_model(model, out)
    print(
        f"{out}: learned from {model.notes['labelled']} labelled and {model.notes['adopted']} adopted pages."
    )


def _train_spacy(pages: Iterator[Snapshot], configuration: str, steps: int, out: Path) -> None:
    require_spacy()
    check_destination(out)
    texts = [
        (page_text(each.page), side)
        for each in pages
        if not each.masked and (side := example_of(each).relevant) is not None
    ]
    check_sides([side for _, side in texts])
    save_text_model(train_text_model(texts, configuration, steps=steps), out)
    print(f"{out}: learned from {len(texts)} labelled pages in {steps} steps.")


def _snapshots(sources: list[str], options: BrowserOptions) -> Iterator[Snapshot]:
    for loaded in load_sources(sources, replace(options, any_status=True)):
        yield with_labels(loaded.required(), Path(loaded.source))
