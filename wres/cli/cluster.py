"""`wres cluster`."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from wres.browser.options import BrowserOptions
from wres.cli.batch import Batch, Format, Out, Sources
from wres.cli.browser_options import with_browser_options
from wres.cli.page_lines import Json, page_lines
from wres.clustering.description import describe
from wres.clustering.distances import Weights
from wres.clustering.methods import DEFAULT, checked_method, cluster_page
from wres.core.errors import UsageError
from wres.output.destination import choose_format
from wres.output.overlay import check_overlay_name, cluster_marks, write_overlay
from wres.output.writers import write_either
from wres.sources.loader import Loaded, expand_folders, load_sources

_SAMPLE_CHARACTERS = 70


@with_browser_options(omit=("follow",))
def cluster(
    sources: Sources,
    options: BrowserOptions,
    method: Annotated[
        str, typer.Option(metavar="M", help="default; d1 to d6, by value; d1-jenks to d6-jenks, by breaks.")
    ] = DEFAULT,
    weight: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=COST",
            help="For d6: digit (2), letter, punctuation, insert, delete or substitute (1). Repeatable.",
        ),
    ] = None,
    classes: Annotated[
        int | None, typer.Option(metavar="N", help="The number of Jenks classes. By default, chosen by fit.")
    ] = None,
    overlay: Annotated[
        Path | None,
        typer.Option(metavar="FILE.png", help="Draw the clusters on the page; numbered, for several pages."),
    ] = None,
    out: Out = None,
    format: Format = None,
) -> None:
    """Group the elements of pages into clusters of like ones."""
    chosen = choose_format(format, out)
    weights = _weights(weight) if weight else None
    checked_method(method, weights, classes)
    check_overlay_name(overlay)
    pages, numbers = expand_folders(sources), count(1)

    def clustered(loaded: Loaded) -> Json:
        number = next(numbers)
        page = loaded.required().page
        clustering = cluster_page(page, method, weights=weights, classes=classes)
        if overlay:
            path = overlay if len(pages) == number == 1 else overlay.with_stem(f"{overlay.stem}-{number}")
            marks, legend = cluster_marks(page, clustering.clusters)
            write_overlay(path, page, marks, loaded.rendered.screenshot if loaded.rendered else None, legend)
        return describe(page, clustering)

    loading = load_sources(pages, replace(options, screenshot=overlay is not None))
    with Batch("Clustering", len(pages)) as batch:
        lines = batch.track(page_lines(loading, clustered))
        if chosen == "table":
            write_either(lines, ("source", "cluster", "size", "texts"), _summaries(lines), chosen, out)
        else:
            write_either(lines, ("source", "cluster", "xpath", "text", "picture"), _rows(lines), chosen, out)


def _weights(given: list[str]) -> Weights:
    names, costs = [field.name for field in fields(Weights)], {}
    for text in given:
        name, _, cost = (piece.strip().lower() for piece in text.partition("="))
        try:
            costs[names[names.index(name)]] = float(cost)
        except ValueError:
            raise UsageError(
                f"--weight {text!r} cannot be read. Write NAME=COST, where NAME is one of {', '.join(names)}."
            ) from None
    return Weights(**costs)


def _rows(lines: Iterable[Json]) -> Iterator[list[Any]]:
    for line in lines:
        for each in line.get("clusters", ()):
            for element in each["elements"]:
                yield [line["source"], each["id"], element["xpath"], element["text"], element.get("picture")]


def _summaries(lines: Iterable[Json]) -> Iterator[list[Any]]:
    for line in lines:
        for each in line.get("clusters", ()):
            texts = " | ".join(filter(None, (element["text"] for element in each["elements"][:4])))
            yield [line["source"], each["id"], each["size"], texts[:_SAMPLE_CHARACTERS]]
