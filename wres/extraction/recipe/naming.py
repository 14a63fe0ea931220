"""The named columns of a list: the ones that `inspect` shows, and that a new recipe starts from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cmp_to_key
from typing import cast

from wres.extraction.fields import names_of, read_fields
from wres.extraction.knowledge import RESERVED, ValueType
from wres.extraction.recipe.file import ColumnRule
from wres.extraction.recipe.table import ItemTable
from wres.extraction.roles.assignment import Names
from wres.extraction.roles.keys import key_for, unused
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.taken import TakenText
from wres.extraction.table.typed import type_of
from wres.learning.model.model import Model
from wres.page.labels import PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page
from wres.page.structure import content

MIN_BOX_LENGTH = 80
Offsets = dict[int, tuple[int, int]]


@dataclass(frozen=True)
class NamedColumn:
    # Without a selector yet.
    column: ColumnRule
    # None for a field that the page's markup or a section's heading gives.
    cells: TableColumn | None
    # Its text in each item that has it.
    values: dict[int, str]
    # The model takes it for a button, a constant label or the like, so `extract` leaves it out.
    is_noise: bool = False


def items_of(page: Page, ranking: LabelledRanking) -> list[LabelledItem]:
    """In document order, and all at one level, because a selector needs one kind of element."""

    def chain(item: LabelledItem) -> Iterator[int]:
        """Down to the smallest element with all of the item's text and parts."""
        whole = [] if item.continued_in else range(item.element + 1, page.end[item.element])
        inner = (e for e in whole if length[e] == length[item.element] > 0)
        yield item.element
        yield from (e for e in inner if all(e != at and page.contains(e, at) for at in item.cells.values()))

    def kind(element: int) -> tuple[object, ...]:
        return page.tags[element], content.class_tokens(page)[element][:1]

    items, length = sorted(ranking.items, key=lambda item: item.element), page.text.length
    uses = Counter(each for item in items for each in set(map(kind, chain(item))))
    usual = max((kind(item.element) for item in items), key=uses.__getitem__)
    return [replace(i, element=next((e for e in chain(i) if kind(e) == usual), i.element)) for i in items]


def named_columns(
    table: ItemTable,
    items: Sequence[LabelledItem],
    model: Model | None,
) -> dict[str, NamedColumn]:
    """The parts and the fields of the `items`, by name and in page order."""
    context, named = replace(table.context, items=items), {}
    for part in PARTS:
        if found := table.at.gathered(table.part_cells(part, items)):
            label = (found.header or None) if found.fills_table_column else None
            named[part] = NamedColumn(ColumnRule(name=part, label=label), found, _texts(found))
    kept = names_of(context, table.texts, model, {})
    for names in (kept, names_of(context, table.texts, model, {}, keep_noise=True)):
        rows = read_fields(context, names, {})
        for name in dict.fromkeys([*names.cells, *(name for row in rows for name in row)]):
            if name not in named or (name in PARTS and names is kept):
                values = {item: row[name].text for item, row in enumerate(rows) if name in row}
                if names is kept or any(text.strip(" .,:;|·•()[]-–—。、") for text in values.values()):
                    named[name] = replace(
                        _field(table, context, names, name, values), is_noise=names is not kept
                    )
    for column in _unnamed(table, named):
        name = unused(key_for(column.caption) or "text", {*named, *RESERVED, *context.knowledge.entities})
        kind = cast(ValueType, type_of(context, name, column.cells))
        rule = ColumnRule(name=name, type=kind, label=column.caption or None)
        named[name] = NamedColumn(rule, column, _texts(column), is_noise=True)
    for column in _other_pictures(table, named.get("thumbnail")):
        rule = ColumnRule(name=unused("picture", named), attribute="picture", type="text")
        named[rule.name] = NamedColumn(rule, column, _texts(column), is_noise=True)
    return {each.column.name: each for each in in_page_order(named.values())}


