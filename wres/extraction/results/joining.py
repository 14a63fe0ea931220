"""Joins the pages of a list into one ranking with continuous positions."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from wres.extraction.results.extraction import Item, Ranking


def joined(ranking: Ranking, further_pages: Iterable[Sequence[Item]]) -> Ranking:
    """An item is dropped only where paging explains its return, so equal items that really repeat stay.

    Paging explains items pinned to the top or bottom of every page, a page that comes twice, and a page
    that starts with the last items of the one before, as when the list grows while it is read.
    """
    pages: list[Sequence[Item]] = [ranking.items]
    items = list(ranking.items)
    for page in further_pages:
        if all(_contents(page) != _contents(earlier) for earlier in pages):
            top, bottom = _pinned(pages[-1], page)
            before, after = pages[-1][top : len(pages[-1]) - bottom], page[top : len(page) - bottom]
            items += after[_overlap(before, after) :]
        pages.append(page)
    return replace(ranking, items=tuple(replace(item, position=n) for n, item in enumerate(items, 1)))


def _contents(items: Sequence[Item]) -> list[Hashable]:
    return [(item.text, item.url, item.thumbnail) for item in items]


def _pinned(before: Sequence[Item], after: Sequence[Item]) -> tuple[int, int]:
    """How many items the pages share at their top, and how many of the rest at their bottom."""
    old, new = _contents(before), _contents(after)
    top = _common_start(old, new)
    return top, _common_start(old[top:][::-1], new[top:][::-1])


def _common_start(first: Sequence[Hashable], second: Sequence[Hashable]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(first, second, strict=False))))


def _overlap(before: Sequence[Item], after: Sequence[Item]) -> int:
    old, new = _identities(before), _identities(after)
    starts = (start for start, identity in enumerate(old) if new and identity == new[0])
    return next((len(old) - start for start in starts if old[start:] == new[: len(old) - start]), 0)


def _identities(items: Sequence[Item]) -> list[Hashable]:
    """An item that slips onto the next page shows another rank there, so its own link says more."""
    uses = Counter(item.url for item in items)
    return [
        (item.title, item.url) if item.url and uses[item.url] == 1 else content
        for item, content in zip(items, _contents(items), strict=True)
    ]
