"""Several rankings as one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError
from wres.ranking.merge_matching import Ballot, match_entries

# Ballots x things. A thing that a ballot lacks is at infinity: below all that it lists.
Positions = NDArray[np.float64]
Order = NDArray[np.intp]

METHODS = ("borda", "reciprocal", "kemeny")
# The usual constant of reciprocal rank fusion, which keeps one first place from outweighing all else.
RECIPROCAL_OFFSET = 60


@dataclass(frozen=True)
class MergedItem:
    position: int
    # The spelling that most sources use.
    title: str
    score: float
    # By source; None where the source does not list it.
    positions: Mapping[str, int | None]
    # By source, for those that list it: how each spells it.
    titles: Mapping[str, str]

    def as_json(self) -> dict[str, Any]:
        return dict(vars(self))


def merge_ballots(ballots: Sequence[Ballot], method: str = "borda") -> list[MergedItem]:
    check_method(method)
    things = match_entries(ballots)
    if not things:
        return []
    positions = np.full((len(ballots), len(things)), np.inf)
    for thing, entries in enumerate(things):
        positions[list(entries), thing] = [entry.position for entry in entries.values()]
    titles = [Counter(entry.title for entry in entries.values()).most_common(1)[0][0] for entries in things]
    order, scores = _aggregate(positions, titles, method.lower())
    sources = _distinct([ballot.source for ballot in ballots])
    return [
        MergedItem(
            position=position,
            title=titles[thing],
            score=round(float(scores[thing]), 6),
            positions=dict.fromkeys(sources)
            | {sources[n]: each.position for n, each in things[thing].items()},
            titles={sources[number]: entry.title for number, entry in things[thing].items()},
        )
        for position, thing in enumerate(order.tolist(), 1)
    ]


def check_method(method: str) -> None:
    if method.lower() not in METHODS:
        raise UsageError(f"there is no method {method}. Choose from {', '.join(METHODS)}.")


def _aggregate(positions: Positions, titles: Sequence[str], method: str) -> tuple[Order, NDArray[np.float64]]:
    listed = np.isfinite(positions)
    if method == "reciprocal":
        scores = (1 / (RECIPROCAL_OFFSET + positions)).sum(axis=0)
    else:
        # The same place is worth the same on a short list and a long one.
        scores = np.where(listed, positions[listed].max() + 1 - positions, 0).sum(axis=0)
    # Ties go to more sources, then the best single place, then the alphabet, never to the order of the files.
    alphabet = np.unique([title.casefold() for title in titles], return_inverse=True)[1]
    order = np.lexsort((alphabet, positions.min(axis=0), -listed.sum(axis=0), -scores.round(12)))
    if method == "kemeny":
        order = _kemeny(positions, order)
        scores = _agreement(positions, order)
    return order, scores


def _kemeny(positions: Positions, start: Order) -> Order:
    """Move one thing at a time to where it contradicts the fewest pairs, until no move helps."""
    order = start
    improved = True
    while improved:
        improved = False
        for thing in start:
            place = int(np.flatnonzero(order == thing)[0])
            others = np.delete(order, place)
            ahead, behind = _votes(positions, thing)
            # Each thing that it follows costs the votes that had it ahead, less those that had it behind.
            cost = np.concatenate([[0], np.cumsum((ahead - behind)[others])])
            if cost[best := int(cost.argmin())] < cost[place]:
                order, improved = np.insert(others, best, thing), True
    return order


def _agreement(positions: Positions, order: Order) -> NDArray[np.float64]:
    """For each thing, the share of the sources' verdicts on its pairs that the order keeps."""
    shares = np.ones(len(order))
    for place, thing in enumerate(order):
        ahead, behind = _votes(positions, thing)
        if verdicts := ahead.sum() + behind.sum():
            shares[thing] = (behind[order[:place]].sum() + ahead[order[place:]].sum()) / verdicts
    return shares


def _votes(positions: Positions, thing: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Against each other thing: how many ballots have this one ahead, and how many behind."""
    own = positions[:, [thing]]
    return (own < positions).sum(axis=0), (own > positions).sum(axis=0)


def _distinct(sources: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for source in sources:
        seen[source] += 1
        names.append(source if seen[source] == 1 else f"{source} ({seen[source]})")
    return names
