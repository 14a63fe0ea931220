"""What every command on many inputs shares: progress, one line an error, and the exit status."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

import typer

from wres.cli.run import SOME_FAILED
from wres.core.escaping import printable
from wres.extraction.results.extraction import FAILURES, Extraction

Result = TypeVar("Result", bound=Extraction | Mapping[str, Any])
_SECONDS_BETWEEN_LINES = 10

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...",
        help="Web addresses, a file or sitemap that lists addresses, saved pages (HTML, MHTML, WARC or "
        "snapshots), folders of saved pages, or - for standard input.",
    ),
]
ModelFile = Annotated[
    Path | None, typer.Option("--model", metavar="FILE", help="A model made by `wres train`.")
]
FeatureFile = Annotated[
    str | None,
    typer.Option("--features", metavar="FILE", help="The custom features that the model was trained with."),
]
RecipeFile = Annotated[
    Path | None, typer.Option("--recipe", metavar="FILE", help="Extract the list and columns of this recipe.")
]
KnowledgeFiles = Annotated[
    list[Path] | None,
    typer.Option("--kb", metavar="FILE", help="A knowledge file with more entities. Repeatable."),
]
Out = Annotated[
    Path | None,
    typer.Option("--out", "-o", metavar="FILE", help="Write to this file instead of standard output."),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help="table, json, jsonl, csv, excel-csv or xlsx. By default, the suffix of -o decides. "
        "Without -o, a terminal gets a table and a pipe gets jsonl.",
    ),
]


class Batch:
    """Shows progress in a terminal while it is open, and ends the command with status 1 if an input failed.

    with Batch("Extracting", total) as batch:
        write_extractions(batch.track(lines), format, out)
    """

    def __init__(self, doing: str, total: int | None = None) -> None:
        self.done = self.failed = self.incomplete = 0
        self._bars = _Bars(doing, total) if sys.stderr.isatty() else None
        self._logged_at = time.monotonic()

    def __enter__(self) -> Self:
        if self._bars:
            self._bars.show()
        return self

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        self.finish()
        if raised is None and (self.failed or self.incomplete):
            if self.failed and self.done > 1:
                print(f"{self.failed} of {self.done} inputs failed.", file=sys.stderr)
            if self.incomplete:
                which = f"{self.incomplete} of {self.done} results are" if self.done > 1 else "the result is"
                print(f"error: {which} incomplete, because a page failed.", file=sys.stderr)
            raise typer.Exit(SOME_FAILED)

    def finish(self) -> None:
        """Remove the progress bar before the block ends."""
        if self._bars:
            self._bars.hide()

    def step(self, error: str | Exception | None = None) -> None:
        """One input is finished, successfully or with this message."""
        self.done += 1
        if error is not None:
            self.failed += 1
            print(f"error: {printable(str(error))}", file=sys.stderr)
        if self._bars:
            self._bars.advance()

    def show_details(self, done: int, total: int) -> None:
        """A second bar in a terminal. A log gets a line now and then, and one at the end."""
        if self._bars:
            self._bars.show_details(done, total)
        elif done == total or time.monotonic() - self._logged_at > _SECONDS_BETWEEN_LINES:
            self._logged_at = time.monotonic()
            print(f"{done:,} of {total:,} detail pages", file=sys.stderr)

    def track(self, results: Iterable[Result]) -> Iterator[Result]:
        """Pass results on, as objects or as JSON, and report their errors and notes."""
        for result in results:
            line = _outcome(result) if isinstance(result, Extraction) else result
            self.step(line["error"]["message"] if line.get("error") else None)
            self.incomplete += not FAILURES.isdisjoint(line.get("missing", ()))
            for note in line.get("notes", ()):
                print(printable(f"note: {line['source']}: {note}"), file=sys.stderr)
            # The bar is gone while the caller prints the result, and at the end.
            if self._bars and sys.stdout.isatty():
                self._bars.hide()
            yield result
            if self._bars:
                self._bars.show()
        self.finish()


def _outcome(extraction: Extraction) -> Mapping[str, Any]:
    return replace(extraction, rankings=()).as_json()


class _Bars:
    def __init__(self, doing: str, total: int | None) -> None:
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        self._progress = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=False,
        )
        self._inputs = self._progress.add_task(doing, total=total, visible=total != 1)
        self._details = self._progress.add_task("Detail pages", visible=False)

    def show(self) -> None:
        if any(task.visible for task in self._progress.tasks):
            sys.stdout.flush()
            self._progress.start()

    def hide(self) -> None:
        self._progress.stop()

    def advance(self) -> None:
        self._progress.advance(self._inputs)

    def show_details(self, done: int, total: int) -> None:
        self._progress.update(self._details, completed=done, total=total, visible=done < total)
        self.show()
