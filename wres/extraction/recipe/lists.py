"""Where a recipe's list is on a page, and where it is not: a similar list elsewhere is never taken for it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from wres.extraction.ranking.items import settle_items
from wres.extraction.ranking.survey import Survey
from wres.extraction.recipe.css import outermost, select
from wres.extraction.recipe.file import ListProfile, Recipe, digest
from wres.extraction.recipe.items import are_adverts, not_excluded
from wres.extraction.recipe.profiles import MIN_SAME_SIMILARITY, list_profile, similarity, tag_path
from wres.extraction.recipe.samples import MAX_SAMPLES, content_digest, sample_holders, sample_items
from wres.extraction.recipe.selectors import class_names, container_selector, line_to, unique_anchor
from wres.features.lists import landmarks
from wres.learning.model.model import Model
from wres.page.labels import LabelledItem
from wres.page.page import Page, per_page
from wres.page.structure import content
from wres.page.structure.groups import candidate_groups
from wres.page.values.shapes import shapes_of

MAX_ANCESTORS, MAX_OTHER_HEADINGS, MAX_LISTS_TRIED = 5, 40, 4
# In characters: an introduction between a heading and its list, or a message such as "No results".
MAX_REMARK_LENGTH = 150
# The fractions of the stored items that show a list to be the recipe's: in its old place, and anywhere.
MIN_SAME_ITEMS, MIN_SAME_ITEMS_ELSEWHERE = 0.3, 0.8
_LIST_TAGS = ("ul", "ol", "dl", "table", "tbody")


@per_page
def _headings(page: Page) -> list[int]:
    is_heading = page.has_tag(*content.HEADINGS, "caption") | content.has_role(page, "heading")
    return np.flatnonzero(is_heading & (page.text.length > 0)).tolist()


def _heading_before(page: Page, element: int) -> int | None:
    at = bisect_left(_headings(page), element)
    return next((each for each in reversed(_headings(page)[:at]) if page.end[each] <= element), None)


def _signature(page: Page, element: int) -> str:
    """A hash of the tags and classes from the body down to the element."""
    steps = (
        [
            str(page.tags[each]),
            *sorted(name for name in class_names(page, each) if not any(map(str.isdigit, name))),
        ]
        for each in line_to(page, element, 0)
    )
    return digest(*map(".".join, steps))


def _container(page: Page, items: Sequence[LabelledItem]) -> int:
    return page.common_ancestor(max(int(page.parent[items[0].element]), 0), items[-1].element)


def placed_profile(page: Page, items: Sequence[LabelledItem]) -> ListProfile:
    """The list's features, and its place on the page."""
    profile, first, container = list_profile(page, items), items[0].element, _container(page, items)
    parents = {int(page.parent[item.element]) for item in items}
    unique = (unique_anchor(page, element) for element in reversed(line_to(page, container, 0)))
    heading, stop = _heading_before(page, first), page.end[items[-1].elements[-1]]
    own = digest(page.text[heading]) if heading is not None else ""
    outside = sorted(
        (each for each in _headings(page) if not first <= each < stop), key=lambda e: abs(e - stop)
    )
    others = [each for each in dict.fromkeys(digest(page.text[e]) for e in outside) if each != own]
    features = {
        "adverts": are_adverts(page, items).mean(),
        "aside": _is_aside(page)[first],
        "one_parent": len(parents) == 1,
    }
    return profile.model_copy(
        update={
            "features": profile.features | {name: round(float(each), 2) for name, each in features.items()},
            "signatures": " ".join(sorted({_signature(page, parent) for parent in parents})),
            "container": container_selector(page, container),
            "container_signature": _signature(page, container),
            "count": len(items),
            "ancestors": tuple(filter(None, unique))[:MAX_ANCESTORS],
            "heading": f"{page.tags[heading]} {own}" if heading is not None else "",
            "other_headings": " ".join(others[:MAX_OTHER_HEADINGS]),
        }
    )


@per_page
def _is_aside(page: Page) -> np.ndarray:
    return page.ancestor_count(page.has_tag("aside", "nav", "footer")) + landmarks.in_aside(page) > 0


