"""The items among a selector's matches, without headers, adverts and what the user has left out."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress

import numpy as np

from wres.extraction.ranking.features.members import says_advert
from wres.extraction.recipe.css import select, select_in, tag_of
from wres.extraction.recipe.file import Exclusion, Recipe
from wres.extraction.recipe.selectors import class_names
from wres.features.lists import landmarks
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Page
from wres.page.structure import content
from wres.page.structure.spans import content_siblings
from wres.page.values.words import fold, tidy

# A text this short that is a whole element, and not the title, is a badge such as "Sponsored".
MAX_BADGE_LENGTH = 24


def items_among(page: Page, matches: Sequence[int], recipe: Recipe) -> list[LabelledItem]:
    """A match that is not an item may be the rest of the item before it."""
    if not matches:
        return []
    runs = _runs_from(page, matches, recipe.spans)
    shows = content.has_content(page) | page.has_attribute("picture") | page.has_attribute("aria-label")
    having = {each.name: select_in(page, runs, str(each.selector), shows) for each in recipe.usual_columns}
    kept = list(compress(matches, have_enough(page, runs, recipe, having)))
    return not_excluded(page, _runs_from(page, kept, recipe.spans), recipe.without)


def _runs_from(page: Page, firsts: Sequence[int], spans: int) -> list[LabelledItem]:
    following, items = content_siblings(page), []
    for first, limit in zip(firsts, [*firsts[1:], len(page)], strict=False):
        run = [first]
        while len(run) < spans and (sibling := following[run[-1]]) >= 0 and page.end[sibling] <= limit:
            if says_advert(page.text[sibling]):
                break
            run.append(sibling)
        items.append(LabelledItem(first, tuple(run[1:])))
    return items


def are_adverts(page: Page, items: Sequence[LabelledItem]) -> Flags:
    named = landmarks.is_named(page, "advert")
    return np.array(
        [named[item.element] or says_advert(page.text[item.element]) for item in items], dtype=bool
    )


def have_enough(
    page: Page, items: Sequence[LabelledItem], recipe: Recipe, having: Mapping[str, Collection[int]]
) -> Flags:
    """An item has at least half as many of the usual columns as the fullest. `having` numbers their items."""
    count = np.bincount([item for each in having.values() for item in each], minlength=len(items))
    fullest = count.max(initial=0)
    has_enough = count >= fullest / 2
    if having.get("title"):
        has_enough &= np.isin(np.arange(len(items)), list(having["title"])) | (count >= max(fullest - 1, 2))
    if not recipe.profile:
        return has_enough
    is_suspect = are_adverts(page, items) & (recipe.profile.features.get("adverts", 0) == 0)
    return np.where(is_suspect, (count == fullest) & (fullest > 2), has_enough)


def not_excluded(page: Page, items: Sequence[LabelledItem], rules: Iterable[Exclusion]) -> list[LabelledItem]:
    kept = list(items)
    for rule in rules:
        kept = list(compress(kept, ~_excluded(page, kept, rule)))
    return kept


def _inside(page: Page, item: LabelledItem) -> range:
    return range(item.element, page.end[item.elements[-1]])


def _folded(text: str) -> str:
    return fold(tidy(text))


def _excluded(page: Page, items: Sequence[LabelledItem], rule: Exclusion) -> Flags:
    matched = set(select(page, rule.selector).tolist() if rule.selector else ())
    # Scripts without spaces have no word boundaries.
    words = rule.contains and re.compile(rf"(?<![a-z]){re.escape(_folded(rule.contains))}(?![a-z])")

    def is_excluded(item: LabelledItem) -> bool:
        return bool(
            not matched.isdisjoint(_inside(page, item))
            or (rule.text and _showing(page, item, rule.text))
            or (words and words.search(_folded(" ".join(page.text[element] for element in item.elements))))
        )

    return np.array(list(map(is_excluded, items)), dtype=bool)


def _showing(page: Page, item: LabelledItem, text: str) -> list[int]:
    """The elements that show just this text, apart from punctuation around it."""
    wanted, shown = _folded(text).strip(" :·|-"), (e for e in _inside(page, item) if page.shown[e])
    return [
        e
        for e in shown
        if wanted in (_folded(each).strip(" :·|-") for each in (page.text[e], page.own_text[e]))
    ]


def exclusion_for(page: Page, items: Sequence[LabelledItem], text: str) -> Exclusion:
    """A rule for the items with this text and those like them: by the text, and by a rare class."""
    is_whole = any(_showing(page, item, text) for item in items)
    rule = Exclusion(text=text) if is_whole else Exclusion(contains=text)
    holders = list(compress(items, _excluded(page, items, rule)))
    if not holders:
        return rule
    is_advert = landmarks.is_named(page, "advert")

    def selectors(item: LabelledItem) -> dict[str, int]:
        shown = (element for element in _inside(page, item) if page.shown[element])
        return {f"{tag_of(page, e)}.{name}": e for e in shown for name in class_names(page, e)}

    uses = Counter(selector for item in items for selector in selectors(item))
    first, *others = map(selectors, holders)
    rare = {s: e for s, e in first.items() if uses[s] < len(items) / 2 and all(s in each for each in others)}
    # A badge's class may carry "New" tomorrow, so it is known by its text alone.
    is_title = any(
        item.title is not None and _folded(text) in _folded(page.text[item.title]) for item in holders
    )
    is_badge = len(text) <= MAX_BADGE_LENGTH and is_whole and not is_title
    root = holders[0].element
    marks = [
        s
        for s, e in rare.items()
        if e == root and (not is_badge or is_advert[e] or uses[s] == len(holders) > 1)
    ]
    marks += [s for s, e in rare.items() if e != root and is_advert[e]]
    if marks:
        return rule.model_copy(
            update={"selector": max(marks, key=lambda s: (says_advert(s.partition(".")[2]), -uses[s]))}
        )
    badges = (page.text[e] for e in _inside(page, holders[0]) if 0 < page.text.length[e] <= MAX_BADGE_LENGTH)
    if not is_badge and (badge := next(filter(says_advert, badges), None)):
        return Exclusion(text=tidy(badge), contains=text)
    return rule
