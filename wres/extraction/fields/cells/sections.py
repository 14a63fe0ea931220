"""A heading that stands above several items, such as a day's date, is a value of each of them."""

import numpy as np

from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.measures.evidence import Context
from wres.page.structure import content

LONGEST_HEADING = 80


def section_column(context: Context) -> tuple[str, Cells] | None:
    """With its name: `date` where the headings are dates, else `section`."""
    view, page = context.view, context.view.page
    order = sorted(range(len(context.items)), key=lambda number: context.items[number].element)
    holders = np.flatnonzero(content.has_own_text(page) & (page.text.length <= LONGEST_HEADING))
    starts = np.searchsorted(holders, [context.items[number].element for number in order])
    ends = np.searchsorted(
        holders, [0, *(view.end[context.items[number].elements[-1]] for number in order[:-1])]
    )
    # For each item, the last few texts between it and the item before.
    gaps = [holders[max(end, start - 12) : start].tolist() for end, start in zip(ends, starts, strict=True)]
    kinds = content.tag_path(page) * len(page.styles.distinct) + page.styles.index
    for first in reversed(gaps[0]):
        headings = [next((e for e in reversed(gap) if kinds[e] == kinds[first]), None) for gap in gaps]
        texts = [view.text(heading) for heading in headings if heading is not None]
        if not 1 < len(set(texts)) == len(texts) < len(order):
            continue
        cells, heading = [], first
        for number, own in zip(order, headings, strict=True):
            heading, at = own or heading, view.start[context.items[number].element]
            cells.append(Cell(number, heading, at, at, view.text(heading), view.text(heading)))
        column = Cells(sorted(cells, key=lambda cell: cell.item))
        if all(context.shapes(cell).get("date", 0) > 0.7 for cell in column.sample):
            return "date", column
        if page.ancestor_count(page.has_tag(*content.HEADINGS, "caption"))[first]:
            return "section", column
    return None
