"""Python's garbage collector, which by default takes a sixth of the time for a page."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New containers between two collections. Python's default is 700, and 2,000 from 3.13 on.
_THRESHOLD = 100_000


@contextmanager
def fewer_collections() -> Iterator[None]:
    """For work that makes many small objects and keeps them. The caller's setting is restored."""
    before = gc.get_threshold()
    # Zero means no collections. Of overlapping blocks, only the first changes anything.
    if not 0 < before[0] < _THRESHOLD:
        yield
        return
    gc.set_threshold(_THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(*before)
