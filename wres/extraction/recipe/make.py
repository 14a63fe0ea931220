"""Writing down a ranking's list and columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from wres.extraction import reading
from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.fields import names_of, read_fields
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.fields.typed import type_of
from wres.extraction.recipe.columns import fit_columns
from wres.extraction.recipe.examples import Example, column_holding, plain
from wres.extraction.recipe.file import VERSION, Column, Recipe
from wres.extraction.recipe.items import are_adverts, items_among
from wres.extraction.recipe.profiles import column_look, list_look
from wres.extraction.recipe.selectors import list_selector
from wres.extraction.recipe.table import Spots
from wres.learning.model.model import Model
from wres.page.labels import PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page
from wres.page.structure import content

_READERS = {
    "title": reading.item_title,
    "description": reading.item_description,
    "thumbnail": reading.item_thumbnail,
}


def recipe_of(
    page: Page,
    ranking: LabelledRanking,
    knowledge: Knowledge,
    model: Model | None,
    examples: Sequence[Example] = (),
) -> Recipe:
    """Parts and fields that no example names are as the ranking has them, or as Wres finds them."""
    items = _at_one_level(page, sorted(ranking.items, key=lambda item: item.element))
    spots = Spots(page, items, knowledge)
    taught: dict[str, list[Cell]] = {}
    patterns: dict[str, re.Pattern[str] | None] = {}
    for name in dict.fromkeys(each.name for each in examples):
        own = [each for each in examples if each.name == name]
        agreed = [name in PARTS and _has_already(page, items, each) for each in own]
        if not all(agreed):
            columns_now = spots.pictures if name == "thumbnail" else spots.texts
            taught[name], patterns[name] = column_holding(spots.context, columns_now, own)
            if any(agreed) and not patterns[name]:
                # The model was right in part, so the examples only add to what it found.
                by_item = {cell.item: cell for cell in (*spots.cells_of(name, items), *taught[name])}
                taught[name] = [by_item[item] for item in sorted(by_item)]
    if "title" in taught:
        # Few items go without a title, though some have theirs built otherwise.
        taught["title"] = spots.completed(Column(name="title"), Cells(taught["title"]), lambda _: True).cells
    items = _retaught(spots, taught)
    context = replace(spots.context, items=items)
    given = {
        name: column for name in taught if name not in PARTS and (column := spots.at.gathered(taught[name]))
    }
    names = names_of(context, spots.texts, model, given)
    rows = read_fields(context, names, {})
    required = {each.name for each in examples} | {name for item in items for name in item.fields}
    columns = []
    for part in PARTS:
        found = spots.at.gathered(taught.get(part) or spots.cells_of(part, items))
        if found:
            columns.append(
                _column(spots, part, found, patterns.get(part), required=part == "title" or part in required)
            )
    for name in dict.fromkeys(
        [*(n for n in knowledge.entities if any(n in row for row in rows)), *names.cells]
    ):
        if name not in names.cells:
            columns.append(Column(name=name))
            continue
        cells = [cell for _, cell in sorted(names.cells[name].items())]
        readings = [picked for cell in cells if (picked := cell.picked(patterns.get(name)))]
        more = {"type": type_of(context, name, readings), "required": name in required}
        more["address"] = any(cell.grown_from for cell in cells)
        cells = [cell.grown_from or cell for cell in cells]
        more["links"] = any(
            cell not in spots.at.column_of and cell.stop > context.view.stop[cell.element] for cell in cells
        )
        label = names.labels[names.first[name]] or None
        columns.append(
            _column(
                spots, name, replace(names.first[name], cells=cells), patterns.get(name), label=label, **more
            )
        )
    recipe = _with_list(page, items, columns or [Column(name="title", selector=":scope")])
    # A column that no selector tells from its neighbours would be empty today, and anything tomorrow.
    fit = fit_columns(spots, recipe)
    kept = (
        c for c in recipe.columns if c.name in fit.columns.keys() - fit.mended or c.required or not c.selector
    )
    return recipe.model_copy(update={"columns": tuple(kept) or recipe.columns})


def _at_one_level(page: Page, items: list[LabelledItem]) -> list[LabelledItem]:
    """An item's own wrapper may stand for it. One selector needs the element that most items have."""

    def chain(item: LabelledItem) -> Iterator[int]:
        """Down to the smallest element with all of the item's text and parts."""
        whole = [] if item.continued_in else range(item.element + 1, page.end[item.element])
        inner = (e for e in whole if page.text.length[e] == page.text.length[item.element] > 0)
        yield item.element
        yield from (e for e in inner if all(e != at and page.contains(e, at) for at in item.cells.values()))

    def kind(element: int) -> tuple[object, ...]:
        return page.tags[element], content.class_tokens(page)[element][:1]

    uses = Counter(each for item in items for each in set(map(kind, chain(item))))
    usual = max((kind(item.element) for item in items), key=uses.__getitem__)
    return [replace(i, element=next((e for e in chain(i) if kind(e) == usual), i.element)) for i in items]


