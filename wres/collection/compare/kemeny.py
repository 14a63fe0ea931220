"""Local search for the Kemeny order, which contradicts the lists on the fewest pairs of items."""

from collections.abc import Mapping, Sequence
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError, note

# A round compares each pair of items on each list. This many comparisons in all take a few seconds.
MAX_COMPARISONS = 1_500_000_000
# An item that a list lacks comes after all that it has.
_UNLISTED = 2**30


def kemeny(
    positions: Sequence[Mapping[int, int]], lists: int, start: Sequence[int]
) -> tuple[list[int], list[float]]:
    """Move one item at a time to where it contradicts the fewest pairs, until no move helps.

    An item's score is the fraction of the lists' preferences about it that the order keeps.
    """
    items = len(positions)
    if not (rounds := MAX_COMPARISONS // (lists * items**2)):
        raise UsageError(
            f"for {lists} lists, kemeny's limit is {isqrt(MAX_COMPARISONS // lists):,} different items, "
            f"and these hold {items:,}. Shorten them, or use --method borda or reciprocal."
        )
    # The last row names the item, so that one shift moves both it and its positions.
    places = np.full((lists + 1, items), _UNLISTED, dtype=np.int32)
    for place, item in enumerate(start):
        places[[*positions[item], -1], place] = [*positions[item].values(), item]
    for _ in range(rounds):
        if not sum(_move(places, item) for item in start):
            break
    else:
        note(f"kemeny reached its limit of work after round {rounds}. A better order may exist.")
    scores = [1.0] * items
    for place, item in enumerate(order := places[-1].tolist()):
        votes = _votes(places, place)
        if count := np.count_nonzero(votes):
            scores[item] = (count + votes[:, place:].sum() - votes[:, :place].sum()) / 2 / count
    return order, scores


def _move(places: NDArray[np.int32], item: int) -> bool:
    place = int((places[-1] == item).argmax())
    # Each item that it follows costs the votes that had it ahead, less those that had it behind.
    cost = np.zeros(places.shape[1] + 1, dtype=np.int32)
    _votes(places, place).sum(axis=0, dtype=np.int32).cumsum(out=cost[1:])
    if cost[best := int(cost.argmin())] == cost[place]:
        return False
    between, step = (slice(best, place + 1), 1) if best < place else (slice(place, best), -1)
    places[:, between] = np.roll(places[:, between], step, axis=1)
    return True


def _votes(places: NDArray[np.int32], place: int) -> NDArray[np.int8]:
    """For each list and each other item: 1 if this one is ahead, -1 if it is behind, else 0."""
    others, own = places[:-1], places[:-1, place, None]
    return (own < others).view(np.int8) - (own > others).view(np.int8)
