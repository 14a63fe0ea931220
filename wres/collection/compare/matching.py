"""Record linkage: which entries, lists and pages of several sources are the same."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from pathlib import PurePath
from typing import TypeVar

from wres.collection.compare.lists import Entry, Listing, RankedList
from wres.collection.compare.titles import Title, read_title, typo_candidates, typos_between
from wres.collection.compare.values import is_relative_time, plain_text
from wres.page.xpath import without_positions

T = TypeVar("T")
# Old and new. One side is None where the other has no partner.
Pairs = list[tuple[T | None, T | None]]

# Sites differ by a year over a film: its festival, or its release.
MAX_YEARS_APART = 1
# Two lists with different markup are the same if they share more of their items than this (Jaccard).
MIN_SHARED_ITEMS = 1 / 3


def paired_pages(old: Sequence[Listing], new: Sequence[Listing], *, in_order: bool = True) -> Pairs[Listing]:
    """By source, address or file name. Runs that share none of these, but are as long, pair `in_order`."""
    pairs, old, new = _paired_by(
        old,
        new,
        lambda page: page.source,
        lambda page: page.url,
        lambda page: "://" not in page.source and PurePath(page.source).stem,
    )
    if in_order and not pairs and len(old) == len(new):
        return list(zip(old, new, strict=True))
    return pairs + _unpaired(old, new)


def paired_lists(old: Sequence[RankedList], new: Sequence[RankedList]) -> Pairs[RankedList]:
    """In the old order. Lists pair by the items that they share, since they may swap places on a page."""
    old_keys, new_keys = ([_item_keys(each) for each in side] for side in (old, new))
    shared = {
        (a, b): len(one & other) / len(one | other)
        for (a, one), (b, other) in product(enumerate(old_keys), enumerate(new_keys))
    }
    partners: dict[int, int] = {}
    for a, b in sorted(shared, key=lambda pair: -shared[pair]):
        is_free = a not in partners and b not in partners.values()
        # A few of the items may also stand in a sidebar, which is there on a day when the list is not.
        has_the_items = shared[a, b] > (0 if old[a].is_truncated else MIN_SHARED_ITEMS)
        if is_free and (has_the_items or _is_built_alike(old[a], new[b])):
            partners[a] = b
    pairs: Pairs[RankedList] = [
        (one, new[partners[a]] if a in partners else None) for a, one in enumerate(old)
    ]
    return pairs + _unpaired([], [other for b, other in enumerate(new) if b not in partners.values()])


def _item_keys(ranked: RankedList) -> set[str]:
    return {key for entry in ranked.entries for key in (entry.title.casefold(), entry.item.get("url")) if key}


def _is_built_alike(old: RankedList, new: RankedList) -> bool:
    """A list of news may have only new items. A maintenance page's list also has other markup or fields."""
    old_paths, new_paths = (
        {without_positions(str(path)) for entry in side.entries if (path := entry.item.get("xpath"))}
        for side in (old, new)
    )
    if not (old_paths and new_paths):
        return True
    old_names, new_names = (
        {name for entry in side.entries for name in entry.item["fields"]} for side in (old, new)
    )
    return bool(old_paths & new_paths and (old_names & new_names or not old_names))


def paired_entries(old: Sequence[Entry], new: Sequence[Entry]) -> Pairs[Entry]:
    """By address, and then by title as `merge` matches."""
    pairs, old, new = _paired_by(old, new, lambda entry: entry.item.get("url"), lambda entry: entry.address)
    groups = match_entries([RankedList("old", tuple(old)), RankedList("new", tuple(new))])
    pairs += [(group[0], group[1]) for group in groups if len(group) == 2]
    old, new = ([group[side] for group in groups if list(group) == [side]] for side in (0, 1))
    untitled, old, new = _paired_by(old, new, _untitled_words, _untitled_description)
    return pairs + untitled + _unpaired(old, new)


def _untitled_words(entry: Entry) -> Hashable:
    """An item without a title is known by its words, since its numbers and its age may change."""
    words = (
        ()
        if entry.item.get("title")
        else (*_words(entry), str(entry.item.get("description") or "").casefold())
    )
    return frozenset(plain_text(each) for each in words if each and not is_relative_time(each))


def _untitled_description(entry: Entry) -> Hashable:
    return not entry.item.get("title") and plain_text(str(entry.item.get("description") or ""))


def _paired_by(
    old: Sequence[T], new: Sequence[T], *keys: Callable[[T], Hashable]
) -> tuple[Pairs[T], Sequence[T], Sequence[T]]:
    """The pairs, and what is left of each side. A key that several share, such as `#`, pairs none."""
    pairs: Pairs[T] = []
    for key in keys:
        if not (old and new):
            break
        keyed_old, keyed_new = ([(key(each), each) for each in side] for side in (old, new))
        in_old, in_new = (Counter(k for k, _ in side) for side in (keyed_old, keyed_new))
        earlier = {k: each for k, each in keyed_old if k and in_old[k] == in_new[k] == 1}
        pairs += [(earlier[k], each) for k, each in keyed_new if k in earlier]
        old, new = ([each for k, each in side if k not in earlier] for side in (keyed_old, keyed_new))
    return pairs, old, new


