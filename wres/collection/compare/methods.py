"""Several rankings as one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wres.collection.compare.kemeny import Order, Positions, kemeny
from wres.collection.compare.matching.entries import Ballot, Entry, match_entries
from wres.collection.compare.matching.near_misses import near_misses
from wres.core.errors import UsageError
from wres.page.values.field import Field

METHODS = ("borda", "reciprocal", "kemeny")
# The usual constant of reciprocal rank fusion, which keeps one first place from outweighing all else.
RECIPROCAL_OFFSET = 60
_PARTS = ("description", "thumbnail", "url")
_FIELD_KEYS = {each.name for each in fields(Field)}


@dataclass(frozen=True)
class MergedItem:
    position: int
    # The one from the file of aliases, else the spelling that most sources use.
    title: str
    score: float
    # By source; None where the source does not list it.
    positions: Mapping[str, int | None]
    # By source, for those that list it: how each spells it.
    titles: Mapping[str, str]
    # Each of these is from the first source that has it.
    description: str | None
    thumbnail: str | None
    url: str | None
    fields: Mapping[str, Field]
    # By source, for those that list it: the address and the fields that each gives it.
    items: Mapping[str, Mapping[str, Any]]
    # The titles of other rows that may be this same thing.
    near_misses: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        item = vars(self) | {"fields": {name: each.as_json() for name, each in self.fields.items()}}
        item["nearMisses"] = list(item.pop("near_misses"))
        return item


def merge_ballots(ballots: Sequence[Ballot], method: str = "borda") -> list[MergedItem]:
    check_method(method)
    things = match_entries(ballots)
    if not things:
        return []
    positions = np.full((len(ballots), len(things)), np.inf)
    for thing, entries in enumerate(things):
        positions[list(entries), thing] = [entry.position for entry in entries.values()]
    titles = [_usual_title(entries.values()) for entries in things]
    order, scores = _aggregate(positions, titles, method.lower())
    sources = _distinct([ballot.source for ballot in ballots])
    misses = near_misses(
        [titles[thing] for thing in order], [set(things[thing]) for thing in order], len(ballots)
    )
    return [
        _merged(
            {sources[number]: entry for number, entry in things[thing].items()},
            sources,
            position=place + 1,
            title=titles[thing],
            score=round(float(scores[thing]), 6),
            near_misses=tuple(misses.get(place, ())),
        )
        for place, thing in enumerate(order.tolist())
    ]


def _merged(entries: Mapping[str, Entry], sources: Sequence[str], **standing: Any) -> MergedItem:
    items = [entry.item for entry in entries.values()]
    standing |= {part: next(filter(None, (item.get(part) for item in items)), None) for part in _PARTS}
    return MergedItem(
        **standing,
        positions=dict.fromkeys(sources) | {source: each.position for source, each in entries.items()},
        titles={source: each.title for source, each in entries.items()},
        fields=_joined_fields(items),
        items={
            source: {key: each.item.get(key) for key in ("url", "fields")} for source, each in entries.items()
        },
    )


def _usual_title(entries: Iterable[Entry]) -> str:
    spellings = Counter((entry.known_as is not None, entry.known_as or entry.title) for entry in entries)
    return max(spellings, key=lambda spelling: (spelling[0], spellings[spelling]))[1]


def _joined_fields(items: Iterable[Mapping[str, Any]]) -> dict[str, Field]:
    """Without `rank`, which is one source's own."""
    joined: dict[str, Field] = {}
    for item in items:
        for name, stored in item.get("fields", {}).items():
            if name not in joined and name != "rank":
                joined[name] = Field(**{key: stored[key] for key in stored if key in _FIELD_KEYS})
    return joined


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
        return kemeny(positions, order)
    return order, scores


def _distinct(sources: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for source in sources:
        seen[source] += 1
        names.append(source if seen[source] == 1 else f"{source} ({seen[source]})")
    return names
