"""`wres recipe`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import FeatureFile, KnowledgeFiles, ModelFile
from wres.cli.browser_options import with_browser_options
from wres.collection.output.terminal import console_on, print_table
from wres.core.destination import check_writable, is_standard_output, text_output
from wres.core.errors import UsageError
from wres.core.escaping import printable
from wres.extraction.extractor import Extractor
from wres.loading.browser.options import BrowserOptions
from wres.page.labels import PARTS


@with_browser_options(omit=("follow",))
def recipe(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="An address, a saved page, or a page that you labelled.")
    ],
    options: BrowserOptions,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="The recipe to write.")
    ] = None,
    example: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=TEXT", help="One value as the page shows it, and its column's name. Repeatable."
        ),
    ] = None,
    within: Annotated[
        str | None, typer.Option(metavar="CSS", help="Look only inside the elements that this matches.")
    ] = None,
    ranking: Annotated[
        int | None, typer.Option(metavar="N", help="Take the page's Nth list; 1 is the best.")
    ] = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Keep a page's list and columns in a small file, for the site's other pages and for later days."""
    examples: dict[str, list[str]] = {}
    for each in example or ():
        name, sign, text = each.partition("=")
        if not sign:
            raise UsageError(f"--example {each!r} has no name. Write NAME=TEXT, as in 'price=$19.99'.")
        examples.setdefault(name.strip(), []).append(text)
    if out and not is_standard_output(out):
        check_writable(out)
    extractor = Extractor.load(
        model=model, features=features, kb=kb, within=within, ranking=ranking, options=options
    )
    loaded = extractor.load_one(source, "Make a recipe from one page.")
    made = extractor.make_recipe(loaded, examples)
    with text_output(out) as stream:
        stream.write(made.as_text())
    items = Extractor(extractor.model, extractor.knowledge, recipe=made).extract_loaded(loaded).items
    rows = []
    for column in made.columns:
        values = [
            getattr(item, column.name)
            if column.name in PARTS
            else (field := item.fields.get(column.name)) and field.text
            for item in items
        ]
        shown = [str(value) for value in values if value]
        rows.append([column.name, column.type or "", str(len(shown)), shown[0][:50] if shown else ""])
    print_table(["column", "type", "items", "first value"], rows, console_on(sys.stderr))
    if not is_standard_output(out):
        print(printable(f"Wrote {out}, for {len(items)} items. Use it with `wres extract --recipe {out}`."))
