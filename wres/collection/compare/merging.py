"""`wres.merge`: rank aggregation over lists from any sources."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from wres.collection.compare.aliases import Aliases, AliasSource
from wres.collection.compare.lists import Entry, RankedList
from wres.collection.compare.matching import match_entries
from wres.collection.compare.sources import (
    Extract,
    OnPage,
    RankingSource,
    extract_pages,
    listings,
    raise_error,
    several,
)
from wres.collection.compare.titles import near_misses
from wres.core.errors import InputError, UsageError, note
from wres.page.values.field import Field

METHODS = ("borda", "reciprocal", "kemeny")
# The usual constant of reciprocal rank fusion, which keeps one first place from outweighing all else.
RECIPROCAL_OFFSET = 60
# With more sources, a place for each source in each row would be nearly all of the result, and nearly empty.
MAX_SOURCE_COLUMNS = 50
_PARTS = ("description", "thumbnail", "url")
_FIELD_KEYS = {each.name for each in fields(Field)}


@dataclass(frozen=True)
class MergedItem:
    position: int
    # The one from the file of aliases, else the spelling that most sources use.
    title: str
    score: float
    # By source. A source that does not list it has None, or is left out if there are over MAX_SOURCE_COLUMNS.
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


def merge(
    *sources: RankingSource | Iterable[RankingSource],
    method: str = "borda",
    all_rankings: bool = False,
    column: str | None = None,
    aliases: AliasSource | None = None,
    on_page: OnPage = raise_error,
    extract: Extract = extract_pages,
) -> list[MergedItem]:
    """One ranking from files, pages and results. `extract` is called for the pages."""
    if method.lower() not in METHODS:
        raise UsageError(f"there is no method {method}. Choose from {', '.join(METHODS)}.")
    given = [each for source in sources for each in several(source)]
    lists: list[RankedList] = []
    for listing in listings(given, column, Aliases(aliases), extract):
        source, found, error = listing.source, listing.lists, listing.error
        if not (found or error):
            error = InputError(f"{source}: no ranking was found, so it is left out", kind="no-ranking")
        if len(found) > 1 and found[0].table and found[0].table.columns and not all_rankings:
            note(f"{source}: only the first of its {len(found)} lists is read. --all-rankings reads all.")
        lists += found if all_rankings else found[:1]
        on_page(error)
    return merge_lists(lists, method.lower())


def merge_lists(lists: Sequence[RankedList], method: str = "borda") -> list[MergedItem]:
    groups = match_entries(lists)
    if not groups:
        return []
    titles = [_usual_title(group.values()) for group in groups]
    positions = [{number: entry.position for number, entry in group.items()} for group in groups]
    order, scores = _aggregate(positions, titles, len(lists), method)
    sources = _distinct([each.source for each in lists])
    misses = near_misses([titles[at] for at in order], [set(groups[at]) for at in order], len(lists))
    return [
        _merged(
            {sources[number]: entry for number, entry in groups[at].items()},
            sources if len(sources) <= MAX_SOURCE_COLUMNS else (),
            position=place + 1,
            title=titles[at],
            score=round(float(scores[at]), 6),
            near_misses=tuple(misses.get(place, ())),
        )
        for place, at in enumerate(order)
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


def _aggregate(
    positions: Sequence[Mapping[int, int]], titles: Sequence[str], lists: int, method: str
) -> tuple[list[int], Sequence[float]]:
    """The order and the scores of the items. Each has its positions by the numbers of the lists."""
    if method == "reciprocal":
        scores = [sum(1 / (RECIPROCAL_OFFSET + place) for place in each.values()) for each in positions]
    else:
        # The same place is worth the same on a short list and a long one.
        last = max(place for each in positions for place in each.values())
        scores = [sum(last + 1 - place for place in each.values()) for each in positions]

    def precedence(at: int) -> tuple[float, int, int, str]:
        """Ties go to more sources, then the best single place, then the alphabet, never to file order."""
        return -round(scores[at], 12), -len(positions[at]), min(positions[at].values()), titles[at].casefold()

    order = sorted(range(len(positions)), key=precedence)
    if method == "kemeny":
        from wres.collection.compare.kemeny import kemeny

        return kemeny(positions, lists, order)
    return order, scores


def _distinct(sources: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for source in sources:
        seen[source] += 1
        names.append(source if seen[source] == 1 else f"{source} ({seen[source]})")
    return names
