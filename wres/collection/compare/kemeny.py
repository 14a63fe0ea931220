"""An order that contradicts few of the sources' verdicts on pairs. The very best is too costly to find."""

from math import isqrt

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError
from wres.core.notes import note

# Ballots x things. A thing that a ballot lacks is at infinity: below all that it lists.
Positions = NDArray[np.float64]
Order = NDArray[np.intp]

# A round weighs each pair of things on each ballot. This many weighings in all take a few seconds.
MOST_WEIGHINGS = 1_500_000_000


def kemeny(positions: Positions, start: Order) -> tuple[Order, NDArray[np.float64]]:
    """Move one thing at a time to where it contradicts the fewest pairs, until no move helps.

    A thing's score is the share of the verdicts on its pairs that the order keeps.
    """
    ballots, things = positions.shape
    if not (rounds := MOST_WEIGHINGS // (ballots * things**2)):
        raise UsageError(
            f"for {ballots} lists, kemeny's limit is {isqrt(MOST_WEIGHINGS // ballots):,} different items, "
            f"and these hold {things:,}. Shorten them, or use --method borda or reciprocal."
        )
    # The last row names the thing, so that one shift moves both it and its positions.
    places = np.vstack([np.minimum(positions, 2**30)[:, start], start]).astype(np.int32, order="C")
    for _ in range(rounds):
        if not sum(_move(places, thing) for thing in start.tolist()):
            break
    else:
        note(f"kemeny reached its limit of work after round {rounds}. A better order may exist.")
    shares = np.ones(things)
    for place, thing in enumerate(places[-1].tolist()):
        votes = _votes(places, place)
        if verdicts := np.count_nonzero(votes):
            shares[thing] = (verdicts + votes[:, place:].sum() - votes[:, :place].sum()) / 2 / verdicts
    return places[-1].astype(np.intp), shares


def _move(places: NDArray[np.int32], thing: int) -> bool:
    place = int((places[-1] == thing).argmax())
    # Each thing that it follows costs the votes that had it ahead, less those that had it behind.
    cost = np.zeros(places.shape[1] + 1, dtype=np.int32)
    _votes(places, place).sum(axis=0, dtype=np.int32).cumsum(out=cost[1:])
    if cost[best := int(cost.argmin())] == cost[place]:
        return False
    between, step = (slice(best, place + 1), 1) if best < place else (slice(place, best), -1)
    places[:, between] = np.roll(places[:, between], step, axis=1)
    return True


def _votes(places: NDArray[np.int32], place: int) -> NDArray[np.int8]:
    """For each ballot and each other thing: 1 if this one is ahead, -1 if it is behind, else 0."""
    others, own = places[:-1], places[:-1, place, None]
    return (own < others).view(np.int8) - (own > others).view(np.int8)
