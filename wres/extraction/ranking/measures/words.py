"""The class names in and around a group and its members, as words for the model to weigh."""

from collections import Counter
from collections.abc import Iterable

from wres.page.page import Page, per_page
from wres.page.structure.content import name_words
from wres.page.structure.groups import Group

# How many elements of a member, and how many ancestors of a group, give their names.
MAX_INSIDE, NEAR_ANCESTORS = 40, 3


@per_page
def group_words(page: Page, group: Group) -> list[str]:
    sample = sorted({0, len(group) // 2, len(group) - 1})
    members = Counter(word for at in sample for word in _run_words(page, group.firsts[at], group.lasts[at]))
    found = [word for word, count in members.items() if 2 * count > len(sample)]
    ancestor, steps = int(page.parent[group.firsts[sample[-1]]]), 0
    while ancestor > 0:
        found += _tagged("parent" if steps < NEAR_ANCESTORS else "ancestor", name_words(page, ancestor))
        ancestor, steps = int(page.parent[ancestor]), steps + 1
    return list(dict.fromkeys(found))


def _run_words(page: Page, first: int, last: int) -> list[str]:
    inside = range(first + 1, min(first + MAX_INSIDE, int(page.end[last])))
    names = (word for element in inside for word in name_words(page, element))
    return [*_tagged("own", dict.fromkeys(name_words(page, first))), *_tagged("inside", dict.fromkeys(names))]


def _tagged(source: str, words: Iterable[str]) -> list[str]:
    return [f"{source}:{word}" for word in words]
