"""Spreads the decoding of many pages over the machine's cores.

A worker process takes about a second to start. So work begins in this process, and workers start only once
decoding has proved to be the bottleneck of a long job.
"""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from wres.core.executor import available_cores
from wres.core.executor_process import Job, WorkerProcess

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

# Workers start once decoding has used this much CPU time, and more than its share of the time so far.
_MIN_BUSY_SECONDS = 1.0
# One process cannot feed more.
_MAX_WORKERS = 8
# With this many workers, this process has enough to do in feeding them.
_ENOUGH_TO_FEED = 4
# In a worker process, what `DecoderPool` shares with every call.
_shared: Any = None


class DecoderPool(Generic[Shared]):
    """Calls `function(shared, task)`, here or in a worker. Threads may share it.

    A call that fails in a worker is repeated here, so errors are the same as without workers.
    """

    def __init__(self, shared: Shared, cores: int | None = None) -> None:
        self._shared = shared
        self._size = min((cores or available_cores()) - 1, _MAX_WORKERS)
        self._workers: list[WorkerProcess] = []
        # None stands for this process. Threads that decode side by side would only fight for the GIL.
        self._idle: queue.SimpleQueue[WorkerProcess | None] = queue.SimpleQueue()
        self._idle.put(None)
        self._began: float | None = None
        self._busy_seconds, self._ready = 0.0, 0
        self._is_closed, self._lock = False, threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.close()

    def call(self, function: Callable[[Shared, Task], Result], task: Task) -> Result:
        worker = self._idle.get()
        if worker is None and self._ready >= _ENOUGH_TO_FEED:
            worker = self._idle.get()
        try:
            if worker is None:
                return self._call_here(function, task)
            outcome = worker.run(Job(partial(_call_in_worker, function, task)))
            if outcome.error is None or self._is_closed:
                result: Result = outcome.value
                return result
            # It may have died, and its successor needs the shared object again.
            worker.run(Job(partial(_install, self._shared)))
            return function(self._shared, task)
        finally:
            self._idle.put(worker)

    def map(
        self, function: Callable[[Shared, Task], Result], tasks: Iterable[Task]
    ) -> Generator[Result, None, None]:
        """In the order of the tasks, which are taken in the caller's thread."""
        ahead: deque[Future[Result]] = deque()
        threads = ThreadPoolExecutor(self._size + 1, "wres-decoder")
        try:
            for task in tasks:
                if not self._ready:
                    yield self.call(function, task)
                    continue
                ahead.append(threads.submit(self.call, function, task))
                while ahead and (ahead[0].done() or len(ahead) > 4 * (self._size + 1)):
                    yield ahead.popleft().result()
            while ahead:
                yield ahead.popleft().result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _call_here(self, function: Callable[[Shared, Task], Result], task: Task) -> Result:
        self._began = self._began or time.monotonic()
        if self._is_bottleneck(time.monotonic() - self._began):
            self._start_workers()
        start = time.thread_time()
        result = function(self._shared, task)
        self._busy_seconds += time.thread_time() - start
        return result

    def _is_bottleneck(self, elapsed: float) -> bool:
        """Where the browser keeps all cores busy, decoding gets a small share, and workers do not help."""
        return self._busy_seconds >= max(_MIN_BUSY_SECONDS, elapsed / min(self._size + 1, 4))

    def _start_workers(self) -> None:
        with self._lock:
            while len(self._workers) < self._size and not self._is_closed:
                self._workers.append(WorkerProcess({"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}))
                threading.Thread(target=self._warm_up, args=(self._workers[-1],), daemon=True).start()

    def _warm_up(self, worker: WorkerProcess) -> None:
        # What cannot be pickled, such as a model with the user's own features, stays in this process.
        with suppress(Exception):
            if worker.run(Job(partial(_install, self._shared))).error is None:
                self._idle.put(worker)
                self._ready += 1
                return
        worker.close()


def _install(shared: object) -> None:
    global _shared
    _shared = shared


def _call_in_worker(function: Callable[[Any, Task], Result], task: Task) -> Result:
    return function(_shared, task)
