"""Jobs on a Dask cluster. Each runs in a child of a Dask worker, so that it can be killed."""

import pickle
import secrets
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from wres.core.errors import SetupError, UsageError
from wres.core.executor_process import Job, Outcome, WorkerProcess

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60

# On a Dask worker: the children of each run, by thread. A run that has ended has None.
_children: dict[str, dict[int, WorkerProcess] | None] = {}
_children_lock = threading.Lock()


@contextmanager
def dask_client(address: str) -> Iterator[Any]:
    """A `distributed.Client` of a scheduler that has at least one worker."""
    try:
        from distributed import Client
    except ImportError:
        raise SetupError('--scheduler needs Dask. Run `pip install "dask[distributed]"`.') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise UsageError(
            f"no Dask scheduler answers at {address}. Start one with `dask scheduler` and give its address."
        ) from None
    try:
        try:
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise UsageError(f"{address} has no workers. Start some with `dask worker {address}`.") from None
        yield client
    finally:
        client.close()


@dataclass(frozen=True)
class DaskSlot:
    client: Any
    run_id: str
    environment: dict[str, str]

    def run(self, job: Job) -> Outcome:
        # The job travels with its task, so that Dask can hand it on when a worker is lost.
        arguments = (self.run_id, self.environment, pickle.dumps(job, pickle.HIGHEST_PROTOCOL))
        try:
            return self.client.submit(_run_in_child, *arguments, pure=False).result()
        except Exception as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            return Outcome(error=f"Dask lost the job ({cause}). Check that each worker has this Wres.")


@contextmanager
def dask_slots(address: str, environment: dict[str, str]) -> Iterator[list[DaskSlot]]:
    """One slot for each thread that the cluster has now."""
    run_id = secrets.token_hex(8)
    with dask_client(address) as client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            yield [DaskSlot(client, run_id, environment)] * max(1, sum(client.nthreads().values()))
        finally:
            with suppress(Exception):
                client.run(_end_children, run_id, on_error="ignore")


def _run_in_child(run_id: str, environment: dict[str, str], job: bytes) -> Outcome:
    with _children_lock:
        children = _children.setdefault(run_id, {})
        if children is None:
            return Outcome(error="The run was stopped.")
        child = children.setdefault(threading.get_ident(), WorkerProcess(environment))
    return child.run(pickle.loads(job))


def _end_children(run_id: str) -> None:
    with _children_lock:
        children, _children[run_id] = _children.get(run_id), None
    for child in (children or {}).values():
        child.close()
