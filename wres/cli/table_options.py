"""The options that lay out a table of items."""

from typing import Annotated

import typer

_PANEL = "Table"

Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--columns",
        metavar="NAME[=HEADING],...",
        help="Choose, order and rename columns, as in title,price=Cost,page,fetchedAt.",
        rich_help_panel=_PANEL,
    ),
]
Labels = Annotated[
    bool, typer.Option("--labels", help="Head fields by the page's own labels.", rich_help_panel=_PANEL)
]
NoText = Annotated[
    bool, typer.Option("--no-text", help="Drop the NAME_text twin of each field.", rich_help_panel=_PANEL)
]
Sheets = Annotated[
    bool,
    typer.Option(
        "--sheets", help="In xlsx: a sheet for each list, with real dates and links.", rich_help_panel=_PANEL
    ),
]
