"""Runs the open folds, and caches each one as it ends."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rich.console import Console

from wres.core.errors import SetupError
from wres.core.escaping import printable
from wres.core.executor import Job, available_cores, open_executor
from wres.learning.dataset.folders.pages import load_pages
from wres.learning.weka.jvm import check_java
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.results import FoldResult
from wres.workbench.experiment.run.costs import Forecast, duration
from wres.workbench.experiment.run.fold_job import WORKER_ENVIRONMENT, FoldJob, store_fold
from wres.workbench.experiment.run.progress import FoldProgress
from wres.workbench.experiment.run.tally import FoldTally
from wres.workbench.experiment.spec import ClassificationSpec, LabelledPages, pages_folder

_SHORT_FOLD_SECONDS = 10
# A longer run says how long it will take, and shows partial figures.
_LONG_RUN_SECONDS = 120


@dataclass(frozen=True)
class RunContext:
    # The spec's folder, to which the paths in it are relative.
    folder: Path
    # None is all cores.
    jobs: int | None = None
    scheduler: str | None = None
    # Labelled pages in place of the spec's own.
    pages: Path | None = None
    # Results whose folds are taken over.
    reference: Path | None = None
    # Nothing is taken from a cache.
    fresh: bool = False
    console: Console = field(default_factory=lambda: Console(highlight=False, emoji=False, soft_wrap=True))

    def say(self, text: str) -> None:
        self.console.print(printable(text), markup=False)

    def pages_folder(self, dataset: LabelledPages) -> Path:
        return self.pages or pages_folder(dataset.pages, self.folder)

    def snapshots(self, dataset: LabelledPages) -> list[Snapshot]:
        with self.console.status("Reading the pages"):
            return load_pages(self.pages_folder(dataset))


def scheduled(
    rounds: Mapping[FoldJob, int], forecast: Forecast, slot: Callable[[], int] = threading.get_ident
) -> Iterator[FoldJob]:
    """The jobs round by round, each as a slot asks for one.

    Each JVM compiles the code that it runs, which costs more than a short fold does. So after the first
    round a slot leaves short folds to the slot that began their classifier, until it has nothing else to do.
    """
    queues: dict[str, deque[FoldJob]] = defaultdict(deque)
    for job in forecast.in_rounds(rounds):
        queues[job.classifier.name].append(job)
    expected = {job: forecast.seconds(job) for job in rounds}
    slots_of: dict[str, set[int]] = defaultdict(set)

    def priority(queue: deque[FoldJob]) -> tuple[float, ...]:
        job, begun_in = queue[0], slots_of[queue[0].classifier.name]
        seconds = expected[job]
        if rounds[job] and begun_in and slot() not in begun_in and seconds < _SHORT_FOLD_SECONDS:
            return 1, -seconds * len(queue)
        return 0, rounds[job], seconds

    while waiting := list(filter(None, queues.values())):
        job = min(waiting, key=priority).popleft()
        slots_of[job.classifier.name].add(slot())
        yield job


def run_folds(
    tally: FoldTally,
    spec: ClassificationSpec,
    context: RunContext,
    on_tick: Callable[[], None] = lambda: None,
    reference: Mapping[str, FoldResult] | None = None,
) -> None:
    """`on_tick` is called after each fold, and every second between folds."""
    if not (rounds := tally.open_rounds()):
        return
    if not context.scheduler and any(job.classifier.is_weka for job in rounds):
        check_java()
    forecast = Forecast(
        {key: fold.build_seconds + fold.test_seconds for key, fold in (reference or {}).items()}
    )
    jobs = forecast.in_rounds(rounds)
    with (
        open_executor(
            min(context.jobs or available_cores(), len(jobs)), context.scheduler, WORKER_ENVIRONMENT
        ) as executor,
        FoldProgress(context.console, jobs, len(executor.slots), tally.is_needed, forecast) as progress,
    ):
        slots = len(executor.slots)
        whole = forecast.seconds_left(dict.fromkeys(jobs, 0), slots)
        if is_long := whole > _LONG_RUN_SECONDS:
            first = forecast.seconds_left({job: 0 for job in jobs if not rounds[job]}, slots)
            context.say(_outlook(whole, first, slots, sum(job.key in (reference or ()) for job in jobs)))

        def needed() -> Iterator[tuple[FoldJob, Job]]:
            for job in filter(tally.is_needed, scheduled(rounds, forecast)):
                progress.started(job)
                yield job, job.for_executor(spec.time_limit, spec.max_heap)

        def tick() -> None:
            progress.refresh()
            on_tick()

        for job, outcome in executor.run(needed(), idle=tick):
            if outcome.error_kind == "setup":
                raise SetupError(str(outcome.error))
            if not outcome.error:
                store_fold(job, outcome.value)
            finished = tally.record(job, outcome)
            progress.ended(job, outcome)
            for trial in tally.trials_of(job):
                is_first = is_long and not rounds[job] and not outcome.error and trial.blank.is_main
                if is_first or (trial in finished and (outcome.error or not trial.blank.setting_of)):
                    progress.show(tally.result(trial))
            tick()


def _outlook(whole: float, first_round: float, slots: int, in_reference: int) -> str:
    text = f"The whole run takes about {duration(whole)} with {slots} job{'s' * (slots > 1)}."
    if 0 < first_round < whole:
        text += f" Every classifier has a first figure after about {duration(first_round)}."
    text += " You can stop it with Ctrl-C and resume it later."
    if in_reference:
        text += f" --from-reference takes {in_reference} of these folds from the committed results."
    return text
