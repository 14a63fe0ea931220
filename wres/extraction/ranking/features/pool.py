"""What could be an item beside a group's members: their kin, and outsiders such as a lead story."""

from dataclasses import dataclass

import numpy as np

from wres.features.lists.runs import Runs, count_between
from wres.page.page import Flags, Indices, Page
from wres.page.structure import content
from wres.page.structure.groups import Group
from wres.page.structure.spans import content_siblings

MAX_OUTSIDERS = 24
# In characters of text: how far from a member an outsider may stand.
REACH = 1500
# How many boxes deep an outsider may lie in the block that stands beside the members.
DEEPEST = 3
LONGEST_RUN = 5


@dataclass(frozen=True)
class Pool:
    """Runs in document order. Members and kin never overlap, but an outsider may overlap any but a member."""

    runs: Runs
    is_member: Flags
    # A member, or a sibling or cousin of one.
    is_kin: Flags


def pool_of(page: Page, group: Group, scope: Flags) -> Pool:
    members = Runs(page, group.firsts, group.lasts)
    edges = np.bincount(members.first, minlength=len(page) + 1) - np.bincount(
        members.stop, minlength=len(page) + 1
    )
    free = (page.subtree_sum(np.cumsum(edges)[:-1]) == 0) & content.has_content(page) & scope
    own = set(zip(group.firsts, group.lasts, strict=True))
    kin = own | {(element, element) for element in _kin(page, group, free).tolist()}
    pool = sorted(kin | set(_outsiders(page, members, free)))
    return Pool(
        Runs(page, *zip(*pool, strict=True)),
        np.array([run in own for run in pool]),
        np.array([run in kin for run in pool]),
    )


def _kin(page: Page, group: Group, free: Flags) -> Indices:
    """The siblings and cousins of the members that the group leaves out."""
    members, paths = np.array(group.firsts), content.tag_path(page)
    near = (np.isin(page.parent, page.parent[members]) | np.isin(paths, paths[members])) & free
    near &= group.firsts == group.lasts
    near[: group.container + 1] = near[page.end[group.container] :] = False
    return np.flatnonzero(near & (page.ancestor_count(near) == 1))


def _outsiders(page: Page, members: Runs, free: Flags) -> list[tuple[int, int]]:
    """The nearest boxes, and headings with what follows them, that hold about as much as a member."""
    outer = content.outermost(page)
    is_box = free & ((outer == np.arange(len(page))) | ~free[page.parent])
    boxes = np.flatnonzero(is_box & (page.ancestor_count(is_box) <= DEEPEST))
    found = [(box, box) for box in boxes.tolist()]
    for heading in boxes[count_between(page, "headings", boxes, page.end[boxes]) == 1].tolist():
        last, box = _end_of_section(page, heading, free), page.parent[heading]
        fills_box = free[box] and page.text.stop[last] - page.text.start[heading] == page.text.length[box]
        if last != heading and not fills_box:
            found.append((heading, last))
    if not found:
        return []
    runs = Runs(page, *zip(*found, strict=True))
    after = np.searchsorted(members.first, runs.first)
    previous, following = np.maximum(after - 1, 0), np.minimum(after, len(members) - 1)
    distance = np.minimum(
        np.abs(count_between(page, "characters", members.stop[previous], runs.first)),
        np.abs(count_between(page, "characters", runs.stop, members.first[following])),
    )
    parts, usual = _parts(runs), np.median(_parts(members))
    fits = np.flatnonzero((distance <= REACH) & (parts >= usual / 3) & (parts <= 4 * usual + 4))
    return [found[number] for number in fits[np.argsort(distance[fits], kind="stable")][:MAX_OUTSIDERS]]


def _parts(runs: Runs) -> np.ndarray:
    return runs.count("texts") + runs.count("pictures")


def _end_of_section(page: Page, heading: int, free: Flags) -> int:
    following, last = content_siblings(page), heading
    for _ in range(LONGEST_RUN - 1):
        sibling = following[last]
        if sibling < 0 or not free[sibling] or count_between(page, "headings", sibling, page.end[sibling]):
            break
        last = sibling
    return last
