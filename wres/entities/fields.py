"""The fields of a ranking's items."""

from collections.abc import Sequence

from wres.entities.captions import add_captions
from wres.entities.cells import cut_into_cells
from wres.entities.evidence import Context
from wres.entities.field import Field
from wres.entities.knowledge import Knowledge, load_knowledge
from wres.entities.leftovers import keep_leftovers
from wres.entities.markup import facts_of
from wres.entities.naming import Claims, name_columns
from wres.entities.page_view import view_of
from wres.entities.typed import period_in_price, read_cells, unshown_fields
from wres.entities.values.conventions import conventions_of
from wres.page.labels import LabelledItem, LabelledRanking
from wres.page.page import Page

__all__ = ["Field", "Knowledge", "load_knowledge", "name_fields"]


def name_fields(
    page: Page, ranking: LabelledRanking, knowledge: Knowledge | None = None
) -> list[dict[str, Field]]:
    """For each item, what it says beside its title and description: entities first, then the rest."""
    return fields_of(page, ranking.items, knowledge or load_knowledge())


def fields_of(page: Page, items: Sequence[LabelledItem], knowledge: Knowledge) -> list[dict[str, Field]]:
    if not items:
        return []
    facts = [facts_of(page, item.elements, item.title) for item in items]
    context = Context(view_of(page), items, knowledge, conventions_of(page), facts)
    columns = add_captions(page, items, cut_into_cells(page, items, context.conventions.language), knowledge)
    claims = Claims()
    named = name_columns(context, columns, claims)
    leftovers = keep_leftovers(context, columns, claims, named)
    captions = {column.cells[0].start: column.caption for column in columns if column.caption}
    rows: list[dict[str, Field]] = [{} for _ in items]
    for name, by_item in (named | leftovers).items():
        cells = sorted(by_item.values(), key=lambda cell: cell.item)
        fields = read_cells(context, name, cells, captions.get(cells[0].start, ""))
        for cell, field in zip(cells, fields, strict=True):
            rows[cell.item][name] = field
    return [_completed(context, item, row) for item, row in enumerate(rows)]


def _completed(context: Context, item: int, row: dict[str, Field]) -> dict[str, Field]:
    if "price" in row and "period" not in row and (period := period_in_price(context, row["price"])):
        row["period"] = period
    row = unshown_fields(context, item) | row
    return {name: row[name] for name in context.knowledge.entities if name in row} | row
