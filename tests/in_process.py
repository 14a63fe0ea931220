"""The commands, run inside the test's own process, so that they share its imports and its JVM."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from wres.cli import exp, main


def exit_status(name, arguments):
    with patch.object(sys, "argv", [name, *map(str, arguments)]), pytest.raises(SystemExit) as stopped:
        {"wres": main.main, "wres-exp": exp.main}[name]()
    return stopped.value.code


def _run(name, arguments):
    out, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(errors):
        status = exit_status(name, arguments)
    return status, out.buffer.getvalue().decode(), errors.buffer.getvalue().decode()


def run_wres(*arguments):
    """The exit status, the output and the errors. For fixtures of a wider scope than the `wres` fixture."""
    return _run("wres", arguments)


def run_wres_exp(*arguments):
    return _run("wres-exp", arguments)