class Place:
    """The stored place of a list, on today's page."""

    def __init__(self, page: Page, profile: ListProfile) -> None:
        self.page, self.profile = page, profile
        self.heading_tag, _, self.heading = profile.heading.partition(" ")

    @cached_property
    def _has_heading(self) -> bool:
        return self.heading in {digest(self.page.text[each]) for each in _headings(self.page)}

    @cached_property
    def _ancestors(self) -> list[list[int]]:
        return [select(self.page, each).tolist() for each in self.profile.ancestors]

    @cached_property
    def _containers(self) -> list[int]:
        found = select(self.page, self.profile.container).tolist() if self.profile.container else []
        return [each for each in found if _signature(self.page, each) == self.profile.container_signature]

    def has_same_heading(self, element: int) -> bool:
        heading = _heading_before(self.page, element)
        return heading is not None and digest(self.page.text[heading]) == self.heading

    def is_under_other_heading(self, element: int) -> bool:
        """A heading's text may change from page to page, but then the old one is gone and the level stays."""
        page, heading = self.page, _heading_before(self.page, element)
        if heading is None or not self.profile.signatures or self.has_same_heading(element):
            return False
        if (
            page.text.start[element] - page.text.stop[heading] > MAX_REMARK_LENGTH
            or page.tags[heading] == "h1"
        ):
            return False
        # A list that is grouped by date or by letter gets new headings every day.
        text = page.text[heading]
        if page.tags[heading] == self.heading_tag and (len(text) < 3 or "date" in shapes_of(text, None)):
            return False
        was_elsewhere = digest(page.text[heading]) in self.profile.other_headings.split()
        return was_elsewhere or self._has_heading or page.tags[heading] != self.heading_tag

    def is_elsewhere(self, element: int) -> bool:
        """In a sidebar, or outside an element that was around the list and is still there."""
        if _is_aside(self.page)[element] and self.profile.features.get("aside") == 0:
            return True
        around = [*self._ancestors, self._containers]
        return any(found and not any(self.page.contains(e, element) for e in found) for found in around)

    def own_matches(self, matches: Sequence[int]) -> list[int]:
        """Those of the selector's matches that are in this list, and not in another with the same markup."""
        page, profile = self.page, self.profile
        blocks = defaultdict(list)
        for match in matches:
            blocks[int(page.parent[match])].append(match)
        # A list in several parts has further headings of its own.
        is_in_parts = not profile.features.get("one_parent")
        signatures = set(profile.signatures.split())
        known = [
            parent
            for parent, block in blocks.items()
            if (
                _signature(page, parent) in signatures
                if signatures
                else tag_path(page, block[0]) == profile.path
            )
        ]
        known = self._not_under_other_heading(known, blocks, is_in_parts)
        others = [parent for parent in blocks if not self.is_elsewhere(blocks[parent][0])]
        if known:
            around = page.common_ancestor(min(known), max(known))
            headings = {_heading_before(page, blocks[parent][0]) for parent in known}
            kept = known + [
                parent
                for parent in others
                if (is_in_parts and page.contains(around, parent))
                or _heading_before(page, blocks[parent][0]) in headings
                or not signatures
            ]
        else:
            kept = self._not_under_other_heading(others, blocks, is_in_parts)
            if kept and not self._may_have_moved_to(blocks[kept[0]][0]):
                kept = []
        return sorted({match for parent in kept for match in blocks[parent]})

    def _not_under_other_heading(
        self, parents: list[int], blocks: dict[int, list[int]], is_in_parts: bool
    ) -> list[int]:
        own = [parent for parent in parents if not self.is_under_other_heading(blocks[parent][0])]
        return parents[parents.index(own[0]) :] if own and is_in_parts else own

    def _may_have_moved_to(self, element: int) -> bool:
        """For a match in an unknown place: wrappers were added, or only the category's name differs."""
        page, profile, heading = self.page, self.profile, _heading_before(self.page, element)
        if self.is_empty:
            return False
        is_titled = self.has_same_heading(element) or (heading is not None and page.tags[heading] == "h1")
        is_enclosed = all(self._ancestors) and (is_titled or not self.heading or bool(self._ancestors))
        if is_enclosed or not profile.signatures:
            return True
        return is_titled and tag_path(page, element) == profile.path

    @cached_property
    def is_empty(self) -> bool:
        """Whether the element that held the items is still there, with nothing but a message in it."""
        page = self.page
        for container in self._containers[:1]:
            filled = content.has_content(page)[page.children[container]].sum()
            is_list = page.tags[container] in _LIST_TAGS or self._has_heading
            most = 1 + any(page.tags[each] == "th" for each in range(container, page.end[container]))
            return bool(is_list and filled <= most and page.text.length[container] <= MAX_REMARK_LENGTH)
        return False


