"""The items that a recipe's selector matches, without the headers and adverts among them."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress

import numpy as np

from wres.extraction.ranking.measures.members import says_advert
from wres.extraction.recipe.css import outermost, select_in
from wres.extraction.recipe.file import Recipe
from wres.features.lists import landmarks
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Page
from wres.page.structure import content
from wres.page.structure.spans import content_siblings


def selected_items(page: Page, recipe: Recipe) -> list[LabelledItem]:
    return items_among(page, outermost(page, recipe.items), recipe)


def items_among(page: Page, matches: Sequence[int], recipe: Recipe) -> list[LabelledItem]:
    """A match that is no item may be the rest of the item before it."""
    kept = compress(matches, _are_items(page, _runs_from(page, matches, recipe.spans), recipe))
    return _runs_from(page, list(kept), recipe.spans)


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


def _are_items(page: Page, items: Sequence[LabelledItem], recipe: Recipe) -> Flags:
    shows = content.has_content(page) | page.has_attribute("picture") | page.has_attribute("aria-label")
    having = {each.name: select_in(page, items, str(each.selector), shows) for each in recipe.usual_columns}
    return with_enough(page, items, recipe, having)


def with_enough(
    page: Page, items: Sequence[LabelledItem], recipe: Recipe, having: Mapping[str, Collection[int]]
) -> Flags:
    """`having` numbers the items that have each usual column. An item has half of what the fullest have."""
    count = np.bincount([item for each in having.values() for item in each], minlength=len(items))
    fullest = count.max(initial=0)
    has_enough = count >= fullest / 2
    if having.get("title"):
        has_enough &= np.isin(np.arange(len(items)), list(having["title"])) | (count >= max(fullest - 1, 2))
    if not recipe.look:
        return has_enough
    is_suspect = are_adverts(page, items) & (recipe.look.traits.get("adverts", 0) == 0)
    return np.where(is_suspect, (count == fullest) & (fullest > 2), has_enough)
