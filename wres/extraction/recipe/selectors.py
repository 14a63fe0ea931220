"""Short CSS selectors for given elements. Names go before positions, which a missing part would shift."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from wres.extraction.recipe.css import outermost, select, select_all_in, tag_of, turn_of
from wres.page.labels import LabelledItem
from wres.page.page import Page, per_page
from wres.page.structure import content

# These tags say what an element is, as a class name does.
TELLING_TAGS = (*content.HEADINGS, "img", "time", "del", "p")
# Where no selector fits all items, several are joined by commas.
MAX_ALTERNATIVES = 6
MAX_TRIES = 40
# The penalty for a second match in an item, where a wrong match costs 1.
_SECOND_MATCH = 0.1
_ANY_NAME = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
# A name with more digits than this is generated, and changes with the next build.
_NAME = re.compile(r"[A-Za-z_][A-Za-z_-]*(?:\d\d?[A-Za-z_-]*)?", re.ASCII)
# These change from day to day, or from page to page.
_STATE = re.compile(r"(?:^|[_-])(?:odd|even|first|last|active|selected|current|lazy\w*|loaded|alt)$", re.I)


def class_names(page: Page, element: int, lasting: bool = True) -> list[str]:
    """The classes that belong to the template. `lasting` leaves out those that the next build may rename."""
    names = content.class_tokens(page)[element]
    return [name for name in names if is_template_class(name, lasting) and name not in _identities(page)]


@per_page
def _identities(page: Page) -> set[str]:
    """Classes such as `post-62`, which name one item."""
    uses = Counter(name for names in content.class_tokens(page) for name in names)
    return {name for name, count in uses.items() if count == 1 and any(map(str.isdigit, name))}


@lru_cache(maxsize=4096)
def is_template_class(name: str, lasting: bool = True) -> bool:
    return bool((_NAME if lasting else _ANY_NAME).fullmatch(name)) and not _STATE.search(name)


def _named(page: Page, element: int, uses: Mapping[str, int], lasting: bool = True) -> list[str]:
    """Selectors for the element by its names. The names with the most `uses` come first."""
    tag, classes = tag_of(page, element), class_names(page, element, lasting)
    steps = [f"{tag}.{name}" for name in sorted(classes, key=lambda name: -uses.get(name, 0))[:4]]
    if _NAME.fullmatch(known := page.attributes[element].get("itemprop", "")):
        steps.insert(0, f"{tag}[itemprop={known}]")
    return steps


def anchors(page: Page, element: int) -> list[str]:
    """Selectors for an element around a list, by its id first."""
    own = page.attributes[element].get("id", "")
    return [f"#{own}"] * bool(_NAME.fullmatch(own)) + _named(page, element, {})[:2]


def _placed(page: Page, element: int) -> str:
    """A table's cell is always named by its position; anything else only among siblings of its tag."""
    tag, siblings = page.tags[element], page.children[page.parent[element]] if element else [0]
    is_alone = tag != "td" and np.count_nonzero(page.tags[siblings] == tag) == 1
    return tag_of(page, element) + ("" if is_alone else f":nth-of-type({turn_of(page, element)})")


def unique_anchor(page: Page, element: int) -> str | None:
    return next((each for each in anchors(page, element) if len(select(page, each)) == 1), None)


def container_selector(page: Page, element: int) -> str:
    """From the nearest uniquely named element down."""
    steps: list[str] = []
    while element and not (anchor := unique_anchor(page, element)):
        steps.append(_placed(page, element))
        element = int(page.parent[element])
    return " > ".join([str(anchor) if element else "body", *reversed(steps)])


def line_to(page: Page, element: int, root: int) -> list[int]:
    """From below `root` down to the element."""
    line = []
    while element > root:
        line.append(element)
        element = int(page.parent[element])
    return line[::-1]


def _uses(page: Page, elements: Sequence[int]) -> Counter[str]:
    return Counter(name for element in elements for name in content.class_tokens(page)[element])


