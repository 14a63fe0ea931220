"""Which entries of several rankings are one thing."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from wres.collection.compare.matching.titles import MOST_SLIPS, Title, read_title, slips_between
from wres.loading.net.addresses import page_key, web_address

# Sites differ by a year over a film: its festival, or its release.
YEARS_APART = 1
KEYS_AT_ONCE = 512


@dataclass(frozen=True)
class Entry:
    position: int
    title: str
    year: int | None = None
    # As `wres extract` writes it, with its address and fields.
    item: Mapping[str, Any] = field(default_factory=dict, compare=False)
    # The title that a file of aliases gives it.
    known_as: str | None = None

    @property
    def address(self) -> str | None:
        """Equal for the spellings of one address."""
        url = str(self.item.get("url") or "")
        # A fragment that is a route leads to a page of its own. Any other only scrolls.
        route = "".join(re.findall(r"#[/!].*", url))
        return page_key(address) + route if (address := web_address(url)) else url.partition("#")[0] or None


@dataclass(frozen=True)
class Ballot:
    """One source's ranking."""

    source: str
    entries: tuple[Entry, ...]
    # For a table whose columns were chosen: those that it has. It says nothing of any other.
    columns: frozenset[str] | None = field(default=None, compare=False)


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
    things: list[_Thing] = []
    namesakes: dict[tuple[str, int | None], list[_Thing]] = defaultdict(list)
    for number, ballot in enumerate(ballots):
        alike: dict[tuple[str, int | None], list[tuple[Title, Entry]]] = defaultdict(list)
        for entry in ballot.entries:
            title = read_title(entry.known_as or entry.title, entry.year)
            alike[title.key, title.year].append((title, entry))
        for key, titled in alike.items():
            others = _join_namesakes(namesakes[key], titled, number)
            free = iter([thing for thing in namesakes[key] if number not in thing.entries])
            for title, entry in others:
                if (thing := next(free, None)) is None:
                    things.append(thing := _Thing(title, years={title.year} if title.year else set()))
                    namesakes[key].append(thing)
                thing.entries[number] = entry
    return things


def _join_namesakes(
    namesakes: Sequence[_Thing], titled: list[tuple[Title, Entry]], number: int
) -> list[tuple[Title, Entry]]:
    """Of two films named Dune, which is which? Returns the entries that nothing tells."""
    for mark in _MARKS if len(namesakes) + len(titled) > 2 else ():
        known = {mark(entry): thing for thing in reversed(namesakes) for entry in thing.entries.values()}
        others = []
        for title, entry in titled:
            if (own := mark(entry)) and (thing := known.get(own)) and number not in thing.entries:
                thing.entries[number] = entry
            else:
                others.append((title, entry))
        titled = others
    return titled


def _words(entry: Entry) -> frozenset[str]:
    values = (field["value"] for field in entry.item.get("fields", {}).values())
    return frozenset(value.casefold() for value in values if isinstance(value, str))


# The surest first. A link's parameters may only say where it was clicked. Words name an artist or a maker.
_MARKS: list[Callable[[Entry], Hashable]] = [
    lambda entry: entry.address,
    lambda entry: re.split(r"\?|/\w+=", entry.address or "")[0],
    _words,
]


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
    for rivals in (sorted(each, key=len) for each in by_numbers.values() if len(each) > 1):
        for start in range(0, len(rivals), KEYS_AT_ONCE):
            some = rivals[start : start + KEYS_AT_ONCE]
            # A slip adds one letter at most.
            rest = rivals[start : bisect_right(rivals, len(some[-1]) + MOST_SLIPS, key=len)]
            distances = cdist(some, rest, scorer=OSA.distance, score_cutoff=MOST_SLIPS, dtype=np.uint8)
            yield from ((rest[a], rest[b]) for a, b in np.argwhere(distances <= MOST_SLIPS) if a < b)


def _one_year(years: set[int]) -> bool:
    return not years or max(years) - min(years) <= YEARS_APART
