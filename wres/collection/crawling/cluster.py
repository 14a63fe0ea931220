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

_POLL_SECONDS = 1.0
_MAX_SECONDS_WITHOUT_WORKERS = 120.0


class _VisitorPlugin(WorkerPlugin):
    """Keeps one visitor, and so one Chromium, on each worker, also on those that join later."""

    def __init__(self, make_visitor: Callable[[], Visitor]) -> None:
        self._make_visitor = make_visitor

    def setup(self, worker: Any) -> None:
        self.visitor = self._make_visitor()

    def teardown(self, worker: Any) -> None:
        self.visitor.close()


def _take(plugin_name: str, step: Step) -> Outcome:
    plugin: Any = get_worker().plugins[plugin_name]
    outcome: Outcome = plugin.visitor.take(step)
    return outcome


def owner_of(host: str, workers: list[str]) -> str:
    """Rendezvous hashing: when a worker leaves, no host moves but its own."""
    return max(workers, key=lambda worker: hashlib.blake2b(f"{worker} {host}".encode()).digest())


class ClusterWorkers:
    def __init__(self, client: Client, make_visitor: Callable[[], Visitor], crawl_name: str) -> None:
        self._client = client
        # The same name for the same crawl, so that resuming replaces what a killed run left behind.
        self._plugin_name = f"wres-crawl-{hashlib.sha256(crawl_name.encode()).hexdigest()[:16]}"
        client.register_plugin(_VisitorPlugin(make_visitor), name=self._plugin_name)
        self._running: dict[Future, tuple[Step, str]] = {}
        self._done: queue.SimpleQueue[Future] = queue.SimpleQueue()
        self._threads: dict[str, int] = {}
        self._polled_at = self._had_workers_at = time.monotonic()
        self._poll_workers()

    @property
    def capacity(self) -> int:
        # Hosts do not spread evenly, so a queue at each worker keeps all of them busy.
        return 2 * sum(self._threads.values())

    def submit(self, step: Step) -> None:
        owner = owner_of(host_of(step.url), list(self._threads))
        future = self._client.submit(
            _take, self._plugin_name, step, workers=[owner], allow_other_workers=False, pure=False
        )
        self._running[future] = (step, owner)
        future.add_done_callback(self._done.put)

    def next_done(self, timeout: float) -> Done | None:
        if time.monotonic() - self._polled_at > _POLL_SECONDS:
            self._poll_workers()
        try:
            future = self._done.get(timeout=timeout)
        except queue.Empty:
            return None
        if future not in self._running:
            return None
        step, _ = self._running.pop(future)
        return step, self._outcome(future, step)

    def _outcome(self, future: Future, step: Step) -> Outcome | BaseException:
        try:
            # A result dies with its worker, and Dask would wait for that worker to come back.
            while True:
                with contextlib.suppress(TimeoutError):
                    outcome: Outcome = future.result(timeout=_POLL_SECONDS)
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

    def _poll_workers(self) -> None:
        try:
            self._threads = self._client.nthreads()
        except Exception:
            raise SetupError(
                "the Dask scheduler is gone. Start it, and run the same command again."
            ) from None
        self._polled_at = time.monotonic()
        for future, (_, owner) in self._running.items():
            if owner not in self._threads:
                future.cancel()
                self._done.put(future)
        if self._threads:
            self._had_workers_at = self._polled_at
        elif self._polled_at - self._had_workers_at > _MAX_SECONDS_WITHOUT_WORKERS:
            raise SetupError("the Dask cluster has no worker. Start one, and run the same command again.")

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._client.cancel(list(self._running))
            self._client.unregister_worker_plugin(self._plugin_name)
