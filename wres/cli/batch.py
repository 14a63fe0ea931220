"""What every command on many inputs shares: progress, one line an error, and the exit status."""

import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Self

import typer

from wres.cli.run import SOME_FAILED
from wres.core.destination import AnyLine
from wres.core.escaping import printable
from wres.extraction.results.extraction import FAILURES

_SECONDS_BETWEEN_LINES = 10

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...",
        help="Addresses, or a text file of them; HTML, MHTML or snapshot files, or folders of them; "
        "- for standard input.",
    ),
]
ModelFile = Annotated[
    Path | None, typer.Option("--model", metavar="FILE", help="A model made by `wres train`.")
]
FeatureFile = Annotated[
    str | None,
    typer.Option("--features", metavar="FILE", help="The features of yours that the model was trained with."),
]
RecipeFile = Annotated[
    Path | None, typer.Option("--recipe", metavar="FILE", help="Take the list and columns that it names.")
]
KnowledgeFiles = Annotated[
    list[Path] | None,
    typer.Option("--kb", metavar="FILE", help="More entities to name fields by. Repeatable."),
]
Out = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write here, not to standard output.")
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help="table, json, jsonl, csv, excel-csv (with the byte order mark that Excel needs) or xlsx. "
        "By default the suffix of -o decides; else a table in a terminal and jsonl in a pipe.",
    ),
]


class Batch:
    """Shows progress in a terminal while it is open, and ends the command with status 1 if an input failed.

    with Batch("Extracting", total) as batch:
        write_extractions(batch.track(lines), format, out)
    """

    def __init__(self, doing: str, total: int | None = None) -> None:
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        self.done = self.failed = self.incomplete = 0
        self._progress = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            disable=not sys.stderr.isatty(),
            # Results share the terminal with the bar, or must not pass through it at all.
            redirect_stdout=sys.stdout.isatty(),
        )
        self._task = self._progress.add_task(doing, total=total, visible=total != 1)
        self._details = self._progress.add_task("Detail pages", visible=False)
        self._is_alone, self._logged_at = total == 1, time.monotonic()

    def __enter__(self) -> Self:
        if not self._progress.disable and not self._is_alone:
            self._progress.start()
        return self

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        self.finish()
        if raised is None and (self.failed or self.incomplete):
            if self.failed and self.done > 1:
                print(f"{self.failed} of {self.done} inputs failed.", file=sys.stderr)
            if self.incomplete:
                which = f"{self.incomplete} of {self.done} results are" if self.done > 1 else "the result is"
                print(f"error: {which} incomplete, because a page failed. Try again later.", file=sys.stderr)
            raise typer.Exit(SOME_FAILED)

    def finish(self) -> None:
        """Take the bar away before the block ends."""
        if not self._progress.disable:
            self._progress.stop()

    def step(self, error: str | Exception | None = None) -> None:
        """One input is done with, well or with this message."""
        self.done += 1
        if error is not None:
            self.failed += 1
            print(f"error: {printable(str(error))}", file=sys.stderr)
        self._progress.advance(self._task)

    def show_details(self, done: int, total: int) -> None:
        """A second bar; in a log, a line now and then and at the end."""
        if not self._progress.disable:
            self._progress.update(self._details, completed=done, total=total, visible=done < total)
            self._progress.start()
        elif done == total or time.monotonic() - self._logged_at > _SECONDS_BETWEEN_LINES:
            self._logged_at = time.monotonic()
            print(f"{done:,} of {total:,} detail pages", file=sys.stderr)

    def track(self, lines: Iterable[AnyLine]) -> Iterator[AnyLine]:
        """Pass output lines on, and take a step for each. A failed one has `error`, with a `message`."""
        for line in lines:
            self.step(line["error"]["message"] if "error" in line else None)
            self.incomplete += not FAILURES.isdisjoint(line.get("missing", ()))
            for note in line.get("notes", ()):
                print(printable(f"note: {line['source']}: {note}"), file=sys.stderr)
            yield line
