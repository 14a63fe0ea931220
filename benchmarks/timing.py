"""Time and memory of a command, with all the processes that it starts."""

import contextlib
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

WRES, WRES_EXP = (str(Path(sys.executable).with_name(name)) for name in ("wres", "wres-exp"))


@dataclass(frozen=True)
class Cost:
    seconds: float
    # The most that was resident at once, in MB: in the command's own process, and in all together.
    own_memory: float
    all_memory: float
    status: int


def cost_of(command: list[object], *, memory: bool = True) -> Cost:
    start, own, together = time.perf_counter(), 0, 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while True:
        with contextlib.suppress(psutil.TimeoutExpired):
            status = process.wait(0.5 if memory else None)
            return Cost(time.perf_counter() - start, own / 1e6, together / 1e6, status)
        with contextlib.suppress(psutil.Error):
            sizes = [each.memory_info().rss for each in (process, *process.children(recursive=True))]
            own, together = max(own, sizes[0]), max(together, sum(sizes))
