"""The commands, run inside the test's own process, so that they share its imports, its JVM and a browser."""

import io
import sys
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from wres.cli import exp, main
from wres.loading.browser.browser import Browser

# Running browsers that no command is using, by their `launch_key`. Each closes itself at exit.
_idle = {}


@contextmanager
def _reusing_browsers():
    """`with Browser(...)` borrows a running one, and gives it back without its cookies and cache."""
    start, borrowed = Browser.__enter__, {}

    def borrow(wanted):
        options = wanted.options
        if options.executable or options.proxy or options.launch_flags or options.screenshot:
            return start(wanted)
        borrowed[wanted] = _idle.pop(options.launch_key, None) or start(wanted)
        borrowed[wanted].options = options
        return borrowed[wanted]

    def give_back(wanted, *_):
        running = borrowed.pop(wanted, None)
        if running is None or running._jobs or running.options.launch_key in _idle:
            return (running or wanted).close()
        running.forget()
        _idle[running.options.launch_key] = running

    with patch.object(Browser, "__enter__", borrow), patch.object(Browser, "__exit__", give_back):
        yield


def exit_status(name, arguments):
    # `doctor` tests whether a browser starts.
    browsers = nullcontext() if "doctor" in arguments else _reusing_browsers()
    with (
        browsers,
        patch.object(sys, "argv", [name, *map(str, arguments)]),
        pytest.raises(SystemExit) as stopped,
    ):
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
