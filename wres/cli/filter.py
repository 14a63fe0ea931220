"""`wres filter` and `wres train-filter`."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from wres.browser.options import BrowserOptions
from wres.cli.batch import Batch, Format, Out, Sources
from wres.cli.browser_options import with_browser_options
from wres.core.errors import InputError, UsageError
from wres.model.model import Model, save_model
from wres.output.destination import choose_format
from wres.output.extraction import Failure
from wres.output.writers import write_records
from wres.relevancy.bundled import bundled_examples
from wres.relevancy.examples import Example, example_of
from wres.relevancy.filter import Verdict, judge, load_filter
from wres.relevancy.text_model import TextModel
from wres.relevancy.training import ROUNDS, train_filter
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
        lines = (_line(loaded, judging) for loaded in load_sources(pages, replace(options, any_status=True)))
        write_records(batch.track(lines), ("source", "relevant", "score", "reason"), chosen, out)


def _line(loaded: Loaded, model: Model | TextModel | None) -> dict[str, Any]:
    try:
        verdict = judge(loaded.required().page, model)
    except InputError as error:
        return {"source": loaded.source, "error": asdict(Failure.of(error))}
    # The server's own word counts for more than a list of suggestions on its error page.
    if verdict.relevant and loaded.rendered and (loaded.rendered.status or 0) >= 400:
        verdict = Verdict(False, 0.0, "error")
    return {"source": loaded.source, **asdict(verdict)}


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
) -> None:
    """Train a relevancy filter on accepted and rejected pages."""
    own = [
        example if side is None else replace(example, relevant=side)
        for named, side in ((sources, None), (accept, True), (reject, False))
        for example in _examples(named or [], options)
    ]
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


def _examples(sources: list[str], options: BrowserOptions) -> Iterator[Example]:
    for loaded in load_sources(sources, replace(options, any_status=True)):
        yield example_of(with_labels(loaded.required(), Path(loaded.source)))
