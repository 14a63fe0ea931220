"""`wres entities`."""

from typing import Annotated

import typer

from wres.cli.batch import Batch, FeatureFile, KnowledgeFiles, ModelFile, Out, Sources
from wres.cli.browser_options import with_browser_options
from wres.cli.table_options import with_table_options
from wres.collection.output.json_ld import write_json_ld
from wres.collection.output.object_rows import write_objects
from wres.collection.output.writers import page_lines
from wres.core.destination import choose_format
from wres.extraction.extractor import Extractor
from wres.extraction.results.rows import Layout
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.loader import expand_folders, load_sources

_FORMATS = ("json", "jsonl", "jsonld", "csv", "excel-csv", "xlsx")


@with_table_options(omit=("all_rankings",))
@with_browser_options(omit=("follow",))
def entities(
    sources: Sources,
    options: BrowserOptions,
    layout: Layout,
    out: Out = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="json, jsonl, jsonld, csv, excel-csv or xlsx. By default, the suffix of -o decides. "
            "Without -o, a terminal gets json and a pipe gets jsonl.",
        ),
    ] = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Write whole pages as nested objects: their subject, collections, tables and properties."""
    chosen = choose_format(format, out, _FORMATS, in_terminal="json")
    layout.check(chosen)
    extractor = Extractor.load(model=model, features=features, kb=kb)
    pages = expand_folders(sources)
    with Batch("Reading", len(pages)) as batch:
        lines = page_lines(
            load_sources(pages, options, has_list=extractor.has_list),
            lambda each: extractor.entities(each.required().page),
        )
        if chosen == "jsonld":
            write_json_ld(batch.track(lines), extractor.knowledge, out)
        else:
            write_objects(batch.track(lines), chosen, out, layout)