def selected_matches(page: Page, recipe: Recipe) -> list[int]:
    matches = outermost(page, recipe.items)
    if not recipe.profile:
        return matches
    place = Place(page, recipe.profile)
    if not matches and " > " in recipe.items:
        # A new wrapper breaks a child combinator. The same heading shows that it is still the list.
        matches = outermost(page, recipe.items.replace(" > ", " "))
        tag = recipe.profile.path.rpartition(" ")[2]
        is_alike = (
            matches
            and similarity(recipe.profile, list_profile(page, [LabelledItem(each) for each in matches]))
            >= MIN_SAME_SIMILARITY
        )
        if recipe.profile.features.get("one_parent") and len(set(page.parent[matches].tolist())) > 1:
            is_alike = False
        matches = matches if is_alike and tag != "div" and place.has_same_heading(matches[0]) else []
    return place.own_matches(matches)


def lists_with_same_items(page: Page, recipe: Recipe, model: Model) -> Iterator[list[LabelledItem]]:
    """The lists that hold enough of the stored items, the best first."""
    assert recipe.profile
    profile, place = recipe.profile, Place(page, recipe.profile)
    stored, contents = len(profile.keys.split()), profile.contents.split()

    def score(items: Sequence[LabelledItem]) -> tuple[int, int, float]:
        samples = sample_items(page, items, profile)
        unchanged = sum(
            contents[n : n + 1] == [content_digest(page, items[at])] for at, (n, _) in samples.items()
        )
        growth = np.log(len(items) / (profile.count or len(items)))
        # Missing items are worse than further ones, which the columns can still sort out.
        penalty = growth / 20 if growth > 0 else -growth / 2
        return len(samples), unchanged, similarity(profile, list_profile(page, items)) - penalty

    counts = {
        group: len(sample_holders(page, group.firsts, group.lasts, profile))
        for group in candidate_groups(page)
    }
    least = max(2, MIN_SAME_ITEMS * stored, 0.6 * max(counts.values(), default=0))
    groups = [group for group, count in counts.items() if count >= least]
    groups = sorted(groups, key=lambda group: score(group.items(page)), reverse=True)[:MAX_LISTS_TRIED]
    if not groups:
        return
    survey = Survey(page, model.own_features, candidates=groups)
    both = (each for group in groups for each in (settle_items(survey, group, model)[0], group))
    lists = {
        tuple(item.elements for item in items): items
        for each in both
        if (items := _without_gaps(page, list(each.items(page))))
    }
    for items in sorted(lists.values(), key=score, reverse=True)[:MAX_LISTS_TRIED]:
        first, count = items[0].element, score(items)[0]
        has_moved = place.is_empty or place.is_elsewhere(first) or place.is_under_other_heading(first)
        is_enough = count >= (
            MIN_SAME_ITEMS_ELSEWHERE * max(stored, min(len(items), MAX_SAMPLES)) if has_moved else least
        )
        if is_enough and (kept := not_excluded(page, items, recipe.without)):
            yield kept


def _without_gaps(page: Page, items: list[LabelledItem]) -> list[LabelledItem]:
    """With the siblings between the items that have the same tag and classes, but another layout inside."""
    classes, firsts = content.class_tokens(page), {item.element for item in items}
    kinds = {(page.parent[each], page.tags[each], *classes[each]) for each in firsts}
    if len(kinds) != 1 or not classes[items[0].element] or any(len(item.elements) > 1 for item in items):
        return items
    between = (e for e in page.children[page.parent[min(firsts)]] if min(firsts) < e < max(firsts))
    alike = (
        e for e in between if page.text.length[e] and (page.parent[e], page.tags[e], *classes[e]) in kinds
    )
    added = [LabelledItem(int(each)) for each in alike if each not in firsts]
    return sorted([*items, *added], key=lambda item: item.element)


def lists_with_same_heading(page: Page, recipe: Recipe) -> Iterator[list[LabelledItem]]:
    """The lists under the stored heading, the most similar first. Column labels must confirm them."""
    assert recipe.profile
    profile, place = recipe.profile, Place(page, recipe.profile)
    holder = recipe.items.rpartition(" > ")[0] if "," not in recipe.items else ""
    if holder and any(page.text.length[each] <= MAX_REMARK_LENGTH for each in select(page, holder)):
        # The list is still in its place, but empty. A page's other tables may have the same headers.
        return
    groups = (group for group in candidate_groups(page) if place.has_same_heading(group.firsts[0]))
    lists = [list(group.items(page)) for group in groups if not place.is_elsewhere(group.firsts[0])]
    lists.sort(key=lambda items: -similarity(profile, list_profile(page, items)) - np.log(len(items)) / 50)
    yield from filter(None, (not_excluded(page, items, recipe.without) for items in lists[:MAX_LISTS_TRIED]))
