"""Names for the columns that are worth keeping and are no entity: the page's label, or a readable word."""

import re
from collections.abc import Collection

from wres.extraction.knowledge import RESERVED
from wres.extraction.roles.assignment import Names
from wres.extraction.roles.candidates import MIN_PROBABILITY, MIN_WITH_HINT, Scores
from wres.extraction.roles.controls import is_only_a_control
from wres.extraction.roles.features import ROLES
from wres.extraction.roles.keys import key_for, name_from_classes, unused
from wres.extraction.roles.lead_ins import is_captioned, label_columns
from wres.extraction.roles.scoring import ENTITIES, FIELD
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.markup import item_url
from wres.extraction.table.paragraphs import like_paragraphs
from wres.extraction.table.taken import TakenText
from wres.features.lists import links
from wres.page.values.reading import plain_type

# A lost column does more harm than one too many, unless hardly any item has it.
MIN_TO_KEEP_FULL, MIN_TO_KEEP_EMPTY = 0.4, 0.75
# As in "Ann," and "(@ann)".
_AROUND_COPY = " ,()@"


def name_other_columns(
    context: ListContext, scores: Scores, names: Names, *, keep_noise: bool = False
) -> None:
    """Noise is named last, so that it changes no other name."""
    texts = [column for column in scores if not column.is_picture]
    labels = label_columns(context, texts)
    kept = {
        column: _is_data(context, names, column)
        + scores[column][FIELD] * (not _is_noise(context, names, labels, column))
        for column in texts
    }
    ranked = sorted(kept, key=lambda column: -kept[column])

    def is_kept(column: TableColumn) -> bool:
        gaps = 1 - len(column.cells) / len(context.items)
        least = MIN_TO_KEEP_FULL + (MIN_TO_KEEP_EMPTY - MIN_TO_KEEP_FULL) * gaps**2
        return kept[column] >= least or (
            kept[column] >= MIN_WITH_HINT and _links_to_document(context, column)
        )

    _name(context, scores, names, list(filter(is_kept, ranked)))
    if keep_noise:
        _name(context, scores, names, [column for column in ranked if column.cells[0].is_leaf])


def _is_data(context: ListContext, names: Names, column: TableColumn) -> bool:
    """Kept whatever the model says: a table's columns, labelled values, and the rest of a line of values."""
    first = column.cells[0]
    addresses = {context.view.link(cell.element) for cell in column.sample}
    if column.fills_table_column and (column.header or len(addresses) > 1):
        return True
    return column.variety > 1 and first.is_leaf and bool(first.label or _continues_a_line(names, first))


def _links_to_document(context: ListContext, column: TableColumn) -> bool:
    """Or to a contact: each item to one of its own."""
    view, first = context.view, column.cells[0]
    addresses = {view.link(cell.element) for cell in column.sample}
    address = view.link(first.element)
    is_contact = address.startswith(("mailto:", "tel:")) and "?" not in address
    is_wanted = is_contact or links.opens_file(view.page, "document")[first.element]
    is_each_own = len(addresses - {""}) == len(column.sample)
    return bool(is_wanted and is_each_own and address != item_url(view.page, context.items[first.item]))


def _continues_a_line(names: Names, cell: Cell) -> bool:
    others = (cells.get(cell.item) for name, cells in names.cells.items() if name != "description")
    return cell.is_piece and any(
        other and other.is_piece and other.element == cell.element for other in others
    )


def _name(context: ListContext, scores: Scores, names: Names, columns: list[TableColumn]) -> None:
    """The likeliest of overlapping columns get the text. Names are then given in the page's order."""
    taken, chosen = TakenText(), {}
    for column in columns:
        cells = [cell for cell in column.cells if taken.is_free(cell) and _is_left(names, cell)]
        if len(cells) >= len(column.cells) / 2 or (cells and column.cells[0].is_leaf):
            taken.add(cells)
            chosen[column] = cells
    # A bundled name always means its entity, also on a page where no column is that entity.
    reserved = {*RESERVED, *context.knowledge.entities}
    for column in (each for each in scores if each in chosen):
        label = column.caption or (column.lead_in if is_captioned(context, column) else "")
        key = key_for(label) or _readable_key(context, column, scores)
        others = {other for other in names.cells if not names.may_join(other, column, chosen[column])}
        names.give(unused(key, reserved | others), column, chosen[column], label)


def _is_noise(
    context: ListContext, names: Names, labels: Collection[TableColumn], column: TableColumn
) -> bool:
    """Dropped whatever the model says: labels, buttons, copies, and the description's other paragraphs."""

    def is_copy(cell: Cell) -> bool:
        others = (cells[cell.item].reading for cells in names.cells.values() if cell.item in cells)
        return len(cell.reading) > 2 and cell.reading.strip(_AROUND_COPY) in others

    return (
        (not column.caption and all(map(is_copy, column.sample)))
        or column in labels
        or is_only_a_control(context, column)
        or _is_further_paragraph(context, names, column.cells[0])
    )


def _is_further_paragraph(context: ListContext, names: Names, cell: Cell) -> bool:
    """The description is a text's first paragraph. The others are no fields."""
    first = names.cells.get("description", {}).get(cell.item)
    if first is None or cell.label or len(cell.text) < 40 or cell.element == first.element:
        return False
    firsts = like_paragraphs(context.view.page).first
    return bool(firsts[cell.element] == firsts[first.element] >= 0)


def _is_left(names: Names, cell: Cell) -> bool:
    """A labelled value may stand inside the description."""
    return all(
        name == "description" and cell.label and cell.text != other.text
        for name, other in names.overlapping(cell)
    )


def _readable_key(context: ListContext, column: TableColumn, scores: Scores) -> str:
    """The word that every value has, as in "12 views"; else a class name; else the kind of value."""
    view, cell = context.view, column.cells[0]
    shared = {key_for(re.sub(r"[\d.,]+[kKM]?\b|\d", " ", other.reading)) for other in column.sample}
    is_unit = "date" not in context.shapes(cell) and not re.search(r"\.[a-z]{3,4}$", cell.text)
    is_shared = len(shared) == 1 and is_unit and (column.variety > 1 or bool(view.link(cell.element)))
    if is_shared and 2 < len(key := shared.pop()) <= 24 and key != "percent":
        return key
    for element in view.wrappers(cell.element):
        attributes = view.page.attributes[element]
        found = attributes.get("itemprop", "").split() + attributes.get("class", "").split()
        if (
            element not in context.items[cell.item].elements
            and len(found) <= 3
            and (key := name_from_classes(found))
        ):
            return key
    if scores[column][ENTITIES].max() >= MIN_PROBABILITY:
        return ROLES[ENTITIES][scores[column][ENTITIES].argmax()]
    kind = plain_type([each.reading for each in column.sample], context.conventions)
    return "link" if kind == "text" and view.link(cell.element) else kind