def _cover(
    wanted: set[int], tries: Callable[[int], Iterator[str]], matched: Callable[[str], tuple[set[int], float]]
) -> str:
    """Greedy set cover. `matched` gives a selector's right matches and the cost of its wrong ones."""
    chosen: list[str] = []
    left, wrong_so_far = set(wanted), 0.0
    while left and len(chosen) < MAX_ALTERNATIVES:
        best: tuple[float, str, set[int], float] | None = None
        for selector in islice(dict.fromkeys(tries(sorted(left)[len(left) // 2])), MAX_TRIES):
            right, wrong = matched(", ".join([*chosen, selector]))
            gain = len(left) - len(wanted - right) - 1.5 * (wrong - wrong_so_far)
            if best is None or (bool(right & left), gain) > (bool(best[2] & left), best[0]):
                best = gain, selector, right, wrong
            if gain == len(left):
                break
        assert best
        if chosen and best[0] <= 0:
            break
        chosen.append(best[1])
        left, wrong_so_far = wanted - best[2], best[3]
    return ", ".join(chosen)


def column_selector(
    page: Page,
    items: Sequence[LabelledItem],
    elements: Mapping[int, int],
    usable: np.ndarray,
    same: Sequence[int],
    lasting: bool = True,
) -> str:
    """For one element of each item that has it. `same` numbers the elements that count as one.

    A selector that need not be `lasting` may use any class name.
    """
    uses = _uses(
        page, [e for item, at in elements.items() for e in line_to(page, at, items[item].element)[-3:]]
    )

    def tries(item: int) -> Iterator[str]:
        element, roots = elements[item], items[item].elements
        turn = max((n for n, root in enumerate(roots) if page.contains(root, element)), default=0)
        # Siblings that show nothing, such as a rule, count too.
        siblings = page.children[page.parent[roots[0]]] if turn else []
        scope = " + ".join([":scope", *(tag_of(page, e) for e in siblings if roots[0] < e <= roots[turn])])
        line = line_to(page, element, roots[turn]) if page.contains(roots[turn], element) else [element]
        wrappers = [each for each in reversed(line) if same[each] == same[element]]
        named = [step for each in wrappers for step in _named(page, each, uses, lasting)]
        tag, above = tag_of(page, element), line[-2:-6:-1]
        yield from named
        if line:
            holders = [step for each in above for step in _named(page, each, uses, lasting)[:2]]
            yield from (f"{holder} {step}" for holder in holders for step in (*named[:1], tag))
            yield from (each for each in map(str, page.tags[wrappers]) if each in TELLING_TAGS)
            if "class" not in page.attributes[element] and tag != "td":
                for parent in line[-2:-1]:
                    holder = next(iter(_named(page, parent, uses, lasting)), tag_of(page, parent))
                    yield f"{holder} > {tag}:not([class])"
            if page.tags[line[0]] != "td":
                yield " > ".join([scope, *(tag_of(page, each) for each in line)])
            yield from (f"{holder} > {_placed(page, element)}" for holder in holders[:2])
            yield " > ".join([scope, _placed(page, line[0]), *(tag_of(page, each) for each in line[1:])])
        yield " > ".join([scope, *(_placed(page, each) for each in line)])

    def matched(selector: str) -> tuple[set[int], float]:
        matches = select_all_in(page, items, selector, usable)
        found = {item: each[0] for item, each in enumerate(matches) if each}
        right = {item for item, at in found.items() if item in elements and same[at] == same[elements[item]]}
        # A selector with a second match takes that one on a day when the first is missing.
        has_second = any(each and each[-1] >= page.end[each[0]] for each in matches)
        return right, len(found) - len(right) + _SECOND_MATCH * has_second

    return _cover(set(elements), tries, matched)


def list_selector(page: Page, firsts: Sequence[int], items_among: Callable[[list[int]], list[int]]) -> str:
    """`items_among` gives those of some matches that the recipe would keep."""
    wanted, uses = set(firsts), _uses(page, firsts)
    container = page.common_ancestor(int(page.parent[firsts[0]]), firsts[-1])

    def tries(first: int) -> Iterator[str]:
        line = line_to(page, first, container) or [first]
        tag = tag_of(page, first) + ":has(td)" * (page.tags[first] == "tr")
        named = _named(page, first, uses)
        between = [tag_of(page, each) for each in line[:-1]]
        above = [0, *line_to(page, container, 0)]
        for at in range(len(above) - 1, max(len(above) - 5, -1), -1):
            for anchor in anchors(page, above[at])[:2]:
                yield from (f"{anchor} {step}" for step in named[:2])
                down = [anchor, *(_placed(page, each) for each in above[at + 1 :]), *between]
                yield " > ".join([*down, tag])
        yield from named
        start = max(
            (
                at
                for at, each in enumerate(above)
                if anchors(page, each)[:1] and anchors(page, each)[0][0] == "#"
            ),
            default=0,
        )
        top = anchors(page, above[start])[0] if start else "body"
        for steps in (
            [tag_of(page, each) for each in above[start + 1 :]],
            [_placed(page, each) for each in above[start + 1 :]],
        ):
            yield from (" > ".join([top, *steps, *between, last]) for last in (*named[:2], tag))
        yield " > ".join([top, *steps, *(_placed(page, each) for each in line[:-1]), tag])
        # Some pages give one id to several tables.
        yield " > ".join([container_selector(page, container), *between, tag])

    def matched(selector: str) -> tuple[set[int], int]:
        found = outermost(page, selector)
        inside = [each for each in found if page.contains(container, each)]
        kept = inside if wanted.issuperset(inside) else items_among(inside)
        return wanted.intersection(found), len(found) - len(inside) + len(set(kept) - wanted)

    return _cover(wanted, tries, matched)
