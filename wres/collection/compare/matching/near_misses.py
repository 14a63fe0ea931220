"""Rows of a merged ranking that stayed apart, though a reader might take them for one thing."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import cdist
from rapidfuzz.utils import default_process

from wres.collection.compare.matching.titles import read_title

# Every pair is compared, so only among the first rows that some source lacks.
ROWS_COMPARED = 2000
LEAST_LIKENESS = 80
_SUBTITLE = re.compile(r"(:|\s[-–—]\s|\s\().*")


def near_misses(titles: Sequence[str], listed_by: Sequence[set[int]], ballots: int) -> dict[int, list[str]]:
    """By row, the titles that are nearest to its own, or to which its own is nearest."""
    rows = [row for row, sources in enumerate(listed_by) if len(sources) < ballots][:ROWS_COMPARED]
    whole = [read_title(titles[row]) for row in rows]
    keys = np.array([title.key for title in whole], dtype=str)
    mains = np.array([read_title(_SUBTITLE.sub("", titles[row])).key for row in rows], dtype=str)
    numbers = np.array([" ".join(filter(str.isdigit, title.words)) for title in whole], dtype=str)
    plain = [default_process(titles[row]) for row in rows]
    likeness = cdist(plain, plain, scorer=ratio, score_cutoff=LEAST_LIKENESS, dtype=np.uint8)
    found: dict[int, dict[str, None]] = defaultdict(dict)
    for at, row in enumerate(rows):
        # A sequel is no miss. A title without its subtitle, or with another year, may be one.
        alike = np.where(numbers == numbers[at], likeness[at], 0)
        alike[(mains == keys[at]) | (keys == mains[at])] = LEAST_LIKENESS
        alike[keys == keys[at]] = 100
        candidates = np.flatnonzero(alike)
        rivals = (
            rows[each] for each in candidates[np.argsort(-alike[candidates].astype(int), kind="stable")]
        )
        if (
            other := next((each for each in rivals if listed_by[each].isdisjoint(listed_by[row])), None)
        ) is not None:
            found[row][titles[other]] = found[other][titles[row]] = None
    return {row: list(others) for row, others in found.items()}
