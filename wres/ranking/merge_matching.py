"""Which entries of several rankings are one thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from wres.ranking.merge_titles import MOST_SLIPS, Title, read_title, slips_between

# Sites differ by a year over a film: its festival, or its release.
YEARS_APART = 1
KEYS_AT_ONCE = 512


@dataclass(frozen=True)
class Entry:
    position: int
    title: str
    year: int | None = None


@dataclass(frozen=True)
class Ballot:
    """One source's ranking."""

    source: str
    entries: tuple[Entry, ...]


@dataclass(eq=False)
class _Thing:
    title: Title
    # By the number of their ballot. A ballot's own entries are never one thing.
    entries: dict[int, Entry] = field(default_factory=dict)
    years: set[int] = field(default_factory=set)
    joined_to: "_Thing | None" = None

    @property
    def whole(self) -> "_Thing":
        return self.joined_to.whole if self.joined_to else self


def match_entries(ballots: Sequence[Ballot]) -> list[dict[int, Entry]]:
    """For each thing, its entry on each ballot that has it. The closest matches are made first."""
    things = _equal_titles(ballots)
    for _, one, other in sorted(_near_pairs(things), key=lambda pair: pair[0]):
        one, other = one.whole, other.whole
        if not one.entries.keys() & other.entries.keys() and _one_year(one.years | other.years):
            one.entries |= other.entries
            one.years |= other.years
            other.joined_to = one
    return [dict(sorted(thing.entries.items())) for thing in things if thing.joined_to is None]


def _equal_titles(ballots: Sequence[Ballot]) -> list[_Thing]:
    things: dict[tuple[str, int | None, int], _Thing] = {}
    for number, ballot in enumerate(ballots):
        repeats: dict[tuple[str, int | None], int] = defaultdict(int)
        for entry in ballot.entries:
            title = read_title(entry.title, entry.year)
            repeats[title.key, title.year] += 1
            new = _Thing(title, years={title.year} if title.year else set())
            thing = things.setdefault((title.key, title.year, repeats[title.key, title.year]), new)
            thing.entries[number] = entry
    return list(things.values())


def _near_pairs(things: Sequence[_Thing]) -> Iterator[tuple[tuple[int, int], _Thing, _Thing]]:
    by_key: dict[str, list[_Thing]] = defaultdict(list)
    for thing in things:
        by_key[thing.title.key].append(thing)
    pairs = [pair for alike in by_key.values() for pair in combinations(_first_repeats(alike), 2)]
    for one_key, other_key in _near_keys(list(by_key)):
        pairs += product(_first_repeats(by_key[one_key]), _first_repeats(by_key[other_key]))
    remade = {key for key, alike in by_key.items() if not _one_year(set().union(*(t.years for t in alike)))}
    for one, other in pairs:
        years = [thing.title.year for thing in (one, other) if thing.title.year]
        # With both Dune (1984) and Dune (2021) about, a bare Dune could be either.
        if len(years) == 1 and remade & {one.title.key, other.title.key}:
            continue
        if (slips := slips_between(one.title, other.title)) is not None:
            yield (slips, max(years, default=0) - min(years, default=0)), one, other


def _first_repeats(alike: Sequence[_Thing]) -> list[_Thing]:
    """One a year. A list may say `Untitled` a thousand times, and all pairs of those would be too many."""
    return list({thing.title.year: thing for thing in reversed(alike)}.values())


def _near_keys(keys: Sequence[str]) -> Iterator[tuple[str, str]]:
    # Titles with different numbers never match, so each is compared only with those that share its numbers.
    by_numbers: dict[str, list[str]] = defaultdict(list)
    for key in keys:
        by_numbers["".join(filter(str.isdigit, key))].append(key)
    for rivals in (each for each in by_numbers.values() if len(each) > 1):
        for start in range(0, len(rivals), KEYS_AT_ONCE):
            rest = rivals[start:]
            distances = cdist(rest[:KEYS_AT_ONCE], rest, scorer=OSA.distance, score_cutoff=MOST_SLIPS)
            yield from ((rest[a], rest[b]) for a, b in np.argwhere(distances <= MOST_SLIPS) if a < b)


def _one_year(years: set[int]) -> bool:
    return not years or max(years) - min(years) <= YEARS_APART
