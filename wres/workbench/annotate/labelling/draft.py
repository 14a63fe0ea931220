"""A page's labels while they are being made. What the user has not chosen follows from the items."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from wres.page.labels import RANKING_TYPES, REJECT_REASONS, LabelledItem, LabelledRanking, Labels
from wres.page.page import Page

Verdict = Literal["accept", "reject", "ignore"]
if TYPE_CHECKING:
    RankingType = str
    Reason = str
else:
    RankingType, Reason = Literal[RANKING_TYPES], Literal[REJECT_REASONS]
RELEVANCE: dict[Verdict, bool | None] = {"accept": True, "reject": False, "ignore": None}


@dataclass(frozen=True)
class Draft:
    items: tuple[LabelledItem, ...] = ()
    title: int | None = None
    region: int | None = None
    item_region: int | None = None
    type: RankingType | None = None
    verdict: Verdict = "accept"
    reason: Reason | None = None

    def elements(self) -> list[int]:
        elements = [self.title, self.region, self.item_region]
        for item in self.items:
            elements += [*item.elements, *item.cells.values()]
        return [element for element in elements if element is not None]


@dataclass(frozen=True)
class Edit:
    draft: Draft
    # The element that was labelled, which may not be the one that was clicked.
    focus: int | None = None
    note: str | None = None


def ranking_of(page: Page, draft: Draft) -> LabelledRanking | None:
    """None where nothing is labelled. The result may break the rules: see `wres.page.labels.hierarchy`."""
    members = [element for item in draft.items for element in item.elements]
    holder = _around(page, members) if members else None
    item_region = holder if draft.item_region is None else draft.item_region
    region = draft.region
    if region is None:
        if item_region is None and draft.title is None:
            return None
        region = _region_around(page, item_region, draft.title)
    if draft.item_region is None and holder is not None:
        holds_title = draft.title is not None and page.contains(holder, draft.title)
        if holds_title or not page.contains(region, holder):
            item_region = None
    return LabelledRanking(
        region, draft.items, draft.type, draft.title, None if item_region == region else item_region
    )


def _region_around(page: Page, item_region: int | None, title: int | None) -> int:
    inner = [] if item_region is None else [item_region]
    if title is not None:
        inner.append(max(int(page.parent[title]), 0))
    return page.common_ancestor(min(inner), max(inner))


def _around(page: Page, elements: list[int]) -> int:
    """The smallest element that holds them all and is none of them."""
    return page.common_ancestor(max(int(page.parent[min(elements)]), 0), max(elements))


def draft_of(page: Page, labels: Labels) -> Draft:
    """Regions that follow from the items are left open, so that they keep following."""
    verdict = next(verdict for verdict, relevant in RELEVANCE.items() if relevant is labels.relevant)
    if (ranking := labels.ranking) is None:
        return Draft(verdict=verdict, reason=labels.reject_reason)
    implied = ranking_of(page, Draft(ranking.items, ranking.title)) or ranking
    return Draft(
        ranking.items,
        ranking.title,
        None if ranking.region == implied.region else ranking.region,
        None if ranking.item_region == implied.item_region else ranking.item_region,
        ranking.type,
    )
