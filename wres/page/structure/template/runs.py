"""Runs of siblings that stand in one slot: the collections of Aljabary's Figure 35."""

from collections import Counter
from itertools import pairwise

from wres.page.page import Indices
from wres.page.structure.template.traits import Traits

# One element, or several siblings: a heading with its paragraphs.
Span = tuple[int, ...]


def runs_of(traits: Traits, slot: Indices, attribute: Indices) -> list[tuple[int, list[Span]]]:
    """Each with the element that holds it. In document order, so a run comes before those inside it."""
    runs: dict[int, list[list[Span]]] = {}
    for parent, children in enumerate(traits.children):
        apart = [child for child in children if attribute[child] != attribute[parent]]
        if len(apart) > 1 and (found := _runs(apart, slot)):
            runs[parent] = found
    for parent in sorted(runs, reverse=True):
        runs[parent] = [_across_rows(run, runs, traits, slot) for run in runs[parent]]
    placed = [(parent, run) for parent, found in runs.items() for run in found]
    return sorted(placed, key=lambda pair: (pair[1][0][0], pair[0]))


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
