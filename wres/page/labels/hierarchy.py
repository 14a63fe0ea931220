"""How the labels of a ranking must nest (Eckerstorfer §3.1).

An item cannot have two parts of one kind, so `LabelledItem` holds that rule by its form. Beyond the
thesis, an element may be both an item and its own part, and an item may span siblings.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from wres.page.labels import LabelledItem, LabelledRanking
from wres.page.page import Page


@dataclass(frozen=True)
class Violation:
    rule: str
    # The offender.
    element: int
    message: str


def violations(page: Page, ranking: LabelledRanking) -> list[Violation]:
    """Every rule that the ranking breaks; empty when it is valid."""
    found = list(_in_frame(page, ranking))
    for position, item in enumerate(ranking.items, 1):
        found += _in_item(page, ranking, item, f"item {position}")
    return [*found, *_overlaps(page, ranking)]


def _in_frame(page: Page, ranking: LabelledRanking) -> Iterator[Violation]:
    region, title, item_region = ranking.region, ranking.title, ranking.item_region
    if not ranking.items:
        yield Violation("no-items", region, "The ranking has no item.")
    if title is not None and not _strictly_contains(page, region, title):
        yield Violation("title-outside-region", title, "The ranking's title is not inside the region.")
    if item_region is None:
        return
    if item_region == region:
        yield Violation(
            "item-region-is-region", region, "The item region is the region: keep the region only."
        )
    elif not page.contains(region, item_region):
        yield Violation(
            "item-region-outside-region", item_region, "The item region is not inside the region."
        )
    elif title is not None and page.contains(item_region, title):
        yield Violation("title-in-item-region", title, "The ranking's title is inside the item region.")


def _in_item(page: Page, ranking: LabelledRanking, item: LabelledItem, name: str) -> Iterator[Violation]:
    def holds(element: int) -> bool:
        return any(page.contains(own, element) for own in item.elements)

    holder = ranking.region if ranking.item_region is None else ranking.item_region
    holder_name = "region" if ranking.item_region is None else "item region"
    subject = name.capitalize()
    if not all(_strictly_contains(page, holder, element) for element in item.elements):
        yield Violation("item-outside-region", item.element, f"{subject} is not inside the {holder_name}.")
    for element in item.continued_in:
        if page.parent[element] != page.parent[item.element]:
            yield Violation(
                "item-not-siblings", element, f"{subject} goes on in an element that is no sibling."
            )
    if ranking.title is not None and (holds(ranking.title) or page.contains(ranking.title, item.element)):
        yield Violation("title-overlaps-item", ranking.title, f"The ranking's title overlaps {name}.")

    if not item.parts:
        yield Violation(
            "item-without-parts", item.element, f"{subject} has no title, description or thumbnail."
        )
    for part, element in [*item.parts.items(), *item.fields.items()]:
        if not holds(element):
            yield Violation("part-outside-item", element, f"The {part} of {name} is not inside that item.")


def _overlaps(page: Page, ranking: LabelledRanking) -> Iterator[Violation]:
    owners = sorted((e, position) for position, item in enumerate(ranking.items, 1) for e in item.elements)
    covered_to, coverer = 0, 0
    for element, position in owners:
        if element < covered_to:
            yield Violation("items-overlap", element, f"Item {position} overlaps item {coverer}.")
        else:
            covered_to, coverer = int(page.end[element]), position


def _strictly_contains(page: Page, ancestor: int, element: int) -> bool:
    return ancestor != element and page.contains(ancestor, element)
