"""The fields of a ranking's items."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wres.extraction.fields.cells import Cells
from wres.extraction.fields.cells.captions import add_captions
from wres.extraction.fields.cells.cutting import cut_into_cells
from wres.extraction.fields.cells.lookup import CellsAt
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.fields.leftovers import keep_leftovers
from wres.extraction.fields.markup import facts_of
from wres.extraction.fields.measures.evidence import Context
from wres.extraction.fields.naming import Names, name_columns
from wres.extraction.fields.page_view import view_of
from wres.extraction.fields.typed import period_in_price, read_cells, type_of, unshown_fields
from wres.learning.model.model import Model
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.values.conventions import conventions_of
from wres.page.values.field import Field

Fields = dict[str, Field]


def fields_of(
    page: Page, items: Sequence[LabelledItem], knowledge: Knowledge, model: Model | None = None
) -> list[Fields]:
    """For each item, what it says beside its title and description: entities first, then the rest."""
    if not items:
        return []
    context, columns = columns_of(page, items, knowledge)
    return read_fields(context, names_of(context, columns, model, {}), {})


def columns_of(
    page: Page, items: Sequence[LabelledItem], knowledge: Knowledge
) -> tuple[Context, list[Cells]]:
    facts = [facts_of(page, item.elements, item.title) for item in items]
    context = Context(view_of(page), items, knowledge, conventions_of(page), facts)
    cells = cut_into_cells(page, items, context.conventions.language)
    return context, add_captions(page, items, cells, knowledge)


def names_of(
    context: Context, columns: Sequence[Cells], model: Model | None, given: Mapping[str, Cells]
) -> Names:
    """Those that are `given`, and the fields that the items are labelled with, keep their names."""
    labelled: dict[str, dict[int, int]] = {}
    for number, item in enumerate(context.items):
        for name, element in item.fields.items():
            labelled.setdefault(name, {})[number] = element
    if labelled:
        at = CellsAt(context.view, columns)
        given = {name: column for name in labelled if (column := at.column(labelled[name]))} | dict(given)
    names = name_columns(context, columns, model, given)
    keep_leftovers(context, columns, names)
    return names


def read_fields(context: Context, names: Names, types: Mapping[str, str]) -> list[Fields]:
    """A name that is not in `types` has its entity's type, or that of its values."""
    rows: list[Fields] = [{} for _ in context.items]
    for name, by_item in names.cells.items():
        cells, label = [by_item[item] for item in sorted(by_item)], names.labels[names.first[name]]
        fields = read_cells(context, name, cells, label, types.get(name) or type_of(context, name, cells))
        for cell, field in zip(cells, fields, strict=True):
            rows[cell.item][name] = replace(field, label=label or None)
    return [_completed(context, item, row) for item, row in enumerate(rows)]


def _completed(context: Context, item: int, row: Fields) -> Fields:
    if "price" in row and "period" not in row and (period := period_in_price(context, row["price"])):
        row["period"] = period
    row = unshown_fields(context, item) | row
    return {name: row[name] for name in context.knowledge.entities if name in row} | row
