"""A draft as the panel shows it: highlights, the table that would be extracted, and what is wrong."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from wres.extraction import reading
from wres.extraction.extractor import Extractor
from wres.extraction.ranking.features.layout import in_reading_order
from wres.page.labels import PARTS, LabelledRanking
from wres.page.labels.hierarchy import violations
from wres.page.page import Page
from wres.workbench.annotate.adviser import Adviser
from wres.workbench.annotate.draft import Draft, Edit, ranking_of

Json = dict[str, Any]
# The columns of the panel's table are narrow.
LONGEST_CELL = 300
# Items that break these cannot be aligned into columns, and so not be typed or have fields named.
_TANGLED = ("items-overlap", "item-not-siblings")


def view_of(page: Page, edit: Edit, adviser: Adviser) -> Json:
    ranking = finished_ranking(page, edit.draft, adviser)
    rows = _rows(page, ranking, adviser.reader) if ranking else []
    own_names = [name for item in edit.draft.items for name in item.fields]
    return {
        "draft": asdict(edit.draft),
        "focus": edit.focus,
        "note": edit.note,
        "marks": list(_marks(ranking)) if ranking else [],
        "title": reading.ranking_title(page, ranking) if ranking else None,
        "type": ranking.type if ranking else edit.draft.type,
        "fields": list(dict.fromkeys([*own_names, *(name for row in rows for name in row["fields"])])),
        "rows": rows,
        "problems": problems(page, edit.draft),
        "list": _list_number(page, edit.draft, adviser),
    }


def list_buttons(page: Page, adviser: Adviser) -> list[Json]:
    """What lets a user recognise each candidate list."""
    return [
        {
            "count": len(ranking.items),
            "title": _cut(reading.ranking_title(page, ranking)),
            "sample": _cut(", ".join(page.text[item.title or item.element] for item in ranking.items[:3])),
            "first": ranking.items[0].element,
        }
        for ranking in adviser.lists(page)
    ]


def _list_number(page: Page, draft: Draft, adviser: Adviser) -> int | None:
    own = {item.element for item in draft.items}
    numbered = enumerate(adviser.lists(page), 1)
    return next((number for number, each in numbered if {item.element for item in each.items} == own), None)


def finished_ranking(page: Page, draft: Draft, adviser: Adviser) -> LabelledRanking | None:
    """With its type, and its items in document order, as label files have them."""
    if (ranking := ranking_of(page, draft)) is None:
        return None
    ranking = replace(ranking, items=tuple(sorted(ranking.items, key=lambda item: item.element)))
    return replace(ranking, type=adviser.ranking_type(page, draft)) if _alignable(page, ranking) else ranking


def problems(page: Page, draft: Draft) -> list[Json]:
    """What stands in the way of saving."""
    if draft.verdict == "reject" and draft.reason is None:
        return [{"element": None, "message": "Choose the reason for rejecting the page."}]
    if draft.verdict != "accept" or (ranking := ranking_of(page, draft)) is None:
        return []
    if _alignable(page, ranking):
        # So that "item 3" is the third row of the table.
        items = sorted(ranking.items, key=lambda item: item.element)
        ranking = replace(ranking, items=in_reading_order(page, items, ranking.type))
    return [{"element": found.element, "message": found.message} for found in violations(page, ranking)]


def _alignable(page: Page, ranking: LabelledRanking) -> bool:
    return bool(ranking.items) and not any(found.rule in _TANGLED for found in violations(page, ranking))


def _marks(ranking: LabelledRanking) -> Iterator[Json]:
    frame = {"region": ranking.region, "item-region": ranking.item_region, "title": ranking.title}
    yield from ({"label": label, "element": at} for label, at in frame.items() if at is not None)
    for item in ranking.items:
        yield from ({"label": "item", "element": element} for element in item.elements)
        for name, element in item.cells.items():
            label = {"label": f"item-{name}"} if name in PARTS else {"label": "field", "name": name}
            yield {**label, "element": element}


def _rows(page: Page, ranking: LabelledRanking, reader: Extractor) -> list[Json]:
    if not ranking.items:
        return []
    if is_alignable := _alignable(page, ranking):
        ranking = replace(ranking, items=in_reading_order(page, ranking.items, ranking.type))
    read = reader.read(page, ranking, None if is_alignable else [{} for _ in ranking.items])
    return [
        {
            "element": labelled.element,
            "title": _cut(item.title),
            "description": _cut(item.description),
            "thumbnail": item.thumbnail,
            "fields": {name: _cut(field.text) for name, field in item.fields.items()},
        }
        for labelled, item in zip(ranking.items, read.items, strict=True)
    ]


def _cut(text: str | None) -> str | None:
    return text and text[:LONGEST_CELL]