def _field(
    table: ItemTable, context: ListContext, names: Names, name: str, values: dict[int, str]
) -> NamedColumn:
    if name not in names.cells:
        return NamedColumn(ColumnRule(name=name), None, values)
    cells = [cell for _, cell in sorted(names.cells[name].items())]
    kind = None if name in PARTS else cast(ValueType, type_of(context, name, cells))
    if all(cell.unseen and cell.element < context.items[cell.item].element for cell in cells):
        return NamedColumn(ColumnRule(name=name, type=kind, section=True), None, values)
    seeds = [cell.grown_from or cell for cell in cells]
    if name in PARTS:
        seeds = [_addressable(table, cell) for cell in seeds]
    column = ColumnRule(
        name=name,
        type=kind,
        label=names.labels[names.first[name]] or None,
        address=any(cell.grown_from for cell in cells),
        links=any(c not in table.at.column_of and c.stop > table.view.stop[c.element] for c in seeds),
    )
    return NamedColumn(column, replace(names.first[name], cells=seeds), values)


def _addressable(table: ItemTable, cell: Cell) -> Cell:
    """A title that was cut down to its first line, as the cell that a selector can give."""
    same = (each for each in table.candidates(None, cell.item) if each.text == cell.text and each.meets(cell))
    return cell if cell in table.at.column_of else next(same, table.at.cell(cell.item, cell.element) or cell)


def _unnamed(table: ItemTable, named: Mapping[str, NamedColumn]) -> list[TableColumn]:
    """What no name covers, the elements inside a longer text, and whole texts that were cut into pieces."""
    taken, unnamed = TakenText(), []
    for name, each in named.items():
        taken.add(each.cells.cells if each.cells else (), name)

    def is_new(cell: Cell, is_common: bool) -> bool:
        others = taken.overlapping(cell)
        if not any(map(str.isalnum, cell.text)) or any(cell.reading == other.reading for _, other in others):
            return False
        names = {name for name, _ in others}
        if any(len(other.text) < len(cell.text) for _, other in others):
            is_whole = _is_series(table, cell) or (is_common and _is_one_text(table, cell))
            return is_whole and "title" not in names
        if others:
            # The links and words of a paragraph are no columns, unless most items have them.
            return not cell.is_piece and (is_common or "description" not in names)
        return cell.is_leaf or (is_common and _is_one_text(table, cell))

    # Inner cells first, so that a whole hides none of its parts.
    for column in sorted(table.texts, key=lambda each: not each.cells[0].is_leaf):
        is_common = len(column.cells) >= len(table.items) / 2
        if sum(is_new(cell, is_common) for cell in column.sample) > len(column.sample) / 2:
            unnamed.append(column)
            taken.add(column.cells)
    return unnamed


def _is_one_text(table: ItemTable, cell: Cell) -> bool:
    """A line with words of its own around its values, or a box of several paragraphs."""
    has_paragraphs = any(
        table.view.tags[each] in ("p", "br", "li") for each in table.page.children[cell.element]
    )
    return bool(table.at.pieces(cell.item, cell.element)) or (
        has_paragraphs and len(cell.text) > MIN_BOX_LENGTH
    )


def _is_series(table: ItemTable, cell: Cell) -> bool:
    """Three or more things of one kind, such as sizes or subforums."""
    page = table.page
    inside = filter(table.view.has_text, page.children[cell.element])
    kinds = Counter((page.tags[each], page.attributes[each].get("class")) for each in inside)
    most = max(kinds.values(), default=0)
    return most >= max(3, kinds.total() - 1) and not cell.is_piece


def _other_pictures(table: ItemTable, thumbnails: NamedColumn | None) -> Iterator[TableColumn]:
    """Those that most items have. One that is the same in every item is an icon."""
    shown = set(thumbnails.values.items() if thumbnails else ())
    for column in table.columns("picture"):
        new = _texts(column).items() - shown
        if len(new) > len(table.items) / 2 and not column.is_constant:
            shown |= new
            yield column


def in_page_order(columns: Iterable[NamedColumn]) -> list[NamedColumn]:
    """As in most of the items that have both columns. What the page does not show comes last."""
    columns = list(columns)
    shown = [
        (each, {c.item: (c.start, c.element) for c in each.cells.cells}) for each in columns if each.cells
    ]

    def compare(one: tuple[NamedColumn, Offsets], other: tuple[NamedColumn, Offsets]) -> int:
        return sum(1 if one[1][item] > other[1][item] else -1 for item in one[1].keys() & other[1].keys())

    ordered = [each for each, _ in sorted(shown, key=cmp_to_key(compare))]
    return ordered + [each for each in columns if not each.cells]


def _texts(column: TableColumn) -> dict[int, str]:
    return {cell.item: cell.text for cell in column.cells}
