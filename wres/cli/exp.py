"""The `wres-exp` command. A command's module imports its rooms when it runs, so that help is quick."""

import typer

from wres.cli.run import run

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, add_completion=False)


@app.callback()
def wres_exp() -> None:
    """Measure classifiers and feature sets with Weka."""


def main() -> None:
    run(app)
