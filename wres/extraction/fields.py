"""From a list's items to their table of cells, and from that to each item's parts and fields."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wres.extraction.knowledge import Knowledge, load_knowledge
from wres.extraction.roles.assignment import Names, assign_all_roles, assign_roles
from wres.extraction.roles.candidates import Scores
from wres.extraction.roles.features import ROLES, picture_columns, scored_columns
from wres.extraction.roles.naming import name_other_columns
from wres.extraction.scorer import scorer_of
from wres.extraction.table.aligned import AlignedItems
from wres.extraction.table.captions import add_captions
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.compound import section_column
from wres.extraction.table.cutting import cut_into_cells
from wres.extraction.table.html_tables import whole_cell
from wres.extraction.table.lookup import CellLookup
from wres.extraction.table.markup import facts_of
from wres.extraction.table.page_view import view_of
from wres.extraction.table.typed import period_in_price, read_cells, type_of, unshown_fields
from wres.learning.model.model import Model
from wres.page.labels import PARTS, LabelledItem
from wres.page.page import Page, per_page
from wres.page.values.conventions import conventions_of
from wres.page.values.field import Field

Fields = dict[str, Field]


def fields_of(
    page: Page, items: Sequence[LabelledItem], knowledge: Knowledge, model: Model | None = None
) -> list[Fields]:
    """For each item, what it says beside its title and description, in the page's order."""
    if not items:
        return []
    context, columns = columns_of(page, items, knowledge)
    return read_fields(context, names_of(context, columns, model, {}), {})


def columns_of(
    page: Page, items: Sequence[LabelledItem], knowledge: Knowledge
) -> tuple[ListContext, list[TableColumn]]:
    """The table of cells. It does not depend on the items' parts, so it is cut once."""
    context, columns = _table(page, tuple(item.elements for item in items), knowledge)
    return replace(context, items=items), list(columns)


@per_page
def _table(
    page: Page, runs: tuple[tuple[int, ...], ...], knowledge: Knowledge
) -> tuple[ListContext, list[TableColumn]]:
    items = [LabelledItem(run[0], run[1:]) for run in runs]
    facts = [facts_of(page, run, None) for run in runs]
    context = ListContext(view_of(page), items, knowledge, conventions_of(page), facts)
    cells = cut_into_cells(page, items, context.conventions.language)
    return context, add_captions(page, items, cells, knowledge)


def with_pictures(
    context: ListContext, columns: Sequence[TableColumn]
) -> tuple[AlignedItems, list[TableColumn]]:
    """The columns that the model scores."""
    grid = AlignedItems(context.view.page, sorted(context.items, key=lambda item: item.element))
    return grid, scored_columns([*columns, *picture_columns(grid, context)])


def _scores(context: ListContext, columns: Sequence[TableColumn], model: Model | None) -> Scores:
    if (key := (model, *columns)) not in context.memory:
        grid, scored = with_pictures(context, columns)
        # The model learned the evidence of the bundled entities. A user's are declared instead.
        found = (
            scorer_of(model).roles(replace(context, knowledge=load_knowledge()), grid, scored)
            if scored
            else ()
        )
        # A very wide table has more columns than are scored. Their headers still keep them.
        unscored = dict.fromkeys((each for each in columns if each.cells), np.zeros(len(ROLES)))
        context.memory[key] = unscored | dict(zip(scored, found, strict=True))
    return context.memory[key]


def with_parts(
    page: Page, items: Sequence[LabelledItem], model: Model
) -> tuple[tuple[LabelledItem, ...], float]:
    """The items with their titles, descriptions and thumbnails, and the probability that those are right."""
    context, columns = columns_of(page, items, load_knowledge())
    names = assign_all_roles(context, scores := _scores(context, columns, model))
    found = []
    for number, item in enumerate(items):
        parts = {part: cell.element for part in PARTS if (cell := names.cells.get(part, {}).get(number))}
        # An item in which nothing has a role is its own title.
        is_plain = not any(number in cells for cells in names.cells.values())
        title, description, thumbnail = map(({"title": item.element} if is_plain else parts).get, PARTS)
        found.append(replace(item, title=title, description=description, thumbnail=thumbnail))
    certainty = 1.0
    for part in PARTS:
        certainty *= scores[names.first[part]][ROLES.index(part)] ** 0.5 if part in names.first else 1
    return tuple(found), float(certainty)


