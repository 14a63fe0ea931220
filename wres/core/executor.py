"""Parallel work: local processes by default, a Dask cluster on request."""

import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol, TypeVar

from wres.core.executor_process import Job, Outcome, WorkerProcess

__all__ = ["Executor", "Job", "Outcome", "available_cores", "open_executor"]

Tag = TypeVar("Tag")


class JobSlot(Protocol):
    """A place where one job runs at a time."""

    def run(self, job: Job) -> Outcome: ...


class Executor:
    def __init__(self, slots: Sequence[JobSlot]) -> None:
        self.slots = slots

    def run(
        self, jobs: Iterable[tuple[Tag, Job]], idle: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[Tag, Outcome]]:
        """Outcomes as they arrive, each with its job's tag. `idle` is called for each second without one.

        A job is taken from `jobs` only when a slot is free, and in that slot's thread. So a generator can
        hold back what has become needless, and slots go on while the caller is busy with an outcome.
        """
        waiting, taking, stopped = iter(jobs), threading.Lock(), threading.Event()
        arrived: queue.SimpleQueue[tuple[Tag, Outcome] | BaseException | None] = queue.SimpleQueue()

        def work(slot: JobSlot) -> None:
            try:
                while not stopped.is_set():
                    with taking:
                        taken = next(waiting, None)
                    if taken is None:
                        break
                    arrived.put((taken[0], slot.run(taken[1])))
                arrived.put(None)
            except BaseException as error:
                arrived.put(error)

        for slot in self.slots:
            threading.Thread(target=work, args=(slot,), daemon=True).start()
        try:
            for _ in self.slots:
                while (news := _next(arrived, idle)) is not None:
                    if isinstance(news, BaseException):
                        raise news
                    yield news
        finally:
            stopped.set()


def _next(arrived: "queue.SimpleQueue[Tag]", idle: Callable[[], None]) -> Tag:
    while True:
        with suppress(queue.Empty):
            return arrived.get(timeout=1)
        idle()


@contextmanager
def open_executor(
    jobs: int, scheduler: str | None = None, environment: Mapping[str, str] | None = None
) -> Iterator[Executor]:
    """No worker process is left, however the block ends. A cluster has its own number of slots."""
    if scheduler:
        from wres.core.executor_dask import dask_slots

        with dask_slots(scheduler, dict(environment or {})) as slots:
            yield Executor(slots)
        return
    processes = [WorkerProcess(environment) for _ in range(jobs)]
    try:
        yield Executor(processes)
    finally:
        for process in processes:
            process.close()


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
