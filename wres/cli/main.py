"""The `wres` command. Only the command that is asked for is imported, so that all start quickly."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

import wres
from wres.cli.run import CarefulCommand, run

# By the heading in `wres --help`: each command's place in wres.cli.commands, and its summary.
_GROUPS = {
    "Get data": {
        "extract": ("extract:extract", "Find the rankings on pages and write one row per item."),
        "inspect": ("inspect:inspect", "Show a page's candidate lists and their columns."),
        "recipe": ("recipe:recipe", "Save a page's list and columns, to reuse on other pages and days."),
        "entities": ("entities:entities", "Write whole pages as nested objects, in JSON or JSON-LD."),
        "crawl": ("crawl:crawl", "Crawl a list of sites and extract their rankings."),
        "mcp": ("mcp:mcp", "Serve Wres to coding agents over the Model Context Protocol."),
    },
    "Compare": {
        "watch": ("watch:watch", "Report what changed on pages since the last run."),
        "diff": ("merge:diff", "Report what entered, left, moved or changed between two runs."),
        "merge": ("merge:merge", "Combine rankings from several sources into one."),
    },
    "Label and train": {
        "annotate": ("annotate:annotate", "Label pages in Chrome, to teach Wres your own sites."),
        "train": ("train:train", "Train a model on the bundled dataset and your own pages."),
        "train-filter": ("filter:train", "Train a relevancy filter on accepted and rejected pages."),
        "dataset": ("dataset:app", "Build, check and describe folders of labelled pages."),
    },
    "Analyse pages": {
        "capture": ("capture:capture", "Measure pages and save them as snapshots."),
        "filter": ("filter:filter_pages", "Decide whether each page is worth extracting."),
        "cluster": ("cluster:cluster", "Group the similar elements of pages into clusters."),
        "features": ("features:features", "Write the features of pages' elements as ARFF or CSV."),
    },
    "Set up": {"doctor": ("doctor:doctor", "Check Java, Weka, LibSVM, the browser and the models.")},
}
COMMANDS = {name: (*entry, group) for group, entries in _GROUPS.items() for name, entry in entries.items()}


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """The command that `arguments` name. The others are only lines in the help."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, add_completion=False)
    app.callback()(_wres)
    asked = next((argument for argument in arguments if not argument.startswith("-")), None)
    for name, (place, summary, group) in COMMANDS.items():
        if name != asked:
            app.command(name, help=summary, rich_help_panel=group)(lambda: None)
            continue
        module, _, attribute = place.partition(":")
        command = getattr(import_module(f"wres.cli.commands.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, cls=CarefulCommand)(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wres {wres.__version__}")
        raise typer.Exit


def _wres(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Find the ranking on any web page and return it as data."""


def main() -> None:
    run(build_app(sys.argv[1:]))
