"""Settings of the whole process that suit the work on one page, and hold only while it lasts."""

import gc
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

# New containers between two collections. Python's default is a few hundred or thousand.
_GC_THRESHOLD = 100_000
_owner = threading.Lock()


@contextmanager
def tuned_for_pages() -> Iterator[None]:
    """Of blocks that nest or overlap, the first changes the settings, and it restores them."""
    with ExitStack() as undo:
        if _owner.acquire(blocking=False):
            undo.callback(_owner.release)
            # A page's many small objects all stay alive, so collections free little. Zero turns them off.
            if 0 < (before := gc.get_threshold()[0]) < _GC_THRESHOLD:
                gc.set_threshold(_GC_THRESHOLD)
                undo.callback(gc.set_threshold, before)
            # After each small matrix product, BLAS's idle threads would spin on the browser's cores.
            undo.enter_context(_blas().limit(limits=1))
        yield


@cache
def _blas() -> Any:
    # The controller finds only libraries that are loaded.
    import numpy  # noqa: F401
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
