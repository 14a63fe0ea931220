"""`wres entities`."""

from typing import Annotated

import typer

from wres.browser.options import BrowserOptions
from wres.cli.batch import Batch, KnowledgeFiles, ModelFile, Out, Sources
from wres.cli.browser_options import with_browser_options
from wres.cli.page_lines import page_lines
from wres.entities.knowledge import load_knowledge
from wres.entities.whole.page_objects import page_objects
from wres.model.model import default_model, load_model
from wres.output.destination import choose_format
from wres.output.json_ld import write_json_ld
from wres.output.writers import write_either
from wres.ranking.stages import MODEL_KIND
from wres.sources.loader import expand_folders, load_sources

_FORMATS = ("json", "jsonl", "jsonld")


@with_browser_options(omit=("follow",))
def entities(
    sources: Sources,
    options: BrowserOptions,
    out: Out = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="json, jsonl or jsonld. By default the suffix of -o decides; "
            "else json in a terminal and jsonl in a pipe.",
        ),
    ] = None,
    model: ModelFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Write whole pages as nested objects: their subject, collections, tables and properties."""
    chosen = choose_format(format, out, _FORMATS, in_terminal="json")
    knowledge = load_knowledge(kb or ())
    finder = load_model(model, MODEL_KIND) if model else default_model(MODEL_KIND)
    pages = expand_folders(sources)
    with Batch("Reading", len(pages)) as batch:
        lines = page_lines(
            load_sources(pages, options),
            lambda loaded: page_objects(loaded.required().page, finder, knowledge),
        )
        if chosen == "jsonld":
            write_json_ld(batch.track(lines), knowledge, out)
        else:
            write_either(batch.track(lines), (), (), chosen, out)
