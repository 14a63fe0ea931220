"""`wres-exp run`, `report`, `compare` and `verify`: making results, and reading them."""

from pathlib import Path
from typing import Annotated

import typer

from wres.cli.run import SOME_FAILED

SpecName = Annotated[str, typer.Argument(metavar="SPEC", help="A path, or the name of a bundled spec.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="How many folds run at once.", show_default="all cores"),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Spread the folds over a Dask cluster.")
]
Reference = Annotated[
    Path | None, typer.Option(metavar="RESULTS", help="Use these reference results, not the bundled ones.")
]


def run(
    spec: SpecName,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="DIR", help="The folder for the results.", show_default="results/NAME"
        ),
    ] = None,
    jobs: Jobs = None,
    pages: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use these labelled pages, not the spec's dataset.")
    ] = None,
    scheduler: Scheduler = None,
    from_reference: Annotated[
        bool,
        typer.Option("--from-reference", help="Take folds from the reference results where they have them."),
    ] = False,
    reference: Reference = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Compute every feature and fold, cached or not.")
    ] = False,
    new_reference: Annotated[
        Path | None,
        typer.Option(
            "--write-reference",
            metavar="DIR",
            help="Also write a small results.json, to commit as a reference.",
        ),
    ] = None,
) -> None:
    """Run an experiment and write its results and reports. Finished folds are never computed twice."""
    from wres.workbench.experiment.commands import bundled_reference, run_spec, write_reference

    reference = reference or (bundled_reference() if from_reference else None)
    results, _ = run_spec(
        spec, out, jobs=jobs, pages=pages, scheduler=scheduler, reference=reference, fresh=fresh
    )
    if new_reference:
        print(f"Reference: {write_reference(results, new_reference)}")
    if results.statuses != {"ok"}:
        raise typer.Exit(SOME_FAILED)


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder with a results.json.")],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="DIR",
            help="The folder for the reports.",
            show_default="beside the results",
        ),
    ] = None,
) -> None:
    """Write the reports of a run again, from its results.json alone."""
    from wres.workbench.experiment.commands import report_again

    print(f"Report: {report_again(folder, out)}")


def compare(
    first: Annotated[Path, typer.Argument(metavar="A", help="A finished run: the baseline.")],
    second: Annotated[Path, typer.Argument(metavar="B", help="Another finished run.")],
) -> None:
    """Say how B differs from A, and whether the difference is significant."""
    from wres.workbench.experiment.report.verdict import comparison_markdown
    from wres.workbench.experiment.tasks.registry import read_classification

    print(comparison_markdown(read_classification(first), read_classification(second)).rstrip())


def verify(
    spec: SpecName = "all_classifiers.json",
    classifier: Annotated[
        list[str] | None,
        typer.Option(
            "--classifier",
            "-c",
            help="A classifier to recompute. May be repeated.",
            show_default="the cheap ones",
        ),
    ] = None,
    draw: Annotated[
        list[int] | None, typer.Option(min=1, help="A draw's number. May be repeated.", show_default="all")
    ] = None,
    fold: Annotated[
        list[int] | None, typer.Option(min=1, help="A fold's number. May be repeated.", show_default="all")
    ] = None,
    reference: Reference = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Recompute chosen folds and compare them with the reference results. Fails on a stale reference."""
    from wres.workbench.experiment.commands import bundled_reference
    from wres.workbench.experiment.run import reference as references
    from wres.workbench.experiment.run.runner import RunContext
    from wres.workbench.experiment.spec_files import load_classification_spec

    loaded = load_classification_spec(spec)
    context = RunContext(loaded.folder, jobs, scheduler)
    stated = reference or bundled_reference()
    faults = references.verify(loaded.spec, context, stated, classifier or (), draw or (), fold or ())
    for fault in faults:
        typer.echo(f"error: {fault}", err=True)
    if faults:
        raise typer.Exit(SOME_FAILED)
