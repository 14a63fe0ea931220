"""The steps of a crawl on a Dask cluster. Each host belongs to one worker, and moves if that one dies."""

import contextlib
import hashlib
import queue
import time
from collections.abc import Callable
from typing import Any

from distributed import Client, Future, WorkerPlugin, get_worker

from wres.collection.crawling.planner import Outcome, Step
from wres.collection.crawling.visitor import Visitor
from wres.collection.crawling.workers import Done
from wres.core.errors import SetupError
from wres.loading.net.addresses import host_of
from wres.loading.net.replies import Failed

_ROLL_CALL_SECONDS = 1.0
_PATIENCE_SECONDS = 120.0


class _Resident(WorkerPlugin):
    """Keeps one visitor, and so one Chromium, on each worker, also on those that join later."""

    def __init__(self, make_visitor: Callable[[], Visitor]) -> None:
        self._make_visitor = make_visitor

    def setup(self, worker: Any) -> None:
        self.visitor = self._make_visitor()

    def teardown(self, worker: Any) -> None:
        self.visitor.close()


def _take(resident: str, step: Step) -> Outcome:
    plugin: Any = get_worker().plugins[resident]
    outcome: Outcome = plugin.visitor.take(step)
    return outcome


def owner_of(host: str, workers: list[str]) -> str:
    """Rendezvous hashing: when a worker leaves, no host moves but its own."""
    return max(workers, key=lambda worker: hashlib.blake2b(f"{worker} {host}".encode()).digest())


class ClusterWorkers:
    def __init__(self, client: Client, make_visitor: Callable[[], Visitor], crawl_name: str) -> None:
        self._client = client
        # The same name for the same crawl, so that going on replaces what a killed run left behind.
        self._resident = f"wres-crawl-{hashlib.sha256(crawl_name.encode()).hexdigest()[:16]}"
        client.register_plugin(_Resident(make_visitor), name=self._resident)
        self._under_way: dict[Future, tuple[Step, str]] = {}
        self._done: queue.SimpleQueue[Future] = queue.SimpleQueue()
        self._threads: dict[str, int] = {}
        self._called_at = self._last_manned_at = time.monotonic()
        self._roll_call()

    @property
    def capacity(self) -> int:
        # Hosts do not spread evenly, so a queue at each worker keeps all of them busy.
        return 2 * sum(self._threads.values())

    def submit(self, step: Step) -> None:
        owner = owner_of(host_of(step.url), list(self._threads))
        future = self._client.submit(
            _take, self._resident, step, workers=[owner], allow_other_workers=False, pure=False
        )
        self._under_way[future] = (step, owner)
        future.add_done_callback(self._done.put)

    def next_done(self, timeout: float) -> Done | None:
        if time.monotonic() - self._called_at > _ROLL_CALL_SECONDS:
            self._roll_call()
        try:
            future = self._done.get(timeout=timeout)
        except queue.Empty:
            return None
        if future not in self._under_way:
            return None
        step, _ = self._under_way.pop(future)
        return step, self._outcome(future, step)

    def _outcome(self, future: Future, step: Step) -> Outcome | BaseException:
        try:
            # A result dies with its worker, and Dask would wait for that worker to come back.
            while True:
                with contextlib.suppress(TimeoutError):
                    outcome: Outcome = future.result(timeout=_ROLL_CALL_SECONDS)
                    return outcome
                if future.status != "finished":
                    raise TimeoutError
        except SetupError as error:
            return error
        except Exception:
            future.cancel()
            return Failed(
                "worker-lost", f"{step.url}: its worker died. See the cluster's log.", is_transient=True
            )

    def _roll_call(self) -> None:
        try:
            self._threads = self._client.nthreads()
        except Exception:
            raise SetupError(
                "the Dask scheduler is gone. Start it, and run the same command again."
            ) from None
        self._called_at = time.monotonic()
        for future, (_, owner) in self._under_way.items():
            if owner not in self._threads:
                future.cancel()
                self._done.put(future)
        if self._threads:
            self._last_manned_at = self._called_at
        elif self._called_at - self._last_manned_at > _PATIENCE_SECONDS:
            raise SetupError("the Dask cluster has no worker. Start one, and run the same command again.")

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._client.cancel(list(self._under_way))
            self._client.unregister_worker_plugin(self._resident)