def _has_already(page: Page, items: Sequence[LabelledItem], example: Example) -> bool:
    """Then the model's choice stands, which may span several columns."""
    part = example.name
    if part == "thumbnail":
        return any(item.thumbnail in example.places for item in items)
    shown = {plain(_READERS[part](page, item) or "") for item in items}
    shown |= {plain(page.text[item.parts[part]]) for item in items if part in item.parts}
    return plain(example.text) in shown


def _retaught(spots: Spots, taught: dict[str, list[Cell]]) -> list[LabelledItem]:
    """With the taught parts, and without a part whose text now has another name."""
    view, items = spots.context.view, list(spots.items)
    for name, cells in taught.items():
        by_item = {cell.item: cell for cell in cells}
        for number, item in enumerate(items):
            cell = by_item.get(number)
            for part in ("title", "description"):
                at = item.parts.get(part)
                if (
                    cell
                    and at is not None
                    and part not in taught
                    and (view.start[at], view.stop[at]) == (cell.start, cell.stop)
                ):
                    item = item.with_cell(part, None)
            items[number] = item.with_cell(name, cell.element if cell else None) if name in PARTS else item
    return items


def _column(spots: Spots, name: str, found: Cells, pattern: re.Pattern[str] | None, **more: Any) -> Column:
    cells, piece = found.cells, None
    if sum(cell.is_piece for cell in cells) > len(cells) / 2:
        cells = [cell for cell in cells if cell in spots.at.pieces(cell.item, cell.element)] or cells
        places = [
            (pieces.index(cell), len(pieces))
            for cell in cells
            if cell in (pieces := spots.at.pieces(cell.item, cell.element))
        ]
        turns = Counter([*(at + 1 for at, _ in places), *(at - count for at, count in places)])
        piece = turns.most_common(1)[0][0] if turns else None
    selector = spots.selector_for(name, cells)
    seen = column_look(spots.context, found).model_copy(update={"selector": selector})
    # On some days no item has what few have today, as an old price.
    more["required"] &= len(found.cells) >= len(spots.items) / 2
    if name in PARTS and found.fills_table_column:
        more["label"] = found.header or None
    return Column(name=name, selector=selector, piece=piece, pattern=pattern, seen=seen, **more)


def _with_list(page: Page, items: Sequence[LabelledItem], columns: Sequence[Column]) -> Recipe:
    look = list_look(page, items)
    look.traits["adverts"] = round(are_adverts(page, items).mean(), 2)
    spans = max(len(item.elements) for item in items)
    draft = Recipe(
        version=VERSION,
        source=page.url,
        items="*",
        spans=spans,
        columns=tuple(columns),
        seen=look.model_copy(update={"selector": "*"}),
    )
    firsts = [item.element for item in items]

    selector = list_selector(page, firsts, lambda found: [i.element for i in items_among(page, found, draft)])
    return draft.model_copy(
        update={"items": selector, "seen": look.model_copy(update={"selector": selector})}
    )
