"""The author and the date among the cells around a detail page's text."""

import re
from collections.abc import Sequence

from wres.extraction.roles.evidence import column_evidence
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.page.values.relative import is_relative_date
from wres.page.values.shapes import shapes_of

_LONGEST_NAME = 40
_FILE = re.compile(r"\d\.[A-Za-z]{3,4}$")
# The dates in a poster's profile, and those of later changes, follow these words.
_OTHER_DATE = re.compile(
    r"(?:join\w*|regist\w+|since|seen|active|activity|edited|modified|updated|dabei seit|inscri\w+"
    r"|регистрац\w+|注册\w*)(?: date| on)?\W{0,3}$",
    re.IGNORECASE,
)


def can_be_name(text: str) -> bool:
    """Of one person, or of several with commas between them."""
    fits = all(1 < len(name) <= _LONGEST_NAME for name in text.split(", "))
    return fits and "://" not in text and not text[0].isdigit()


def author_cell(context: ListContext, cells: Sequence[Cell]) -> Cell | None:
    """The first short text with the most evidence of being an author. A link to a profile counts double."""

    def weight(cell: Cell) -> float:
        if not cell.is_leaf or not can_be_name(cell.text):
            return 0
        said = column_evidence(context, TableColumn([cell])).get("author", {})
        is_led_in = context.view.string.endswith(("by ", "By "), 0, cell.start)
        named = sum(map(bool, (is_led_in, *map(said.get, ("pattern", "markup", "class")))))
        return 2 * bool(said.get("link")) + named

    weights = {cell: weight(cell) for cell in cells}
    return max((cell for cell in cells if weights[cell]), key=weights.__getitem__, default=None)


def date_cell(context: ListContext, cells: Sequence[Cell]) -> Cell | None:
    """The first date that is nobody's day of joining, and no day of a later change."""
    conventions, string = context.conventions, context.view.string
    for cell in cells:
        is_date = cell.is_leaf and shapes_of(cell.reading, conventions.tag).get("date", 0) >= 0.8
        if (is_date or is_relative_date(cell.reading, conventions.language)) and not _FILE.search(cell.text):
            first_words = cell.text.split(" ")[:2]
            if not any(map(_OTHER_DATE.search, (string[max(cell.start - 24, 0) : cell.start], *first_words))):
                return cell
    return None
