"""Items that span several siblings: two table rows, or a heading with its picture and paragraphs."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high

from wres.page.page import Page, per_page
from wres.page.structure import content

# The share of members that must have something after them for spans to be worth proposing.
SPANNING_SHARE = 0.4


@per_page
def content_siblings(page: Page) -> list[int]:
    """Each element's next sibling that shows something, or -1."""
    following, filled = [-1] * len(page), content.has_content(page).tolist()
    for children in page.children:
        if len(children) > 1:
            for earlier, later in pairwise(child for child in children if filled[child]):
                following[earlier] = later
    return following


@per_page
def _tags_and_ends(page: Page) -> tuple[list[str], list[int]]:
    return page.tags.tolist(), page.end.tolist()


def span_ends(page: Page, members: Sequence[int]) -> tuple[int, ...] | None:
    """Where each member ends if it runs on until the next; None if the members mostly stand alone."""
    following = content_siblings(page)
    limits = [*members[1:], len(page)]
    if not any(0 <= following[member] < limit for member, limit in zip(members, limits, strict=True)):
        return None
    tags, end = _tags_and_ends(page)
    runs, closed = [], []
    for member, limit in zip(members, limits, strict=True):
        run = [member]
        while (sibling := following[run[-1]]) >= 0 and end[sibling] <= limit:
            if tags[sibling] in content.HEADINGS and tags[sibling] <= tags[member] <= "h6":
                break
            run.append(sibling)
        runs.append(run)
        if sibling == limit:
            closed.append(run)
    if sum(len(run) > 1 for run in closed) < max(SPANNING_SHARE * len(closed), 1):
        return None
    # Nothing marks the end of a container's last member, so it is cut to the pattern of the others.
    usual_length = median_high(len(run) for run in closed)
    usual_tags = Counter(tags[sibling] for run in closed for sibling in run[1:])
    bounded = {run[0] for run in closed}
    return tuple(
        run[-1] if run[0] in bounded else _cut(run[: max(usual_length, 2)], tags, usual_tags) for run in runs
    )


def _cut(run: list[int], tags: list[str], usual_tags: Counter[str]) -> int:
    return next((kept for kept, sibling in pairwise(run) if tags[sibling] not in usual_tags), run[-1])
