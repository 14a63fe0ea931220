"""The `wres-exp` command. A command's module imports what it needs when it runs, so that help is quick."""

import typer

from wres.cli.run import CarefulCommand, run
from wres.cli.workbench import running, specs

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, add_completion=False)


@app.callback()
def wres_exp() -> None:
    """Compare classifiers and feature sets, with Weka and scikit-learn."""


app.command()(running.run)
app.command()(specs.new)
app.command()(specs.validate)
app.command("list")(specs.list_all)
app.command()(running.report)
app.command()(running.compare)
app.command()(running.verify)
app.command(cls=CarefulCommand)(specs.folds)
app.command()(specs.freeze)
app.command()(specs.schema)


def main() -> None:
    run(app)
