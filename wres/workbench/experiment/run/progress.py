"""What a run shows while it works: a line for each finished row, and a bar with the time left."""

import time
from collections.abc import Callable, Sequence
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from wres.core.executor import Outcome
from wres.workbench.experiment.report.formats import result_line
from wres.workbench.experiment.results import Result
from wres.workbench.experiment.run.costs import Forecast, duration
from wres.workbench.experiment.run.fold_job import FoldJob

# A log file has no bar, so it gets a progress line this often.
_LOG_SECONDS = 60
_FORECAST_SECONDS = 0.5


class FoldProgress:
    def __init__(
        self,
        console: Console,
        jobs: Sequence[FoldJob],
        slots: int,
        is_needed: Callable[[FoldJob], bool],
        forecast: Forecast,
    ) -> None:
        self._console, self._slots, self._is_needed = console, slots, is_needed
        self._total = len(jobs)
        # When each began, or None. The slots' threads set values; only the main one removes keys.
        self._open: dict[FoldJob, float | None] = dict.fromkeys(jobs)
        self._forecast = forecast
        self._logged = self._refreshed = time.monotonic()
        self._bar = Progress(
            BarColumn(bar_width=16),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            refresh_per_second=2,
            disable=not console.is_terminal,
        )
        self._task = self._bar.add_task("starting", total=self._total)

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._bar.stop()

    def started(self, job: FoldJob) -> None:
        self._open[job] = time.monotonic()

    def ended(self, job: FoldJob, outcome: Outcome) -> None:
        del self._open[job]
        if not outcome.error:
            self._forecast.learn(job, outcome.seconds)

    def show(self, result: Result) -> None:
        self._console.print(result_line(result))

    def refresh(self) -> None:
        now = time.monotonic()
        if now - self._refreshed < _FORECAST_SECONDS:
            return
        self._refreshed = now
        left = {job: began for job, began in self._open.items() if began or self._is_needed(job)}
        if not left:
            return
        running = ", ".join(dict.fromkeys(job.classifier.name for job, began in left.items() if began))
        seconds = self._forecast.seconds_left(
            {job: now - (began or now) for job, began in left.items()}, self._slots
        )
        # Until each classifier has finished a fold here, its cost is a guess.
        sure = all(map(self._forecast.has_timed, left))
        state = f"{'about' if sure else 'perhaps'} {duration(seconds)} left ({running})"
        done = self._total - len(left)
        self._bar.update(self._task, completed=done, description=state)
        if not self._console.is_terminal and now - self._logged >= _LOG_SECONDS:
            self._logged = now
            self._console.print(f"{done} of {self._total} folds, {state}", markup=False)
