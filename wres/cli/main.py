"""The `wres` command. A command's module imports its rooms when it runs, so that help is quick."""

import typer

from wres.cli.run import run

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, add_completion=False)


@app.callback()
def wres() -> None:
    """Find the ranking on any web page and return it as data."""


def main() -> None:
    run(app)
