"""The crawl loop. It alone touches the state and the files; workers only fetch, render and extract."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from wres.core.errors import UsageError
from wres.crawl.addresses import host_of
from wres.crawl.frontier import Tally
from wres.crawl.outputs import Outputs
from wres.crawl.planner import Planner
from wres.crawl.seeds import Seed
from wres.crawl.settings import Settings
from wres.crawl.state import open_state
from wres.crawl.summary import write_summary
from wres.crawl.workers import Workers

_TICK_SECONDS = 0.05


def crawl(
    seeds: Iterable[Seed],
    folder: Path,
    settings: Settings,
    workers: Workers,
    on_progress: Callable[[Tally], None] = lambda _: None,
) -> Tally:
    """Begin a crawl in `folder`, or go on with the one that is there."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder}: a file, and --out takes a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    with open_state(folder, settings) as db, closing(Outputs(folder, db, settings)) as outputs:
        planner = Planner(db, outputs, settings)
        for seed in seeds:
            planner.frontier.add_seed(seed)
        tally = planner.frontier.tally
        busy: set[str] = set()
        while tally.waiting:
            _advance(planner, outputs, workers, busy)
            on_progress(tally)
        outputs.commit()
        write_summary(db, tally, folder)
    return tally


def _advance(planner: Planner, outputs: Outputs, workers: Workers, busy: set[str]) -> None:
    steps = []
    while len(busy) < workers.capacity and (step := planner.next_step(busy)):
        busy.add(host_of(step.url))
        steps.append(step)
    outputs.commit()
    for step in steps:
        workers.submit(step)
    if busy or planner.frontier.tally.waiting:
        _collect(planner, outputs, workers, busy)


def _collect(planner: Planner, outputs: Outputs, workers: Workers, busy: set[str]) -> None:
    timeout = _TICK_SECONDS
    while done := workers.next_done(timeout):
        step, outcome = done
        if isinstance(outcome, BaseException):
            outputs.commit()
            raise outcome
        planner.record(step, outcome)
        busy.remove(host_of(step.url))
        timeout = 0
    outputs.commit()