def names_of(
    context: ListContext,
    columns: Sequence[TableColumn],
    model: Model | None,
    given: Mapping[str, TableColumn],
    *,
    keep_noise: bool = False,
) -> Names:
    """The columns that are `given`, and the items' own parts and labelled fields, keep their names."""
    labelled: dict[str, dict[int, int]] = {}
    for number, item in enumerate(context.items):
        for name, element in item.fields.items():
            labelled.setdefault(name, {})[number] = element
    if labelled:
        at = CellLookup(context.view, columns)
        given = {name: column for name in labelled if (column := at.column(labelled[name]))} | dict(given)
    scores, names = _scores(context, columns, model), Names()
    for name, column in given.items():
        names.give(name, column, column.cells, column.caption)
    parts = [part for part in ("title", "description") if part not in given]
    for part in parts:
        _give_part(context, scores, names, part)
    assign_roles(context, scores, names, context.knowledge.entities)
    _lone_list_price_is_price(context, names, given)
    _cut_titles_at_fields(context, names)
    _read_addresses_without_phones(context, names)
    if (section := section_column(context)) and (name := section[0]) not in names.cells:
        names.give(name, section[1], section[1].cells, "")
    name_other_columns(context, scores, names, keep_noise=keep_noise)
    for part in parts:
        # The item's own element already says what such a part is.
        if not any(cell.is_piece for cell in names.cells.get(part, {}).values()):
            names.cells.pop(part, None)
    return names


def _give_part(context: ListContext, scores: Scores, names: Names, part: str) -> None:
    """An item names the element. Where that holds several cells, the model says which is the part."""
    view, role = context.view, ROLES.index(part)
    waiting = {n: at for n, item in enumerate(context.items) if (at := getattr(item, part)) is not None}
    for column in sorted(scores, key=lambda column: -scores[column][role]):
        is_likely = scores[column][role] > 0.1 or not column.cells[0].is_piece
        cells = [c for c in column.cells if c.item in waiting and view.inner[waiting[c.item]] == c.element]
        if cells and is_likely and not column.is_picture:
            names.give(part, column, cells, column.header)
            waiting = {n: at for n, at in waiting.items() if n not in names.cells[part]}
    if rest := [cell for number, at in waiting.items() if (cell := whole_cell(view, number, at))]:
        names.give(part, TableColumn(rest), rest, "")


def _lone_list_price_is_price(context: ListContext, names: Names, given: Mapping[str, TableColumn]) -> None:
    """A list price is the price, until the page has a newer one or strikes it out."""
    old = names.cells.get("oldPrice", {}).values()
    is_alone = old and "price" not in names.cells and "oldPrice" not in given
    if is_alone and not any(context.view.is_struck[cell.element] for cell in old):
        names.rename("oldPrice", "price")


def _cut_titles_at_fields(context: ListContext, names: Names) -> None:
    """Where a name, an address and a telephone number are lines of one element, the title is the first."""
    for number, title in names.cells.get("title", {}).items():
        later = [cell for _, cell in names.overlapping(title) if cell.is_piece and cell.start > title.start]
        if later and not title.is_piece:
            start, stop = context.view.lines(title.element)[0]
            if any(cell.start >= stop for cell in later):
                text = context.view.string[start:stop]
                names.replace("title", Cell(number, title.element, start, stop, text, text, is_piece=True))


def _read_addresses_without_phones(context: ListContext, names: Names) -> None:
    for address in list(names.cells.get("location", {}).values()):
        for name, phone in names.overlapping(address):
            if name == "phone" and phone.start > address.start:
                lines = [span for span in context.view.lines(address.element) if address.start <= span[0]]
                stop = max((stop for _, stop in lines if stop <= phone.start), default=phone.start)
                names.replace(
                    "location",
                    replace(address, reading=context.view.string[address.start : stop].strip(" ,")),
                )


def read_fields(context: ListContext, names: Names, types: Mapping[str, str]) -> list[Fields]:
    """A name that is not in `types` has its entity's type, or that of its values."""
    rows: list[list[tuple[int, str, Field]]] = [[] for _ in context.items]
    for name, by_item in names.cells.items():
        cells, label = [by_item[item] for item in sorted(by_item)], names.labels[names.first[name]]
        value_type = types.get(name) or ("text" if name in PARTS else type_of(context, name, cells))
        urls = [context.view.address_in(cell.element, cell.start, cell.stop) for cell in cells]
        # Where every item says "PDF", the addresses are what the column has to say.
        is_link_column = name not in context.knowledge.entities and len(
            {cell.text for cell in cells}
        ) == 1 < len(set(urls))
        fields = read_cells(context, name, cells, label, value_type)
        for cell, field, url in zip(cells, fields, urls, strict=True):
            field = replace(field, value=url) if is_link_column and url else field
            rows[cell.item].append((cell.start, name, replace(field, label=label or None, url=url)))
    ordered = ({name: field for _, name, field in sorted(row, key=lambda each: each[0])} for row in rows)
    return [_completed(context, item, row) for item, row in enumerate(ordered)]


def _completed(context: ListContext, item: int, row: Fields) -> Fields:
    if "price" in row and "period" not in row and (period := period_in_price(context, row["price"])):
        row["period"] = period
    return row | {name: field for name, field in unshown_fields(context, item).items() if name not in row}
