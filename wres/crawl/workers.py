"""Who carries out the steps of a crawl. Here: threads of this process, which share one Chromium."""

import queue
import threading
from typing import Protocol

from wres.crawl.steps import Outcome, Step
from wres.crawl.visitor import Visitor

Done = tuple[Step, Outcome | BaseException]


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """How many steps may be under way at once."""

    def submit(self, step: Step) -> None: ...

    def next_done(self, timeout: float) -> Done | None: ...

    def close(self) -> None: ...


class LocalWorkers:
    def __init__(self, visitor: Visitor, jobs: int) -> None:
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
