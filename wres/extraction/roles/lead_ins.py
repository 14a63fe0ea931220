"""Words that stand before a value in every item and are its label, though no colon says so."""

from collections.abc import Collection

from wres.extraction.table.cells import ListContext, TableColumn
from wres.page.values.words import tokens


def is_captioned(context: ListContext, column: TableColumn) -> bool:
    """Whether the words before the cells share an element with them and with nothing else."""
    view, cell = context.view, column.cells[0]
    if not column.lead_in or column.variety == 1 or not tokens(column.lead_in):
        return False
    holder = cell.element if cell.is_piece else view.outside(cell.element)
    return view.stop[holder] - view.start[holder] <= len(column.lead_in) + cell.stop - cell.start + 2


def label_columns(context: ListContext, columns: Collection[TableColumn]) -> set[TableColumn]:
    labels = {column.lead_in for column in columns if is_captioned(context, column)}
    return {column for column in columns if column.is_constant and column.cells[0].text in labels}
