"""A street and the town beneath it are one address, even where no element holds just the two."""

import re
from dataclasses import replace
from itertools import pairwise

from wres.extraction.fields.cells import Cell
from wres.extraction.fields.measures.evidence import Context
from wres.page.values.words import tidy

_STREET = re.compile(r"\d{1,5}\w?,? [^\W\d].{2,60}|[^\W\d][^\d:]{2,40} \d{1,4} ?\w?")
# "Salem, OR 97301", "Leeds LS1 4AP" or "10115 Berlin".
_TOWN = re.compile(
    r"[^\d:]{2,30}[, ] ?(?:[A-Z]{2,3},? \d{4,5}(?:-\d{4})?|(?:[A-Z]{2} )?[A-Z]{1,2}\d\w? \d[A-Z]\w)"
    r"|\d{4,5}(?: ?[A-Z]{2})? [A-ZÀ-Þ][^\d:]{1,30}"
)


def is_street(text: str) -> bool:
    return bool(_STREET.fullmatch(text))


def whole_address(context: Context, cell: Cell) -> Cell:
    """The cell itself, unless it lies in one of the two lines."""
    view, item = context.view, context.items[cell.item]
    if cell.unseen or any(view.tags[element] in ("td", "th") for element in view.wrappers(cell.element)):
        return cell
    lines = [line for element in item.elements for line in view.lines(element)]
    for (start, street_stop), (town_start, stop) in pairwise(lines):
        if start <= cell.start and cell.stop <= stop and (start, stop) != (cell.start, cell.stop):
            street, town = tidy(view.string[start:street_stop]), tidy(view.string[town_start:stop])
            is_address = _STREET.fullmatch(street) and _TOWN.fullmatch(town)
            if is_address and not view.overlaps(item.title, start, stop):
                text = tidy(view.string[start:stop])
                return replace(cell, start=start, stop=stop, text=text, reading=text, grown_from=cell)
    return cell
