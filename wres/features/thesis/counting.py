"""Counting the points that a query dominates, for all queries at once, in O(n log² n) at worst.

Comparing every pair of elements would take minutes on a large page.
"""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Triple = tuple[Integers, Integers, Integers]


def dense_ranks(*keys: Integers) -> Integers:
    """Number the distinct rows of the keys from 0, in order."""
    ranks = np.unique(keys[0], return_inverse=True)[1]
    for key in keys[1:]:
        ranks = np.unique(ranks * len(key) + dense_ranks(key), return_inverse=True)[1]
    return ranks


def count_dominated(group: Integers, points: Triple, limits: Triple) -> Integers:
    """For each i, how many j of the same group have `points[k][j] <= limits[k][i]` for every k.

    `group` holds dense ranks. It is quickest when a group has few distinct values of the first coordinate.
    """
    (first, first_limit), second, third = (_ranked(p, limit) for p, limit in zip(points, limits, strict=True))
    size = len(group) + 1
    distinct, position = np.unique(group * size + first, return_inverse=True)
    group_start = np.searchsorted(distinct, group * size)
    rank = position - group_start
    admitted = np.searchsorted(distinct, group * size + first_limit) - group_start

    # The ranks below `admitted` fall into one block for each of its set bits, as in a Fenwick tree.
    counts = np.zeros(len(group), dtype=np.int64)
    for bit in range(int(admitted.max(initial=0)).bit_length()):
        asking = np.flatnonzero((admitted >> bit) & 1)
        wanted = group_start[asking] + (admitted[asking] >> bit) - 1
        block = group_start + (rank >> bit)
        is_wanted = np.zeros(size, dtype=bool)
        is_wanted[wanted] = True
        inside = np.flatnonzero(is_wanted[block])
        keys = block[inside] * size + second[0][inside]
        order = np.argsort(keys)
        start, stop = np.searchsorted(keys[order], [wanted * size, wanted * size + second[1][asking]])
        counts[asking] += _count_below(third[0][inside[order]], start, stop, third[1][asking])
    return counts


def _ranked(values: Integers, limits: Integers) -> tuple[Integers, Integers]:
    """Small integers for which `value < limit` holds where `value <= limit` did."""
    distinct, ranks = np.unique(values, return_inverse=True)
    return ranks, np.searchsorted(distinct, limits, side="right")


def _count_below(values: Integers, start: Integers, stop: Integers, limit: Integers) -> Integers:
    """How many of `values[start:stop]` are under `limit`, by a wavelet matrix: one pass a bit."""
    counts = np.zeros(len(start), dtype=np.int64)
    zeros_before = np.zeros(len(values) + 1, dtype=np.int64)
    for bit in reversed(range(int(max(values.max(initial=0), limit.max(initial=0))).bit_length())):
        is_zero = (values & (1 << bit)) == 0
        np.cumsum(is_zero, out=zeros_before[1:])
        zero_start, zero_stop = zeros_before[start], zeros_before[stop]
        above = (limit & (1 << bit)) != 0
        counts += (zero_stop - zero_start) * above
        start = np.where(above, zeros_before[-1] + start - zero_start, zero_start)
        stop = np.where(above, zeros_before[-1] + stop - zero_stop, zero_stop)
        values = np.concatenate([values[is_zero], values[~is_zero]])
    return counts
