"""What in a new run answers to what in an old one: pages, their lists, and the lists' items."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import PurePath
from typing import TypeVar

from wres.collection.compare.inputs.sources import Listing
from wres.collection.compare.matching.entries import Ballot, Entry, match_entries

Thing = TypeVar("Thing")
# One side is None where the other has no partner.
Pairs = list[tuple[Thing | None, Thing | None]]


def paired_pages(old: Sequence[Listing], new: Sequence[Listing]) -> Pairs[Listing]:
    """By source, address or file name. Runs that share none of these, but are as long, pair in order."""
    pairs, old, new = _paired_by(
        old,
        new,
        lambda page: page.source,
        lambda page: page.url,
        lambda page: "://" not in page.source and PurePath(page.source).stem,
    )
    if not pairs and len(old) == len(new):
        return list(zip(old, new, strict=True))
    return pairs + _unpaired(old, new)


def paired_lists(old: Sequence[Ballot], new: Sequence[Ballot]) -> Pairs[Ballot]:
    """By the items that they share, since a page's lists may swap places; the rest in order."""
    marks = [[_marks(ballot) for ballot in side] for side in (old, new)]
    shared = {
        (a, b): len(one & other) / len(one | other)
        for a, one in enumerate(marks[0])
        for b, other in enumerate(marks[1])
    }
    partners: dict[int, int] = {}
    for a, b in sorted(shared, key=lambda pair: -shared[pair]):
        if a not in partners and b not in partners.values():
            partners[a] = b
    pairs: Pairs[Ballot] = [(one, new[partners[a]] if a in partners else None) for a, one in enumerate(old)]
    return pairs + _unpaired([], [other for b, other in enumerate(new) if b not in partners.values()])


def paired_entries(old: Sequence[Entry], new: Sequence[Entry]) -> Pairs[Entry]:
    """By address, and then by title as `merge` matches."""
    pairs, old, new = _paired_by(old, new, lambda entry: entry.address)
    things = match_entries([Ballot("old", tuple(old)), Ballot("new", tuple(new))])
    return pairs + [(thing.get(0), thing.get(1)) for thing in things]


def _marks(ballot: Ballot) -> set[str]:
    return {
        mark for entry in ballot.entries for mark in (entry.title.casefold(), entry.item.get("url")) if mark
    }


def _paired_by(
    old: Sequence[Thing], new: Sequence[Thing], *keys: Callable[[Thing], Hashable]
) -> tuple[Pairs[Thing], Sequence[Thing], Sequence[Thing]]:
    """The pairs, and what is left of each side. A key that several share, as a link to `#`, pairs none."""
    pairs: Pairs[Thing] = []
    for key in keys:
        keyed_old, keyed_new = ([(key(each), each) for each in side] for side in (old, new))
        in_old, in_new = (Counter(k for k, _ in side) for side in (keyed_old, keyed_new))
        earlier = {k: each for k, each in keyed_old if k and in_old[k] == in_new[k] == 1}
        pairs += [(earlier[k], each) for k, each in keyed_new if k in earlier]
        old, new = ([each for k, each in side if k not in earlier] for side in (keyed_old, keyed_new))
    return pairs, old, new


def _unpaired(old: Iterable[Thing], new: Iterable[Thing]) -> Pairs[Thing]:
    return [*((each, None) for each in old), *((None, each) for each in new)]
