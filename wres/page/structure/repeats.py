"""Which of a page's candidate groups are real repeats, decided without a model.

Clusters and collections describe the whole page, so they need every repeat and not only the rankings.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from wres.page.labels import LabelledItem
from wres.page.page import Indices, Page, per_page
from wres.page.structure import content
from wres.page.structure.columns import align_columns
from wres.page.structure.groups import candidate_groups

Items = tuple[LabelledItem, ...]
# A member counts for its group above this Jaccard similarity to the typical one, and fully a ramp higher.
_MIN_SIMILARITY, _MIN_COUSIN_SIMILARITY, _SIMILARITY_RAMP = 0.4, 0.6, 0.3
# Below 1, so that many small members outweigh the few large sections that hold them.
_SIZE_EXPONENT = 0.7
_MOST_COLUMNS = 12
_SMALLEST_CARD = 80


class _Member(NamedTuple):
    signature: int
    # The number of its elements that show something.
    size: int
    parent: int


@per_page
def repeats_of(page: Page) -> list[Items]:
    """Best first. Repeats may lie inside each other, but an element is a member of about one."""
    members, outermost = _members(page), content.outermost(page)
    candidates = (group.items(page) for group in candidate_groups(page))
    scored = [(score, items) for items in candidates if (score := _score(members, items)) > 0]
    is_taken = np.zeros(len(page), dtype=bool)
    repeats = []
    # Two similar sections may be chance, and must not split the lists inside them.
    for _, items in sorted(scored, key=lambda pair: (len(pair[1]) == 2, -pair[0])):
        roots = outermost[[element for item in items for element in item.elements]]
        if is_taken[roots].mean() > 0.5:
            continue
        if not _are_columns(page, [item.element for item in items]):
            repeats.append(items)
        elif np.mean([members[item.element].size for item in items]) > 2:
            # Large ones may still be a list within each parent.
            continue
        is_taken[roots] = True
    return repeats


@per_page
def template_columns(page: Page) -> Indices:
    """A number that an element shares with the same part of the other members of its repeat."""
    column_of = np.full(len(page), -1)
    for items in repeats_of(page):
        if (column_of[items[0].element : page.end[items[-1].elements[-1]]] >= 0).all():
            continue
        for column in align_columns(page, items):
            cells = np.array(list(column.cells.values()))
            known = column_of[cells]
            if len(new := cells[known < 0]):
                # A better repeat has placed the other cells. The new ones join them if they mostly agree.
                number, count = max(Counter(known.tolist()).items(), key=lambda pair: (pair[0] >= 0, pair[1]))
                column_of[new] = number if number >= 0 and count >= len(cells) / 2 else new[0]
    return np.where(column_of < 0, np.arange(len(page)), column_of)


@per_page
def runs_of(page: Page) -> list[Items]:
    """The repeats cut into runs of siblings, best first. A run continues across the rows of a layout."""
    members, outermost = _members(page), content.outermost(page)
    runs: list[Items] = []
    for items in repeats_of(page):
        by_holder: dict[int, list[LabelledItem]] = {}
        parents = page.parent[outermost[[item.element for item in items]]]
        for row in content.grouped(range(len(items)), parents):
            parent = int(parents[row[0]])
            size = sum(members[element].size for at in row for element in items[at].elements)
            is_row = parent > 0 and size == members[parent].size
            holder = int(page.parent[outermost[parent]]) if is_row else parent
            by_holder.setdefault(holder, []).extend(items[at] for at in row)
        runs += [tuple(sorted(run, key=lambda item: item.element)) for run in by_holder.values() if run[1:]]
    return runs


def mean_similarity(page: Page, items: Items) -> float:
    """Of each member's first element to the next member's, in markup and styles, from 0 to 1."""
    firsts = (_members(page)[item.element] for item in items)
    return fmean(_similarity(one, other) for one, other in pairwise(firsts))


@per_page
def _members(page: Page) -> list[_Member]:
    """Each element as a possible member. Its signature is a bit set of the markup and styles inside it."""
    shows, classes = content.shows_itself(page), content.class_tokens(page)
    tags, parents, sizes = page.tags.tolist(), page.parent.tolist(), page.subtree_sum(shows)
    uses = Counter(name for names in classes for name in names)
    fonts = [tuple(map(style.get, ("font-size", "font-weight", "color"))) for style in page.styles.distinct]
    has_text, is_large = content.has_own_text(page), content.is_large_picture(page)
    bits: dict[object, int] = {}
    signatures = [0] * len(page)
    for element in np.flatnonzero(sizes)[:0:-1].tolist():
        tag = tags[element]
        features: list[object] = [tag, *[(tag, name) for name in classes[element] if uses[name] > 1][:1]]
        if shows[element]:
            font = fonts[page.styles.index[element]]
            features += [font, font[:2]] if has_text[element] else [bool(is_large[element])]
        for feature in features:
            signatures[element] |= 1 << bits.setdefault(feature, len(bits))
        signatures[parents[element]] |= signatures[element]
    return list(map(_Member, signatures, sizes.tolist(), parents))


def _similarity(one: _Member, other: _Member) -> float:
    either = one.signature | other.signature
    return (one.signature & other.signature).bit_count() / max(either.bit_count(), 1)


def _score(members: Sequence[_Member], items: Items) -> float:
    """How much content the group explains. A member that is unlike the others counts against it."""
    wholes, periodic = [], 0
    for item in items:
        whole = first = members[item.element]
        for further in map(members.__getitem__, item.continued_in):
            periodic += _similarity(first, further) > 0.6
            whole = _Member(whole.signature | further.signature, whole.size + further.size, first.parent)
        wholes.append(whole)
    # Every second row of a table, continued by the rows between, is no repeat of its own.
    if periodic >= len(items) / 2:
        return 0
    signature = Counter(whole.signature for whole in wholes).most_common(1)[0][0]
    wholes.remove(typical := next(whole for whole in wholes if whole.signature == signature))
    score = 0.0
    for whole in wholes:
        least = _MIN_SIMILARITY if whole.parent == typical.parent else _MIN_COUSIN_SIMILARITY
        weight = min(1, (_similarity(whole, typical) - least) / _SIMILARITY_RAMP)
        score += weight * min(whole.size, typical.size) ** _SIZE_EXPONENT
    return score


def _are_columns(page: Page, elements: list[int]) -> bool:
    """A few small siblings that stand side by side in parent after parent are different attributes."""
    tag, width, height = page.tags[elements[0]], page.boxes.width[elements], page.boxes.height[elements]
    is_large = np.minimum(width, height) >= _SMALLEST_CARD
    if tag == "tr" or (tag != "p" and is_large.mean() > 0.7 and width.std() <= 0.1 * width.mean()):
        return False
    if tag in ("td", "th"):
        return True
    counts = Counter(page.parent[elements].tolist())
    usual, times = Counter(counts.values()).most_common(1)[0]
    if len(counts) < 3 or usual > _MOST_COLUMNS or max(counts.values()) == 1:
        return False
    # Links, list entries and paragraphs whose number varies are lists.
    return times >= 0.8 * len(counts) or tag not in ("a", "li", "p")
