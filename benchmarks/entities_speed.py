"""What naming the fields adds to a batch: `python -m benchmarks.entities_speed FOLDER`. The goal is at most 20%."""

import sys
import time
from unittest.mock import patch

import wres
from wres.extraction import reading


def seconds(folder: str) -> float:
    start = time.perf_counter()
    for _ in wres.extract_many(folder, options=wres.BrowserOptions(offline=True)):
        pass
    return time.perf_counter() - start


def main() -> None:
    # First, so that it also pays for what is imported and cached.
    whole = seconds(sys.argv[1])
    with patch.object(reading, "fields_of", lambda page, items, *_: [{}] * len(items)):
        bare = seconds(sys.argv[1])
    print(f"With fields {whole:.1f} s, without {bare:.1f} s: they add {whole / bare - 1:.0%}")


if __name__ == "__main__":
    main()
