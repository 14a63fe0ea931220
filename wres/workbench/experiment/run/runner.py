"""Runs the open folds, and caches each one as it ends."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rich.console import Console

from wres.core.errors import SetupError
from wres.core.escaping import printable
from wres.core.executor import Job, available_cores, open_executor
from wres.learning.dataset.folders.pages import load_pages
from wres.learning.weka.jvm import check_java
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.run.costs import cheapest_first
from wres.workbench.experiment.run.fold_job import WORKER_ENVIRONMENT, FoldJob, store_fold
from wres.workbench.experiment.run.progress import FoldProgress
from wres.workbench.experiment.run.tally import FoldTally
from wres.workbench.experiment.spec import ClassificationSpec, LabelledPages, pages_folder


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

    def snapshots(self, dataset: LabelledPages) -> list[Snapshot]:
        with self.console.status("Reading the pages"):
            return load_pages(self.pages or pages_folder(dataset.pages, self.folder))


def one_classifier_a_slot(
    jobs: Iterable[FoldJob], slot: Callable[[], int] = threading.get_ident
) -> Iterator[FoldJob]:
    """Each JVM compiles what it runs, so slots share a classifier only once every classifier is begun."""
    folds: dict[str, deque[FoldJob]] = defaultdict(deque)
    for job in jobs:
        folds[job.classifier.name].append(job)
    unbegun, own = deque(folds.values()), dict[int, deque[FoldJob]]()
    while waiting := next(filter(None, folds.values()), None):
        if not own.get(slot()):
            own[slot()] = unbegun.popleft() if unbegun else waiting
        yield own[slot()].popleft()


def run_folds(
    tally: FoldTally,
    spec: ClassificationSpec,
    context: RunContext,
    on_tick: Callable[[], None] = lambda: None,
) -> None:
    """`on_tick` is called after each fold, and every second between folds."""
    jobs = cheapest_first(tally.open_jobs())
    if not jobs:
        return
    if not context.scheduler:
        check_java()
    slots = min(context.jobs or available_cores(), len(jobs))
    with (
        open_executor(slots, context.scheduler, WORKER_ENVIRONMENT) as executor,
        FoldProgress(context.console, jobs, len(executor.slots), tally.is_needed) as progress,
    ):

        def needed() -> Iterator[tuple[FoldJob, Job]]:
            for job in filter(tally.is_needed, one_classifier_a_slot(jobs)):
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
            for trial in finished:
                progress.show(tally.result(trial))
            tick()
