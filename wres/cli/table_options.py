"""The options that lay out a table of items."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from wres.cli.option_groups import Command, option_group
from wres.extraction.results.rows import Layout


def _flag(name: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel="Table", show_default=False)


def _layout(
    columns: Annotated[
        list[str] | None,
        _flag("--columns", "Choose, order and rename columns, as in title,price=Cost.", "NAME[=HEADING],..."),
    ] = None,
    all_rankings: Annotated[
        bool, _flag("--all-rankings", "Include every list of a page, not only the main list.")
    ] = False,
    text: Annotated[
        bool, _flag("--text/--no-text", "Add a NAME_text column with each field as the page shows it.")
    ] = False,
    labels: Annotated[
        bool | None,
        _flag("--labels/--no-labels", "Use the page's own headers as headings. This is the default in xlsx."),
    ] = None,
    sheets: Annotated[bool, _flag("--sheets", "In xlsx, put every list on a sheet of its own.")] = False,
) -> Layout:
    return Layout(columns or (), labels, text, sheets, all_rankings)


def with_table_options(*, omit: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Replace a command's `layout` parameter by the options."""
    return option_group("layout", _layout, omit=omit)
