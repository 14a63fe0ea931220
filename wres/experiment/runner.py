"""Runs the folds that are still open, cheap classifiers first, and stores each as it ends."""

from collections.abc import Callable, Iterator

from wres.core.errors import SetupError
from wres.core.executor import Job, open_executor
from wres.experiment.costs import cheapest_first
from wres.experiment.fold_cache import store_fold
from wres.experiment.fold_job import WORKER_ENVIRONMENT, FoldJob
from wres.experiment.progress import FoldProgress
from wres.experiment.spec import Spec
from wres.experiment.tally import Tally
from wres.experiment.tasks import RunContext
from wres.weka.jvm import check_java


def run_folds(
    tally: Tally, spec: Spec, context: RunContext, on_tick: Callable[[], None] = lambda: None
) -> None:
    """`on_tick` is called after each fold, and every second between folds."""
    jobs = cheapest_first(tally.open_jobs())
    if not jobs:
        return
    if not context.scheduler:
        check_java()
    with (
        open_executor(min(context.jobs, len(jobs)), context.scheduler, WORKER_ENVIRONMENT) as executor,
        FoldProgress(context.console, jobs, len(executor.slots), tally.is_needed) as progress,
    ):

        def needed() -> Iterator[tuple[FoldJob, Job]]:
            for job in filter(tally.is_needed, jobs):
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
            for cell in finished:
                progress.show(tally.result(cell))
            tick()
