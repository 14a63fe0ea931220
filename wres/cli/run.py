"""Runs `wres` or `wres-exp`: an error becomes one line and an exit status."""

import atexit
import gc
import io
import os
import signal
import sys
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand

from wres.core.errors import InputError, WresError

SOME_FAILED = 1
MISUSE = 2
INTERRUPTED = 130


class CarefulCommand(TyperCommand):
    """A command whose -o may not name a file that another of its arguments or options names."""

    def invoke(self, ctx: Any) -> Any:
        if out := ctx.params.get("out"):
            from wres.loading.sources.files import check_not_an_input

            given = [value for name, value in ctx.params.items() if name != "out"]
            given += [each for value in given if isinstance(value, list | tuple) for each in value]
            check_not_an_input(Path(out), [each for each in given if isinstance(each, str | Path)])
        return super().invoke(ctx)


def run(app: typer.Typer) -> None:
    # As an exception, so that browsers are closed and drafts of files are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the locale cannot spell is no reason to fail.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Modules and pages are many small objects. Fewer collections save time, for some 80 MB in a long batch.
    gc.set_threshold(10_000)
    # What is left at the exit needs no last collection.
    atexit.register(gc.freeze)
    try:
        app()
    except WresError as error:
        _fail(str(error), SOME_FAILED if isinstance(error, InputError) else MISUSE)
    except BrokenPipeError:
        # Python flushes standard output again on exit, which would print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(SOME_FAILED)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(
            f"{place}{error.strerror or error}. Check the path, its rights and the free space.", SOME_FAILED
        )
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _fail(message: str, status: int) -> None:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)
