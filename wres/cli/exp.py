"""The `wres-exp` command. A command's module imports its rooms when it runs, so that help is quick."""

import typer

from wres.cli import exp_run, exp_specs
from wres.cli.run import run

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, add_completion=False)


@app.callback()
def wres_exp() -> None:
    """Measure classifiers and feature sets with Weka."""


app.command()(exp_run.run)
app.command()(exp_specs.new)
app.command()(exp_specs.validate)
app.command("list")(exp_specs.list_all)
app.command()(exp_run.report)
app.command()(exp_run.compare)
app.command()(exp_run.verify)
app.command()(exp_specs.folds)
app.command()(exp_specs.freeze)
app.command()(exp_specs.schema)


def main() -> None:
    run(app)
