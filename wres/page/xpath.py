"""Full XPaths, as a browser writes them: a position only where siblings share a tag."""

import re
from collections import Counter

from wres.page.page import Page, per_page


@per_page
def _steps_below(page: Page, parent: int) -> dict[int, str]:
    children = page.children[parent] if parent >= 0 else [0]
    tags = page.tags[children].tolist()
    total, seen, steps = Counter(tags), Counter[str](), {}
    for child, tag in zip(children, tags, strict=True):
        seen[tag] += 1
        steps[child] = f"{tag}[{seen[tag]}]" if total[tag] > 1 else tag
    return steps


def xpath_of(page: Page, element: int) -> str:
    path = []
    while element >= 0 and element not in page.grafts:
        parent = int(page.parent[element])
        path.append(_steps_below(page, parent)[element])
        element = parent
    return "/".join([page.grafts.get(element, "/html"), *reversed(path)])


@per_page
def all_xpaths(page: Page) -> list[str]:
    paths: list[str] = []
    for element, parent in enumerate(page.parent.tolist()):
        step = _steps_below(page, parent)[element]
        paths.append(page.grafts.get(element) or f"{paths[parent] if element else '/html'}/{step}")
    return paths


def without_positions(xpath: str) -> str:
    """Equal for the elements that have the same tags above them."""
    return re.sub(r"\[\d+\]", "", xpath)


def _without_first_positions(xpath: str) -> str:
    return re.sub(r"\[1\]", "", xpath).lower()


@per_page
def _by_xpath(page: Page) -> dict[str, int]:
    return {_without_first_positions(path): element for element, path in enumerate(all_xpaths(page))}


def element_at(page: Page, xpath: str) -> int | None:
    return _by_xpath(page).get(_without_first_positions(xpath))
