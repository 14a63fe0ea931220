"""`wres-exp run`, `report`, `compare` and `verify`: making results, and reading them."""

import re
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.run import SOME_FAILED
from wres.core.errors import UsageError

SpecName = Annotated[str, typer.Argument(metavar="SPEC", help="A path, or the name of a bundled spec.")]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, help="Folds at a time.", show_default="all cores")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Spread the folds over a Dask cluster.")
]
Reference = Annotated[
    Path | None, typer.Option(metavar="RESULTS", help="Other reference results than the bundled ones.")
]


def run(
    spec: SpecName,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="DIR", help="Where the results go.", show_default="results/NAME"),
    ] = None,
    jobs: Jobs = None,
    pages: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Labelled pages in place of the spec's dataset.")
    ] = None,
    scheduler: Scheduler = None,
    from_reference: Annotated[
        bool, typer.Option("--from-reference", help="Take over the folds that the reference results hold.")
    ] = False,
    reference: Reference = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Compute every fold, cached or not.")] = False,
) -> None:
    """Run an experiment and write its results and reports. Finished folds are never computed twice."""
    from rich.console import Console

    from wres.core.executor import available_cores
    from wres.experiment.spec_file import load_spec
    from wres.experiment.tasks import RunContext, bundled_reference

    loaded = load_spec(spec)
    out = out or Path("results", re.sub(r"[^\w+-]+", "_", loaded.spec.name) or "experiment")
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file. Give --out a folder.")
    context = RunContext(
        folder=loaded.path.parent,
        out=out,
        console=Console(highlight=False, emoji=False),
        jobs=jobs or available_cores(),
        pages=pages,
        scheduler=scheduler,
        reference=reference or (bundled_reference() if from_reference else None),
        fresh=fresh,
    )
    succeeded = loaded.task.run(loaded.spec, context)
    print(f"Report: {(out / 'report.html').resolve()}")
    if not succeeded:
        raise typer.Exit(SOME_FAILED)


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder with a results.json.")],
) -> None:
    """Write the reports of a run again, from its results.json alone."""
    from wres.experiment.json_text import read_json
    from wres.experiment.results import FILE_NAME
    from wres.experiment.tasks import DEFAULT_TASK, TASKS, task_module

    folder = folder.parent if folder.name == FILE_NAME else folder
    if not (folder / FILE_NAME).is_file():
        raise UsageError(f"{folder}: no folder with a {FILE_NAME}. Name the one that `wres-exp run` wrote.")
    document = read_json(folder / FILE_NAME)
    task = str(document.get("task")) if isinstance(document, dict) else DEFAULT_TASK
    task_module(task if task in TASKS else DEFAULT_TASK).report(folder)
    print(f"Report: {(folder / 'report.html').resolve()}")


def compare(
    first: Annotated[Path, typer.Argument(metavar="A", help="A finished run: the baseline.")],
    second: Annotated[Path, typer.Argument(metavar="B", help="Another finished run.")],
) -> None:
    """Say how B differs from A, and whether the difference is real."""
    from wres.experiment.report_compare import comparison_markdown
    from wres.experiment.results import read_results

    print(comparison_markdown(read_results(first), read_results(second)).rstrip())


def verify(
    spec: SpecName = "all_classifiers.json",
    classifier: Annotated[
        list[str] | None,
        typer.Option("--classifier", "-c", help="May be repeated.", show_default="the cheap ones"),
    ] = None,
    draw: Annotated[
        list[int] | None, typer.Option(min=1, help="May be repeated.", show_default="all")
    ] = None,
    fold: Annotated[
        list[int] | None, typer.Option(min=1, help="May be repeated.", show_default="all")
    ] = None,
    reference: Reference = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Recompute chosen folds and compare them with the reference results. Fails on a stale reference."""
    from rich.console import Console

    from wres.core.executor import available_cores
    from wres.experiment import reference as references
    from wres.experiment.results import read_results
    from wres.experiment.spec_file import load_classification_spec
    from wres.experiment.tasks import RunContext, bundled_reference

    loaded = load_classification_spec(spec)
    console = Console(highlight=False, emoji=False)
    context = RunContext(loaded.path.parent, Path(), console, jobs or available_cores(), scheduler=scheduler)
    stated = read_results(reference or bundled_reference())
    faults = references.verify(loaded.spec, context, stated, classifier or (), draw or (), fold or ())
    for fault in faults:
        typer.echo(f"error: {fault}", err=True)
    if faults:
        raise typer.Exit(SOME_FAILED)
