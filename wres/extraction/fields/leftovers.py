"""The text that fits no entity. It is kept under its header, its label or a name that its place gives."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import replace

from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.controls import addresses_of, is_control
from wres.extraction.fields.keys import key_for, name_from_classes, unused
from wres.extraction.fields.knowledge import RESERVED
from wres.extraction.fields.measures.evidence import Context
from wres.extraction.fields.naming import Names
from wres.page.values.shapes import without_footnotes
from wres.page.values.words import tokens


def keep_leftovers(context: Context, columns: Sequence[Cells], names: Names) -> None:
    # A bundled name always means its entity, also on a page where no column is that entity.
    reserved = {*RESERVED, *context.knowledge.entities}
    captions = {
        (cell.item, column.lead_in)
        for column in columns
        if _is_captioned(context, column) or (column in names.labels and _leads_on(context, column.lead_in))
        for cell in column.cells
    }
    for column in columns:
        first = column.cells[0]
        is_caption = column.variety == 1 and (first.item, first.text) in captions
        if not column.fills_table_column and (first.unseen or is_caption or _is_echo(context, column, names)):
            continue
        is_whole = _is_one_value(context, column)
        cells = [c for c in column.cells if (is_whole or c.is_leaf) and _is_left(context, column, c, names)]
        if cells:
            label = column.caption or (column.lead_in if _is_captioned(context, column) else "")
            key = key_for(label) or _plain_key(context, column, cells[0])
            taken = reserved | {other for other in names.cells if not names.may_join(other, column, cells)}
            names.give(unused(key, taken), column, cells, label)


def _is_echo(context: Context, column: Cells, names: Names) -> bool:
    """The second saying of a number, whose first has its name."""
    view = context.view

    def echoes(cell: Cell) -> bool:
        box = view.outside(cell.element)
        whole = replace(cell, start=view.start[box], stop=view.stop[box])
        return view.says_number_twice(box) and not names.is_free(whole)

    return len(column.cells) > 1 and all(map(echoes, column.sample))


def _is_left(context: Context, column: Cells, cell: Cell, names: Names) -> bool:
    item, view = context.items[cell.item], context.view
    if not names.is_free(cell) or view.overlaps(item.title, cell.start, cell.stop):
        return False
    # No cell of a table is lost, unless it has no header and leads nowhere.
    if column.fills_table_column and (column.header or len(addresses_of(context, column)) > 1):
        return not view.overlaps(item.description, cell.start, cell.stop)
    if view.overlaps(item.description, cell.start, cell.stop) and not cell.label:
        return False
    is_symbol = column.variety > 1 and any(unicodedata.category(c) == "So" for c in cell.text)
    has_content = is_symbol or any(map(str.isalnum, without_footnotes(f"{cell.text} .")))
    return has_content and not is_control(context, column, cell) and not _is_joining_word(column, cell)


def _is_joining_word(column: Cells, cell: Cell) -> bool:
    """The "on" or "von" that a template puts between two values."""
    is_wording = cell.is_piece and column.is_constant and not column.header
    return is_wording and bool(re.fullmatch(r"\W*[^\W\d]{1,3}\W*", cell.text)) and cell.text.islower()


def _leads_on(context: Context, text: str) -> bool:
    """Such as "Rating" or "Posted on". "Full time" before every salary is a value of its own."""
    is_open = text[:1].islower() or re.search(r" [a-z]{1,3}$", text)
    return bool(is_open) or 1 in context.knowledge.headers.find(text).values()


def _is_captioned(context: Context, column: Cells) -> bool:
    """Whether the words before the cells share an element with them and with nothing else."""
    view, cell = context.view, column.cells[0]
    if not column.lead_in or column.variety == 1 or not tokens(column.lead_in):
        return False
    holder = cell.element if cell.is_piece else view.outside(cell.element)
    return view.stop[holder] - view.start[holder] <= len(column.lead_in) + cell.stop - cell.start + 2


def _is_one_value(context: Context, column: Cells) -> bool:
    """A table's cell, a labelled value or a line of prose stays whole; a box of other things does not."""
    view, cell = context.view, max(column.sample, key=lambda cell: cell.stop - cell.start)
    if cell.is_piece or (cell.label and cell.text.endswith(cell.reading)):
        return True
    if column.fills_table_column and (column.header or len(cell.text) < 40):
        return True
    if cell.element in context.items[cell.item].elements or re.search(r"[:：|·•]", cell.text[:36]):
        return False
    inside = {view.tags[child] for child in view.page.children[cell.element] if view.has_text(child)}
    is_prose = any(tokens(view.string[start:stop]) for _, start, stop in view.bare_runs(cell.element))
    are_tags = inside == {"a"} and len(cell.text) < 80 and bool(tokens(cell.text))
    return is_prose or inside == {"li"} or are_tags


def _plain_key(context: Context, column: Cells, cell: Cell) -> str:
    view = context.view
    # The word that every value has, as in "12 views".
    words = {key_for(re.sub(r"[\d.,]+[kKM]?\b|\d", " ", other.reading)) for other in column.sample}
    is_unit = "date" not in context.shapes(cell) and not re.search(r"\.[a-z]{3,4}$", cell.text)
    is_shared = len(words) == 1 and column.variety > 1 and is_unit
    if is_shared and len(key := words.pop()) > 3 and key != "percent":
        return key
    path, element = [], cell.element
    while element > 0 and element not in context.items[cell.item].elements:
        attributes = view.page.attributes[element]
        names = attributes.get("itemprop", "").split() + attributes.get("class", "").split()
        if view.inner[element] == cell.element and len(names) <= 3 and (key := name_from_classes(names)):
            return key
        path.append(view.tags[element])
        element = view.parent[element]
    # The same part has the same name on every page of a site, whatever else its items hold.
    return f"text_{zlib.crc32('/'.join(path).encode()) % 16**4:04x}"
