"""A part that is clicked beside its item, as in the next table row, shows that items span siblings."""

from dataclasses import replace

from wres.annotate.likeness import Items
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.ranking.spans import content_siblings

# What lies further from an item than this is not taken for a piece of it.
MOST_SIBLINGS = 6


def spanning_to(page: Page, items: Items, element: int) -> Items:
    """Every item, run on over as many siblings as it takes for one of them to hold the element."""
    starts = sorted(item.element for item in items)
    limits = dict(zip(starts, [*starts[1:], len(page)], strict=True))
    runs = [_run(page, item, limits[item.element]) for item in items]
    length = next((at + 1 for run in runs for at, e in enumerate(run) if page.contains(e, element)), 0)
    # What follows the last item alone is a pager or a footnote.
    if not length or sum(len(run) >= length for run in runs) * 2 <= len(runs):
        return items
    return tuple(
        replace(item, continued_in=tuple(run[: max(length, len(item.continued_in))]) or item.continued_in)
        for item, run in zip(items, runs, strict=True)
    )


def _run(page: Page, item: LabelledItem, limit: int) -> list[int]:
    following = content_siblings(page)
    run: list[int] = []
    sibling = following[item.element]
    while sibling >= 0 and page.end[sibling] <= limit and len(run) < MOST_SIBLINGS:
        run.append(sibling)
        sibling = following[sibling]
    return run
