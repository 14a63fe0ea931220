"""Full XPaths, as a browser writes them: a position only where siblings share a tag."""

import re
from collections import Counter

from wres.page.page import Page, per_page


@per_page
def _steps(page: Page) -> list[str]:
    siblings = list(zip(page.parent.tolist(), page.tags.tolist(), strict=True))
    total = Counter(siblings)
    seen: Counter[tuple[int, str]] = Counter()
    steps = []
    for key in siblings:
        seen[key] += 1
        steps.append(f"{key[1]}[{seen[key]}]" if total[key] > 1 else key[1])
    return steps


def xpath_of(page: Page, element: int) -> str:
    steps, path = _steps(page), []
    while element >= 0 and element not in page.grafts:
        path.append(steps[element])
        element = int(page.parent[element])
    return "/".join([page.grafts.get(element, "/html"), *reversed(path)])


@per_page
def all_xpaths(page: Page) -> list[str]:
    paths: list[str] = []
    for element, (parent, step) in enumerate(zip(page.parent.tolist(), _steps(page), strict=True)):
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
