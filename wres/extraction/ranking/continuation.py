"""Where a ranking goes on, on the next page of the same list."""

from collections import Counter
from collections.abc import Sequence

from wres.page.labels import PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page
from wres.page.xpath import all_xpaths, element_at, without_positions


def continuation(
    first: Page, ranking: LabelledRanking, page: Page, found: Sequence[LabelledRanking]
) -> LabelledRanking | None:
    """The one of `found` that is built like `ranking`; else what stands in its place on `page`."""
    model = ranking.items[-1]
    build = _build(first, ranking.items)
    classes, tags = _classes(first, ranking.items), _tags(first, ranking.items)
    # An error page may have an unrelated list at the same path.
    found = [each for each in found if _resembles(page, each.items, classes, tags)]
    alike = [each for each in found if _build(page, each.items) == build]
    in_place = _in_place(first, ranking, page)
    # Two lists of one page can be built alike, and then the place decides.
    for each in alike:
        if in_place and {item.element for item in each.items} & {item.element for item in in_place.items}:
            return each
    if alike or in_place:
        return alike[0] if alike else in_place
    # An advert or a wrapper may have moved the whole list.
    same_kind = (e for e in found if _kind(page, e.items[-1].element) == _kind(first, model.element))
    return next(same_kind, None)


def _resembles(page: Page, items: Sequence[LabelledItem], classes: set[str], tags: set[str]) -> bool:
    """Whether the items have one of the `classes`, or share at least half of their tags with `tags`."""
    if classes & _classes(page, items):
        return True
    own = _tags(page, items)
    return 2 * len(tags & own) >= len(tags | own)


def _classes(page: Page, items: Sequence[LabelledItem]) -> set[str]:
    return {name for item in items for name in page.attributes[item.element].get("class", "").split()}


def _tags(page: Page, items: Sequence[LabelledItem]) -> set[str]:
    return {str(tag) for item in items for tag in page.tags[item.element : page.end[item.element]]}


def _kind(page: Page, element: int) -> tuple[str, list[str]]:
    """The first class names the thing; later ones mostly name its state."""
    return str(page.tags[element]), page.attributes[element].get("class", "").split()[:1]


def _build(page: Page, items: Sequence[LabelledItem]) -> str:
    paths = all_xpaths(page)
    return Counter(without_positions(paths[item.element]) for item in items).most_common(1)[0][0]


def _in_place(first: Page, ranking: LabelledRanking, page: Page) -> LabelledRanking | None:
    """By the first page's pattern alone. A last page may hold one item, which is no ranking by itself."""
    old, new = all_xpaths(first), all_xpaths(page)
    holder = first.common_ancestor(*(pick(item.element for item in ranking.items) for pick in (min, max)))
    if (container := element_at(page, old[holder])) is None:
        return None
    patterns = {(without_positions(old[i.element]), str(_kind(first, i.element))): i for i in ranking.items}
    items = []
    for element in range(container + 1, page.end[container]):
        pattern = patterns.get((without_positions(new[element]), str(_kind(page, element))))
        if pattern and page.shown[element] and (item := _like(first, pattern, page, element)):
            items.append(item)
    return LabelledRanking(container, tuple(items), ranking.type) if items else None


def _like(first: Page, pattern: LabelledItem, page: Page, element: int) -> LabelledItem | None:
    """The item at `element`, with its parts where `pattern` has them. A header row has no title there."""
    siblings = page.children[page.parent[element]]
    run = [e for e in siblings[siblings.index(element) :] if page.shown[e]][: len(pattern.elements)]
    old, new = all_xpaths(first), all_xpaths(page)
    parts: dict[str, int | None] = dict.fromkeys(PARTS)
    for name in PARTS:
        for old_root, root in zip(pattern.elements, run, strict=False):
            if (part := getattr(pattern, name)) is not None and first.contains(old_root, part):
                parts[name] = element_at(page, new[root] + old[part].removeprefix(old[old_root]))
    if pattern.title is not None and parts["title"] is None:
        return None
    return LabelledItem(element, tuple(run[1:]), parts["title"], parts["description"], parts["thumbnail"])
