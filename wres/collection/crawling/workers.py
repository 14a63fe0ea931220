"""Runs the steps of a crawl in threads of this process, which share one Chromium."""

import queue
import threading
from collections.abc import Callable
from typing import Protocol

from wres.collection.crawling.frontier import Counts
from wres.collection.crawling.planner import Outcome, Planner, Step
from wres.collection.crawling.visitor import Fetcher
from wres.loading.net.addresses import host_of

_TICK_SECONDS = 0.05
Done = tuple[Step, Outcome | BaseException]


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """How many steps may be under way at once."""

    def submit(self, step: Step) -> None: ...

    def next_done(self, timeout: float) -> Done | None: ...

    def close(self) -> None: ...


def run_until_done(planner: Planner, workers: Workers, on_progress: Callable[[Counts], None]) -> None:
    """Run until no page is waiting. Only this thread touches the state and the files."""
    counts = planner.frontier.counts
    busy: set[str] = set()
    while counts.waiting:
        steps = []
        while len(busy) < workers.capacity and (step := planner.next_step(busy)):
            busy.add(host_of(step.url))
            steps.append(step)
        planner.journal.commit()
        for step in steps:
            workers.submit(step)
        _collect(planner, workers, busy)
        on_progress(counts)
    planner.journal.commit()


def _collect(planner: Planner, workers: Workers, busy: set[str]) -> None:
    timeout = _TICK_SECONDS
    while done := workers.next_done(timeout):
        step, outcome = done
        if isinstance(outcome, BaseException):
            planner.journal.commit()
            raise outcome
        planner.record(step, outcome)
        busy.remove(host_of(step.url))
        timeout = 0
    planner.journal.commit()


class LocalWorkers:
    def __init__(self, visitor: Fetcher, jobs: int) -> None:
        self.capacity = jobs
        self._visitor = visitor
        self._steps: queue.SimpleQueue[Step | None] = queue.SimpleQueue()
        self._done: queue.SimpleQueue[Done] = queue.SimpleQueue()
        # Daemons, unlike a ThreadPoolExecutor's threads: Ctrl-C must not wait for a slow server.
        for _ in range(jobs):
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while step := self._steps.get():
            try:
                self._done.put((step, self._visitor.take(step)))
            except BaseException as error:
                self._done.put((step, error))

    def submit(self, step: Step) -> None:
        self._steps.put(step)

    def next_done(self, timeout: float) -> Done | None:
        try:
            return self._done.get(timeout=timeout)
        except queue.Empty:
            return None

    def close(self) -> None:
        for _ in range(self.capacity):
            self._steps.put(None)
        self._visitor.close()
