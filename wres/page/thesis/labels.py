"""The thesis labels single elements. This joins them into a ranking, and takes one apart again."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from wres.page.labels import PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page

# An element has one `wres-label`, the first of these that it earns. `roles` keeps the others.
_PRECEDENCE = (
    *("wr-item", "wr-region", "wr-item-region", "wr-title"),
    *("wr-item-title", "wr-item-thumbnail", "wr-item-description"),
)
_CONTINUED, _FIELD = "continued", "field:"


def ranking_from_marks(
    page: Page, marks: Mapping[int, Mapping[str, Any]], kind: str | None
) -> LabelledRanking | None:
    """`marks` gives elements their `roles`, and may say which `item` they belong to."""
    by_role: dict[str, list[int]] = defaultdict(list)
    for element, mark in marks.items():
        for role in mark["roles"]:
            by_role[role].append(element)
    if not (heads := by_role["wr-item"]):
        return None
    heads.sort(key=lambda head: marks[head].get("item", 0))
    members: dict[int, list[tuple[str, int]]] = defaultdict(list)
    number_of = {head: number for number, head in enumerate(heads)}
    for element, mark in marks.items():
        owner = mark["item"] if "item" in mark else _enclosing(page, element, number_of)
        members[owner] += [(role, element) for role in mark["roles"]]
    around_all = page.common_ancestor(max(int(page.parent[min(heads)]), 0), max(heads))
    regions = by_role["wr-region"] or by_role["wr-item-region"] or [around_all]
    return LabelledRanking(
        region=regions[0],
        items=tuple(_item(head, members[number]) for number, head in enumerate(heads)),
        type=kind,
        title=next(iter(by_role["wr-title"]), None),
        item_region=next(iter(by_role["wr-item-region"]), None),
    )


def _enclosing(page: Page, element: int, number_of: Mapping[int, int]) -> int:
    while element >= 0 and element not in number_of:
        element = int(page.parent[element])
    return number_of.get(element, -1)


def _item(head: int, members: list[tuple[str, int]]) -> LabelledItem:
    first = dict(reversed(members))
    title, description, thumbnail = (first.get(f"wr-item-{part}") for part in PARTS)
    return LabelledItem(
        element=head,
        continued_in=tuple(element for role, element in members if role == _CONTINUED),
        title=title,
        description=description,
        thumbnail=thumbnail,
        fields={role.removeprefix(_FIELD): element for role, element in members if role.startswith(_FIELD)},
    )


def marks_of(ranking: LabelledRanking | None) -> dict[int, dict[str, Any]]:
    """Every element that the ranking names."""
    if ranking is None:
        return {}
    marks: dict[int, dict[str, Any]] = defaultdict(lambda: {"roles": []})
    frame = {"wr-region": ranking.region, "wr-item-region": ranking.item_region, "wr-title": ranking.title}
    for role, element in frame.items():
        if element is not None:
            marks[element]["roles"].append(role)
    for number, item in enumerate(ranking.items):
        roles = [("wr-item", item.element), *((_CONTINUED, element) for element in item.continued_in)]
        roles += [(f"wr-item-{part}", element) for part, element in item.parts.items()]
        roles += [(_FIELD + name, element) for name, element in item.fields.items()]
        for role, element in roles:
            marks[element]["roles"].append(role)
            marks[element]["item"] = number
    return dict(marks)


def label_of(mark: Mapping[str, Any]) -> str:
    """An item is one `wr-item`, as in the thesis: the further siblings that it is continued in are `none`."""
    return next((role for role in _PRECEDENCE if role in mark.get("roles", ())), "none")
