"""A child process that makes calls for its parent. It can be killed at any moment, and dies with the parent.

Threads would not do: nothing can stop one inside Java. Nor would a fork, which a JVM does not survive.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from wres.core.errors import WresError

# The child looks for modules where its parent does, and nowhere else.
_START = "import sys; sys.path[:] = sys.argv[1:]; from wres.core.executor_process import serve; serve()"


@dataclass(frozen=True)
class Job:
    """Both calls must be picklable: functions of a module, or partials of them."""

    call: Callable[[], Any]
    # In seconds, for `call` alone.
    time_limit: float | None = None
    # Called first, off the clock.
    prepare: Callable[[], Any] | None = None


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    # One line, where the job gave no value.
    error: str | None = None
    # The `kind` of the error, where it was a WresError.
    error_kind: str | None = None
    timed_out: bool = False
    seconds: float = 0.0


class WorkerProcess:
    """Starts with its first job, and again after it was lost. One thread runs jobs; any may close it."""

    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        self._environment = dict(environment or {})
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def run(self, job: Job) -> Outcome:
        if job.prepare and (prepared := self._call(job.prepare, None)).error:
            return prepared
        return self._call(job.call, job.time_limit)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                _end(self._process)

    def _call(self, call: Callable[[], Any], time_limit: float | None) -> Outcome:
        process = self._running()
        if process is None:
            return Outcome(error="The run was stopped.")
        assert process.stdin and process.stdout
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            _end(process)

        timer = threading.Timer(time_limit or 0, expire)
        timer.daemon = True
        if time_limit:
            timer.start()
        try:
            _send(process.stdin, call)
            return pickle.loads(pickle.load(process.stdout))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            _end(process)
            return _lost(process, time_limit if expired.is_set() else None)
        finally:
            timer.cancel()
            if time_limit:
                # It may have fired just as the answer came; the next job must not meet a dying process.
                timer.join()

    def _running(self) -> "subprocess.Popen[bytes] | None":
        with self._lock:
            if self._closed:
                return None
            if self._process is None or self._process.poll() is not None:
                self._process = subprocess.Popen(
                    [sys.executable, "-c", _START, *map(os.path.abspath, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=None if os.environ.get("WRES_DEBUG") else subprocess.DEVNULL,
                    env=os.environ | self._environment,
                )
            return self._process


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
    if process.stdin:
        with suppress(OSError):
            process.stdin.close()


def _lost(process: "subprocess.Popen[bytes]", passed_limit: float | None) -> Outcome:
    if passed_limit:
        return Outcome(
            error=f"Passed the time limit of {passed_limit:g} s.", timed_out=True, seconds=passed_limit
        )
    return Outcome(
        error=f"The worker process died (status {process.returncode}), perhaps because memory ran out. "
        "Try fewer --jobs; WRES_DEBUG=1 shows its output."
    )


def _send(pipe: IO[bytes], message: object) -> None:
    """Pickled twice, so that a message which cannot be made or read leaves the pipe in step."""
    pickle.dump(pickle.dumps(message), pipe)
    pipe.flush()


def serve() -> None:
    """The child's life."""
    # Ctrl-C reaches the whole process group; what follows it is the parent's decision.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a job reads or prints must not get among the messages.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    try:
        while True:
            _send(answers, _answer(waiting.get()))
    finally:
        os._exit(1)


def _listen(requests: IO[bytes], waiting: "queue.SimpleQueue[bytes]") -> None:
    """The pipe closes however the parent ends, `kill -9` included, and even while a job is running."""
    try:
        while True:
            waiting.put(pickle.load(requests))
    finally:
        os._exit(0)


def _answer(request: bytes) -> Outcome:
    start = time.perf_counter()
    try:
        return Outcome(pickle.loads(request)(), seconds=time.perf_counter() - start)
    except Exception as error:
        traceback.print_exc()
        cause = str(error) if isinstance(error, WresError) else f"{type(error).__name__}: {error}"
        kind = error.kind if isinstance(error, WresError) else None
        return Outcome(error=" ".join(cause.split()), error_kind=kind, seconds=time.perf_counter() - start)