def _unpaired(old: Iterable[T], new: Iterable[T]) -> Pairs[T]:
    return [*((each, None) for each in old), *((None, each) for each in new)]


@dataclass(eq=False)
class _Group:
    """The entries that are one item."""

    title: Title
    # By the number of their list. Two entries of one list are never the same item.
    entries: dict[int, Entry] = field(default_factory=dict)
    years: set[int] = field(default_factory=set)
    joined_to: "_Group | None" = None

    @property
    def root(self) -> "_Group":
        return self.joined_to.root if self.joined_to else self


def match_entries(lists: Sequence[RankedList]) -> list[dict[int, Entry]]:
    """For each item, its entry in each list that has it. The closest matches are made first."""
    groups = _groups_of_equal_titles(lists)
    for _, one, other in sorted(_near_pairs(groups), key=lambda pair: pair[0]):
        one, other = one.root, other.root
        if one.entries.keys().isdisjoint(other.entries) and _is_one_year(one.years | other.years):
            one.entries |= other.entries
            one.years |= other.years
            other.joined_to = one
    return [dict(sorted(group.entries.items())) for group in groups if group.joined_to is None]


def _words(entry: Entry) -> frozenset[str]:
    values = (field["value"] for field in entry.item.get("fields", {}).values())
    return frozenset(value.casefold() for value in values if isinstance(value, str))


# What tells two films named Dune apart, the most reliable first. A link's parameters may only say where
# it was clicked. Words name an artist or a maker.
_IDENTIFIERS: list[Callable[[Entry], Hashable]] = [
    lambda entry: entry.address,
    lambda entry: re.split(r"\?|/\w+=", entry.address or "")[0],
    _words,
]


def _groups_of_equal_titles(lists: Sequence[RankedList]) -> list[_Group]:
    namesakes: dict[tuple[str, int | None], dict[int, list[Entry]]] = defaultdict(dict)
    titles: dict[tuple[str, int | None], Title] = {}
    for number, ranked in enumerate(lists):
        for entry in ranked.entries:
            title = read_title(entry.known_as or entry.title, entry.year)
            titles.setdefault(key := (title.key, title.year), title)
            namesakes[key].setdefault(number, []).append(entry)
    return [
        _Group(title, entries, {title.year} if title.year else set())
        for key, title in titles.items()
        for entries in _told_apart(namesakes[key])
    ]


def _told_apart(namesakes: dict[int, list[Entry]]) -> list[dict[int, Entry]]:
    """Entries with one title, by list, as items. Those that nothing identifies are matched in order."""
    if all(len(entries) == 1 for entries in namesakes.values()):
        return [{number: entries[0] for number, entries in namesakes.items()}]
    items: list[dict[int, Entry]] = []
    known: dict[Callable[[Entry], Hashable], dict[Hashable, dict[int, Entry]]] = {
        each: {} for each in _IDENTIFIERS
    }
    for number, entries in namesakes.items():
        placed, left = [], entries
        for identify, by_identifier in known.items():
            waiting, left = left, []
            for entry in waiting:
                if (item := by_identifier.get(identify(entry) or None)) and number not in item:
                    item[number] = entry
                    placed.append(item)
                else:
                    left.append(entry)
        free = (item for item in items if number not in item)
        for entry in left:
            if (item := next(free, None)) is None:
                items.append(item := {})
            item[number] = entry
            placed.append(item)
        for item, (identify, by_identifier) in product(placed, known.items()):
            if identifier := identify(item[number]):
                by_identifier.setdefault(identifier, item)
    return items


def _near_pairs(groups: Sequence[_Group]) -> Iterator[tuple[tuple[int, int], _Group, _Group]]:
    """Groups whose titles differ by typos or whose years differ, each pair with its distance."""
    # One group a year. A list may say `Untitled` a thousand times, and all pairs of those would be too many.
    by_key: dict[str, dict[int | None, _Group]] = defaultdict(dict)
    for group in groups:
        by_key[group.title.key].setdefault(group.title.year, group)
    pairs = [pair for by_year in by_key.values() for pair in combinations(by_year.values(), 2)]
    for first, second in typo_candidates(group.title for group in groups):
        pairs += product(by_key[first.key].values(), by_key[second.key].values())
    remade = {key for key, by_year in by_key.items() if not _is_one_year(set(filter(None, by_year)))}
    for one, other in pairs:
        years = [group.title.year for group in (one, other) if group.title.year]
        # Beside Dune (1984) and Dune (2021), a bare Dune could be either.
        if len(years) == 1 and remade & {one.title.key, other.title.key}:
            continue
        if (typos := typos_between(one.title, other.title)) is not None:
            yield (typos, max(years, default=0) - min(years, default=0)), one, other


def _is_one_year(years: set[int]) -> bool:
    return not years or max(years) - min(years) <= MAX_YEARS_APART
