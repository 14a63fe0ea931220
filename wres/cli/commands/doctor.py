"""`wres doctor`."""

import platform

import typer

import wres
from wres.cli.run import SOME_FAILED
from wres.doctor import check_setup


def doctor() -> None:
    """Check Java, Weka, LibSVM, the browser and the models, and say how to mend each."""
    print(f"Wres {wres.__version__} on Python {platform.python_version()}")
    failed = False
    for works, finding in check_setup():
        print(f"{'ok' if works else 'FAILED':<8}{finding}")
        failed |= not works
    if failed:
        raise typer.Exit(SOME_FAILED)
