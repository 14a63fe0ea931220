"""`wres recipe`."""

import sys
from collections.abc import Iterable, Iterator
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
from wres.extraction.recipe.file import ITEM_KEYS, Recipe
from wres.extraction.recipe.make import Corrections
from wres.extraction.results.extraction import Extraction
from wres.loading.browser.options import BrowserOptions

SUMMARY = ["column", "type", "items", "first value"]
Within = Annotated[
    str | None, typer.Option(metavar="CSS", help="Look only inside the elements that this matches.")
]


@with_browser_options(omit=("follow",))
def recipe(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="An address, a saved page, or a page that you labelled.")
    ],
    options: BrowserOptions,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="The recipe to write.")
    ] = None,
    ranking: Annotated[
        int | None, typer.Option(metavar="N", help="Take list N, as `wres inspect` numbers them.")
    ] = None,
    within: Within = None,
    example: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="Name a column by one of its values: a text, a link's address or an attribute. Repeatable.",
        ),
    ] = None,
    rename: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Rename a column. Repeatable.")
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave a column out. Repeatable.")
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEXT", help="Leave out the items that are like the one with this text. Repeatable."
        ),
    ] = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    kb: KnowledgeFiles = None,
) -> None:
    """Save a page's list and columns in a small file, for the site's other pages and for later days."""
    examples: dict[str, list[str]] = {}
    for name, text in _pairs(example or (), "--example", "'price=$19.99'"):
        examples.setdefault(name, []).append(text)
    renamed = dict(_pairs(_split(rename), "--rename", "text_2=brand"))
    if out and not is_standard_output(out):
        check_writable(out)
    extractor = Extractor.load(
        model=model, features=features, kb=kb, within=within, ranking=ranking, options=options
    )
    loaded = extractor.load_one(source, "Make a recipe from one page.")
    made = extractor.make_recipe(loaded, Corrections(examples, renamed, _split(drop), without or ()))
    found = Extractor(extractor.model, extractor.knowledge, recipe=made).extract_loaded(loaded)
    with text_output(out) as stream:
        stream.write(made.as_text())
    print_table(SUMMARY, summary_of(made, found), console_on(sys.stderr))
    if not is_standard_output(out):
        print(
            printable(
                f"Wrote {out}, for {len(found.items)} items. Use it with `wres extract --recipe {out}`."
            )
        )


def summary_of(made: Recipe, found: Extraction) -> list[list[str]]:
    """A row for each column of the recipe."""
    rows = []
    for column in made.columns:
        name = column.name
        values = (
            getattr(i, name) if name in ITEM_KEYS else name in i.fields and i.fields[name].text
            for i in found.items
        )
        texts = [str(value) for value in values if value]
        rows.append([name, column.type or "", str(len(texts)), texts[0][:50] if texts else ""])
    return rows


def _split(options: Iterable[str] | None) -> list[str]:
    """`--drop a,b` is `--drop a --drop b`."""
    return [piece.strip() for each in options or () for piece in each.split(",") if piece.strip()]


def _pairs(texts: Iterable[str], option: str, sample: str) -> Iterator[tuple[str, str]]:
    for each in texts:
        name, sign, value = each.partition("=")
        if not sign:
            raise UsageError(f"{option} {each!r} has no equals sign. Write it as in {option} {sample}.")
        yield name.strip(), value
