"""Attributes into objects, and objects into collections: Aljabary's Figure 35."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wres.clustering.cleaning import cleaned_elements
from wres.clustering.traits import Traits
from wres.page.page import Indices, Page

Span = tuple[int, ...]


@dataclass(frozen=True)
class Object:
    # One element, or several siblings: a heading with its paragraphs.
    elements: Span
    # The cleaned elements inside it, but for those of an inner collection.
    attributes: tuple[int, ...]
    # The collections inside it, by their number.
    collections: tuple[int, ...]


@dataclass(frozen=True)
class Collection:
    element: int
    objects: tuple[Object, ...]


def collections_of(page: Page, traits: Traits, slot: Indices, attribute: Indices) -> tuple[Collection, ...]:
    """In document order, so a collection comes before those inside its objects."""
    runs: dict[int, list[list[Span]]] = {}
    for parent, children in enumerate(traits.children):
        apart = [child for child in children if attribute[child] != attribute[parent]]
        if len(apart) > 1 and (found := _runs(apart, slot)):
            runs[parent] = found
    for parent in sorted(runs, reverse=True):
        runs[parent] = [_across_rows(run, runs, traits, slot) for run in runs[parent]]
    placed = [(parent, run) for parent, found in runs.items() for run in found]
    return _assemble(page, sorted(placed, key=lambda pair: (pair[1][0][0], pair[0])))


def _runs(children: list[int], slot: Indices) -> list[list[Span]]:
    """Each slot that repeats is a run. Slots that alternate with it continue its objects."""
    runs: list[list[Span]] = []
    slots = slot[children].tolist()
    places: dict[int, list[int]] = {}
    for at, number in enumerate(slots):
        places.setdefault(number, []).append(at)
    taken: set[int] = set()
    for all_places in places.values():
        starts = [at for at in all_places if at not in taken]
        if len(starts) < 2:
            continue
        gaps = [set(slots[start + 1 : stop]) for start, stop in pairwise(starts)]
        between = Counter(number for gap in gaps for number in gap)
        following = {n for n, count in between.items() if count >= 0.5 * len(gaps) and len(places[n]) > 1}
        run = []
        for start in starts:
            stop = start + 1
            while stop < len(slots) and slots[stop] in following and stop not in taken:
                stop += 1
            taken.update(range(start, stop))
            run.append(tuple(children[start:stop]))
        runs.append(run)
    return runs


def _across_rows(
    run: list[Span], runs: dict[int, list[list[Span]]], traits: Traits, slot: Indices
) -> list[Span]:
    """Where a run's objects hold nothing but like objects, they are rows of a layout: take those instead."""
    if any(len(span) > 1 for span in run):
        return run
    rows = [row for (row,) in run]
    inside = [child for row in rows for child in traits.children[row]]
    if (
        len(inside) <= len(rows)
        or len(set(slot[inside].tolist())) > 1
        or not any(row in runs for row in rows)
    ):
        return run
    objects: list[Span] = []
    for row in rows:
        inner, runs[row] = runs.get(row), []
        objects += inner[0] if inner else [(child,) for child in traits.children[row]]
    return objects


def _assemble(page: Page, runs: list[tuple[int, list[Span]]]) -> tuple[Collection, ...]:
    # The innermost object around each element, as a running number.
    holder = np.full(len(page), -1)
    inner: dict[int, list[int]] = {}
    count = 0
    for number, (_, spans) in enumerate(runs):
        inner.setdefault(int(holder[spans[0][0]]), []).append(number)
        for span in spans:
            holder[span[0] : page.end[span[-1]]] = count
            count += 1
    attributes: dict[int, list[int]] = {}
    for element in cleaned_elements(page).tolist():
        attributes.setdefault(int(holder[element]), []).append(element)
    numbers = iter(range(count))
    return tuple(
        Collection(
            parent,
            tuple(
                Object(span, tuple(attributes.get(at, ())), tuple(inner.get(at, ())))
                for span, at in zip(spans, numbers, strict=False)
            ),
        )
        for parent, spans in runs
    )
